"""Serves the page, and says in HTML whatever goes wrong."""

from threading import Lock
from urllib.parse import urljoin

from airflow.api_fastapi.app import get_auth_manager
from fastapi import BackgroundTasks, FastAPI, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse

from engine.app.context import Context
from engine.app.journal import Gate, GateState, LastRun
from engine.app.wiring import open_context
from engine.athlete.words import read_date
from engine.errors import InputError, MicrocycleError
from engine.jobs.monitoring.runs import gate_id
from engine.jobs.monitoring.standing import catch_up, take_in_edits
from engine.report.desk import Notice
from engine.report.page import CONTENT_POLICY, problem_page, training_page
from microcycle_airflow.connections import airflow_environment
from microcycle_airflow.web import actions
from microcycle_airflow.web.visitor import Reader, Visitor

_HEADERS = {
    "Content-Security-Policy": f"{CONTENT_POLICY}; frame-ancestors 'self'",
    "Cache-Control": "no-store",
}

_catching_up = Lock()

# The generated documentation would not be behind the login.
app = FastAPI(openapi_url=None)
app.include_router(actions.router)


@app.get("/")
def show(
    visitor: Reader,
    later: BackgroundTasks,
    athlete: str | None = None,
    week: str | None = None,
    page: int = 0,
    job: str = "",
    run: str = "",
) -> HTMLResponse:
    day = None if week is None else read_date(week)
    with open_context(airflow_environment()) as context:
        take_in_edits(context, athlete)
        notice = _notice(visitor, context, athlete, job, run) if athlete and job and run else None
        desk = visitor.desk(notice)
        html = training_page(context, athlete, day, page, desk, lambda: later.add_task(_catch_up))
    return HTMLResponse(html, headers=_HEADERS)


def _catch_up() -> None:
    """Once the page has been sent, and one at a time, however often it reloads."""
    if _catching_up.acquire(blocking=False):
        try:
            with open_context(airflow_environment()) as context:
                catch_up(context)
        finally:
            _catching_up.release()


def _notice(visitor: Visitor, context: Context, athlete_id: str, job: str, run_id: str) -> Notice:
    """How far the run is for this athlete. It may go on for others."""
    state = visitor.api("GET", "dags", job, "dagRuns", run_id)["state"]
    gate = context.store.get(Gate, athlete_id, gate_id(job, run_id))
    last = context.store.get(LastRun, athlete_id, job)
    answer = f"\n{last.answer}" if last and last.run_id == run_id and last.answer else ""
    if gate and gate.state is GateState.WAITING:
        return Notice(f"waiting for approval.{answer}", job, run_id, is_going=False)
    if gate and gate.state is GateState.REJECTED:
        return Notice("rejected, nothing uploaded.", job, run_id, is_going=False)
    is_going = state in ("queued", "running")
    if last and last.run_id == run_id and (not is_going or (last.is_final and not gate)):
        return Notice(last.said + answer, job, run_id, is_going=False)
    if state == "queued" and visitor.api("GET", "dags", job)["is_paused"]:
        return Notice(
            "it is paused in Airflow, and starts once unpaused.", job, run_id, is_going=False
        )
    text = f"{state}…" if is_going else f"the run ended as {state}. Its log says more."
    return Notice(text, job, run_id, is_going)


@app.exception_handler(HTTPException)
def _refused(request: Request, error: HTTPException) -> HTMLResponse:
    login = None
    if error.status_code == 401:
        here = str(request.url)
        back = here if request.method == "GET" else urljoin(here, "./")
        login = get_auth_manager().get_url_login(next_url=back)
    return HTMLResponse(problem_page(error.detail, login), error.status_code, _HEADERS)


@app.exception_handler(RequestValidationError)
def _malformed(_: Request, error: RequestValidationError) -> HTMLResponse:
    faults = "\n".join(f"{fault['loc'][-1]}: {fault['msg']}." for fault in error.errors())
    return HTMLResponse(problem_page(faults), 400, _HEADERS)


@app.exception_handler(MicrocycleError)
def _failed(_: Request, error: MicrocycleError) -> HTMLResponse:
    status = 400 if isinstance(error, InputError) else 503
    return HTMLResponse(problem_page(str(error)), status, _HEADERS)
