"""How much work a key ride or a long ride holds, given its progression and its week."""

from dataclasses import replace

from engine.athlete.vocabulary import Aim, Level
from engine.cycling.composer.dose import work_seconds
from engine.cycling.composer.harder import mean_effort_s
from engine.cycling.composer.kind_drafts import most_work_minutes
from engine.cycling.kinds import RideKind
from engine.cycling.prescription import PRESCRIPTIONS
from engine.cycling.request import RideRequest
from engine.cycling.workout import Ride
from engine.cycling.zones import Zone
from engine.planning import finishing, progression, rides
from engine.planning.diary import Diary
from engine.planning.doses import Move, NextDose
from engine.planning.season.demands import Cap
from engine.planning.season.outline import has_little_time
from engine.planning.season.outlook import last_week_before, loading_weeks, race_week
from engine.planning.summary import by_length
from engine.planning.week.lineup import Brief, Lineup, Option
from engine.planning.week.record import Phase
from engine.training.dates import DAY, WEEK
from engine.training.session import Role

_LATELY = 3 * WEEK
_STEADY, _WORTH_A_WAVE = (Zone.TEMPO, Zone.SWEET_SPOT, Zone.THRESHOLD), 24  # minutes. Ours.
_WOUND_DOWN_SHARE, _MOST_TO_FINISH_MINUTES = 0.75, 75  # ours
_ON_THE_EVE_SHARE, _MASTERS_EVE_SHARE = 0.7, 0.5  # of the most for the level. Ours.
_STARTS_LOWER = "a new block starts lower, to build again"
_NOVICE_CTL, _NOVICES_FIRST_MINUTES = 25, 20  # of work in a long ride. Ours.
_NEAR_THE_MOST, _RESTART_SHARE, _IN_BASE_SHARE = 0.9, 0.83, 0.86  # ours
_HARDLY_LESS, _CLEARLY_LESS = 0.8, 0.65  # of the work of the ride before it, in a taper. Ours.
_RACE_WEEK_EFFORT_S = 12 * 60  # ours
_WHEN_TIRED_SHARE, _WHEN_FRESH_SHARE = 0.55, 0.75  # of a full dose, in a taper. Ours.
_FROM_OTHER_WORK = 0.85  # since the new kind is steadier, or later in the ride. Ours.


def key_ride_dosed(
    brief: Brief, option: Option, request: RideRequest, dose: NextDose
) -> tuple[Ride, NextDose]:
    is_tired = brief.diary.situation.figures.steps.is_tired(brief.diary.start)
    if brief.target.winds_down and is_tired and dose.last:
        minutes = _WOUND_DOWN_SHARE * work_seconds(dose.last) / 60
        dose = dose.within(Cap(minutes, "your biggest ride is done, and has left you tired"))
    if not brief.target.cuts_doses:
        return _in_waves(brief, request, dose)
    full = _full_dose(brief, dose) or _progressed(brief.diary, request, dose)[0]
    share = _share_of_a_dose(brief, option)
    cut = rides.cut_down(full, request, share)
    if brief.target.phase is not Phase.TAPER:
        return cut, dose
    if _is_too_long_for_race_week(brief, cut):
        return rides.in_short_efforts(cut, request), dose
    last_week = brief.diary.situation.week_of(brief.diary.monday - WEEK)
    was_cut = last_week is not None and not last_week.block_week
    before = (cut_last_week(brief.diary, cut, full) if was_cut else None) or full
    is_longer = mean_effort_s(cut) > mean_effort_s(before)
    if is_longer or work_seconds(cut) >= _HARDLY_LESS * work_seconds(before):
        share *= work_seconds(full) / work_seconds(before)
        cut = rides.cut_down(before, request, min(share, _CLEARLY_LESS))
    if dose.last and cut.zone is Zone.VO2MAX and work_seconds(cut) == work_seconds(dose.last):
        cut = rides.cut_down(dose.last, request, _WHEN_FRESH_SHARE)
    return cut, dose


def _full_dose(brief: Brief, dose: NextDose) -> Ride | None:
    """A taper is cut from what the rider can do, and not from a ride that a race held back."""
    is_sound = dose.move is Move.ADVANCE and brief.target.phase is Phase.TAPER
    return max(reversed(dose.lately), key=work_seconds) if is_sound and dose.lately else dose.last


def _is_too_long_for_race_week(brief: Brief, ride: Ride) -> bool:
    """Its work is to sharpen the legs, which one long effort at threshold would only tire."""
    race = brief.target.race
    is_race_week = race is not None and race_week(race) <= brief.diary.monday
    is_plain = ride.zone is Zone.THRESHOLD and ride.kind is None
    return is_race_week and is_plain and mean_effort_s(ride) > _RACE_WEEK_EFFORT_S


