"""Bad input fails at once. Outages and rate limits wait, for longer each time."""

import datetime as dt

from airflow.sdk import Context, RetryDecision, RetryPolicy, get_current_context

from engine.errors import MicrocycleError, TransientError
from microcycle_airflow.this_run import is_one_off

# A longer Retry-After means the day's allowance is spent. The next nightly refresh catches up,
# and meanwhile the others in the batch are not held back.
_LONGEST_WAIT_S = 3600

# Someone is watching `microcycle run`.
_ONE_OFF_FIRST_WAIT_S = 1
_ONE_OFF_LONGEST_WAIT_S = 60


def backoff_s(error: BaseException, attempt: int, first_s: float, longest_s: float) -> float | None:
    """How long to wait after this attempt, counted from 1. None when waiting cannot help."""
    if not isinstance(error, TransientError) or (error.retry_after_s or 0) > longest_s:
        return None
    return max(error.retry_after_s or 0, min(first_s * 2.0 ** (attempt - 1), longest_s))


def attempt_of(context: Context) -> int:
    """Counted from 1, and from 1 again once someone has cleared the task."""
    ti = context["ti"]
    return ti.try_number - ti.max_tries + (context["task"].retries or 0)  # clearing raises both


def retry_wait_s(error: BaseException, context: Context) -> float | None:
    """How long the running task waits before its next try. None when there will be none."""
    ti, task = context["ti"], context["task"]
    if ti.try_number > ti.max_tries:
        return None
    attempt, first_s = attempt_of(context), task.retry_delay.total_seconds()
    if is_one_off(context):
        first_s = min(first_s, _ONE_OFF_FIRST_WAIT_S)
        return backoff_s(error, attempt, first_s, _ONE_OFF_LONGEST_WAIT_S)
    return backoff_s(error, attempt, first_s, _LONGEST_WAIT_S)


class OutagePolicy(RetryPolicy):
    def evaluate(
        self,
        exception: BaseException,
        try_number: int,
        max_tries: int,
        context: Context | None = None,
    ) -> RetryDecision:
        context = context or get_current_context()
        if not isinstance(exception, MicrocycleError) and not is_one_off(context):
            return RetryDecision.default()  # Airflow's own trouble, such as a lost API server
        wait_s = retry_wait_s(exception, context)
        if wait_s is None:
            return RetryDecision.fail()
        return RetryDecision.retry(delay=dt.timedelta(seconds=wait_s))
