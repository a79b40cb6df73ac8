"""The rules for a season of lifting."""

from collections.abc import Iterable, Iterator
from statistics import mean

from engine.athlete.vocabulary import EventType, Level, LiftingGoal, Muscle, Priority
from engine.simulation.coaching.reading import WrittenLift
from engine.simulation.coaching.record import Ruling, ShownSeason, ShownWeek, ruling

_PREPARATORY_WEEKS, _PREPARATORY_RPE = 2, 7
_FIRST_REPS, _HEAVY_REPS = 8, 6  # about 10 RM to 4-6 RM (Rønnestad 2010)
_WEEKS_FOR_PHASES = 14
_SPRINTED = (EventType.CRITERIUM, EventType.CYCLOCROSS)
_WEEKLY_SETS = 10  # Schoenfeld 2017
_MINUTES_FOR_THE_SETS = 180
_GROWN = {
    "chest": {Muscle.CHEST},
    "back": {Muscle.LATS, Muscle.UPPER_BACK},
    "shoulders": {Muscle.SHOULDERS},
    "biceps": {Muscle.BICEPS},
    "triceps": {Muscle.TRICEPS},
    "quads": {Muscle.QUADS},
    "hips": {Muscle.GLUTES, Muscle.HAMSTRINGS},
}


def weekly_legs(season: ShownSeason) -> Iterator[Ruling]:
    for week in season.weeks if season.profile.strength else ():
        if week.phase in ("base", "build"):
            kept = any(lift.works_legs and lift.exercise.compound for lift in _lifts([week]))
            raced = season.races_in(week.monday, week.days[-1], Priority.A, Priority.B)
            excuse = week.upset or _injury(season, [week]) or "an A or B race" * bool(raced)
            detail = ", ".join(page.name for page in week.gym) or "no gym session"
            yield ruling("weekly_legs", week.monday, kept, detail, excuse)


def preparation(season: ShownSeason) -> Iterator[Ruling]:
    """No simulated lifter comes with a log, so each starts with preparatory weeks."""
    for week in season.weeks[:_PREPARATORY_WEEKS]:
        if lifts := _lifts([week]):
            most = max(lift.rpe or 0 for lift in lifts)
            yield ruling("gym_preparation", week.monday, most <= _PREPARATORY_RPE, f"RPE {most:g}")


def phases(season: ShownSeason) -> Iterator[Ruling]:
    """For strength: from many reps to few, then power where the event sprints, then upkeep."""
    strength = season.profile.strength
    if not strength or strength.primary_goal is not LiftingGoal.STRENGTH:
        return
    for race in season.a_races:
        weeks = season.run_up(race)
        loading = [week for week in weeks if week.is_loading and week.gym]
        if len(weeks) < _WEEKS_FOR_PHASES or not loading:
            continue
        is_new = strength.fitness_level is Level.BEGINNER
        excuse = _injury(season, weeks) or "a novice" * is_new
        if reps := [lift.reps for lift in _lifts(loading) if _is_barbell_lift(lift)]:
            heaviest = reps.index(min(reps))
            kept = reps[heaviest] <= _HEAVY_REPS and max(reps[: heaviest + 1]) >= _FIRST_REPS
            detail = f"{reps[0]} reps, then {min(reps)}"
            yield ruling("gym_strength", race.date, kept, detail, excuse)
        if race.type in _SPRINTED:
            kept = any(lift.is_explosive for lift in _lifts(weeks[-10:]))
            yield ruling("gym_power", race.date, kept, race.name, excuse)
        last, most = mean(map(_sets, weeks[-3:])), max(map(_sets, loading))
        yield ruling("gym_upkeep", race.date, last < 0.8 * most, f"{last:.0f} of {most} sets")


def hypertrophy(season: ShownSeason) -> Iterator[Ruling]:
    """A set counts half for a muscle that only helps. Three hours a week allow them all."""
    strength = season.profile.strength
    if not strength or strength.primary_goal is not LiftingGoal.HYPERTROPHY:
        return
    for week in season.weeks[_PREPARATORY_WEEKS + 1 :]:
        if week.phase in ("base", "build"):
            sets = {name: _sets_for(week, muscles) for name, muscles in _GROWN.items()}
            short = [f"{name} {count:g}" for name, count in sets.items() if count < _WEEKLY_SETS]
            room = (week.free_minutes[page.day.weekday()] for page in week.gym)
            minutes = sum(min(one, strength.preferred_workout_duration) for one in room)
            excuse = "no time" * (minutes < _MINUTES_FOR_THE_SETS)
            excuse = excuse or week.upset or _injury(season, [week])
            excuse = excuse or "a novice" * (strength.fitness_level is Level.BEGINNER)
            yield ruling("hypertrophy_sets", week.monday, not short, ", ".join(short), excuse)


def _lifts(weeks: Iterable[ShownWeek]) -> list[WrittenLift]:
    return [lift for week in weeks for page in week.gym for lift in page.lifts]


def _is_barbell_lift(lift: WrittenLift) -> bool:
    """Only a bar can be loaded for a 5 RM of the legs."""
    return lift.is_main and lift.works_legs and lift.exercise.uses_bar and not lift.is_explosive


def _sets(week: ShownWeek) -> int:
    return sum(lift.sets for lift in _lifts([week]) if lift.rpe)


def _sets_for(week: ShownWeek, muscles: set[Muscle]) -> float:
    return sum(
        lift.sets * (1 if muscles & set(lift.exercise.muscles) else 0.5)
        for lift in _lifts([week])
        if lift.rpe and muscles & {*lift.exercise.muscles, *lift.exercise.secondary_muscles}
    )


def _injury(season: ShownSeason, weeks: list[ShownWeek]) -> str:
    return "an injury" * any(season.profile.injured_areas(week.monday) for week in weeks)
