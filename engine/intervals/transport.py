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
from typing import Any
from urllib.parse import urlsplit

import requests
from pydantic import SecretStr
from tenacity import Retrying, retry_if_exception_type
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from engine.errors import MicrocycleError, TransientError
from engine.intervals.errors import (
    NoAccessError,
    NotFoundError,
    OutageError,
    RateLimitError,
    RefusedError,
    WrongKeyError,
)
from engine.intervals.pacing import Pacer

USER_AGENT = "Microcycle/0.1 (training planner)"
READ_ATTEMPTS = 4
LONGEST_WAIT_S = 30
"""A longer pause is left to the caller, since an Airflow retry holds no worker while it waits."""

# Cloudflare refuses with a page, or with one line of text such as "error code: 1010".
_FIREWALL_PAGE = re.compile(r"\A\s*(<|error code:)|cloudflare", re.IGNORECASE)


@dataclass
class Transport:
    """Reads are retried. Writes never are: the caller must look at the calendar again first.

    Either way, the request after a failure waits for the backoff or for `Retry-After`.
    """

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
            retry=retry_if_exception_type(TransientError),
            stop=lambda run: run.attempt_number == READ_ATTEMPTS or self._pause_s > LONGEST_WAIT_S,
            reraise=True,
        )
        return retrying(self.send, "GET", path, query)

    def send(
        self, method: str, path: str, query: Mapping[str, str] | None = None, body: Any = None
    ) -> Any:
        """One attempt, giving the reply's JSON."""
        if self._pause_s > LONGEST_WAIT_S:
            raise _rate_limited(self._pause_s)
        if self._pause_s:
            self.sleep(self._pause_s)
            self._pause_s = 0.0
        self.pacer.wait_for_turn()
        try:
            reply = self._exchange(method, path, query, body)
        except TransientError as error:
            backoff_s = self.backoff_s * 2**self._failures * random.uniform(1, 1.25)
            self._pause_s = max(min(backoff_s, LONGEST_WAIT_S), error.retry_after_s or 0)
            self._failures += 1
            raise
        self._failures = 0
        return reply

    def _exchange(self, method: str, path: str, query: Mapping[str, str] | None, body: Any) -> Any:
        try:
            response = requests.request(
                method,
                self.base_url + path,
                params=query,
                json=body,
                auth=(b"API_KEY", self.key.get_secret_value().encode()),  # type: ignore[arg-type]
                headers={"User-Agent": USER_AGENT, "Accept": "application/json"},
                timeout=(min(10, self.timeout_s), self.timeout_s),
                allow_redirects=False,
            )
        except requests.RequestException as error:
            # Not chained: the original holds the request, and so the key.
            cause = "timed out" if isinstance(error, requests.Timeout) else "could not be reached"
            raise OutageError(
                f"intervals.icu ({urlsplit(self.base_url).hostname}) {cause}. "
                "Check the network and try again."
            ) from None
        if not 200 <= response.status_code < 300:
            raise self._error_for(response, method)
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
            return _rate_limited(asked_s)
        if status >= 500 or status == HTTPStatus.REQUEST_TIMEOUT:
            return OutageError(
                f"intervals.icu is having trouble (HTTP {status}). Try again later.",
                retry_after_s=asked_s,
            )
        if status == HTTPStatus.FORBIDDEN and _FIREWALL_PAGE.search(response.text):
            return OutageError(
                "The firewall in front of intervals.icu blocked the request (HTTP 403). The key "
                "is not the cause. Try again later, or from another network."
            )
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
        key = self.key.get_secret_value()
        for secret in (base64.b64encode(f"API_KEY:{key}".encode()).decode(), key):
            text = text.replace(secret, "***")
        return "".join(filter(str.isprintable, text[:200]))


def _rate_limited(pause_s: float | None) -> RateLimitError:
    when = f"in {math.ceil(pause_s)} seconds" if pause_s else "later"
    return RateLimitError(
        f"intervals.icu asks for a pause in requests. Try again {when}.", retry_after_s=pause_s
    )