def eased_before_long_work(week: Lineup, key: Option) -> Option:
    """Where the days allow no other order, the two are not both at their fullest."""
    cycling = week.diary.situation.profile.cycling
    is_eve = any(one.is_long_with_work for one in week.on[key.date + DAY])
    if not (is_eve and key.is_key and key.dose and cycling and key.zone in _STEADY):
        return key
    suits = PRESCRIPTIONS[key.zone].dose(cycling.level)
    share = _MASTERS_EVE_SHARE if week.diary.situation.is_master(key.date) else _ON_THE_EVE_SHARE
    minutes = max(suits.least_minutes, share * suits.most_minutes)
    return replace(key, dose=key.dose.within(Cap(minutes, "tomorrow's long ride has work too")))


def _in_waves(brief: Brief, request: RideRequest, dose: NextDose) -> tuple[Ride, NextDose]:
    """Steady work that can grow no more starts a block lower, and so is not the same each week."""
    ride, made = _progressed(brief.diary, request, dose)
    creeps = dose.last is not None and progression.is_more_power(dose.last, ride)
    is_spent = dose.move is Move.ADVANCE and (made.move is Move.HOLD or creeps)
    is_spent &= request.zone in _STEADY and _was_in_the_last_block(brief.diary, request.zone)
    is_new_block = brief.target.block_week == 1 and brief.target.phase is not Phase.PEAK
    if not (is_spent and is_new_block and request.kind in (None, RideKind.CLIMBS)):
        return ride, made
    minutes = _RESTART_SHARE * work_seconds(ride) / 60
    lower = replace(dose, move=Move.STEP_BACK, why=_STARTS_LOWER, work_minutes=minutes)
    if minutes < _WORTH_A_WAVE:
        return ride, made
    restart, said = _progressed(brief.diary, request, lower)
    is_lower = work_seconds(restart) < work_seconds(dose.last or ride)
    return (restart, said) if is_lower else (ride, made)


def _was_in_the_last_block(diary: Diary, zone: Zone) -> bool:
    """Work that comes back after a block of another kind is a change already."""
    return any(
        plan.ride and (plan.role, plan.ride.zone) == (Role.KEY, zone)
        for plan in diary.situation.plans
        if diary.monday - _LATELY <= plan.date < diary.monday
    )


def cut_last_week(diary: Diary, like: Ride, full: Ride) -> Ride | None:
    """Last week's key ride of this zone and kind, if it had less work than the `full` dose."""
    plans = diary.situation.plans_in(diary.monday - WEEK)
    keys = (plan.ride for plan in plans if plan.ride and plan.role is Role.KEY)
    alike = (ride for ride in keys if (ride.zone, ride.kind) == (like.zone, like.kind))
    return next((ride for ride in alike if work_seconds(ride) < work_seconds(full)), None)


def long_ride_dosed(
    brief: Brief, option: Option, request: RideRequest, dose: NextDose
) -> tuple[Ride, NextDose]:
    situation = brief.diary.situation
    least, plain = situation.figures.sizes.first_long_work_minutes, request.but(plain=True)
    if brief.target.cuts_doses:
        return rides.with_work(plain, min(least, dose.cap.minutes if dose.cap else least)), dose
    if dose.last is None and request.kind is RideKind.LONG_HILLS and not dose.cap:
        return rides.first_of_its_kind(request, _most_long_work(brief, request)), dose
    if dose.last is None or brief.diary.day(option.date).is_camp:
        return rides.with_work(plain, _first_long_work(brief, option, request, dose)), dose
    is_needed = not request.kind and has_little_time(situation)  # it is their key ride
    if brief.target.block_week == 1 and dose.cap and not (brief.target.event or is_needed):
        most = min(dose.cap.minutes, _most_long_work(brief, request))
        dose = _restarted(dose, most) if most > least else dose
    if dose.last and dose.move is Move.STEP_BACK:
        less = (
            dose.work_minutes or work_seconds(dose.last) / 60 * situation.settings.step_back_share
        )
        dose = replace(dose, work_minutes=max(less, least))
    is_early = request.kind and brief.target.phase is Phase.BASE
    why = "that is enough for base" if is_early else "a step more would be too much for its length"
    cap = Cap(_most_long_work(brief, request), why)
    return _progressed(brief.diary, request, dose.within(cap).within(_near_its_event(brief, dose)))


def _near_its_event(brief: Brief, dose: NextDose) -> Cap | None:
    """The last long ride before a taper has less work, and to finish takes hours more than work."""
    target = brief.target
    if target.winds_down and dose.last:
        return Cap(_WOUND_DOWN_SHARE * work_seconds(dose.last) / 60, "your biggest ride is done")
    if target.event and target.event.aim is Aim.FINISH:
        return Cap(_MOST_TO_FINISH_MINUTES, "from here, the hours matter more than the efforts")
    return None


