"""How many of a week's rides step up together. The others repeat their last dose."""

from collections.abc import Iterator

from engine.cycling.composer.dose import work_seconds
from engine.cycling.composer.harder import mean_effort_s
from engine.cycling.efforts import hard_steps
from engine.cycling.kinds import RideKind
from engine.cycling.zones import Zone
from engine.planning.doses import Move
from engine.planning.progression import has_less_rest
from engine.planning.season.outline import is_long_event
from engine.planning.season.outlook import is_mostly_lost, loading_weeks, race_week
from engine.planning.week.lineup import Lineup, Option
from engine.training.dates import WEEK
from engine.training.session import Role

_LAST = 7
_FAR_LONGER = 1.4  # ours
_THREE_HARD_RIDES = "one step is enough for three hard rides, this late in a block"
_A_DOUBLE_STEP = "another ride takes a big step this week"


def steps_too_many(week: Lineup) -> Iterator[tuple[Option, str]]:
    """Each ride whose step must wait, and why. New work and a test count, but never wait."""
    rides = [one for one in week.ours if one.intervals and not week.brief.target.cuts_doses]
    most, why = _most_steps(week)
    left = most
    is_fresh = left >= week.diary.situation.figures.steps.usual
    left -= sum(_size(week, one) for one in rides if _is_new(one))
    left -= sum(one.role is Role.TEST for one in week.ours)
    main_first = is_fresh and left >= week.diary.situation.figures.steps.careful
    main_first |= why == _THREE_HARD_RIDES
    if _is_a_beginners_race_work(week):
        is_fresh, main_first = True, True
    stepping = list(filter(_steps_up, rides))
    if any(one.rank and one.is_key and one.dose and one.dose.was_repeated for one in stepping):
        main_first &= not any(one.rank == 0 and _is_a_double_step(one) for one in stepping)
    for ride in sorted(stepping, key=lambda one: _turn(one, main_first)):
        size = min(_size(week, ride), max(1, most))  # a double step may be the week's only one
        if size > left and not (is_fresh and _is_overdue(ride)):
            yield ride, why
        else:
            left -= size
            why = _A_DOUBLE_STEP if _is_a_double_step(ride) else why


def _most_steps(week: Lineup) -> tuple[float, str]:
    diary, steps = week.diary, week.diary.situation.figures.steps
    if week.brief.target.winds_down:
        return int(diary.situation.is_strong), "the taper is a week away"
    if (race := week.brief.target.race) and race_week(race) == diary.monday + WEEK:
        return 0, f"{race.name} is near"
    if is_mostly_lost(diary.situation, diary.monday - WEEK):
        return 0, "you are just back from time away"
    has_waited = any(one.dose and one.dose.was_repeated for one in week.ours)
    if steps.is_worn(diary.start) and diary.start.form <= steps.spent_form and not has_waited:
        return 0, "you start the week too tired for more intensity"
    if diary.situation.is_beginner and any(one.role is Role.TEST for one in week.ours):
        return 0, "the test is enough for one week"
    runs_on = week.brief.target.block_week > loading_weeks(diary.situation)
    if diary.situation.is_beginner and runs_on and steps.is_tired(diary.start):
        return 0, "you start the week too tired for more intensity"
    if diary.situation.is_beginner:
        return 1, "another ride already steps up this week"
    if runs_on and sum(one.hard for one in week.ours) > steps.usual:
        return 1, _THREE_HARD_RIDES
    if steps.is_tired(diary.start):
        return steps.careful, "you start the week tired, and a step in one ride is enough"
    most = steps.usual + steps.of_tempo * (diary.start.form >= steps.fresh_form)
    return most, "another ride already steps up or brings new work"


def _is_a_beginners_race_work(week: Lineup) -> bool:
    """Before a short event their one step is the key ride's, and fresh legs bear a second."""
    situation, event = week.diary.situation, week.brief.target.event
    is_short = event is not None and not is_long_event(situation, event)
    is_fresh = week.diary.start.form >= situation.figures.steps.fresh_form
    return situation.is_beginner and is_short and is_fresh


def _is_new(ride: Option) -> bool:
    dose = ride.dose
    is_recast = dose is not None and dose.move is Move.VARY and dose.was_repeated
    return (is_recast and not _steps_up(ride)) or (dose is not None and dose.move is Move.START)


def _steps_up(ride: Option) -> bool:
    dose = ride.dose
    if not (dose and dose.last and ride.intervals):
        return False
    is_more = work_seconds(ride.intervals) > work_seconds(dose.last)
    return dose.move is Move.ADVANCE or (dose.move is Move.VARY and is_more)


def _is_overdue(ride: Option) -> bool:
    """A long ride's work comes only every second week, so it does not wait twice."""
    return ride.role is Role.LONG and ride.dose is not None and ride.dose.was_repeated


def _size(week: Lineup, ride: Option) -> float:
    is_tempo = ride.stimulus is not None and ride.stimulus[:2] == (Zone.TEMPO, None)
    if is_tempo:
        return week.diary.situation.figures.steps.of_tempo
    return 1 + _is_a_double_step(ride)


def _is_a_double_step(ride: Option) -> bool:
    """More hard work with less rest, or far longer efforts, as when a short day has no other."""
    last, step = ride.dose.last if ride.dose and _steps_up(ride) else None, ride.intervals
    if last and step and last.kind is RideKind.MIXED:
        before, now = (hard_steps(one)[0].duration_s for one in (last, step))
        return now >= _FAR_LONGER * before
    if not (last and step and last.zone in Zone.THRESHOLD.and_above and not last.kind):
        return False
    is_denser = work_seconds(step) > work_seconds(last) and has_less_rest(last, step)
    return is_denser or mean_effort_s(step) >= _FAR_LONGER * mean_effort_s(last)


def _has_a_kind(ride: Option) -> bool:
    return ride.stimulus is not None and ride.stimulus.kind is not None


def _turn(ride: Option, main_first: bool) -> tuple[bool, bool, int]:
    """Whichever waited last time goes first, then the work for an event, then by importance.

    In a week with room for two steps, the main key ride has one of them, unless it would take both
    from a key ride that has waited.
    """
    has_waited = ride.dose is not None and ride.dose.was_repeated
    if ride.role is Role.LONG:
        return True, not has_waited, -1 if ride.hard or _has_a_kind(ride) else _LAST
    return not (main_first and ride.rank == 0), not has_waited, ride.rank
