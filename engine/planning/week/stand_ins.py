"""What a placed week still lacks of its phase, and the session that takes it on."""

from dataclasses import replace

from engine.athlete.vocabulary import Discipline, Level
from engine.cycling.kinds import RideKind
from engine.cycling.zones import Zone
from engine.planning.method.zones import allows
from engine.planning.season.demands import Stimulus, stimulus_of
from engine.planning.week.constraints import Force, objection
from engine.planning.week.lineup import Lineup, Option
from engine.planning.week.occasion_constraints import fresh_for_races
from engine.planning.week.record import Phase
from engine.planning.week.spins import with_spins
from engine.strength.request import Effort
from engine.training.session import Role

_TOP_END = Zone.VO2MAX.and_above
_STEADY = ((Zone.SWEET_SPOT, None), (Zone.THRESHOLD, None))


def touch_of(week: Lineup) -> Stimulus | None:
    """The season's, or one in place of a key ride of high intensity that found no day."""
    target = week.brief.target
    if target.phase is Phase.TAPER and not target.touch:
        is_flat = not (week.diary.own_hard_rides or any(one.is_key for one in week.ours))
        is_flat &= not any(one.is_key for one in week.diary.fixed) and bool(target.key_rides)
        is_ready = not week.diary.situation.is_beginner and not week.diary.lived
        return stimulus_of(RideKind.TOUCH) if is_flat and is_ready else None
    if target.touch or target.phase is not Phase.BASE or not target.block_week:
        return target.touch
    wanted = [w for w in target.key_rides if w.zone in _TOP_END or w.kind is RideKind.MIXED]
    is_lost = wanted and not any(o.stimulus in wanted or o.zone in _TOP_END for o in week.ours)
    has_other = any(one.hard for one in week.diary.fixed)
    has_other |= any(one.is_key and one.written is not None for one in week.ours)
    return stimulus_of(RideKind.TOUCH) if is_lost and not has_other else None


def with_high_intensity(week: Lineup) -> Lineup:
    """With no easy ride to hold the touch, a steady key ride of base starts with VO2max."""
    diary, situation, mixed = week.diary, week.diary.situation, stimulus_of(RideKind.MIXED)
    cycling, emphasis = situation.profile.cycling, situation.figures.season.emphasis
    is_ready = cycling and cycling.level is not Level.BEGINNER and allows(situation.method, mixed)
    is_ready = is_ready and diary.start.ctl >= emphasis.second_key_ctl
    is_base = week.brief.target.phase is Phase.BASE and not week.brief.mending
    if not (is_ready and is_base and touch_of(week)) or situation.coach_rides:
        return week
    if any(one.zone in (Zone.ENDURANCE, *_TOP_END) for one in with_spins(week).ours):
        return week
    keys = (one for one in week.ours if one.role is Role.KEY and not one.written)
    for key in sorted(keys, key=lambda one: one.zone is not Zone.SWEET_SPOT):
        if key.stimulus and key.stimulus[:2] in _STEADY:
            mode = situation.venue_on(key.date)[1]
            dose = week.brief.dose_for(mixed.zone, mode=mode, kind=mixed.kind)
            stimulus = mixed._replace(cap=key.stimulus.cap)
            return week.without(key).plus(replace(key, stimulus=stimulus, dose=dose))
    return week


def owes_the_legs(week: Lineup, option: Option) -> bool:
    """Whether this gym session is a rider's best chance to train them, outside a recovery week.

    A split that the athlete spreads over more than a week is left as they chose it.
    """
    situation, target = week.diary.situation, week.brief.target
    days = situation.profile.strength.days_per_week if situation.profile.strength else 0
    is_spread = situation.lifts_a_split and len(situation.rotation) > days
    if is_spread or not target.rides or target.phase is Phase.RECOVERY:
        return False
    others, heavy = [one for one in week.ours if not one.is_ride], replace(option, heavy_legs=True)
    plans = (one.written for one in others if one.written)
    is_covered = any(plan.gym and plan.gym.focus.works_legs for plan in plans)
    is_covered |= any(one.heavy_legs for one in others)
    is_covered |= any(one.sport is Discipline.STRENGTH for one in week.diary.fixed)
    if is_covered or week.diary.day(option.date).caution or fresh_for_races(week, heavy):
        return False
    if all(one.written for one in others):
        return True
    return target.effort is not Effort.LIGHT and not objection(week, heavy, Force.CONVENTION)
