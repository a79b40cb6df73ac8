"""The main set of each kind of ride, as a ladder of doses from the least work to the most.

Above the first, which is for the shortest ride, no rung has clearly shorter efforts than the last.
Lengths, rests and the most for each level are our own. Surges follow the races that they copy:
6 to 10 s in a criterium (Ebert 2006), and 40% of the time above CP on a mountain bike
(doi 10.3389/fphys.2021.702415).
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from engine.athlete.vocabulary import Level, Mode
from engine.cycling.composer.targets import Targets
from engine.cycling.feel import LATE_EFFORT
from engine.cycling.kinds import KINDS, TAPERED_PCT, RideKind, late_effort_pct, race_minutes
from engine.cycling.prescription import PRESCRIPTIONS, REST_PCT, SPARE_TIME_PCT, STRONG
from engine.cycling.request import RideRequest
from engine.cycling.workout import Block, Step
from engine.cycling.zones import Zone, band, zone_of

_CLIMBING_RPM = (70, 80)
_BUNCH_PCT, _FLOAT_PCT, _HILL_PCT = 77, 80, 110
_ABOVE_A_DAYS_PACE_PCT = 78  # blocks go no lower, though a long event is ridden below them
_MOST_FLOATED = 10  # jumps in a set. With any more they would have to be weaker.
# Nobody aims a hill or a jump more finely, even at the edge of a zone.
_LEAST_HALF_WIDTH_PCT = {Zone.VO2MAX: 3, Zone.ANAEROBIC: 5, Zone.NEUROMUSCULAR: 5}
HILL_CUES = ("Up the", "Over the")
"""How the cues of a hill begin."""
_LONG_CLIMB_MINUTES, _LONGER_CLIMBS = 25, (30, 35)  # from here, all have much the same pace
_HILLS_S = {"3": 180, "3:30": 210}  # any longer at that power would empty most riders
_LONG_RIDE_HILLS = (  # how many, their minutes and their power
    (2, 3, 110), (3, 3, 110), (3, 4, 108), (4, 4, 108), (5, 4, 108), (6, 4, 106),
)  # fmt: skip
_EASY_LTHR_PCT = {Zone.RECOVERY: REST_PCT[Mode.HR], Zone.ENDURANCE: SPARE_TIME_PCT[Mode.HR]}


class Gap(NamedTuple):
    """Endurance riding that takes its `share` of the spare time."""

    share: float
    least_s: int = 0


Part = Block | Gap


class Rung(NamedTuple):
    """One dose: the numbers that end the ride's name, and its main set."""

    numbers: str
    parts: tuple[Part, ...]


@dataclass(frozen=True)
class Pen:
    """Writes steps from a percent of FTP. By heart rate a step takes its zone's own target."""

    request: RideRequest

    def step(self, seconds: int, pct: float, cue: str = "", *, climbing: bool = False) -> Step:
        request, zone = self.request, zone_of(pct, Mode.POWER)
        low, high = band(request.zone, Mode.POWER)
        if request.mode is Mode.HR:
            pct = _EASY_LTHR_PCT.get(zone) or PRESCRIPTIONS[zone].lthr_pct
        elif low <= pct < high:
            zone = request.zone
        lags = request.mode is Mode.HR and zone in Zone.VO2MAX.and_above
        if cue and (lags or cue.startswith("Jump")):
            cue = f"{cue} by feel"
        rpm = _CLIMBING_RPM if climbing and not (request.spare_knees or request.outdoor) else None
        step = Targets(zone, request.mode, request.outdoor).step(seconds, pct, rpm, cue)
        if request.mode is Mode.HR or zone not in _LEAST_HALF_WIDTH_PCT:
            return step
        least, most = pct - _LEAST_HALF_WIDTH_PCT[zone], pct + _LEAST_HALF_WIDTH_PCT[zone]
        return step.but(from_pct=min(step.from_pct, least), to_pct=max(step.to_pct, most))

    def rest(self, seconds: int, cue: str = "") -> Step:
        return self.step(seconds, REST_PCT[Mode.POWER], cue)


def _once(*steps: Step) -> Block:
    return Block(steps=steps)


def _between(sets: int, one_set: tuple[Part, ...], pause: Part) -> tuple[Part, ...]:
    return ((*one_set, pause) * sets)[:-1]


