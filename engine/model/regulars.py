"""Sessions that clearly come round every week. An invented one is worse than one missed."""

import datetime as dt
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from engine.athlete.routine import WeeklySession
from engine.athlete.vocabulary import Discipline, Exertion, Weekday
from engine.training.dates import WEEK
from engine.training.workout import Workout

_SPORTS = {
    "run": Discipline.RUN,
    "swim": Discipline.SWIM,
    "walk": Discipline.WALK,
    "hike": Discipline.WALK,
    "yoga": Discipline.YOGA,
}
# What devices and services call any ride, and what riders call their own workouts.
_ANY_RIDE = re.compile(
    r"\b(morning|lunch|afternoon|evening|night|(mon|tues|wednes|thurs|fri|satur|sun)day|"
    r"(e )?bike|rides?|virtual|indoor|outdoor|road|gravel|mountain|mtb|zwift|trainer|untitled|"
    r"activity|workout|easy|long|recovery|endurance|tempo|sweet spot|threshold|intervals?|z|x|"
    r"vo|max|min|h|ma[ñn]ana|tarde|noche|almuerzo|matutin[ao]|vespertin[ao]|nocturn[ao]|"
    r"vuelta|ciclista|bici(cleta)?|pedalada|salida|rodaje|hora|a|de|del|en|la|por|the)\b"
)
_NAMED_BY_DEVICE = re.compile(r"\b(cycling|biking|ciclismo)$")
_COMMUTE = re.compile(r"\b(commut\w+|(to|from) work|(al|del) trabajo)\b", re.IGNORECASE)
_LONGEST_NAME = 40


@dataclass(frozen=True, slots=True)
class Regularity:
    """All ours. `benchmarks.habits` measures them on real histories."""

    weeks: int = 12
    least_weeks: int = 8
    """With any training in them. The others were holidays, and count neither way."""
    named_share: float = 0.7
    """Of those weeks, for what a name, a sport or the commute flag marks out."""
    unnamed_share: float = 0.8
    unnamed_times: int = 9
    same_length: float = 0.15
    same_start_minutes: int = 45
    by_chance: float = 2e-6
    """How seldom the rider's other days could give such a run of like rides."""


REGULARITY = Regularity()


class Regular(NamedTuple):
    session: WeeklySession
    why: str
    workouts: tuple[Workout, ...]


class _Outing(NamedTuple):
    """A day's workouts of one kind: a commute is two."""

    date: dt.date
    workouts: tuple[Workout, ...]

    @property
    def minutes(self) -> float:
        return sum(workout.duration_s or 0 for workout in self.workouts) / 60


