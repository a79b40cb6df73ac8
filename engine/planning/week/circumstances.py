"""Says what a week takes account of: guesses, injuries, camps and the need for care."""

from collections.abc import Iterable, Iterator

from engine.athlete.profile import Race
from engine.athlete.vocabulary import BodyArea, Discipline, Mode, Priority
from engine.planning.curve import has_history
from engine.planning.diary import Diary
from engine.planning.season.outlook import last_week_before
from engine.planning.season.restraint import has_a_hurt_leg
from engine.planning.summary import KnownFrom
from engine.planning.week.lineup import Lineup
from engine.planning.week.race_plan import steady_race_after
from engine.planning.week.record import Phase
from engine.training.dates import WEEK, day_label
from engine.training.session import Role, Session

_HARD_EFFORTS = (
    "This week has hard efforts. If you are new to them, or have a heart condition or high blood "
    "pressure, ask a doctor first. Stop at any chest pain or dizziness."
)
_SEE_SOMEONE = "Sparing an injury does not treat it. Ask a physiotherapist what will strengthen it."
_UNTESTED = "with no test"
_RAISE_IT = "If your efforts now feel easier than their RPE, raise it by 3%."
_FOR_A_NOVICE = "If your hardest ride feels like 4 out of 10 for two weeks running, raise it by 5%."
_NEWLY_HEALED, _LASTING, _UNCHECKED = 3 * WEEK, 8 * WEEK, 8 * WEEK


def first_hard_efforts(week: Lineup) -> Iterator[str]:
    """A master or a beginner is cautioned before the first of them, and not only before a test."""
    situation, monday = week.diary.situation, week.diary.monday
    earlier = (plan for plan in situation.plans if plan.date < monday)
    ours = (one.written for one in week.ours if one.written and one.role is not Role.TEST)
    if (situation.is_master(monday) or situation.is_beginner) and any(map(_goes_hard, ours)):
        yield from [_HARD_EFFORTS] * (not any(map(_goes_hard, earlier)))


def unchecked_ftp(week: Lineup) -> Iterator[str]:
    """In a loading week, for a rider whose plan has had no room or no call for a test."""
    situation, monday, target = week.diary.situation, week.diary.monday, week.brief.target
    ftp, since = situation.profile.thresholds.ftp, monday - _UNCHECKED
    ftps = [one.inputs.ftp for one in situation.weeks if since <= one.date < monday]
    keys = (one for one in week.ours if one.role is Role.KEY)
    goes_by_it = any(situation.venue_on(one.date)[1] is Mode.POWER for one in keys)
    is_its_week = target.block_week == 1 or (target.block_week and target.phase is not Phase.PEAK)
    if not (ftp and goes_by_it and is_its_week) or ftps != [ftp] * (_UNCHECKED // WEEK):
        return
    is_known = Role.TEST in {one.role for one in situation.plans} | {one.role for one in week.ours}
    is_known |= any(one.measured and one.date >= since for one in situation.workouts)
    is_known |= any(
        since <= race.date < monday for race in situation.races if _is_a_test(week, race)
    )
    if not (is_known or situation.has_said(_UNTESTED, monday, _UNCHECKED / 2)):
        advice = _FOR_A_NOVICE if situation.is_beginner else _RAISE_IT
        yield f"Your FTP has stood at {ftp} W for two months or more, {_UNTESTED}. {advice}"


def _is_a_test(week: Lineup, race: Race) -> bool:
    """One steady effort at threshold says more of FTP than a guess would."""
    return steady_race_after(week.diary.situation, race.date) is not None


def _goes_hard(plan: Session) -> bool:
    ride = plan.ride
    return ride is not None and (not ride.zone.is_easy or ride.kind is not None)


def circumstances(diary: Diary) -> Iterator[str]:
    situation, monday = diary.situation, diary.monday
    if situation.profile.cycling and not has_history(situation):
        if any(plan.role is Role.KEY and plan.date < situation.today for plan in situation.plans):
            yield (
                "No rides are known, so load and key rides hold. To progress, "
                "connect intervals.icu or report rides with `microcycle log`."
            )
        elif situation.profile.starting_ctl is None and not last_week_before(situation, monday):
            yield "No rides are known yet, so it starts gently. Set starting_ctl if you are fitter."
    yield from _guessed_pulse(diary)
    rested = zip(diary.days, diary.project(()), strict=True)
    low = next((day for day, state in rested if state.form <= day.form_floor), None)
    if low and any(one.source is not KnownFrom.OURS for one in low.fixed) and not low.has_race:
        yield f"Your own training takes form below the floor on {low.label}, so little is added."
    if diary.camp_days:
        if (camp := diary.camp_days[0].stated.away) and camp.minutes is None:
            yield f"{camp.name} has only your usual time. Set its `minutes` for longer days."
        floor = diary.camp_days[0].form_floor
        yield (
            f"In a camp, CTL may rise by {diary.max_ramp:g} a week and form fall to {floor:g}. "
            "Those are limits, so ride no more than is planned."
        )
    for race in (one.race for one in diary.fixed if one.race):
        if race.priority is Priority.B:
            yield f"The days before {race.name} on {day_label(race.date)} are a short taper."
    yield from _injuries(diary)


def _guessed_pulse(diary: Diary) -> Iterator[str]:
    """In the first week of a rider who goes by heart rate, and has no threshold for it."""
    situation = diary.situation
    by_pulse = any(situation.venue_on(day.date)[1] is Mode.HR for day in diary.days)
    is_first = situation.profile.cycling and not last_week_before(situation, diary.monday)
    if by_pulse and is_first and not situation.profile.thresholds.lthr:
        lthr, has_maximum = situation.model.lthr, situation.profile.thresholds.max_hr
        bpm = lthr.low if situation.is_beginner and has_maximum else lthr.value
        yield (
            "Targets are shares of LTHR, the heart rate that you could hold for an hour: perhaps "
            f"{bpm:.0f} bpm. Until you know yours, go by breath: full "
            "sentences on easy rides, and short ones at tempo."
        )


def _injuries(diary: Diary) -> Iterator[str]:
    situation = diary.situation
    areas = {area for day in diary.ahead for area in situation.tender_areas(day.date)}
    if not areas and (healed := situation.tender_areas(diary.monday - _NEWLY_HEALED)):
        yield f"Your injury ({_named(healed)}) is newly healed. Stop anything that brings it back."
    if areas:
        yield f"Training works around your injury ({_named(areas)}). Stop anything that hurts."
        is_lasting = situation.profile.injured_areas(diary.monday + _LASTING)
        if is_lasting and not situation.has_said(_SEE_SOMEONE, diary.monday, _LASTING):
            yield _SEE_SOMEONE
        raced = (one.name for one in diary.fixed if one.race and situation.tender_areas(one.date))
        for name in dict.fromkeys(raced):
            yield f"Start {name} only if you are cleared to race."
        runs = {one.name for one in diary.fixed if one.sport is Discipline.RUN}
        if runs and has_a_hurt_leg(diary):
            yield f"Walk in place of {' and '.join(sorted(runs))}, unless you are cleared to run."
    if situation.profile.cycling and has_a_hurt_leg(diary):
        yield "Spin light gears at 85 rpm or more, stay seated, and keep off steep hills."


def _named(areas: Iterable[BodyArea]) -> str:
    return ", ".join(sorted(area.replace("_", " ") for area in areas))