def _repeats(times: int, effort: Step, rest: Step) -> tuple[Part, ...]:
    return (Block(steps=(effort, rest), times=times), Gap(1))


def _through_a_long_ride(blocks: int, block: Block, *finish: Part) -> tuple[Part, ...]:
    return (Gap(4, 300), *_between(blocks, (block,), Gap(3, 300)), *finish, Gap(0, 300))


def _paced_blocks(cue: str, words: str) -> "_Rungs":
    """The last block runs into the late effort, so that both come on tired legs.

    That effort stays under ten minutes, from which it would make a hard day of a tempo ride.
    """

    def rungs(pen: Pen, pct: int) -> Iterator[Rung]:
        if pen.request.gentle:
            is_new = pen.request.level is Level.BEGINNER
            for blocks, minutes in _BEGINNERS_BLOCKS if is_new else _GENTLE_BLOCKS:
                block = _once(pen.step(60 * minutes, pct, cue))
                yield Rung(f", {blocks}×{minutes}{words}", _through_a_long_ride(blocks, block))
            return
        for blocks, minutes, late in _LONG_BLOCKS:
            block = _once(pen.step(60 * minutes, pct, cue))
            finish = _once(pen.step(60 * late, late_effort_pct(pct), LATE_EFFORT))
            numbers = f", {blocks}×{minutes}{words} and a late {late} min effort"
            yield Rung(numbers, _through_a_long_ride(blocks, block, finish))

    return rungs


def _event_pace(pen: Pen, pct: int) -> Iterator[Rung]:
    """At threshold there is nothing harder to finish with."""
    if pen.request.zone is not Zone.THRESHOLD:
        is_above = pct <= _ABOVE_A_DAYS_PACE_PCT
        names = ("Tempo", " at tempo") if is_above else ("Event effort", " at event pace")
        yield from _paced_blocks(*names)(pen, pct)
        return
    even = (8, 10, 12, 15, 18, 20, *((22, 25) if pen.request.level in STRONG else ()))
    uneven = ((25, 18), (30, 15), (35, 12)) if pen.request.level is Level.INTERMEDIATE else ()
    for first, last in (*((minutes, minutes) for minutes in even), *uneven):
        early, late = (_once(pen.step(60 * one, pct, "Race effort")) for one in (first, last))
        numbers = f"2×{first}" if first == last else f"{first}+{last}"
        yield Rung(f", {numbers} at event pace", _through_a_long_ride(1, early, Gap(3, 300), late))


