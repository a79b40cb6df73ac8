"""Time in an athlete's own power zones, as time in ours."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from engine.cycling.zones import Zone
from engine.intervals import wire
from engine.intervals.figures import DAY_S, within

_USUAL_ENDS = (55, 75, 90, 105, 120, 150, 999)
_USUAL_SWEET_SPOT = (84, 97)
_LADDER = [zone for zone in Zone if zone is not Zone.SWEET_SPOT]
_USUAL = dict(zip(_LADDER, pairwise((-math.inf, *_USUAL_ENDS[:-1], math.inf)), strict=True))
# All are our own conventions, in percent of FTP.
_SAME_EDGE = 2
_OPEN_BOTTOM, _OPEN_TOP = 30, 15
"""The lowest and highest zones have one edge, and most of their time is this near to it."""


def zone_seconds(activity: wire.Activity) -> dict[Zone, int]:
    """A zone that spans several of ours is shared among them by width."""
    theirs = {one.id: one.secs for one in activity.icu_zone_times if within(one.secs, 1, 7 * DAY_S)}
    ends = _ends(activity) if theirs else ()
    seconds: Counter[Zone] = Counter()
    for number, edges in enumerate(_edges(ends), start=1):
        if total_s := theirs.get(f"Z{number}"):
            overlapping = (
                z for z, ours in _USUAL.items() if ours[0] < edges[1] and edges[0] < ours[1]
            )
            seconds.update({zone: _share(total_s, edges, _USUAL[zone]) for zone in overlapping})
    low, high = activity.icu_sweet_spot_min or 0, activity.icu_sweet_spot_max or 0
    sweet_spot = (low, high) if 0 < low < high else _USUAL_SWEET_SPOT
    seconds[Zone.SWEET_SPOT] = _share(theirs.get("SS", 0), sweet_spot, _USUAL_SWEET_SPOT)
    return dict(+seconds)


def _ends(activity: wire.Activity) -> Sequence[float]:
    """Empty when its edges make no sense and its zones are plainly not the usual ones."""
    ends = activity.icu_power_zones
    if ends == _USUAL_ENDS:
        return ends
    if len(ends) > 1 and all(low < high for low, high in pairwise((0, *ends))):
        snapped = [
            next((e for e in _USUAL_ENDS if abs(e - end) <= _SAME_EDGE), end) for end in ends
        ]
        return snapped if len(set(snapped)) == len(ends) else ends
    garbled = ends or "icu_power_zones" in activity.unread
    listed = sum(one.id != "SS" for one in activity.icu_zone_times)
    usual = listed == len(_USUAL) if garbled else listed <= len(_USUAL)
    return _USUAL_ENDS if usual else ()


def _edges(ends: Sequence[float]) -> list[tuple[float, float]]:
    if not ends:
        return []
    return list(pairwise((ends[0] - _OPEN_BOTTOM, *ends[:-1], ends[-2] + _OPEN_TOP)))


def _share(total_s: int, theirs: tuple[float, float], ours: tuple[float, float]) -> int:
    low, high = theirs
    start, end = (round(total_s * min(max((edge - low) / (high - low), 0), 1)) for edge in ours)
    return end - start
