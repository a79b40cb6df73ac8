"""The Training page in Airflow's sidebar.

Every task process loads this file, so the web application is built on its first request.
"""

from functools import cache
from typing import TYPE_CHECKING, Any

from airflow.plugins_manager import AirflowPlugin

if TYPE_CHECKING:
    from fastapi import FastAPI

_ROUTE = "microcycle"
_DAG_ID = "weekly_plan"


def _page(athlete: str | None, week: str | None, page: int) -> tuple[str, int]:
    """The HTML and its status."""
    from engine.app.wiring import open_context
    from engine.athlete.words import read_date
    from engine.errors import InputError, MicrocycleError
    from engine.report.page import problem_page, training_page
    from microcycle_airflow.connections import airflow_environment

    try:
        day = None if week is None else read_date(week)
        with open_context(airflow_environment()) as context:
            return training_page(context, athlete, day, page), 200
    except MicrocycleError as error:
        return problem_page(str(error)), 400 if isinstance(error, InputError) else 503


@cache
def _web_app() -> "FastAPI":
    from airflow.api_fastapi.app import get_auth_manager
    from airflow.api_fastapi.auth.managers.models.resource_details import DagDetails
    from airflow.api_fastapi.core_api.security import GetUserDep
    from fastapi import Depends, FastAPI, HTTPException
    from fastapi.responses import HTMLResponse

    from engine.report.page import CONTENT_POLICY

    def may_see_training(user: GetUserDep) -> None:
        """Plugins are public unless they ask. Being logged in is not enough for health data."""
        details = DagDetails(id=_DAG_ID)
        if not get_auth_manager().is_authorized_dag(method="GET", details=details, user=user):
            raise HTTPException(403, f"The Training page is for those who may read {_DAG_ID}.")

    # The generated documentation would not be behind the login.
    app = FastAPI(dependencies=[Depends(may_see_training)], openapi_url=None)
    headers = {
        "Content-Security-Policy": f"{CONTENT_POLICY}; frame-ancestors 'self'",
        "Cache-Control": "no-store",
    }

    @app.get("/")
    def show(athlete: str | None = None, week: str | None = None, page: int = 0) -> HTMLResponse:
        return HTMLResponse(*_page(athlete, week, page), headers)

    return app


class _LazyApp:
    async def __call__(self, *request: Any) -> None:
        await _web_app()(*request)


class TrainingPage(AirflowPlugin):
    name = "microcycle_training"
    fastapi_apps = [{"name": "Training", "app": _LazyApp(), "url_prefix": f"/{_ROUTE}"}]
    # Relative, so that it also works when Airflow is served under a path.
    external_views = [
        {"name": "Training", "href": f"{_ROUTE}/", "destination": "nav", "url_route": "training"}
    ]
