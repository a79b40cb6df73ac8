"""How to pace and fuel a race, said in its week. The races of a series need no plan each."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

import numpy as np

from engine.athlete.vocabulary import Aim, BodyArea, Discipline, EventType, Mode, Priority
from engine.cycling.fuelling import grams_an_hour, grams_in_a_race, grams_on
from engine.cycling.kinds import TAPERED_PCT, late_effort_pct, race_pace_pct
from engine.cycling.prescription import PRESCRIPTIONS
from engine.cycling.workout import Ride, unrolled
from engine.cycling.zones import Zone, starts_at, zone_of
from engine.planning.diary import Diary
from engine.planning.finishing import LOW_TEMPO_PCT
from engine.planning.season.events import TargetEvent, ctl_needed, event_of
from engine.planning.season.restraint import has_a_hurt_leg
from engine.planning.season.room import longest_day_minutes
from engine.planning.situation import Situation
from engine.planning.summary import by_length
from engine.training.dates import DAY, WEEK

_WARMED_UP_UNDER_MINUTES, _FUELLED_FROM_MINUTES = 120, 75
_FINISHERS_MARGIN_PCT, _MASTERS_MARGIN_PCT, _BEGINNERS_MARGIN_PCT = 6, 10, 13  # ours
_UNTRIED_SHARE, _UNTRIED_MARGIN_PCT = 0.6, 4  # where no day has time for so much of it. Ours.
_BAND_PCT, _PULSE_BAND_PCT = 3, 2
_ON_THE_DAY_PCT = ((6, 5), (20, 7), (45, TAPERED_PCT))  # over the rehearsals' pace, by minutes
_TEMPO_PCT, _INSIDE_A_STEP_PCT = 76, 2
_WHOLE_DAY_MINUTES, _MOST_EASY_PCT = 360, 67  # ours
_WITH_NIGHTS_BETWEEN_MINUTES = 480  # several days are paced no easier than one of this length
_UNTRIED_GRAMS = (50, 60)  # a beginner has been told to work up to 60
_PRACTISED_WITHIN = 12 * WEEK
_A_SERIES = 4 * WEEK  # between its races, at most. Ours.
_BACK_INTO_THE_TUCK = {2 * WEEK: 5, 4 * WEEK: 10}  # minutes at a time, after an injury. Ours.
_STRAINED_BY_A_TUCK = {BodyArea.NECK, BodyArea.SHOULDER, BodyArea.UPPER_BACK, BodyArea.LOWER_BACK}
_LOADING = "8 to 10 g a kilogram each day"  # convention
_BETWEEN_STAGES = (
    "After each day but the last, spin for 15 minutes, eat within the hour, and have plenty of "
    "carbohydrate at dinner. Warm up for longer the next morning."
)
_ENDLESS_MINUTES, _ENDLESS_GRAMS = 11 * 60, (60, 70)  # ours: the pace is low, and sweets pall
_INTO_THE_NIGHT = (
    "Eat real meals at the stops. You may ride in the dark: fit lights, carry warm clothes, plan "
    "where you can sleep, and stop at once if you are drowsy."
)
_PACED = (Zone.ENDURANCE, Zone.TEMPO, Zone.THRESHOLD, Zone.VO2MAX)
_WARM_UP = (
    "warm up with 15 easy minutes, 8 rising to race effort, 5 easy and three 10-second sprints, "
    "and end 10 minutes before the start."
)
_BEFORE_A_SHORT_RACE = (
    "Three hours before the start, eat a familiar meal with plenty of carbohydrate. Drink a bottle "
    "between then and the start."
)
_LEAST_BY_PULSE_MINUTES = 15  # ours
_BY_FEEL = (
    "go by feel, since heart rate lags: hold back for the first quarter, settle at the hardest "
    "pace that you can keep, and ride the last minute all out."
)
_STARTS = ("shelter in the bunch, and", "warm up for 25 minutes, start near the front, and")


def race_plans(diary: Diary, advised_day: dt.date | None) -> Iterator[str]:
    """The riding around a C race on `advised_day` has a note of its own."""
    raced = [one.race for day in diary.ahead for one in day.fixed if one.race]
    for _, (race, *_) in groupby(raced, lambda one: one.name):
        event = event_of(diary.situation, race)
        is_long = event.minutes >= diary.situation.figures.hardness.long_minutes
        is_paced = is_long or event.demands.longest_effort_minutes is None
        is_first = not any(
            DAY <= race.date - one.date <= _A_SERIES for one in diary.situation.races
        )
        is_wanted = race.priority is not Priority.C or (is_first and race.date != advised_day)
        if event.is_ridden and (is_paced or is_wanted):
            yield f"For {race.name}: {_pacing(diary, event)}"
            is_brief = event.minutes <= diary.situation.figures.season.events.short_minutes
            is_counted = is_brief and race.priority is Priority.A and not event.has_stated_tss
            yield from ["Its TSS counts the warm-up."] * is_counted
            yield _fuel(diary.situation, event)
            is_endless = event.minutes >= _ENDLESS_MINUTES
            yield from [_INTO_THE_NIGHT] if is_endless else [_BETWEEN_STAGES] * (event.days > 1)
        elif not event.is_ridden:
            yield from event.assumed


def steady_pct(situation: Situation, event: TargetEvent) -> int:
    """The percent of FTP to hold over the whole of it."""
    if event.minutes < _WARMED_UP_UNDER_MINUTES:
        pct = race_pace_pct(event.minutes)  # as it was rehearsed
        is_one_effort = event.demands.longest_effort_minutes is None
        if event.aim is Aim.COMPETE or is_one_effort:
            return pct + round(by_length(event.minutes, _ON_THE_DAY_PCT)) * (
                event.aim is Aim.COMPETE
            )
    else:
        in_all = event.minutes * (event.days if event.aim is Aim.FINISH else 1)
        in_all = max(event.minutes, min(in_all, _WITH_NIGHTS_BETWEEN_MINUTES))
        pct = round(100 * by_length(in_all, situation.figures.hardness.race_if_by_minutes))
    if event.aim is Aim.COMPETE:  # over a whole day, the usual figure is the top of the band
        return pct - _BAND_PCT * (event.minutes >= _WHOLE_DAY_MINUTES)
    if situation.is_beginner:
        is_untried = longest_day_minutes(situation) < _UNTRIED_SHARE * event.minutes
        return pct - _BEGINNERS_MARGIN_PCT - _UNTRIED_MARGIN_PCT * is_untried
    is_master = situation.is_master(event.race.date) and not situation.is_strong
    return pct - (_MASTERS_MARGIN_PCT if is_master else _FINISHERS_MARGIN_PCT)


def steady_race_after(situation: Situation, date: dt.date) -> TargetEvent | None:
    """The next race, if it is one effort at threshold."""
    race = situation.next_race(date, *Priority)
    event = event_of(situation, race) if race else None
    if event is None or event.demands.longest_effort_minutes is not None:
        return None
    return event if zone_of(race_pace_pct(event.minutes), Mode.POWER) is Zone.THRESHOLD else None


def position_cue(situation: Situation, event: TargetEvent | None, date: dt.date) -> str:
    """How sustained efforts rehearse the event. A tucked position waits for a back to heal."""
    if event is None or not event.is_ridden:
        return ""
    if not event.demands.is_tucked:
        return event.demands.effort_cue
    if situation.tender_areas(date) & _STRAINED_BY_A_TUCK:
        return "With your injury, hold the race position only while it is free of pain."
    for since, minutes in _BACK_INTO_THE_TUCK.items():
        if situation.tender_areas(date - since) & _STRAINED_BY_A_TUCK:
            easing = f"Hold it for {minutes} minutes at a time, and sit up at any ache."
            return f"{event.demands.effort_cue} {easing}"
    return event.demands.effort_cue


def _pacing(diary: Diary, event: TargetEvent) -> str:
    situation, is_short = diary.situation, event.minutes < _WARMED_UP_UNDER_MINUTES
    is_a_day_out = event.aim is Aim.FINISH and event.demands.longest_effort_minutes is not None
    start = f"{_WARM_UP} Then" if is_short and not is_a_day_out else "start gently, and"
    if event.is_decided_by_surges:
        return f"{_STARTS[is_short]} {event.demands.tactics}"
    if event.demands.needs_power and is_short:
        return (
            "warm up for 25 minutes, start more gently than the others, take the surges by feel, "
            "and recover wherever you can."
        )
    if event.demands.type is EventType.ROAD_RACE:
        alone = steady_pct(situation, event)
        return (
            "shelter in the bunch, follow on the hills and do not attack. If you are dropped, "
            f"hold about {_band(situation, alone - _BAND_PCT, alone + _BAND_PCT)}."
        )
    figures = situation.figures.season.events
    is_unready = diary.start.ctl < figures.near_share**2 * ctl_needed(event, figures)
    is_very_long = event.minutes >= situation.figures.hardness.very_long_minutes
    if is_unready and is_very_long and event.aim is Aim.COMPETE:
        event = replace(event, aim=Aim.FINISH)
        start = (
            "ride it to finish strongly, which suits the training that you had. Start gently, and"
        )
    if _goes_by_pulse(situation) and event.minutes < _LEAST_BY_PULSE_MINUTES:
        return f"{start} {_BY_FEEL}"
    pct = steady_pct(situation, event)
    said = f"{start} hold about {_band(situation, pct - _BAND_PCT, pct + _BAND_PCT)}."
    if is_short:
        return said if is_a_day_out else f"{said} Start at the bottom of that, and build."
    said += f" On climbs, go no harder than {climbing_pace(situation, event)}."
    if has_a_hurt_leg(diary):
        said += " Fit low gears, stay seated, and walk any ramp that hurts."
    elif event.demands.surges_per_hour:
        said += " Punch only the short rises, and ease off after each."
    else:
        said += " Where a short ramp needs more, ease off after it."
    if event.aim is Aim.FINISH and situation.is_beginner:
        said += " Stop for a few minutes every hour, to eat, drink and stretch."
    return said


def between_the_climbs(
    situation: Situation, event: TargetEvent, made: Ride, *, awaits_a_test: bool
) -> str:
    """A long ride's easy hours practise the pace of the day, where that is easy too.

    A test may change the watts, so until its result is known they are left out.
    """
    pct = steady_pct(situation, event)
    if _goes_by_pulse(situation) or pct > _MOST_EASY_PCT:
        return "The rest of the event is ridden below these efforts."
    ftp = None if awaits_a_test else situation.profile.thresholds.ftp
    watts = f" ({round(ftp * pct / 100)} W)" if ftp else ""
    steady = max(
        unrolled(made.main), key=lambda step: step.duration_s * (step.mid_pct < _TEMPO_PCT)
    )
    said = f"Your pace for the day is about {pct}% of FTP{watts}"
    if steady.from_pct + _INSIDE_A_STEP_PCT <= pct <= steady.to_pct - _INSIDE_A_STEP_PCT:
        return f"{said}: stay near it in the steady steps."
    return f"{said}, which is {'easier' if pct < steady.mid_pct else 'brisker'} than today's."


def climbing_pace(situation: Situation, event: TargetEvent) -> str:
    least_pct = steady_pct(situation, event) + _BAND_PCT
    return effort_at(situation, max(hardest_rehearsed_pct(event), least_pct))


def effort_at(situation: Situation, pct: int) -> str:
    """A band around this percent of FTP, in what the rider goes by on the road."""
    if _goes_by_pulse(situation):  # as the long rides have it
        pulse = PRESCRIPTIONS[zone_of(pct, Mode.POWER)].lthr_pct
        return _in_beats(situation, pulse - _PULSE_BAND_PCT, pulse + _PULSE_BAND_PCT)
    return _band(situation, pct - _BAND_PCT, pct + _BAND_PCT)


def hardest_rehearsed_pct(event: TargetEvent) -> int:
    """The long rides' blocks for a finisher or over a whole day, and else their late effort.

    That is where the band around it ends, since a race has many climbs and a ride one such effort.
    """
    if event.aim is not Aim.COMPETE or event.minutes >= _WHOLE_DAY_MINUTES:
        return LOW_TEMPO_PCT
    return late_effort_pct(max(race_pace_pct(event.minutes), LOW_TEMPO_PCT)) - _BAND_PCT


def _goes_by_pulse(situation: Situation) -> bool:
    """On the road."""
    cycling = situation.profile.cycling
    return cycling is not None and (cycling.outdoor_mode or cycling.mode) is Mode.HR


def _band(situation: Situation, least_pct: int, most_pct: int) -> str:
    """Given in percent of FTP, and said in what the rider goes by."""
    if not _goes_by_pulse(situation):
        return _share_of("FTP", situation.profile.thresholds.ftp, "W", least_pct, most_pct)
    by_power, by_heart = ([starts_at(z, mode) for z in _PACED] for mode in (Mode.POWER, Mode.HR))
    most_pct = round(float(np.interp(most_pct, by_power, by_heart)))
    return _in_beats(situation, most_pct - 2 * _BAND_PCT, most_pct)


def _in_beats(situation: Situation, least_pct: int, most_pct: int) -> str:
    lthr = situation.profile.thresholds.lthr
    return _share_of("threshold heart rate", lthr, "bpm", least_pct, most_pct)


def _share_of(name: str, threshold: int | None, unit: str, least_pct: int, most_pct: int) -> str:
    said = f"{least_pct} to {most_pct}% of {name}"
    if not threshold:
        return said
    return f"{said} ({least_pct * threshold / 100:.0f} to {most_pct * threshold / 100:.0f} {unit})"


def grams_in(situation: Situation, event: TargetEvent) -> tuple[int, int] | None:
    """An hour: the most that a recent ride practised, or else the least for the race's length.

    One that is raced in a bunch has at least what a hard ride of its length does.
    """
    ftp = situation.profile.thresholds.ftp
    is_raced = event.is_decided_by_surges and not situation.is_beginner
    if not (usual := grams_an_hour(60 * event.minutes, is_hard=is_raced, ftp=ftp)):
        return None
    if event.minutes >= _ENDLESS_MINUTES:
        return _ENDLESS_GRAMS
    since = event.race.date - _PRACTISED_WITHIN
    ours = (
        grams_on(plan.ride, ftp)
        for plan in situation.plans
        if plan.ride and not plan.status.is_called_off and since <= plan.date < event.race.date
    )
    theirs = (
        grams_an_hour(60 * one.minutes, is_hard=one.hard, ftp=ftp)
        for week in situation.weeks
        for one in week.fixed
        if one.sport is Discipline.RIDE and one.source != "race" and since <= one.date
    )
    untried = _UNTRIED_GRAMS if situation.is_beginner else usual
    return max(filter(None, (*ours, *theirs, *[usual] * is_raced)), default=untried)


def _fuel(situation: Situation, event: TargetEvent) -> str:
    if not (grams := grams_in(situation, event)):
        least, most = grams_in_a_race(60 * event.minutes)
        during = f" From the start, take {least} to {most} g of carbohydrate an hour."
        is_fuelled = event.minutes >= _FUELLED_FROM_MINUTES
        return f"{_BEFORE_A_SHORT_RACE}{during * is_fuelled}"
    least, most = grams
    total = round((least + most) / 2 * event.minutes / 60, -1)
    is_loaded = event.days * event.minutes >= situation.figures.hardness.very_long_minutes
    is_spared = situation.is_master(event.race.date) and event.aim is Aim.FINISH
    is_loaded &= not (situation.is_beginner or is_spared)
    span = "each day" if event.days > 1 else "in all"
    loading = f"for two days before, {_LOADING}" if is_loaded else "the day before"
    return (
        f"Eat plenty of carbohydrate {loading}, and a breakfast that you know three hours ahead. "
        f"From the start, take {least} to {most} g of carbohydrate and a salted bottle an hour: "
        f"about {total:.0f} g {span}, so plan where to refill."
    )
