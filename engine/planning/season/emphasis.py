"""What a week's rides train: by its event if one is near, else by the goal and the rider."""

from dataclasses import dataclass, replace
from statistics import fmean

from engine.athlete.method import Method
from engine.athlete.profile import CyclingPreferences
from engine.athlete.vocabulary import Aim, BodyArea, Level, RidingGoal
from engine.cycling.kinds import RideKind, race_pace_pct
from engine.cycling.zones import Zone
from engine.model.limits import typical_best
from engine.planning.diary import Diary
from engine.planning.method.zones import allows, key_rides_by
from engine.planning.season.demands import KeyRides, Stimulus, stimulus_of
from engine.planning.season.events import TargetEvent, event_of
from engine.planning.season.outline import has_little_time, is_long_event
from engine.planning.season.rhythm import Outlook, lesser_race
from engine.planning.situation import Situation
from engine.planning.week import Phase
from engine.training.dates import DAY, WEEK

_LEG_AREAS = {BodyArea.HIP, BodyArea.HAMSTRING, BodyArea.KNEE, BodyArea.ANKLE}
_AT_RACE_PACE = (RideKind.TIME_TRIAL, RideKind.HILL_CLIMB)
_ZONES = tuple(Zone)


@dataclass(frozen=True, slots=True)
class WeekWork:
    key_rides: tuple[Stimulus, ...] = ()
    """Most important first, and each in a zone of its own."""
    long_ride: Stimulus | None = None
    """None when it is all endurance."""
    touch: Stimulus | None = None
    """For one easy ride: a little high intensity, too little to make a hard day."""


def leading_event(situation: Situation, view: Outlook) -> TargetEvent | None:
    """The A race from its build on, and before that a lesser race that is near."""
    is_near = view.race and (view.if_fresh or view.phase) is not Phase.BASE
    race = view.race if is_near else lesser_race(situation, view.monday)
    event = event_of(situation, race) if race else None
    return event if event and event.is_ridden else None


def work_of_week(
    diary: Diary, view: Outlook, event: TargetEvent | None, cycling: CyclingPreferences
) -> WeekWork:
    """What the season asks for, as the coach's method has it."""
    situation, method = diary.situation, diary.situation.method
    work = _by_the_season(diary, view, event, cycling)
    if method == Method() or not work.key_rides:
        return replace(
            work, touch=work.touch if work.touch and allows(method, work.touch) else None
        )
    covered = {ride.zone for ride in situation.coach_rides}
    wanted = [Stimulus(one.zone) if one.zone in covered else one for one in work.key_rides]
    hardest = _hardest_zone(diary, view, cycling.level)
    is_specific = event is not None and view.phase in (Phase.PEAK, Phase.TAPER)
    count = len(work.key_rides)
    if method.key_rides is not None:
        most = cycling.rides_per_week if view.block_week else count
        count = min(method.key_rides, most)
    long_ride, touch = (
        one if one and count and allows(method, one) else None
        for one in (work.long_ride, work.touch)
    )
    keys = key_rides_by(method, wanted, hardest, is_specific=is_specific)
    return WeekWork(tuple(keys[:count]), long_ride, touch)


def _by_the_season(
    diary: Diary, view: Outlook, event: TargetEvent | None, cycling: CyclingPreferences
) -> WeekWork:
    situation = diary.situation
    if view.camp or (view.after_race and view.phase is Phase.RECOVERY):
        return WeekWork()
    if view.overreached or view.after_camp or situation.is_lead_in(diary.monday):
        return WeekWork()
    hardest = _hardest_zone(diary, view, cycling.level)
    if view.phase is Phase.RECOVERY:
        keeps_intensity = has_little_time(situation) and hardest in Zone.VO2MAX.and_above
        return WeekWork(touch=stimulus_of(RideKind.TOUCH) if keeps_intensity else None)
    long_ride = _long_ride(diary, view, event, cycling)
    wanted = [_work(one, event) for one in _key_rides(diary, view, event, cycling)]
    by_zone: dict[Zone, Stimulus] = {}
    for work in (*(_within(one, hardest, cycling.level) for one in wanted), Stimulus(Zone.TEMPO)):
        by_zone.setdefault(work.zone, work)
    count = _key_count(diary, view, cycling, has_long_work=long_ride is not None)
    keys = tuple(by_zone.values())[:count]
    return WeekWork(keys, long_ride, _touch(diary, view, event, keys, hardest))


