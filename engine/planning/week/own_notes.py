"""Says what the athlete's own sessions stand for in a week, and how to take them in an easy one.

The week always has room for all of them, so it is safe whether or not the advice is taken.
"""

import math
from collections import Counter
from collections.abc import Iterator

from engine.athlete.profile import Race
from engine.athlete.vocabulary import Discipline, Priority
from engine.planning.expected import left_out_on, recovers_from
from engine.planning.lifts import race_just_ridden
from engine.planning.season.events import hours_label
from engine.planning.season.outline import is_long_event
from engine.planning.summary import KnownFrom, SessionSummary
from engine.planning.week.lineup import Lineup
from engine.planning.week.needs import counts_as_the_long_ride
from engine.planning.week.own_long_ride import how_to_fuel, how_to_ride
from engine.planning.week.record import Phase
from engine.training.dates import DAY, WEEK, day_label
from engine.training.session import Role

_DAYS_AFTER_ILLNESS, _CROWDING_DAYS = 4, 3  # ours
_MEMORY = 12 * WEEK
_EASE_OFF = "skip it, or keep it easy"
_COUNTED = "The week's figures count all of it, in case you ride it as usual."


def own_session_notes(week: Lineup) -> Iterator[str]:
    diary, theirs = week.diary, _worth_a_note(week)
    biggest = max(theirs, key=lambda one: one.tss, default=None)
    notes = (" ".join(_of_a_session(week, one, is_biggest=one is biggest)) for one in theirs)
    yield from filter(None, notes)
    yield from _runs_after_a_camp(week)
    yield from _could_be_background(week)
    yield from _on_top_of_another_sport(week)
    yield from _on_top_of_a_commute(week)
    yield from _no_day_quite_free(week)
    yield from _in_the_way_of_race_form(week)
    for day in diary.ahead:
        for session, occasion in left_out_on(diary.situation, day.date):
            is_its_day = any(one.race and one.name == occasion.name for one in day.fixed)
            how = "the day of" if is_its_day else "too near"
            yield f"Skip {session.name} on {day.label}: it is {how} {occasion.name}."


def _worth_a_note(week: Lineup) -> list[SessionSummary]:
    hardness = week.diary.situation.figures.hardness
    return [
        one
        for one in week.diary.fixed
        if one.source in (KnownFrom.WEEKLY, KnownFrom.CALENDAR)
        if one.hard or one.is_tiring(hardness) or _follows_a_race(week, one)
    ]


def _of_a_session(week: Lineup, session: SessionSummary, *, is_biggest: bool) -> Iterator[str]:
    """The sentences of its one note."""
    named = f"{session.name} on {day_label(session.date)}"
    if advice := _in_an_easy_time(week, session, is_biggest=is_biggest):
        yield f"{named} {advice}."
        yield from [_COUNTED] * (is_biggest and session.is_ride and "counted" not in advice)
    elif session.is_ride:
        yield from _stands_for(week, session, named)
    if not _in_race_week(week, session):
        yield from how_to_fuel(week, session)


def _runs_after_a_camp(week: Lineup) -> Iterator[str]:
    for day in week.diary.ahead:
        for camp in (one for one in day.stated.camps if one.last_day + DAY == day.date):
            for run in (o for o in day.fixed if o.sport is Discipline.RUN and not o.hard):
                yield f"{run.name} on {day.label} is just after {camp.name}: skip it, or walk."


def _could_be_background(week: Lineup) -> Iterator[str]:
    """A commute whose effort was not given crowds out the plan."""
    most = week.diary.situation.figures.hardness.background_minutes
    days = Counter(
        one.name
        for one in week.diary.fixed
        if one.source is KnownFrom.WEEKLY and one.minutes <= most
        if not (one.background or one.hard or one.heavy_legs)
    )
    for name, count in days.items():
        if count >= _CROWDING_DAYS:
            yield f"{name} takes {count} days. If it is easy, set `effort: easy` to free them."


