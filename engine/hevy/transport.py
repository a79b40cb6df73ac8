"""Hevy's key header, replies and errors, on the transport that intervals.icu uses."""

from contextlib import suppress
from http import HTTPStatus
from typing import Any

import requests

from engine.errors import MicrocycleError
from engine.intervals.errors import NotFoundError, OutageError, RefusedError, WrongKeyError
from engine.intervals.transport import Transport

NEEDS_PRO = "Hevy's API needs its paid plan, Hevy Pro."


class HevyTransport(Transport):
    """Impatient, since the calendar is waiting behind it."""

    service = "Hevy"
    longest_wait_s = 5
    retries_silence = False

    def _signed(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["api-key"] = self.key.get_secret_value()
        return request

    def _decoded(self, response: requests.Response) -> Any:
        """A write may answer with nothing or with bare text. What it did is read back anyway."""
        if response.request.method != "GET":
            return None
        with suppress(ValueError):
            return response.json()
        raise OutageError(
            "Hevy sent something other than JSON. Try again; if it persists, check that "
            "HEVY_BASE_URL is unset or ends in /v1."
        )

    def _refusal(self, response: requests.Response, method: str) -> MicrocycleError:
        status = response.status_code
        if status == HTTPStatus.UNAUTHORIZED:
            return WrongKeyError(
                f"Hevy does not accept the key in {self.key_name}. {NEEDS_PRO} Copy the key again "
                "from https://hevy.com/settings?developer."
            )
        if status == HTTPStatus.NOT_FOUND:
            return NotFoundError(
                "Hevy does not know what was asked for (HTTP 404). Check that HEVY_BASE_URL is "
                "unset or ends in /v1."
            )
        fix = NEEDS_PRO if status == HTTPStatus.FORBIDDEN else "Its API may have changed."
        return RefusedError(
            f"Hevy refused the request (HTTP {status}: {self._quote(response.text)}). {fix}"
        )
