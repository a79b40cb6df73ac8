"""The JSON in which Gemini proposes a ride. The docstrings here are sent as its schema."""

from collections.abc import Iterator
from typing import Self

from pydantic import Field, model_validator

from engine.cycling.request import RideRequest
from engine.cycling.workout import Block, Ride, Step
from engine.values import Value

_DAY_S = 24 * 3600
_MOST_STEPS = 2000


class Stretch(Value):
    """A steady band from from_pct up to to_pct, or a ramp from one to the other."""

    seconds: int | None = Field(ge=1, le=_DAY_S, description="Null takes the time left over.")
    from_pct: int = Field(ge=0, le=1000)
    to_pct: int = Field(ge=0, le=1000)
    ramp: bool = False
    cadence_rpm: int | None = Field(None, ge=0, le=1000, description="Middle of a 10 rpm band.")
    cue: str = Field("", max_length=60, description="A word or two: letters and spaces only.")

    def step(self, spare_s: int) -> Step:
        rpm = self.cadence_rpm
        return Step(
            duration_s=self.seconds or spare_s,
            from_pct=self.from_pct,
            to_pct=self.to_pct,
            ramp=self.ramp,
            cadence_rpm=None if rpm is None else (rpm - 5, rpm + 5),
            cue=self.cue,
        )


class InnerRepeat(Value):
    """A repeat inside a group, such as the 10 x 30/30 of one set."""

    times: int = Field(ge=1, le=100)
    stretches: list[Stretch] = Field(min_length=1, max_length=20)


class Group(Value):
    """Parts that are ridden `times` times in a row."""

    times: int = Field(ge=1, le=100)
    parts: list[Stretch | InnerRepeat] = Field(min_length=1, max_length=40)

    def once(self) -> Iterator[Stretch]:
        for part in self.parts:
            yield from [part] if isinstance(part, Stretch) else part.stretches * part.times


class Proposal(Value):
    """One ride."""

    name: str = Field(min_length=1, max_length=60, description="Such as: Threshold 3×12 ladders")
    warmup: list[Group] = Field(max_length=20)
    main: list[Group] = Field(max_length=40)
    cooldown: list[Group] = Field(max_length=20)

    @model_validator(mode="after")
    def _can_be_built(self) -> Self:
        if not self.name.isprintable() or not self.name.strip():
            raise ValueError("the name must be one line of plain text")
        open_ended = 0
        for count, stretch in enumerate(self._stretches()):
            open_ended += stretch.seconds is None
            if count > _MOST_STEPS:
                raise ValueError(f"the ride has more than {_MOST_STEPS} steps")
        if open_ended > 1:
            raise ValueError("only one stretch, ridden once, may have null seconds")
        return self

    def ride(self, request: RideRequest, designer: str) -> Ride:
        """Exactly what was proposed. With no time left over, the validator finds it too long."""
        spare_s = 60 * (request.minutes or 0) - sum(s.seconds or 0 for s in self._stretches())

        def blocks(groups: list[Group]) -> tuple[Block, ...]:
            built = (
                Block(
                    steps=tuple(
                        s.step(max(spare_s, 0)) for s in group.once() if s.seconds or spare_s > 0
                    ),
                    times=group.times,
                )
                for group in groups
            )
            return tuple(block for block in built if block.steps)

        return Ride(
            name=self.name.strip(),
            zone=request.zone,
            mode=request.mode,
            warmup=blocks(self.warmup),
            main=blocks(self.main),
            cooldown=blocks(self.cooldown),
            designer=designer,
            kind=request.kind,
        )

    def _stretches(self) -> Iterator[Stretch]:
        for group in (*self.warmup, *self.main, *self.cooldown):
            for _ in range(group.times):
                yield from group.once()
