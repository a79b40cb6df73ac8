"""The page's forms. Each starts one of Airflow's runs, or answers one of its approvals."""

import datetime as dt
from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Form, HTTPException
from fastapi.responses import RedirectResponse
from tenacity import retry, retry_if_result, stop_after_delay, wait_fixed

from engine.app.journal import Gate, GateState, LastRun
from engine.app.wiring import open_context
from engine.errors import TransientError
from engine.jobs.monitoring.runs import WEEKLY, answer_gate
from engine.training.session import Sport
from microcycle_airflow.connections import airflow_environment
from microcycle_airflow.web.visitor import OWN_FORM, Reader, Visitor

Text = Annotated[str, Form()]
Day = Annotated[dt.date | None, Form()]

router = APIRouter(dependencies=[OWN_FORM])


@router.post("/run")
def run(
    visitor: Reader, athlete: Text, job: Text, week: Day = None, repeats: Text = ""
) -> RedirectResponse:
    if not repeats:
        form = {"week": str(week)} if week and job == WEEKLY else {}
        return _start(visitor, job, athlete, week, form)
    with open_context(airflow_environment()) as context:
        last = context.store.get(LastRun, athlete, job)
    if last is None or last.run_id != repeats or not last.order:
        raise HTTPException(409, "A later run has taken that one's place. Reload the page.")
    day = last.order.get("day")
    week = week or (dt.date.fromisoformat(day) if day else None)
    return _start(visitor, job, athlete, week, last.order | {"athlete": athlete})


@router.post("/add")
def add(
    visitor: Reader,
    athlete: Text,
    day: Annotated[dt.date, Form()],
    sport: Annotated[Sport, Form()],
    request: Text = "",
    minutes: Annotated[int | None, Form()] = None,
    make_room: Annotated[bool, Form()] = False,
) -> RedirectResponse:
    order = {"day": str(day), "sport": sport, "request": request or None, "minutes": minutes}
    return _start(
        visitor, "on_demand", athlete, day, {**order, "make_room": make_room, "dry_run": False}
    )


@router.post("/drop")
def drop(visitor: Reader, athlete: Text, session: Text, week: Day = None) -> RedirectResponse:
    return _start(visitor, "on_demand", athlete, week, {"drop": session, "dry_run": False})


@router.post("/tell")
def tell(visitor: Reader, athlete: Text, text: Text, week: Day = None) -> RedirectResponse:
    return _start(visitor, "tell", athlete, week, {"text": text})


@router.post("/answer")
def answer(
    visitor: Reader,
    athlete: Text,
    gate: Text,
    answer: Annotated[Literal["Approve", "Reject"], Form()],
    week: Day = None,
) -> RedirectResponse:
    with open_context(airflow_environment()) as context:
        asked = context.store.get(Gate, athlete, gate)
        if asked is None or asked.state is not GateState.WAITING:
            raise HTTPException(409, "That request has been answered already. Reload the week.")
        task = (
            "dags",
            asked.job,
            "dagRuns",
            asked.run_id,
            "taskInstances",
            "approval.ask",
            asked.map_index,
        )
        if not _is_waiting(visitor, task):
            if asked.job in visitor.desk().may_answer:
                answer_gate(context, athlete, gate, GateState.UNANSWERED)
            raise HTTPException(409, "That request's run has been stopped. Plan again to ask anew.")
        visitor.api("PATCH", *task, "hitlDetails", body={"chosen_options": [answer]})
        state = GateState.APPROVED if answer == "Approve" else GateState.REJECTED
        with suppress(TransientError):  # the run records it too, a few seconds later
            answer_gate(context, athlete, gate, state, visitor.user.get_name())
    return _back(athlete, week, asked.job, asked.run_id)


def _is_waiting(visitor: Visitor, task: tuple[object, ...]) -> bool:
    """Airflow also takes an answer for a task that was stopped, and then does nothing."""
    try:
        return _settled_state(visitor, task) not in ("failed", "skipped", "removed", None)
    except HTTPException as error:
        if error.status_code != 404:
            raise
        return False


@retry(
    retry=retry_if_result(lambda state: state == "running"),
    wait=wait_fixed(0.5),
    stop=stop_after_delay(30),
    retry_error_callback=lambda _: "running",
)
def _settled_state(visitor: Visitor, task: tuple[object, ...]) -> str | None:
    """Our record of a request is a moment ahead of Airflow's, so wait for the task to rest."""
    state: str | None = visitor.api("GET", *task)["state"]
    return state


def _start(
    visitor: Visitor, job: str, athlete: str, week: dt.date | None, form: Mapping[str, object]
) -> RedirectResponse:
    if not athlete.strip():  # which would mean the whole roster
        raise HTTPException(400, "The form names no athlete. Reload the page, and try again.")
    body = {"logical_date": None, "conf": {"athlete": athlete, **form}}
    started = visitor.api("POST", "dags", job, "dagRuns", body=body)
    return _back(athlete, week, job, started["dag_run_id"])


def _back(athlete: str, week: dt.date | None, job: str, run_id: str) -> RedirectResponse:
    query = {"athlete": athlete, "job": job, "run": run_id} | ({"week": str(week)} if week else {})
    return RedirectResponse(f"./?{urlencode(query)}", 303)
