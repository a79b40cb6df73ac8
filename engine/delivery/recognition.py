"""Reads a ride back out of workout text that we no longer, or never, had the plan of."""

from collections import Counter
from collections.abc import Sequence

from engine.athlete.profile import Thresholds
from engine.athlete.vocabulary import Mode
from engine.cycling.composer.kind_drafts import main_effort
from engine.cycling.efforts import hard_steps, rides_hard
from engine.cycling.kinds import RideKind, zone_for
from engine.cycling.load import text_steps
from engine.cycling.request import RideRequest
from engine.cycling.text.syntax import parse
from engine.cycling.validator.kind_rules import missing_marks
from engine.cycling.validator.rules import stays_easy, zone_share
from engine.cycling.workout import BY_HAND, Ride, Step, StepType, seconds_of, singly
from engine.cycling.zones import Zone, zone_of

_TEMPO_FROM_S = 10 * 60
"""Less than this above endurance pace is a surge or an opener, not a tempo ride (a convention)."""


def recognise_ride(
    name: str, text: str, thresholds: Thresholds, was: RideKind | None = None
) -> Ride | None:
    """The ride that a text describes, in percent however it was written. None without steps.

    `was` is its kind before an edit, for when the name no longer says.
    """
    by_mode = {mode: text_steps(text, thresholds, mode) for mode in Mode}
    mode = max(Mode, key=lambda mode: seconds_of(by_mode[mode]))
    steps = by_mode[mode]
    if not steps:
        return None
    sections = [
        step.type if step.type in (StepType.WARMUP, StepType.COOLDOWN) else block.section
        for block in parse(text).blocks
        for step in block.steps * block.times
    ]
    start, end = 0, len(steps)
    if len(sections) == len(steps) and "main" in sections:
        start, end = sections.index("main"), end - sections[::-1].index("main")
    ride = Ride(
        name=name,
        zone=_zone_trained(steps, steps[start:end], mode),
        mode=mode,
        warmup=singly(*steps[:start]),
        main=singly(*steps[start:end]),
        cooldown=singly(*steps[end:]),
        designer=BY_HAND,
    )
    named = (kind for kind in RideKind if name.casefold().startswith(kind.label.casefold()))
    return _as_kind(ride, max(named, key=lambda kind: len(kind.label), default=was))


def _as_kind(ride: Ride, kind: RideKind | None) -> Ride:
    """A ride keeps its kind, and the kind's zone, for as long as its steps bear them out."""
    if kind is None or not hard_steps(ride):
        return ride
    kept = ride.but(kind=kind, zone=zone_for(kind, main_effort(ride).mid_pct, ride.mode))
    request = RideRequest(zone=kept.zone, mode=kept.mode)
    faults = (*missing_marks(kept), *zone_share(kept, request), *stays_easy(kept, request))
    return ride if faults else kept


def _zone_trained(steps: Sequence[Step], main: Sequence[Step], mode: Mode) -> Zone:
    """A hard ride takes the zone that costs it most; an easy one, where it spends its time."""
    seconds: Counter[Zone] = Counter()
    for step in main:
        seconds[zone_of(step.mid_pct, mode)] += step.duration_s
    if rides_hard(steps, mode):
        cost = dict.fromkeys((zone for zone in Zone if zone.is_hard), 0.0)
        for step in steps:
            if (zone := zone_of(step.mid_pct, mode)).is_hard:
                cost[zone] += step.duration_s * step.mid_pct**4  # as in normalised power
        return max(cost, key=cost.__getitem__)
    if sum(time for zone, time in seconds.items() if not zone.is_easy) >= _TEMPO_FROM_S:
        return Zone.TEMPO
    return Zone.RECOVERY if seconds[Zone.RECOVERY] > seconds[Zone.ENDURANCE] else Zone.ENDURANCE
