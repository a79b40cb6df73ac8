"""How simulated athletes behave. Every figure here is made up."""

from dataclasses import dataclass
from enum import StrEnum, auto

from engine.athlete.profile import (
    Availability,
    Profile,
)
from engine.athlete.vocabulary import (
    Weekday,
)


class Persona(StrEnum):
    COMPLIANT = auto()
    ERRATIC = auto()
    OVERREACHING = auto()
    ILL = auto()
    TIME_STARVED = auto()
    STRAVA_ONLY = auto()


@dataclass(frozen=True)
class Behaviour:
    """The defaults do exactly what is planned."""

    skips: float = 0
    """This and the next two are chances for each session."""
    cuts_short: float = 0
    a_day_late: float = 0
    rides_over: float = 1
    """The most load ridden, as a share of the plan's."""
    extra_rides: float = 0
    """The chance of a big ride on a free day."""
    rearranges: float = 0
    """This and the next three are chances for each week."""
    own_workouts: float = 0
    short_days: float = 0
    holidays: float = 0
    falls_ill: bool = False


HABITS = {
    Persona.COMPLIANT: Behaviour(),
    Persona.ERRATIC: Behaviour(
        skips=0.18,
        cuts_short=0.12,
        a_day_late=0.1,
        extra_rides=0.05,
        rearranges=0.3,
        own_workouts=0.15,
        holidays=0.04,
    ),
    Persona.OVERREACHING: Behaviour(rides_over=1.4, extra_rides=0.25),
    Persona.ILL: Behaviour(falls_ill=True),
    Persona.TIME_STARVED: Behaviour(short_days=0.5),
    Persona.STRAVA_ONLY: Behaviour(),
}

_TIME_STARVED_MINUTES = (45, 45, 45, 45, 45, 90, 60)


def as_lived_by(persona: Persona, profile: Profile) -> Profile:
    """A time-starved athlete has at most 45 minutes on a weekday, and 90 at the weekend."""
    if persona is not Persona.TIME_STARVED:
        return profile
    caps = zip(Weekday, _TIME_STARVED_MINUTES, strict=True)
    minutes = {day.value: min(cap, getattr(profile.availability, day)) for day, cap in caps}
    return profile.but(availability=Availability(**minutes))
