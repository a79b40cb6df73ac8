"""Reading replies that any app may have written to. One odd value costs only that value."""

import datetime as dt
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from typing import Annotated, Any, Generic, Self, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PrivateAttr,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

T = TypeVar("T")

_LARGEST = 10**9
_YEARS = range(1970, 2200)


def _no_flag(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("not a number")
    return value


def _rounded(value: Any) -> Any:
    return round(value) if isinstance(value, float) and abs(value) <= _LARGEST else _no_flag(value)


def _wall_clock(value: Any) -> dt.datetime:
    moment = dt.datetime.fromisoformat(str(value))
    if moment.year not in _YEARS:
        raise ValueError("not a date in anybody's training")
    return moment.replace(tzinfo=None)


def _or_gap(value: Any, read: ValidatorFunctionWrapHandler) -> Any:
    with suppress(ValidationError):
        return read(value)
    return None


Number = Annotated[float, Field(ge=-_LARGEST, le=_LARGEST), BeforeValidator(_no_flag)]
Whole = Annotated[int, Field(ge=-_LARGEST, le=_LARGEST), BeforeValidator(_rounded)]
WholeOrGap = Annotated[Whole | None, WrapValidator(_or_gap)]
"""For a list in which an item's place says what it means."""
EventId = Annotated[int, Field(gt=0, lt=2**63), BeforeValidator(_no_flag)]
TextId = Annotated[str, Field(pattern=r"^\w[\w.:-]{0,99}$")]
Moment = Annotated[dt.datetime, BeforeValidator(_wall_clock)]
Day = Annotated[dt.date, BeforeValidator(lambda value: _wall_clock(value).date())]


class Reply(BaseModel):
    """A field that is null or cannot be read takes its default. One without a default must read."""

    model_config = ConfigDict(
        frozen=True,
        defer_build=True,
        validate_by_name=True,
        hide_input_in_errors=True,
        coerce_numbers_to_str=True,
        allow_inf_nan=False,
    )
    _unread: frozenset[str] = PrivateAttr(frozenset())

    @property
    def unread(self) -> frozenset[str]:
        """The fields that were sent and could not be read, as the service names them."""
        return self._unread

    @model_validator(mode="wrap")
    @classmethod
    def _odd_is_absent(cls, data: Any, read: ValidatorFunctionWrapHandler) -> Self:
        if isinstance(data, dict):
            sent = _names(cls) & data.keys()
            data = {name: _encodable(data[name]) for name in sent if data[name] is not None}
        reply: Self
        try:
            reply = read(data)
        except ValidationError as error:
            odd = faulty_fields(error)
            if not odd:
                raise
            reply = read({name: value for name, value in data.items() if name not in odd})
            reply._unread = odd
        return reply


def faulty_fields(error: ValidationError) -> frozenset[str]:
    return frozenset(str(fault["loc"][0]) for fault in error.errors() if fault["loc"])


@cache
def _names(model: type[Reply]) -> frozenset[str]:
    fields = model.model_fields
    return frozenset({*fields, *(field.alias for field in fields.values() if field.alias)})


def _encodable(value: Any) -> Any:
    """An app that shortens a name can leave half an emoji, which no store or terminal takes."""
    if isinstance(value, list):
        return [_encodable(item) if isinstance(item, str) else item for item in value]
    return value.encode(errors="ignore").decode() if isinstance(value, str) else value


class Unreadable(Reply):
    """What can still be told of a listed item that makes no sense as a whole."""

    id: TextId | None = None
    external_id: str | None = None
    day: Day | None = Field(None, alias="start_date_local")

    def may_be(self, id_: object, external_id: str | None = None) -> bool:
        """With no id that reads, it could be any item."""
        if external_id and self.external_id:
            return self.external_id == external_id
        return self.id is None or self.id == str(id_)


class Listing(list[T], Generic[T]):
    """The items of a reply that could be read. The others exist too, and are not deleted."""

    def __init__(self, items: Iterable[T], unreadable: Iterable[Unreadable]) -> None:
        super().__init__(items)
        self.unreadable = tuple(unreadable)


def unreadable_in(items: Sequence[object]) -> tuple[Unreadable, ...]:
    """What a calendar listed beside these items."""
    return items.unreadable if isinstance(items, Listing) else ()
