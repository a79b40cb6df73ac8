"""Says how to ride and fuel a long ride of the athlete's own, so that it prepares like ours."""

from collections.abc import Iterator

from engine.cycling.fuelling import grams_an_hour
from engine.cycling.kinds import KINDS, RideKind
from engine.planning.season.events import TargetEvent, long_ride_needed
from engine.planning.season.outline import is_long_event
from engine.planning.season.reach import MOST_ASKED_MINUTES
from engine.planning.summary import KnownFrom, SessionSummary, load_at
from engine.planning.week.lineup import Lineup
from engine.planning.week.needs import counts_as_the_long_ride
from engine.planning.week.race_day import easy_riding_after
from engine.planning.week.race_plan import climbing_pace, effort_at, grams_in
from engine.planning.week.record import FixedSession, Phase
from engine.training.dates import DAY, WEEK

# All ours.
_EFFORTS = (  # how many, and their minutes
    (2, 15), (2, 18), (2, 20), (3, 15), (3, 16), (3, 18), (3, 20), (3, 22), (3, 24), (3, 25),
)  # fmt: skip
_TEMPO_PCT = KINDS[RideKind.LONG_TEMPO].usual_pct
_RUN_UP, _LATE = 12 * WEEK, 8 * WEEK


def carries_efforts(week: Lineup, session: SessionSummary) -> bool:
    """Whether this ride of theirs stands for a long ride with work."""
    return _has_efforts_due(week) and _is_ours_to_shape(week, session)


def _has_efforts_due(week: Lineup) -> bool:
    """From the build on. A bunch racer has them every second week, beside two hard rides."""
    target, event = week.brief.target, _long_event(week)
    if not (event and target.block_week and target.phase is not Phase.BASE):
        return False
    return target.block_week % 2 == 1 or not event.is_decided_by_surges


def _is_ours_to_shape(week: Lineup, session: SessionSummary) -> bool:
    is_weekly = session.source is KnownFrom.WEEKLY and session.is_ride
    is_long = is_weekly and counts_as_the_long_ride(week.brief, session)
    return is_long and not _is_left_to_them(week, session)


def _is_left_to_them(week: Lineup, session: SessionSummary) -> bool:
    """An easy ride stays easy, and a hard group's surges are nearer to a race than efforts are."""
    event, hardness = _long_event(week), week.diary.situation.figures.hardness
    if event and event.is_decided_by_surges and session.hard:
        return True
    is_outridden = session.can_be_outridden(week.brief.longest_ride, hardness)
    return session.is_gentle(hardness) and is_outridden


def how_to_ride(week: Lineup, session: SessionSummary) -> Iterator[str]:
    """For the one that stands for the week's long ride."""
    target, event = week.brief.target, _long_event(week)
    if _is_left_to_them(week, session):
        return
    is_rested = not any(one.hard for one in week.on[session.date - DAY])
    if event and is_rested and _has_efforts_due(week):
        situation, is_raced = week.diary.situation, event.is_decided_by_surges
        times, minutes = _EFFORTS[: _weeks_of_work(week) // (1 + is_raced) + 1][-1]
        efforts = "climbs" if event.is_hilly else "efforts"
        pace = effort_at(situation, _TEMPO_PCT) if is_raced else climbing_pace(situation, event)
        if session.hard:  # the group sets the route and the pace
            yield (
                f"On {session.name}, collect {times * minutes} minutes at {pace}, on whatever "
                "climbs and turns it offers, and follow the wheels between them. Short, harder "
                "efforts count too, but on a long climb let the group go."
            )
        else:
            yield (
                f"On {session.name}, ride {times} {efforts} of {minutes} minutes at "
                f"{pace}, one of them in the last hour."
            )
    if event and is_rested and target.phase is Phase.PEAK:
        alone = " If the group will not allow that, ride alone, with that time in three efforts."
        yield (
            f"Make it a rehearsal of {event.race.name}, with that day's bike, food and drink."
            f"{alone * session.hard}"
        )
    if more := _lacks_minutes(week, session):
        counted = riding_after_their_own(week)
        has_time = counted is not None and counted.minutes == more
        is_followed = not counted and any(one.is_ride for one in week.on[session.date + DAY])
        yield (
            f"{session.name} is short for your event: add {more} easy minutes"
            f"{' if you can' * (not has_time)}"
            f"{', and take them off the next ride' * is_followed}."
        )


def riding_after_their_own(week: Lineup) -> FixedSession | None:
    """As much of what `how_to_ride` adds as the day has time for, and the week has form."""
    diary, sizes = week.diary, week.diary.situation.figures.sizes
    for day in diary.ahead:
        for ride in (one for one in day.fixed if _is_lengthened(week, one)):
            minutes = min(_lacks_minutes(week, ride), day.stated.minutes - int(ride.minutes))
            most_tss = week.tss_above_the_floor(day.date, diary.situation.settings.form_margin)
            if minutes >= sizes.shortest_minutes and load_at(sizes.easy_if, minutes) < most_tss:
                return easy_riding_after(ride, minutes, sizes)
    return None


def _is_lengthened(week: Lineup, session: SessionSummary) -> bool:
    is_due = week.brief.target.long_ride and not week.diary.day(session.date).caution
    return is_due and _is_ours_to_shape(week, session)


def how_to_fuel(week: Lineup, session: SessionSummary) -> Iterator[str]:
    """Near a long event it practises the figure of the day."""
    ftp, event = week.diary.situation.profile.thresholds.ftp, _long_event(week)
    grams = grams_an_hour(60 * session.minutes, is_hard=session.hard, ftp=ftp)
    if grams and event and week.brief.target.phase in (Phase.PEAK, Phase.TAPER):
        grams = max(grams, grams_in(week.diary.situation, event) or grams)
    if grams and session.is_ride and not week.diary.day(session.date).caution:
        yield "On {}, take {} to {} g of carbohydrate and a bottle an hour.".format(
            session.name, *grams
        )


def _long_event(week: Lineup) -> TargetEvent | None:
    event = week.brief.target.event
    return event if is_long_event(week.diary.situation, event) else None


def _weeks_of_work(week: Lineup) -> int:
    """The run-up's earlier loading weeks."""
    monday = week.diary.monday
    earlier = (one for one in week.diary.situation.weeks if monday - _RUN_UP <= one.date < monday)
    return sum(one.loading and one.phase is not Phase.BASE for one in earlier)


def _lacks_minutes(week: Lineup, session: SessionSummary) -> int:
    """Against the long ride that the event asks for by now, in the weeks that can bear more."""
    target = week.brief.target
    if not (target.loading and target.event and week.tss + week.diary.fixed_tss < target.tss):
        return 0
    needed = long_ride_needed(target.event, week.diary.situation.figures.season.events)
    is_late = target.event.race.date - session.date <= _LATE
    steps = is_late + (target.phase is Phase.PEAK)  # we never see them grow, so they are asked for
    most = max(target.longest_minutes, session.minutes + 30 * steps)
    lacking = int(min(needed, most) - session.minutes) // 30 * 30
    return max(0, min(lacking, MOST_ASKED_MINUTES))