def _on_top_of_another_sport(week: Lineup) -> Iterator[str]:
    """An easy run takes none of its day's minutes. If it should, they are told what gives way."""
    for ours in week.ours:
        day = week.diary.day(ours.date)
        theirs = next((one for one in day.fixed if one.background and not one.is_ride), None)
        if theirs and ours.minutes + theirs.minutes > day.stated.minutes:
            way = f"{'ride' if ours.is_ride else 'lift'} in place of {theirs.name}"
            if not ours.is_ride and theirs.minutes < day.stated.minutes:
                way = "do only the first lifts"
            if theirs.sport is Discipline.STRENGTH:  # it may be rehabilitation
                way = f"{theirs.name} comes first"
            yield (
                f"{day.label}'s session is on top of {theirs.name}. If you have only "
                f"{day.stated.minutes} minutes for both, {way}."
            )


def _on_top_of_a_commute(week: Lineup) -> Iterator[str]:
    """Said now and then, since the day's minutes may be meant to include it."""
    names = dict.fromkeys(
        theirs.name
        for ours in week.ours
        for theirs in week.diary.day(ours.date).fixed
        if theirs.background and theirs.is_ride and theirs.source is KnownFrom.WEEKLY
        if ours.minutes + theirs.minutes > week.diary.day(ours.date).stated.minutes
    )
    said = (
        f"Your days' minutes are taken to be on top of {' and '.join(names)}. If they "
        "include it, lower `availability` for those days."
    )
    if names and not week.diary.situation.has_said(said, week.diary.monday, _MEMORY):
        yield said


def _no_day_quite_free(week: Lineup) -> Iterator[str]:
    days = week.diary.days
    rest = next((day for day in week.diary.ahead if not week.on[day.date]), None)
    if rest and rest.fixed and all(d.fixed or week.on[d.date] for d in days):
        name = rest.fixed[0].name
        yield f"{rest.label} is your rest day: if you can, leave out {name} as well."


def _in_the_way_of_race_form(week: Lineup) -> Iterator[str]:
    """Our own rides are at their least by then, so only theirs can give way."""
    diary, race = week.diary, week.brief.target.race
    if not (race and race.date == week.brief.race_day and race.date <= diary.days[-1].date):
        return
    theirs = [one for day in diary.ahead for one in day.fixed if one.tss and not one.role]
    advised = [one for one in _worth_a_note(week) if _in_race_week(week, one)]
    before = (one for one in theirs if one.date < race.date and one not in advised)
    names = list(dict.fromkeys(one.name for one in before))
    form = week.form[race.date.weekday() - 1] if names else math.inf
    if form < diary.situation.figures.season.load.least_race_form:
        yield (
            f"Form will be only {round(form):+d} for {race.name}. To start fresher, shorten or "
            f"leave out {' and '.join(filter(None, [', '.join(names[:-1]), names[-1]]))} this week."
        )


def _stands_for(week: Lineup, session: SessionSummary, named: str) -> Iterator[str]:
    target = week.brief.target
    is_long_ride = counts_as_the_long_ride(week.brief, session) and target.long_ride
    roles = ["a key ride"] * (session.hard and bool(target.key_zones))
    rides = (one for one in (*week.ours, *week.diary.fixed) if one.is_ride and not one.race)
    is_longest = all(one.minutes <= session.minutes for one in rides)
    if roles := roles + ["the long ride"] * (is_long_ride and is_longest):
        yield f"{named} counts as {' and '.join(roles)}."
    if is_long_ride:
        yield from how_to_ride(week, session)


