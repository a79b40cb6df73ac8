"""How a request to intervals.icu can fail."""

from engine.errors import InputError, MicrocycleError, TransientError


class WrongKeyError(InputError):
    """The service does not know the key."""


class NoAccessError(InputError):
    """The key may not read or change this athlete."""


class NotFoundError(InputError):
    """There is no such athlete or event."""


class RefusedError(MicrocycleError):
    """The service understood the request and will not do it."""


class OutageError(TransientError):
    """No usable answer came. A write may have landed all the same."""


class SilenceError(OutageError):
    """The time for an answer ran out."""


class UnreadableError(OutageError):
    """The answer is JSON, but not what was asked for."""


class RateLimitError(TransientError):
    """The service asks for a pause."""
