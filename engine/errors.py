"""The errors a user can meet. Each message names the cause and the fix."""


class MicrocycleError(Exception):
    """Base of every error that is shown as a message, not as a traceback."""


class InputError(MicrocycleError):
    """A file, argument or request is wrong. Trying again cannot help."""


class ConflictError(MicrocycleError):
    """Another writer changed the same thing first, and nothing was written."""


class TransientError(MicrocycleError):
    """An outage, a rate limit or a busy athlete. Trying again later can help."""

    def __init__(self, message: str, *, retry_after_s: float | None = None) -> None:
        super().__init__(message)
        self.retry_after_s = retry_after_s