def _key_rides(
    diary: Diary, view: Outlook, event: TargetEvent | None, cycling: CyclingPreferences
) -> KeyRides:
    situation, turn = diary.situation, max(0, view.block_week - 1)
    emphasis, lengths = situation.figures.season.emphasis, situation.figures.season.phases
    if event and event.race is view.race:
        demands, is_late = event.demands, view.block_weeks_out <= lengths.late_build_weeks
        stage = {Phase.TAPER: (demands.taper,), Phase.PEAK: demands.peak}.get(
            view.phase, demands.late if is_late else demands.early
        )
        keys = demands.taper if view.is_easier else stage[turn % len(stage)]
        # To finish a long event, the hours matter more than a second hard day.
        is_for_distance = event.aim is Aim.FINISH and is_long_event(situation, event)
        return (keys[0], Zone.TEMPO) if is_for_distance else keys
    # In a week with a lesser race, the race is the specific work.
    if event and view.phase is Phase.BUILD and view.block_week and not _has_race(diary):
        return event.demands.late[turn % len(event.demands.late)]
    if view.phase is not Phase.BASE:
        blocks = emphasis.build[cycling.goal]
    elif has_little_time(situation) and cycling.level is not Level.BEGINNER:
        blocks = emphasis.little_time_base
    else:
        blocks = emphasis.base
    usual = blocks[view.block % len(blocks)]
    if view.phase is Phase.BUILD and not event and (weakness := weakest_part(situation)):
        return usual if weakness[1] in usual else (usual[0], weakness[1])
    return usual


def weakest_part(situation: Situation) -> tuple[int, Zone | RideKind] | None:
    """The seconds at which the power curve lags the rest of itself, and what trains them.

    Only what the rider has tried counts, since an effort that was never made shows no weakness.
    """
    emphasis, curve = situation.figures.season.emphasis, situation.model.curve
    trained_by = dict(emphasis.trained_by)
    shares = {
        point.seconds: (point.seen or 0) / typical_best(point.seconds)[0]
        for point in curve
        if point.seconds in trained_by and point.estimate.source.is_inferred
    }
    if len(shares) < 2:
        return None
    seconds = min(shares, key=shares.__getitem__)
    others = fmean(share for other, share in shares.items() if other != seconds)
    return (
        (seconds, trained_by[seconds]) if shares[seconds] < emphasis.weak_share * others else None
    )


def _work(wanted: Zone | RideKind, event: TargetEvent | None) -> Stimulus:
    """Sweet spot is ridden as climbs for a hilly event."""
    if wanted is Zone.SWEET_SPOT and event and event.is_hilly:
        wanted = RideKind.CLIMBS
    if isinstance(wanted, Zone):
        return Stimulus(wanted)
    at_race_pace = event and wanted in _AT_RACE_PACE
    return stimulus_of(wanted, race_pace_pct(event.minutes) if event and at_race_pace else None)


def _within(work: Stimulus, hardest: Zone, level: Level) -> Stimulus:
    """A beginner is spared the hardest intervals, but not the short efforts of their own event."""
    is_earned = level is Level.BEGINNER and hardest is Zone.VO2MAX and work.kind is not None
    if level is Level.BEGINNER and not is_earned:
        hardest = min(hardest, Zone.THRESHOLD, key=_ZONES.index)
    has_vo2max = work.kind is RideKind.MIXED and hardest not in Zone.VO2MAX.and_above
    if has_vo2max or (level is Level.BEGINNER and work.kind is RideKind.MIXED):
        work = Stimulus(work.zone)
    return work if is_earned or hardest in work.zone.and_above else Stimulus(hardest)