def _in_an_easy_time(week: Lineup, session: SessionSummary, *, is_biggest: bool) -> str | None:
    """An easy week can bear one big day, since our own sessions shrink to make room for it."""
    day, situation = week.diary.day(session.date), week.diary.situation
    figures = situation.figures
    if day.caution and session.minutes <= day.caution.minutes and not session.hard:
        return f"is to be kept easy, because {day.caution.reason}"
    if day.caution:
        instead = hours_label(min(day.caution.minutes, session.minutes))
        verb = "ride" if session.is_ride else "do"
        todo = f"{verb} {instead} easy in its place" if day.caution.minutes else "skip it"
        return f"is too much, because {day.caution.reason}: {todo}"
    if camp := next((c for c in day.stated.camps if c.first_day - DAY == session.date), None):
        return f"is on the eve of {camp.name}: rest instead. It is counted in case you go"
    is_long = session.is_tiring(figures.hardness)
    if cause := recovers_from(situation, session):
        how = f"{_gently(session)}, and be home in two hours"
        return f"comes while you recover from {cause.name}: {how}. It is counted as that"
    if race := _follows_a_race(week, session):
        home = "two hours" if session.is_long(figures.hardness) else "an hour"
        how = f"{_gently(session)}, and be home in {home}"
        return f"comes while you recover from {race.name}: {how}"
    if advice := _in_race_week(week, session):
        return advice
    if occasion := _occasion_near(week, session):
        return (
            f"{occasion}: {f'{_gently(session)}, or turn for home early' if is_long else _EASE_OFF}"
        )
    phase = week.brief.target.phase
    if phase is Phase.TAPER and is_long:
        if is_long_event(week.diary.situation, week.brief.target.event):
            is_longest = all(
                o.minutes <= session.minutes and o.role is not Role.LONG for o in week.ours
            )
            what = "is the taper's one long ride" if is_longest else "comes in the taper"
            how = _gently(session) if session.hard else "keep it steady"
            return f"{what}: {how}, and eat as you will on race day"
        return f"is more than the taper needs: {_gently(session)}, or turn for home early"
    return _in_recovery(week, session, is_biggest=is_biggest) if phase is Phase.RECOVERY else None


def _follows_a_race(week: Lineup, session: SessionSummary) -> Race | None:
    """The A race that a ride of over an hour comes too soon after."""
    situation = week.diary.situation
    is_much = session.is_ride and session.minutes > situation.figures.hardness.background_minutes
    return race_just_ridden(situation, session.date) if is_much else None


def _in_recovery(week: Lineup, session: SessionSummary, *, is_biggest: bool) -> str:
    is_long = session.is_tiring(week.diary.situation.figures.hardness)
    if not is_biggest and session.hard:
        return f"would be a second hard day in a recovery week: {_EASE_OFF}"
    if not is_biggest:
        return (
            "would be a second long day in a recovery week: keep it easy, and turn for home early"
        )
    if is_long and all(one.minutes < session.minutes for one in week.ours):
        return f"is the recovery week's one bigger day: {_gently(session)}"
    if not session.hard:
        return "comes in a recovery week: keep it easy"
    return "is all the intensity that a recovery week can bear: hold something back"


def _gently(session: SessionSummary) -> str:
    return "sit in the wheels and leave the sprints" if session.hard else "keep it easy"


def _in_race_week(week: Lineup, session: SessionSummary) -> str | None:
    """A long ride is cut short, and a hard one is all the intensity that the week has."""
    race, figures = week.brief.target.race, week.diary.situation.figures
    to_go = (race.date - session.date).days if race and session.is_ride else 0
    if race is None or not 0 < to_go < figures.races[Priority.A].before[Role.LONG]:
        return None
    if session.is_tiring(figures.hardness):
        return f"is close to {race.name}: {_gently(session)}, and be home in an hour"
    if to_go >= figures.legs.race_days and not any(one.hard for one in week.ours):
        return f"is close to {race.name}: ride hard for only 10 to 15 minutes of it, to stay sharp"
    return None


def _occasion_near(week: Lineup, session: SessionSummary) -> str | None:
    stated, figures = week.diary.day(session.date).stated, week.diary.situation.figures
    ago = range(1, _DAYS_AFTER_ILLNESS + 1)
    if any(week.diary.situation.is_ill(session.date - days * DAY) for days in ago):
        return "comes soon after your illness"
    for race in (one for one in stated.races if one.priority is not Priority.C):
        days, spacing = (race.date - session.date).days, figures.races[race.priority]
        if 0 < days < spacing.before[Role.LONG] or 0 < -days < spacing.after[Role.KEY]:
            return f"is close to {race.name}"
    if morrow := next((one for one in stated.races if one.date == session.date + DAY), None):
        return f"is on the eve of {morrow.name}"
    for camp in stated.camps:
        if 0 < (camp.first_day - session.date).days < figures.camps.before[Role.KEY]:
            return f"is just before {camp.name}"
        if 0 < (session.date - camp.last_day).days < figures.camps.after[Role.KEY]:
            return f"is just after {camp.name}"
    return None
