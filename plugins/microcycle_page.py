"""The Training page in Airflow's sidebar.

Every task process loads this file, so the web application is built on its first request.
"""

from typing import Any

from airflow.plugins_manager import AirflowPlugin

_ROUTE = "microcycle"


class _LazyApp:
    async def __call__(self, scope: dict[str, Any], *channels: Any) -> None:
        from microcycle_airflow.web.app import app
        from microcycle_airflow.web.visitor import AIRFLOW_APP

        await app({**scope, AIRFLOW_APP: scope["app"]}, *channels)


def _taking_turns(app: Any) -> Any:
    from microcycle_airflow.web.turns import WritersTakeTurns

    return WritersTakeTurns(app)


class TrainingPage(AirflowPlugin):
    name = "microcycle_training"
    fastapi_apps = [{"name": "Training", "app": _LazyApp(), "url_prefix": f"/{_ROUTE}"}]
    fastapi_root_middlewares = [{"name": "Writers take turns", "middleware": _taking_turns}]
    # Relative, so that it also works when Airflow is served under a path.
    external_views = [
        {"name": "Training", "href": f"{_ROUTE}/", "destination": "nav", "url_route": "training"}
    ]