def _hardest_zone(diary: Diary, view: Outlook, level: Level) -> Zone:
    """Intensity is earned: a break, a small base, a new rider or a hurt leg caps it."""
    situation, ctl = diary.situation, diary.start.ctl
    emphasis, is_beginner = situation.figures.season.emphasis, level is Level.BEGINNER
    rode_before = any(workout.sport == "ride" for workout in situation.workouts)
    is_back = rode_before and situation.had_a_break(diary.monday - 2 * WEEK, diary.monday - DAY)
    tempo_ctl = emphasis.beginner_sweet_spot_ctl if is_beginner else emphasis.tempo_only_ctl
    if ctl < tempo_ctl and view.phase is Phase.BASE:
        return Zone.TEMPO
    if (
        ctl < emphasis.tempo_only_ctl
        and view.block_weeks_out > situation.figures.season.phases.late_build_weeks
    ):
        return Zone.TEMPO
    weeks = sum(week.date < diary.monday for week in situation.weeks)
    is_settled = weeks >= emphasis.settled_weeks and not is_beginner
    if is_back or ctl < (emphasis.tempo_only_ctl if is_settled else emphasis.second_key_ctl):
        return Zone.SWEET_SPOT
    if any(situation.tender_areas(day.date) & _LEG_AREAS for day in diary.days):
        return Zone.THRESHOLD
    return Zone.VO2MAX if is_beginner else Zone.NEUROMUSCULAR


def _key_count(
    diary: Diary, view: Outlook, cycling: CyclingPreferences, *, has_long_work: bool
) -> int:
    figures, ctl, rides = diary.situation.figures.season, diary.start.ctl, cycling.rides_per_week
    least_ctl = figures.emphasis.second_key_ctl
    if view.phase is Phase.TAPER:
        least_ctl = figures.load.full_taper_ctl
    # A club ride that is both key and long leaves the second of two rides free for the event.
    theirs = (one for one in diary.fixed if not (one.role or one.race))
    has_own = any(one.hard and one.is_long(diary.situation.figures.hardness) for one in theirs)
    needs_ours = rides == 2 and has_own and view.race and view.phase is not Phase.BASE
    if view.is_easier or (rides <= 2 and not needs_ours) or ctl < least_ctl:
        return 1
    has_room = rides >= figures.emphasis.third_key_rides and ctl >= figures.emphasis.third_key_ctl
    has_room &= not (has_long_work or diary.situation.profile.strength)
    return 3 if has_room and view.block_week else 2


def _long_ride(
    diary: Diary, view: Outlook, event: TargetEvent | None, cycling: CyclingPreferences
) -> Stimulus | None:
    """Work in every second one from the build on, and in each one when time is short."""
    situation = diary.situation
    emphasis = situation.figures.season.emphasis
    is_short_of_time = has_little_time(situation) and diary.start.ctl >= emphasis.second_key_ctl
    is_its_turn = view.phase is not Phase.BASE and view.block_week % 2 == 1
    is_rehearsal = view.phase is Phase.PEAK and is_long_event(situation, event)
    if _has_race(diary) or not (
        view.block_week and (is_short_of_time or is_its_turn or is_rehearsal)
    ):
        return None
    if event is None or view.phase is Phase.BASE:
        return Stimulus(Zone.TEMPO)
    pace = race_pace_pct(event.minutes) if event.aim is Aim.COMPETE else 0
    return stimulus_of(RideKind.EVENT_PACE, min(max(pace, 1), emphasis.most_long_pace_pct))


def _has_race(diary: Diary) -> bool:
    return any(day.has_race for day in diary.days)


def _touch(
    diary: Diary,
    view: Outlook,
    event: TargetEvent | None,
    keys: tuple[Stimulus, ...],
    hardest: Zone,
) -> Stimulus | None:
    """One such ride a week keeps the top end through a winter (Rønnestad 2014)."""
    situation = diary.situation
    if hardest not in Zone.VO2MAX.and_above or not view.phase.is_loading:
        return None
    if view.is_easier or any(one.hard for one in diary.fixed if one.role is None):
        return None
    event = event or (event_of(situation, view.race) if view.race else None)
    cycling, tops = situation.profile.cycling, {work.zone for work in keys}
    sprints = event.demands.needs_power if event else cycling and cycling.goal is RidingGoal.RACING
    has_top_end = any(w.zone in Zone.VO2MAX.and_above or w.kind is RideKind.MIXED for w in keys)
    if sprints and Zone.NEUROMUSCULAR not in tops and (has_top_end or view.block_week % 2 == 0):
        return stimulus_of(RideKind.TOUCH, situation.figures.season.emphasis.sprint_touch_pct)
    return None if has_top_end or view.phase is not Phase.BASE else stimulus_of(RideKind.TOUCH)