def _restarted(dose: NextDose, most_minutes: float) -> NextDose:
    """Work that filled the ride in the last block starts lower in this one."""
    minutes = work_seconds(dose.last) / 60 if dose.last else 0
    if dose.move is not Move.ADVANCE or minutes < _NEAR_THE_MOST * most_minutes:
        return dose
    return replace(
        dose, move=Move.STEP_BACK, why=_STARTS_LOWER, work_minutes=_RESTART_SHARE * minutes
    )


def _progressed(diary: Diary, request: RideRequest, dose: NextDose) -> tuple[Ride, NextDose]:
    sizes, step_back = diary.situation.figures.sizes, diary.situation.settings.step_back_share
    first = sizes.little_time_first_dose_share if _starts_high(diary) else sizes.first_dose_share
    return progression.key_ride(request, dose, first_share=first, step_back_share=step_back)


def _starts_high(diary: Diary) -> bool:
    """Few hours leave a trained rider's load to the intervals."""
    situation = diary.situation
    is_fit = diary.start.ctl >= situation.figures.sizes.small_key_ctl
    return is_fit and has_little_time(situation) and not situation.is_beginner


def _share_of_a_dose(brief: Brief, option: Option) -> float:
    """A taper's falls as the race nears. Until its last week, fatigue has a say too."""
    figures, race, start = brief.diary.situation.figures, brief.target.race, brief.diary.start
    if not (brief.target.phase is Phase.TAPER and race and race.date > option.date):
        last = last_week_before(brief.diary.situation, brief.diary.monday)
        ran_on = last is not None and last.block_week > loading_weeks(brief.diary.situation)
        is_spared = brief.diary.situation.is_master(option.date) and option.zone is Zone.THRESHOLD
        return figures.sizes.easier_week_dose_shares[bool(option.rank) or ran_on or is_spared]
    share = by_length((race.date - option.date).days, figures.sizes.dose_share_by_days)
    if figures.steps.is_tired(start):
        return min(share, _WHEN_TIRED_SHARE)
    is_fresh = start.form >= figures.season.load.least_race_form and race.date - option.date >= WEEK
    return max(share, _WHEN_FRESH_SHARE) if is_fresh else share


def _first_long_work(brief: Brief, option: Option, request: RideRequest, dose: NextDose) -> float:
    situation, minutes = brief.diary.situation, request.minutes or 0
    sizes = situation.figures.sizes
    least: float = sizes.first_long_work_minutes
    known = _carried_over(brief, request.zone, minutes)
    if situation.is_beginner and brief.diary.start.ctl < _NOVICE_CTL:
        return max(_NOVICES_FIRST_MINUTES, known)
    if dose.cap:
        most = least if request.gentle else _RESTART_SHARE * _most_long_work(brief, request)
        is_known = request.zone.is_hard and not request.kind  # from the key rides
        first = _NEAR_THE_MOST * dose.cap.minutes if is_known else dose.cap.first_minutes
        return min(first, max(least, most))
    carried = min(known, _RESTART_SHARE * _most_long_work(brief, request))
    if request.gentle or (option.hard and request.kind):
        return max(least, carried * request.gentle)
    share, day = sizes.first_long_work_share, brief.diary.day(option.date)
    if day.is_camp and (camp := day.stated.away):
        share = sizes.camp_work_shares[(day.date - camp.first_day).days > 1]
        if situation.needs_care(day.date):
            return max(least, carried)  # the hours are new enough
    elif _starts_high(brief.diary):
        least = min(sizes.little_time_work_minutes, minutes * sizes.beginner_long_work_share)
    return max(least, minutes * share, carried)


def _carried_over(brief: Brief, zone: Zone, ride_minutes: int) -> float:
    """From the minutes of a recent tempo ride, or of a long ride with other work."""
    situation, monday, known = brief.diary.situation, brief.diary.monday, [0.0]
    sizes = situation.figures.sizes
    for plan in situation.plans:
        if plan.ride and monday - _LATELY <= plan.date < monday:
            minutes = work_seconds(plan.ride) / 60
            if plan.role is Role.LONG and not plan.ride.zone.is_easy:
                known.append(minutes * (1 if plan.ride.zone is zone else _FROM_OTHER_WORK))
            elif plan.role is Role.KEY and plan.ride.zone is Zone.TEMPO:
                known.append(minutes * (brief.target.phase is Phase.BASE))
    return min(max(known), ride_minutes * sizes.beginner_long_work_share)


def _most_long_work(brief: Brief, request: RideRequest) -> float:
    """Base leaves the build something to add."""
    sizes, minutes = brief.diary.situation.figures.sizes, request.minutes or 0
    is_beginner = request.level is Level.BEGINNER
    most = [minutes * (sizes.beginner_long_work_share if is_beginner else sizes.long_work_share)]
    is_base = brief.target.phase is Phase.BASE
    most += [sizes.most_long_tempo_minutes] * (is_base or not (request.kind and brief.target.event))
    if request.kind and is_base:
        most.append(_IN_BASE_SHARE * most_work_minutes(request.kind, request))
    most += [finishing.most_work_minutes(minutes)] * request.gentle
    return min(most)
