"""The one path every request takes: pacing, timeouts, retries and typed errors."""

import base64
import math
import random
import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any, ClassVar
from urllib.parse import urlsplit

import requests
from pydantic import SecretStr
from tenacity import Retrying, retry_if_exception
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from engine.errors import MicrocycleError, TransientError
from engine.intervals.errors import (
    NoAccessError,
    NotFoundError,
    OutageError,
    RateLimitError,
    RefusedError,
    SilenceError,
    WrongKeyError,
)
from engine.intervals.pacing import Pacer

USER_AGENT = "Microcycle/0.1 (training planner)"
READ_ATTEMPTS = 4

# Cloudflare refuses with a page, or with one line of text such as "error code: 1010".
_FIREWALL_PAGE = re.compile(r"\A\s*(<|error code:)|cloudflare", re.IGNORECASE)


@dataclass
class Transport:
    """Reads are retried. Writes never are: the caller must look at the calendar again first.

    Either way, the request after a failure waits for the backoff or for `Retry-After`.
    """

    service: ClassVar[str] = "intervals.icu"
    longest_wait_s: ClassVar[float] = 30
    """A longer pause is left to the caller: an Airflow retry holds no worker while it waits."""
    retries_silence: ClassVar[bool] = True

    base_url: str
    key: SecretStr
    key_name: str
    """Where the user set the key, for messages."""
    pacer: Pacer
    backoff_s: float = 1.0
    timeout_s: float = 30.0
    sleep: Callable[[float], None] = time.sleep
    _failures: int = field(default=0, init=False)
    _pause_s: float = field(default=0.0, init=False)

    def read(self, path: str, query: Mapping[str, str] | None = None) -> Any:
        retrying = Retrying(
            retry=retry_if_exception(self._may_pass),
            stop=lambda run: run.attempt_number == READ_ATTEMPTS or self._is_paused,
            reraise=True,
        )
        return retrying(self.send, "GET", path, query)

    def send(
        self, method: str, path: str, query: Mapping[str, str] | None = None, body: Any = None
    ) -> Any:
        """One attempt, giving the reply's JSON."""
        if self._is_paused:
            raise self._rate_limited(self._pause_s)
        if self._pause_s:
            self.sleep(self._pause_s)
            self._pause_s = 0.0
        self.pacer.wait_for_turn()
        try:
            reply = self._exchange(method, path, query, body)
        except TransientError as error:
            backoff_s = self.backoff_s * 2**self._failures * random.uniform(1, 1.25)
            self._pause_s = max(min(backoff_s, self.longest_wait_s), error.retry_after_s or 0)
            self._failures += 1
            raise
        self._failures = 0
        return reply

    @property
    def _is_paused(self) -> bool:
        return self._pause_s > self.longest_wait_s

    def _may_pass(self, error: BaseException) -> bool:
        given_up = isinstance(error, SilenceError) and not self.retries_silence
        return isinstance(error, TransientError) and not given_up

    def _signed(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = f"Basic {self._basic_login()}"
        return request

    def _basic_login(self) -> str:
        return base64.b64encode(f"API_KEY:{self.key.get_secret_value()}".encode()).decode()

    def _exchange(self, method: str, path: str, query: Mapping[str, str] | None, body: Any) -> Any:
        try:
            response = requests.request(
                method,
                self.base_url + path,
                params=query,
                json=body,
                auth=self._signed,
                headers={"User-Agent": USER_AGENT, "Accept": "application/json"},
                timeout=(min(10, self.timeout_s), self.timeout_s),
                allow_redirects=False,
            )
        except requests.RequestException as error:
            # Not chained: the original holds the request, and so the key.
            silent = isinstance(error, requests.Timeout)
            cause = "timed out" if silent else "could not be reached"
            raise (SilenceError if silent else OutageError)(
                f"{self.service} ({urlsplit(self.base_url).hostname}) {cause}. "
                "Check the network and try again."
            ) from None
        if not 200 <= response.status_code < 300:
            raise self._error_for(response, method)
        return self._decoded(response)

    def _decoded(self, response: requests.Response) -> Any:
        try:
            return response.json()
        except ValueError:
            raise OutageError(
                "intervals.icu sent something other than JSON. Try again; if it persists, check "
                "that INTERVALS_BASE_URL is unset or ends in /api/v1."
            ) from None

    def _error_for(self, response: requests.Response, method: str) -> MicrocycleError:
        status = response.status_code
        asked_s = None
        with suppress(InvalidHeader, ValueError):
            asked_s = Retry().parse_retry_after(response.headers.get("Retry-After", ""))
        if status == HTTPStatus.TOO_MANY_REQUESTS:
            return self._rate_limited(asked_s)
        if status >= 500 or status == HTTPStatus.REQUEST_TIMEOUT:
            return OutageError(
                f"{self.service} is having trouble (HTTP {status}). Try again later.",
                retry_after_s=asked_s,
            )
        if status == HTTPStatus.FORBIDDEN and _FIREWALL_PAGE.search(response.text):
            return OutageError(
                f"The firewall in front of {self.service} blocked the request (HTTP 403). The key "
                "is not the cause. Try again later, or from another network."
            )
        return self._refusal(response, method)

    def _refusal(self, response: requests.Response, method: str) -> MicrocycleError:
        status = response.status_code
        if status == HTTPStatus.UNAUTHORIZED:
            return WrongKeyError(
                f"intervals.icu does not accept the key in {self.key_name}. Copy it again from "
                "Developer Settings on the intervals.icu settings page."
            )
        if status == HTTPStatus.FORBIDDEN:
            return NoAccessError(
                f"The key in {self.key_name} may not {'read' if method == 'GET' else 'change'} "
                "this athlete's calendar. Check the key and intervals.athlete_id in the profile; "
                "a coach's key needs the athlete to have accepted them as a coach."
            )
        if status == HTTPStatus.NOT_FOUND:
            return NotFoundError(
                "intervals.icu has no such athlete. Check intervals.athlete_id in the profile, "
                "and that INTERVALS_BASE_URL is unset or ends in /api/v1."
            )
        if status < 400:
            return RefusedError(
                f"intervals.icu redirected the request (HTTP {status}), and the key is not sent "
                "on. Unset INTERVALS_BASE_URL, or set it to the final address."
            )
        return RefusedError(
            f"intervals.icu refused the request (HTTP {status}: {self._quote(response.text)}). "
            "Run `microcycle doctor --live` to see what it no longer accepts."
        )

    def _quote(self, text: str) -> str:
        """The start of a reply, without the key in case the server echoed it."""
        for secret in (self._basic_login(), self.key.get_secret_value()):
            text = text.replace(secret, "***")
        return "".join(filter(str.isprintable, text[:200]))

    def _rate_limited(self, pause_s: float | None) -> RateLimitError:
        when = f"in {math.ceil(pause_s)} seconds" if pause_s else "later"
        return RateLimitError(
            f"{self.service} asks for a pause in requests. Try again {when}.", retry_after_s=pause_s
        )