def regular_sessions(
    workouts: Sequence[Workout], today: dt.date, rules: Regularity = REGULARITY
) -> list[Regular]:
    recent = [w for w in workouts if today - rules.weeks * WEEK <= w.date < today]
    weeks = len({((today - workout.date).days - 1) // 7 for workout in recent})
    if weeks < rules.least_weeks:
        return []
    kinds: dict[tuple[Discipline, str], list[Workout]] = defaultdict(list)
    for workout in recent:
        if workout.duration_s and not workout.plan_id and workout.sport in ("ride", "other"):
            kinds[_kind(workout)].append(workout)
    found = [
        regular
        for (sport, name), same in kinds.items()
        if name
        for regular in _named(sport, name, same, weeks, rules)
    ]
    taken = {workout.id for regular in found for workout in regular.workouts}
    rides = [w for (sport, _), same in kinds.items() if sport is Discipline.RIDE for w in same]
    found += _unnamed([w for w in rides if w.id not in taken and not w.indoor], weeks, rules)
    current = [r for r in found if max(w.date for w in r.workouts) >= today - 3 * WEEK]
    return sorted(current, key=lambda r: (list(Weekday).index(r.session.days[0]), r.session.name))


def _kind(workout: Workout) -> tuple[Discipline, str]:
    """The sport, and what marks the workout out from others of it, if anything does."""
    if workout.sport != "ride":
        word = workout.activity_type.casefold()
        sport = next((each for key, each in _SPORTS.items() if key in word), Discipline.OTHER)
        return sport, word if sport is Discipline.OTHER else sport
    if workout.commute or _COMMUTE.search(workout.name):
        return Discipline.RIDE, "commute"
    words = " ".join(re.findall(r"[^\W\d_]+", workout.name.casefold()))
    own = "" if _NAMED_BY_DEVICE.search(words) else _ANY_RIDE.sub("", words)
    return Discipline.RIDE, " ".join(own.split())


def _named(
    sport: Discipline, name: str, workouts: list[Workout], weeks: int, rules: Regularity
) -> Iterator[Regular]:
    by_day = _outings_by_day(workouts)
    days = {day: each for day, each in by_day.items() if len(each) >= rules.named_share * weeks}
    if not days:
        return
    if sport is not Discipline.RIDE:
        title = workouts[0].activity_type if sport is Discipline.OTHER else sport.capitalize()
    elif name == "commute":
        title = "Commute"
    else:
        # A name that is given to rides on any day is a habit of naming, not of riding.
        on_days = sum(map(len, days.values())) / sum(map(len, by_day.values()))
        if len(days) > 2 or on_days < 0.8:
            return
        title = Counter(workout.name for workout in workouts).most_common(1)[0][0]
    # Days share an entry when they are of about one length.
    groups: list[list[Weekday]] = []
    for day in sorted(days, key=lambda day: _minutes(days[day])):
        if not groups or _minutes(days[day]) > 1.25 * _minutes(days[groups[-1][0]]):
            groups.append([])
        groups[-1].append(day)
    for group in groups:
        yield _regular(title, sport, {day: days[day] for day in Weekday if day in group}, weeks)


def _unnamed(rides: list[Workout], weeks: int, rules: Regularity) -> Iterator[Regular]:
    """Rides of one length and one start, on one weekday and hardly any other."""
    enough = max(rules.unnamed_share * weeks, rules.unnamed_times)
    for day in Weekday:
        on_day = [ride for ride in rides if ride.date.weekday() == list(Weekday).index(day)]
        if len(on_day) < enough:
            continue
        model = max(on_day, key=lambda one: sum(_alike(one, ride, rules) for ride in on_day))
        alike = _outings_by_day([ride for ride in rides if _alike(model, ride, rules)])
        outings = alike.pop(day)
        elsewhere = (sum(map(len, alike.values())) + 1) / (6 * weeks + 1)
        chance = math.comb(weeks, len(outings)) * elsewhere ** len(outings)
        if len(outings) >= enough and chance < rules.by_chance:
            yield _regular(f"{outings[0].date:%A} ride", Discipline.RIDE, {day: outings}, weeks)


def _alike(one: Workout, other: Workout, rules: Regularity) -> bool:
    if abs((other.duration_s or 0) / (one.duration_s or 1) - 1) > rules.same_length:
        return False
    if not one.started_at or not other.started_at:
        return True
    first, second = (at.hour * 60 + at.minute for at in (one.started_at, other.started_at))
    return abs(first - second) <= rules.same_start_minutes


def _outings_by_day(workouts: list[Workout]) -> dict[Weekday, list[_Outing]]:
    by_date = defaultdict(list)
    for workout in workouts:
        by_date[workout.date].append(workout)
    by_day = defaultdict(list)
    for date, same in by_date.items():
        by_day[Weekday.of(date)].append(_Outing(date, tuple(same)))
    return by_day


def _minutes(outings: list[_Outing]) -> int:
    return min(max(5, 5 * round(median(outing.minutes for outing in outings) / 5)), 24 * 60)


def _regular(
    name: str, sport: Discipline, days: dict[Weekday, list[_Outing]], weeks: int
) -> Regular:
    outings = [outing for each in days.values() for outing in each]
    workouts = tuple(workout for outing in outings for workout in outing.workouts)
    loads = [
        sum(workout.tss or 0 for workout in outing.workouts)
        for outing in outings
        if all(workout.tss for workout in outing.workouts)
    ]
    minutes = _minutes(outings)
    tss = min(round(median(loads)), 2 * minutes, 1000) if 2 * len(loads) > len(outings) else 0
    session = WeeklySession(
        name=" ".join(name.split())[:_LONGEST_NAME].strip(),
        days=tuple(days),
        sport=sport,
        minutes=minutes,
        effort=_effort(name, sport, workouts, tss, minutes),
        tss=tss or None,
    )
    counts = " and ".join(f"{len(each)} {each[0].date:%A}s" for each in days.values())
    why = f"Seen on {counts} in your last {weeks} weeks of training, for about {minutes} minutes."
    return Regular(session, why, workouts)


def _effort(
    name: str, sport: Discipline, workouts: Sequence[Workout], tss: int, minutes: int
) -> Exertion:
    if 2 * sum(workout.race for workout in workouts) > len(workouts):
        return Exertion.RACE
    if sport in (Discipline.WALK, Discipline.YOGA):
        return Exertion.EASY
    if not tss:
        return Exertion.EASY if name == "Commute" else Exertion.STEADY
    intensity = math.sqrt(tss / minutes * 0.6)
    # The longer the ride, the lower the intensity factor of a hard one.
    if intensity >= (0.76 if minutes >= 120 else 0.85):
        return Exertion.HARD
    return Exertion.EASY if intensity < (0.7 if name == "Commute" else 0.62) else Exertion.STEADY
