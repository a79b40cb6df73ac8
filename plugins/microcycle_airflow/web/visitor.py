"""Who is at the page. Whatever they do goes through Airflow's own API, with their own login."""

import hmac
from dataclasses import dataclass
from typing import Annotated, Any
from urllib.parse import quote

import httpx
from airflow.api_fastapi.app import get_auth_manager
from airflow.api_fastapi.auth.managers.base_auth_manager import (
    COOKIE_NAME_JWT_TOKEN,
    ResourceMethod,
)
from airflow.api_fastapi.auth.managers.models.base_user import BaseUser
from airflow.api_fastapi.auth.managers.models.resource_details import DagAccessEntity, DagDetails
from airflow.api_fastapi.core_api.security import bearer_scheme, get_user
from airflow.configuration import conf
from anyio.from_thread import run as await_
from fastapi import Depends, HTTPException, Request

from engine.jobs.monitoring.runs import WEEKLY
from engine.report.desk import Desk, Notice
from engine.runtime.home import DAG_IDS

AIRFLOW_APP = "microcycle.airflow_app"
"""The key in a request's scope under which Airflow's application is passed on."""


@dataclass(frozen=True)
class Visitor:
    user: BaseUser
    login: str
    airflow: Any

    @property
    def form_token(self) -> str:
        key = conf.get_mandatory_value("api", "secret_key").encode()
        return hmac.new(key, f"training page {self.user.get_id()}".encode(), "sha256").hexdigest()

    def may(self, method: ResourceMethod, dag_id: str, part: DagAccessEntity | None = None) -> bool:
        return get_auth_manager().is_authorized_dag(
            method=method, access_entity=part, details=DagDetails(id=dag_id), user=self.user
        )

    def desk(self, notice: Notice | None = None) -> Desk:
        """Only chooses which forms to show. Airflow's API decides what is allowed."""
        runs, approvals = DagAccessEntity.RUN, DagAccessEntity.HITL_DETAIL
        return Desk(
            token=self.form_token,
            may_run=frozenset(job for job in DAG_IDS if self.may("POST", job, runs)),
            may_answer=frozenset(job for job in DAG_IDS if self.may("PUT", job, approvals)),
            notice=notice,
        )

    def api(self, method: str, *path: object, body: object = None) -> dict[str, Any]:
        """A call within this process, so it needs no address."""
        reply = await_(self._call, method, "/".join(quote(str(p), safe="") for p in path), body)
        if reply.status_code == httpx.codes.FORBIDDEN:
            raise HTTPException(403, "Your Airflow login may not do that. Ask for the User role.")
        if reply.is_error:
            raise HTTPException(reply.status_code, f"Airflow refused: {reply.json()['detail']}")
        return dict(reply.json())

    async def _call(self, method: str, path: str, body: object) -> httpx.Response:
        async with httpx.AsyncClient(transport=httpx.ASGITransport(self.airflow)) as client:
            headers = {"Authorization": f"Bearer {self.login}"}
            url = f"http://localhost/api/v2/{path}"
            return await client.request(method, url, json=body, headers=headers)


async def _visitor(request: Request) -> Visitor:
    """Plugins are public unless they ask. Being logged in is not enough for health data."""
    bearer = await bearer_scheme(request)
    try:
        user = await get_user(request, None, bearer)
    except HTTPException:
        raise HTTPException(401, "Log in to Airflow to see the Training page.") from None
    login = bearer.credentials if bearer else request.cookies.get(COOKIE_NAME_JWT_TOKEN, "")
    return Visitor(user, login, request.scope[AIRFLOW_APP])


def _reader(visitor: Annotated[Visitor, Depends(_visitor)]) -> Visitor:
    if not visitor.may("GET", WEEKLY):
        raise HTTPException(403, f"The Training page is for those who may read {WEEKLY}.")
    return visitor


Reader = Annotated[Visitor, Depends(_reader)]


async def _own_form(request: Request, visitor: Reader) -> None:
    """A browser sends its cookie with a form from any site, but only ours holds the token."""
    token = str((await request.form()).get("token", ""))
    if not hmac.compare_digest(token.encode(), visitor.form_token.encode()):
        raise HTTPException(403, "That form is not from this page. Reload the page, and try again.")


OWN_FORM = Depends(_own_form)