def _long_surges(pen: Pen, pct: int) -> Iterator[Rung]:
    lap = (pen.step(10, pct, "Jump"), pen.step(80, 82, "Stay on the pedals"))
    finish = _once(pen.step(50, 93, "Wind it up"), pen.step(10, pct + 15, "Sprint"))
    for blocks, minutes in ((2, 9), (2, 12), (2, 15), (2, 18), (2, 21), (2, 24), (2, 27), (3, 21)):
        block = Block(steps=lap, times=minutes * 2 // 3)
        numbers = f", {blocks}×{minutes} and a sprint"
        yield Rung(numbers, _through_a_long_ride(blocks, block, finish))


def _sprints(pen: Pen, pct: int) -> Iterator[Rung]:
    for times, seconds in ((4, 12), (6, 10), (6, 12), (8, 10), (8, 12), (8, 15), (10, 15)):
        sprint = pen.step(seconds, pct, "Sprint all out")
        yield Rung(f" {times}×{seconds}s", _repeats(times, sprint, pen.rest(240 - seconds)))


def _sprints_mixed(pen: Pen, pct: int) -> Iterator[Rung]:
    sprint = (pen.step(12, KINDS[RideKind.SPRINTS].usual_pct, "Sprint all out"), pen.rest(168))
    for times, blocks, minutes in (
        (3, 2, 6), (4, 2, 8), (4, 2, 10), (6, 2, 12), (6, 2, 15), (6, 2, 18),
    ):  # fmt: skip
        steady = _between(blocks, (_once(pen.step(60 * minutes, pct)),), _once(pen.rest(240)))
        numbers = f" {pen.request.zone.label}, {times}×12s then {blocks}×{minutes}"
        yield Rung(numbers, (Block(steps=sprint, times=times), Gap(1, 180), *steady, Gap(1)))


def _surges(on_s: int, off_s: int, cue: str, *sizes: tuple[int, int]) -> "_Rungs":
    def rungs(pen: Pen, pct: int) -> Iterator[Rung]:
        kind, level = pen.request.kind, pen.request.level
        is_on_trails = kind is RideKind.MOUNTAIN_BIKE and level is not Level.BEGINNER
        floats = is_on_trails or (kind is RideKind.SURGES and level in STRONG)
        between = "Hold the wheel" if floats and not is_on_trails else "Keep pedalling"
        off = (_FLOAT_PCT if floats else 62, between)
        steps = (pen.step(on_s, pct, cue), pen.step(off_s, *off))
        for sets, times in (size for size in sizes if size[1] <= _MOST_FLOATED or not floats):
            parts = _between(sets, (Block(steps=steps, times=times),), _once(pen.rest(300)))
            yield Rung(f" {sets}×{times}×{on_s}/{off_s}", (*parts, Gap(1)))

    return rungs


def _time_trial(pen: Pen, pct: int) -> Iterator[Rung]:
    """The shorter effort is at the power of race day."""
    on_the_day = min(pct + TAPERED_PCT, KINDS[RideKind.TIME_TRIAL].most_pct)
    for long, short in ((25, 15), (30, 15), (40, 10), (40, 15), (40, 20)):
        first = pen.step(60 * long, pct, "Race effort, in position")
        second = pen.step(60 * short, on_the_day, "Race effort, in position")
        rest = pen.rest(180 if long + short == 40 else 300)  # so that the first fits an hour
        yield Rung(f" {long}+{short}", (_once(first, rest, second), Gap(1)))


def _criterium(pen: Pen, pct: int) -> Iterator[Rung]:
    """From ten minutes, a race has an attack half way and two faster laps before the last."""
    jump = pen.step(8, pct, "Jump out of the corner")
    lap = (jump, pen.step(52, 78, "Hold the wheel"))
    # Any harder, and the jumps would have to be weaker.
    attack_pct, last_pct = (135, 100) if pen.request.level in STRONG else (125, 93)
    attack = _once(pen.step(30, attack_pct, "Attack"), pen.step(90, _BUNCH_PCT, "Sit in"))
    closing = Block(steps=(jump, pen.step(52, 86, "Move up")), times=2)
    finish = _once(pen.step(50, last_pct, "Last time round"), pen.step(10, pct + 15, "Sprint"))
    for races, minutes in ((2, 8), (2, 10), (2, 12), (2, 15), (2, 18), (2, 20), (2, 25), (2, 30)):
        race: tuple[Block, ...] = (Block(steps=lap, times=minutes - 1), finish)
        if minutes >= 10:
            early, late = (Block(steps=lap, times=(minutes - n) // 2) for n in (4, 5))
            race = (early, attack, late, closing, finish)
        parts = _between(races, race, _once(pen.rest(360)))
        yield Rung(f" {races}×{minutes}", (*parts, Gap(1)))


def _off_road_race(pen: Pen, pct: int) -> Iterator[Rung]:
    """A start, laps of two minutes in which the technical part is the only rest, and a finish."""
    steady_pct = 90 if pen.request.level in STRONG else 86
    start = _once(pen.step(15, pct + 25, "Race start"), pen.step(45, 100, "Settle"))
    burst = pen.step(10, pct, "Drive out of the turn")
    steady = pen.step(50, steady_pct, "Hold your place")
    lap = (pen.rest(25, "Technical part"), burst, steady, burst, steady.but(duration_s=25))
    finish = _once(pen.step(50, steady_pct, "Last straight"), pen.step(10, pct + 25, "Sprint"))
    for minutes in (8, 10, 12, 14, 16, 18, 20, 24):
        race = (start, Block(steps=lap, times=minutes // 2 - 1), finish)
        yield Rung(f" 2×{minutes}", (*_between(2, race, _once(pen.rest(360))), Gap(1)))


def _bunch(pen: Pen, pct: int) -> tuple[Step, ...]:
    """Nine minutes with two attacks, which lead to a hill."""
    attack = (pen.step(165, _BUNCH_PCT, "In the bunch"), pen.step(15, pct, "Follow the attack"))
    return (*attack, *attack, pen.step(180, _BUNCH_PCT, "In the bunch"))


def _finale(pen: Pen, pct: int) -> Block:
    return _once(
        pen.step(120, _BUNCH_PCT, "In the bunch"),
        pen.step(105, 100, "Lead out"),
        pen.step(15, pct + 15, "Sprint"),
    )


def _road_race(pen: Pen, pct: int) -> Iterator[Rung]:
    """A hard opening, a lull, and a finale."""
    for early, late, hill in (
        (1, 1, "3"), (1, 2, "3"), (2, 2, "3"), (2, 2, "3:30"), (2, 3, "3"), (2, 3, "3:30"),
        (3, 3, "3"), (3, 3, "3:30"),
    ):  # fmt: skip
        lap = (*_bunch(pen, pct), pen.step(_HILLS_S[hill], _HILL_PCT, "Over the hill"))
        first, second = (Block(steps=lap, times=laps) for laps in (early, late))
        parts = (first, Gap(1, 360), second, _finale(pen, pct), Gap(0, 300))
        yield Rung(f", {early + late}×{hill} min hills and a finale", parts)


def _long_hills(pen: Pen, pct: int) -> Iterator[Rung]:
    """A lap opens with a minute more, so that even two make half an hour of work."""
    first, *rest = _bunch(pen, pct)
    for laps, minutes, hill_pct in _LONG_RIDE_HILLS:
        hill = pen.step(60 * minutes, hill_pct, "Over the hill")
        lap = _once(first.but(duration_s=first.duration_s + 60), *rest, hill)
        finish = (_once(pen.rest(180, "Descend")), _finale(pen, pct))
        yield Rung(f", {laps}×{minutes} and a finale", _through_a_long_ride(laps, lap, *finish))


def _hill_climb(pen: Pen, pct: int) -> Iterator[Rung]:
    """Each climb lasts as long as the race that is ridden at the pace that was asked for."""
    minutes = min(round(race_minutes(pen.request.pace_pct or pct)), _LONG_CLIMB_MINUTES)
    climb = pen.step(60 * minutes, pct, "Race the climb")
    most = 4 if minutes <= 4 else 3 if minutes <= 15 else 2
    descent = _once(pen.rest(600, "Descend and spin"))
    if minutes >= 12:  # a second whole one would double the work
        yield Rung(f" 1×{minutes}", (_once(climb), Gap(1)))
        for longer in _LONGER_CLIMBS if minutes == _LONG_CLIMB_MINUTES else ():
            yield Rung(f" 1×{longer}", (_once(climb.but(duration_s=60 * longer)), Gap(1)))
        half = _once(climb.but(duration_s=60 * (minutes // 2)))
        yield Rung(f" {minutes}+{minutes // 2}", (_once(climb), descent, half, Gap(1)))
    for times in range(2, most + 1):
        parts = _between(times, (_once(climb),), descent)
        yield Rung(f" {times}×{minutes}", (*parts, Gap(1)))


def _climbs(pen: Pen, pct: int) -> Iterator[Rung]:
    for minutes in (12, 15, 18, 20, 25, 30, 35, 40, 45):
        climb = _once(pen.step(60 * minutes, pct, "Climb seated", climbing=True))
        descent = _once(pen.rest(300 if minutes <= 20 else 480, "Descend"))
        yield Rung(f" 2×{minutes}", (climb, descent, Gap(1), climb, Gap(1)))


def _mixed(pen: Pen, pct: int) -> Iterator[Rung]:
    for times, short, blocks, long in (
        (3, 2, 1, 15), (3, 2, 2, 10), (4, 2, 2, 12), (4, 2, 2, 15), (4, 3, 2, 15), (4, 3, 2, 18),
        (5, 3, 2, 20), (5, 3, 2, 25),
    ):  # fmt: skip
        hard = (pen.step(60 * short, 118 - 2 * short), pen.rest(60 * short))
        steady = _between(blocks, (_once(pen.step(60 * long, pct)),), _once(pen.rest(240)))
        numbers = f" {pen.request.zone.label}, {times}×{short} then {blocks}×{long}"
        yield Rung(numbers, (Block(steps=hard, times=times), Gap(1, 180), *steady, Gap(1)))


def _touch(pen: Pen, pct: int) -> Iterator[Rung]:
    zone = zone_of(pct, Mode.POWER)
    word, cue, sizes = {
        Zone.VO2MAX: (
            "VO2max",
            "Hard",
            _STRONG_TOUCHES if pen.request.level in STRONG else _TOUCHES,
        ),
        Zone.ANAEROBIC: ("attack", "Attack", ((3, 20), (4, 20), (5, 20))),
        Zone.NEUROMUSCULAR: ("speed", "Sprint", ((3, 8), (4, 8), (4, 10))),
    }[zone]
    for times, seconds in sizes:
        easy = pen.step(300 - seconds, SPARE_TIME_PCT[Mode.POWER])
        efforts = Block(steps=(easy, pen.step(seconds, pct, cue)), times=times)
        yield Rung(f" of {word}, {times}×{seconds}s", (Gap(1), efforts, Gap(2, 120)))


_Rungs = Callable[[Pen, int], Iterator[Rung]]


class Ladder(NamedTuple):
    rungs: _Rungs
    most_minutes: tuple[float, float, float, float]
    """Of work, from beginner to elite."""
    most_at_threshold_minutes: float = 60
    first_share: float = 0.6
    """Without a wish or a ride to follow: this share of the most that suits the level."""


_LONG_BLOCKS = (
    (1, 12, 3), (2, 8, 4), (2, 10, 5), (2, 12, 6), (2, 15, 6), (2, 18, 6), (2, 20, 8), (2, 22, 9),
    (2, 25, 9), (3, 20, 9), (3, 22, 9), (3, 25, 9), (3, 30, 9), (3, 35, 9), (3, 40, 9),
)  # fmt: skip
_GENTLE_BLOCKS = (
    (2, 8), (2, 10), (2, 12), (2, 15), (2, 18), (2, 20), (2, 22), (2, 25), (2, 28), (3, 20),
)  # fmt: skip
_BEGINNERS_BLOCKS = (
    (2, 8), (2, 10), (3, 8), (3, 10), (3, 11), (3, 12), (3, 13), (3, 14), (3, 16), (3, 18), (3, 20),
)  # fmt: skip
_TOUCHES = ((4, 30), (5, 30), (3, 60), (7, 30), (5, 45))
_STRONG_TOUCHES = ((3, 45), (3, 60), (5, 45))  # half a minute hardly stirs them
_JUMPS = ((2, 6), (2, 8), (2, 10), (3, 8), (3, 10), (3, 12), (4, 10), (4, 12), (5, 10), (4, 15))
_BURSTS = ((2, 5), (2, 6), (2, 8), (3, 6), (3, 8), (3, 10), (4, 9))

LADDERS = {
    RideKind.EVENT_PACE: Ladder(_event_pace, (60, 102, 117, 132)),
    RideKind.LONG_TEMPO: Ladder(_paced_blocks("Tempo", ""), (48, 84, 99, 99)),
    RideKind.LONG_SURGES: Ladder(_long_surges, (25, 46, 55, 64)),
    RideKind.LONG_HILLS: Ladder(_long_hills, (30, 60, 74, 88), first_share=0.75),
    RideKind.SPRINTS_MIXED: Ladder(_sprints_mixed, (22, 32, 38, 38)),
    RideKind.SPRINTS: Ladder(_sprints, (1.4, 2, 2.5, 2.5)),
    RideKind.SURGES: Ladder(_surges(10, 30, "Jump", *_JUMPS), (4, 7, 8.5, 10)),
    RideKind.CYCLOCROSS: Ladder(
        _surges(20, 40, "Drive out of the turn", *_BURSTS), (6, 10, 12, 12), first_share=0.7
    ),
    RideKind.MOUNTAIN_BIKE: Ladder(_surges(15, 25, "Punch the rise", *_JUMPS), (6, 10, 12, 15)),
    RideKind.TIME_TRIAL: Ladder(_time_trial, (40, 55, 60, 60)),
    RideKind.CRITERIUM: Ladder(_criterium, (24, 40, 50, 60)),
    RideKind.ROAD_RACE: Ladder(_road_race, (40, 56, 69, 82)),
    RideKind.OFF_ROAD_RACE: Ladder(_off_road_race, (20, 30, 37, 40), first_share=0.75),
    RideKind.HILL_CLIMB: Ladder(_hill_climb, (30, 45, 50, 50)),
    RideKind.CLIMBS: Ladder(_climbs, (40, 60, 80, 90), 50),
    RideKind.MIXED: Ladder(_mixed, (32, 48, 55, 65), 48),
    RideKind.TOUCH: Ladder(_touch, (3, 3.75, 3.75, 3.75)),
}
