"""The pace of a week's endurance rides: well into the zone, unless the legs are new or tired."""

from dataclasses import replace

from engine.athlete.vocabulary import Priority
from engine.planning.season.events import event_of
from engine.planning.summary import SessionSummary, load_at
from engine.planning.week.constraints import objection
from engine.planning.week.lineup import Lineup, Option
from engine.planning.week.race_plan import steady_pct
from engine.training.dates import DAY
from engine.training.session import Role


def at_loading_pace(week: Lineup) -> Lineup:
    """It follows the placing, since a ride's neighbours decide whether it must stay easy."""
    situation, target = week.diary.situation, week.brief.target
    is_loading = target.block_week or (target.phase.is_loading and week.diary.stated_target)
    if not is_loading or target.winds_down or week.brief.mending or situation.is_beginner:
        return week
    intensity = situation.figures.sizes.loading_if
    for ride in week.ours:
        if ride.intensity_factor and not (ride.written or _stays_easy(week, ride)):
            tss, per_minute = load_at(intensity, ride.minutes), load_at(intensity, 1)
            brisk = replace(ride, intensity_factor=intensity, tss=tss, tss_per_minute=per_minute)
            others = week.without(ride)
            week = week if objection(others, brisk) else others.plus(brisk)
    return week


def _stays_easy(week: Lineup, ride: Option) -> bool:
    day = week.diary.day(ride.date)
    return bool(
        day.caution
        or day.is_camp
        or (ride.role is Role.LONG and _is_for_an_all_day_pace(week))
        or any(_leaves_tired_legs(week, one) for one in week.on[ride.date - DAY])
        or _is_among_hard_days(week, ride)
    )


def _is_for_an_all_day_pace(week: Lineup) -> bool:
    """A very long ride is no brisker than the event itself will be."""
    situation, race = week.diary.situation, week.brief.target.race
    figures = situation.figures
    if race is None or week.brief.longest_ride < figures.hardness.very_long_minutes:
        return False
    return steady_pct(situation, event_of(situation, race)) < 100 * figures.sizes.loading_if


def _leaves_tired_legs(week: Lineup, session: SessionSummary) -> bool:
    """A very long ride does. For a master, so do heavy legs, long work and their own long ride."""
    situation = week.diary.situation
    longest = session.most_minutes if isinstance(session, Option) else session.minutes
    minutes = min(longest, week.brief.longest_day)
    is_long_ride = session.long_tempo or session.role is Role.LONG
    if is_long_ride and minutes >= situation.figures.hardness.very_long_minutes:
        return True
    is_theirs = session.role is None and session.is_long(situation.figures.hardness)
    is_much = session.heavy_legs or session.is_long_with_work or is_theirs
    return is_much and situation.is_master(session.date)


def _is_very_long_work(week: Lineup, session: SessionSummary) -> bool:
    very_long_minutes = week.diary.situation.figures.hardness.very_long_minutes
    return session.is_long_with_work and week.brief.longest_ride >= very_long_minutes


def _is_among_hard_days(week: Lineup, ride: Option) -> bool:
    """Between two, beside a hard long day, before any race, or within days of an A or B race."""
    figures = week.diary.situation.figures
    before, after = week.on[ride.date - DAY], week.on[ride.date + DAY]
    is_brief = week.diary.day(ride.date).free_minutes <= figures.sizes.roomy_key_minutes
    return (
        all(any(one.hard for one in day) for day in (before, after))
        or any(one.hard and one.is_long(figures.hardness) for one in (*before, *after))
        or any(one.race or (is_brief and _is_very_long_work(week, one)) for one in after)
        or any(
            abs((race.date - ride.date).days) <= figures.legs.race_days
            for race in week.diary.day(ride.date).stated.races
            if race.priority is not Priority.C
        )
    )
