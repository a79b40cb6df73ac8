"""What a coach's method makes of the work that the season asks of a week. All figures are ours."""

from collections.abc import Iterable

from engine.athlete.method import Method
from engine.athlete.vocabulary import Distribution
from engine.cycling.kinds import RideKind
from engine.cycling.zones import Zone
from engine.planning.season.demands import Stimulus

_MIDDLE = (Zone.THRESHOLD, Zone.SWEET_SPOT, Zone.TEMPO)
_ORDER = {
    Distribution.POLARIZED: (Zone.VO2MAX, Zone.THRESHOLD, Zone.ANAEROBIC, Zone.NEUROMUSCULAR),
    Distribution.THRESHOLD: _MIDDLE,
}
_OTHERWISE = (Zone.SWEET_SPOT, Zone.THRESHOLD, Zone.TEMPO, Zone.VO2MAX)
# The zones that a kind of ride visits beside its own.
_VISITS = {
    RideKind.MIXED: (Zone.VO2MAX, Zone.SWEET_SPOT),
    RideKind.EVENT_PACE: (Zone.SWEET_SPOT, Zone.THRESHOLD),
    RideKind.LONG_TEMPO: (Zone.SWEET_SPOT,),
    RideKind.SPRINTS_MIXED: (Zone.NEUROMUSCULAR,),
    RideKind.TOUCH: Zone.VO2MAX.and_above,
}


def left_out(method: Method) -> frozenset[Zone]:
    """Polarized training leaves out the middle ground under threshold."""
    middle = _MIDDLE[1:] if method.distribution is Distribution.POLARIZED else ()
    return frozenset((*map(Zone, method.excluded_zones or ()), *middle))


def contradiction(method: Method) -> str | None:
    needed = _ORDER.get(method.distribution) if method.distribution else None
    if not needed or not left_out(method).issuperset(needed):
        return None
    return (
        f"Your method's {method.distribution} distribution cannot be met, "
        "as `excluded_zones` leaves out all its zones. Change one of the two."
    )


def allows(method: Method, work: Stimulus) -> bool:
    visits = _VISITS.get(work.kind, ()) if work.kind else ()
    if work.kind and work.zone in Zone.ANAEROBIC.and_above:
        visits = Zone.ANAEROBIC.and_above
    return not left_out(method).intersection((work.zone, *visits))


def key_rides_by(
    method: Method, wanted: Iterable[Stimulus], hardest: Zone, *, is_specific: bool
) -> list[Stimulus]:
    """In order of importance, one for each zone up to `hardest`.

    Once the work `is_specific` to an event, the event leads and the distribution follows.
    """
    order = _ORDER.get(method.distribution) if method.distribution else None
    own, others = [Stimulus(zone) for zone in order or ()], map(Stimulus, _OTHERWISE)
    choices = [*wanted, *own] if is_specific else [*own, *wanted]
    by_zone: dict[Zone, Stimulus] = {}
    for work in (*choices, *others):
        for one in (work, Stimulus(work.zone)):
            if allows(method, one) and (one.kind or hardest in one.zone.and_above):
                by_zone.setdefault(one.zone, one)
    keys = list(by_zone.values())
    if method.distribution is Distribution.PYRAMIDAL:  # one ride at most above threshold
        beyond = [work for work in keys if work.zone not in _MIDDLE][1:]
        keys = [work for work in keys if work not in beyond]
    return keys
