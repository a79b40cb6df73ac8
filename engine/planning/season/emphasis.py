"""What a week's rides train: by its event if one is near, else by the goal and the rider."""

from dataclasses import dataclass, replace
from statistics import fmean

from engine.athlete.method import Method
from engine.athlete.profile import CyclingPreferences
from engine.athlete.vocabulary import Aim, Discipline, Level
from engine.cycling.kinds import AT_RACE_PACE, RideKind, race_pace_pct
from engine.cycling.zones import Zone
from engine.model.limits import typical_best
from engine.planning.diary import Diary
from engine.planning.method.zones import allows, key_rides_by
from engine.planning.season.demands import (
    BESIDE_A_SURGING_RACE,
    KeyRides,
    Stimulus,
    stimulus_of,
)
from engine.planning.season.events import TargetEvent, event_of
from engine.planning.season.intensity import (
    bears_a_touch,
    can_miss_its_touch,
    hardest_zone,
    may_have_a_touch,
    touch,
    within,
)
from engine.planning.season.long_work import (
    camp_work,
    is_left_to_their_own,
    lacks_load,
    long_work,
    short_race,
)
from engine.planning.season.outline import (
    SeasonWeek,
    has_little_time,
    hours_only_hold_fitness,
    is_long_event,
)
from engine.planning.season.outlook import (
    Outlook,
    is_cut_short,
    last_week_before,
    lesser_race,
    loading_weeks,
)
from engine.planning.season.pairing import (
    bears_three_key_rides,
    beside_long_work,
    has_a_big_day,
    is_fresh_beside_their_own,
    key_count,
    owes_tempo_to_the_long_ride,
    repeats_its_tempo,
    tempo_would_follow_the_gym,
    where_rides_are_few,
)
from engine.planning.season.restraint import (
    as_of_late,
    familiar,
    finds_their_legs,
    has_gone_hard,
    is_senior,
    restrained,
    rides_for_health,
    takes_it_steadily,
)
from engine.planning.season.upkeep import with_sustained_work
from engine.planning.situation import Situation
from engine.planning.week import Phase
from engine.training.dates import WEEK
from engine.training.session import Role

_BRIEF_EVENT_MINUTES = 8  # ours
_TO_FINISH: dict[Zone | RideKind, Zone] = {
    Zone.VO2MAX: Zone.THRESHOLD,
    RideKind.MIXED: Zone.SWEET_SPOT,
}
"""What is ridden in place of a competitor's top end, before a long event."""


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
    diary: Diary, week: SeasonWeek, event: TargetEvent | None, cycling: CyclingPreferences
) -> WeekWork:
    """What the season asks for, as the coach's method has it."""
    situation, method, view = diary.situation, diary.situation.method, week.view
    work = _by_the_season(diary, week, event, cycling)
    if method == Method() or not work.key_rides:
        return replace(
            work,
            long_ride=_if_allowed(method, work.long_ride),
            touch=_if_allowed(method, work.touch),
        )
    covered = {ride.zone for ride in situation.coach_rides}
    wanted = [Stimulus(one.zone) if one.zone in covered else one for one in work.key_rides]
    hardest = hardest_zone(diary, view, cycling.level)
    is_specific = event is not None and view.phase in (Phase.PEAK, Phase.TAPER)
    count = len(work.key_rides)
    if method.key_rides is not None:
        most = cycling.rides_per_week if view.block_week else count
        count = min(method.key_rides, most)
    long_ride, touch = (
        _if_allowed(method, one if count else None) for one in (work.long_ride, work.touch)
    )
    keys = key_rides_by(method, wanted, hardest, is_specific=is_specific)
    return WeekWork(tuple(keys[:count]), long_ride, touch)


def _if_allowed(method: Method, work: Stimulus | None) -> Stimulus | None:
    return work if work and allows(method, work) else None


def _by_the_season(
    diary: Diary, week: SeasonWeek, event: TargetEvent | None, cycling: CyclingPreferences
) -> WeekWork:
    situation, view = diary.situation, week.view
    if view.camp:
        return WeekWork(long_ride=camp_work(diary, view))
    if _is_all_easy(diary, view):
        return WeekWork()
    hardest = hardest_zone(diary, view, cycling.level)
    if view.phase is Phase.RECOVERY:
        keeps_intensity = bears_a_touch(diary, hardest) and _wants_a_touch(diary, view, event)
        keeps_intensity &= not situation.is_beginner or has_gone_hard(diary)
        return WeekWork(touch=stimulus_of(RideKind.TOUCH) if keeps_intensity else None)
    is_plain = _leaves_the_long_ride_plain(diary, week, event, cycling)
    long_ride = None if is_plain else long_work(diary, view, event, hardest)
    wanted, long_ride = _paired(diary, view, event, cycling, long_ride)
    allowed = [within(one, hardest, cycling.level) for one in wanted]
    keys = _those_that_fit(allowed, diary, view, cycling, has_long_work=bool(long_ride))
    keys = tuple(restrained(one, diary, view, event, cycling) for one in keys)
    if long_ride and not long_ride.kind and cycling.level is not Level.BEGINNER:
        long_ride = restrained(long_ride, diary, view, event, cycling)
    work = WeekWork(keys, long_ride)
    if _has_enough(work, diary, view, cycling) or not may_have_a_touch(diary, view, hardest, keys):
        return work
    return replace(work, touch=touch(diary, view, event, keys))


def _runs_on(diary: Diary, view: Outlook) -> bool:
    """Past a block's usual length, on hours that do tire the rider a little."""
    return view.block_week > loading_weeks(diary.situation) and not has_little_time(diary.situation)


def _leaves_the_long_ride_plain(
    diary: Diary, week: SeasonWeek, event: TargetEvent | None, cycling: CyclingPreferences
) -> bool:
    view = week.view
    return (
        (has_a_big_day(diary) and bears_three_key_rides(diary, view, cycling))
        or is_left_to_their_own(diary, event, week.longest_minutes)
        or (diary.situation.is_beginner and rides_for_health(diary, view, cycling))
        or (_runs_on(diary, view) and view.phase is Phase.BASE and lacks_load(diary))
    )


def _paired(
    diary: Diary,
    view: Outlook,
    event: TargetEvent | None,
    cycling: CyclingPreferences,
    long_ride: Stimulus | None,
) -> tuple[list[Stimulus], Stimulus | None]:
    """The key rides that suit the long ride, which may take over the tempo from one of them."""
    wanted = [_work(one, event) for one in _key_rides(diary, view, event, cycling)]
    if long_ride and long_ride.zone.is_hard:
        wanted = beside_long_work(long_ride, wanted, diary, view, cycling)
    wanted = where_rides_are_few(wanted, diary, view, cycling, has_long_work=bool(long_ride))
    wanted = with_sustained_work(wanted, diary, view, event)
    if long_ride:
        return wanted, long_ride
    if view.block_week and tempo_would_follow_the_gym(diary, wanted):
        is_moved = view.phase is Phase.BASE and wanted[0][:2] != (Zone.SWEET_SPOT, None)
        return wanted[:1], stimulus_of(RideKind.LONG_TEMPO) if is_moved else None
    if owes_tempo_to_the_long_ride(view, wanted, diary):
        return wanted[:1], stimulus_of(RideKind.LONG_TEMPO)
    return wanted, None


def _those_that_fit(
    wanted: list[Stimulus],
    diary: Diary,
    view: Outlook,
    cycling: CyclingPreferences,
    *,
    has_long_work: bool,
) -> tuple[Stimulus, ...]:
    """One for each zone, and as many as the week bears."""
    is_taper, by_zone = view.phase is Phase.TAPER, dict[Zone, Stimulus]()
    for work in familiar(wanted, diary) if is_taper else (*wanted, Stimulus(Zone.TEMPO)):
        by_zone.setdefault(work.zone, work)
    keys = tuple(by_zone.values())[: key_count(diary, view, cycling, has_long_work)]
    is_full = _runs_on(diary, view) or (repeats_its_tempo(keys) and not lacks_load(diary))
    is_full &= has_long_work and (has_a_big_day(diary) or not diary.own_hard_rides)
    is_steady = takes_it_steadily(diary, view, cycling) and not is_fresh_beside_their_own(diary)
    is_full |= view.phase is Phase.PEAK and view.weeks_out == 1  # in place of a first taper week
    if len(wanted) == 1 or is_steady or is_full or short_race(diary):
        keys = keys[:1]
    if view.is_easier:
        return tuple({(one := as_of_late(key, diary)).zone: one for key in keys}.values())
    return keys


def _has_enough(work: WeekWork, diary: Diary, view: Outlook, cycling: CyclingPreferences) -> bool:
    """Without a touch of high intensity in an easy ride."""
    keys, long_ride = len(work.key_rides), work.long_ride
    has_one_easy_ride = keys + bool(long_ride) + 1 >= cycling.rides_per_week
    is_taxing = long_ride and (long_ride.zone.is_hard or can_miss_its_touch(diary, view))
    return (
        (takes_it_steadily(diary, view, cycling) and view.phase is not Phase.BASE)
        or (diary.situation.is_beginner and has_one_easy_ride)
        or (bool(is_taxing) and keys > 1)
    )


def _is_all_easy(diary: Diary, view: Outlook) -> bool:
    if view.overreached or view.after_camp or (view.after_race and view.phase is Phase.RECOVERY):
        return True
    near = view.race if view.phase in (Phase.PEAK, Phase.TAPER) else None
    if near and event_of(diary.situation, near).sport is Discipline.STRENGTH:
        return True
    return diary.situation.is_lead_in(diary.monday) or finds_their_legs(diary)


def _wants_a_touch(diary: Diary, view: Outlook, event: TargetEvent | None) -> bool:
    """In a recovery week: with a race in it or ahead, or after too little to need full rest."""
    situation = diary.situation
    last = last_week_before(situation, diary.monday)
    is_short = last is not None and last.limited_by == "time"
    has_own = any(not one.race for one in diary.hard_of_their_own)
    is_building = event is not None and event.race is view.race
    is_wanted = is_short or is_building or has_little_time(situation)
    is_wanted |= is_cut_short(situation, view)
    return (is_wanted and not has_own) or diary.has_race


def _key_rides(
    diary: Diary, view: Outlook, event: TargetEvent | None, cycling: CyclingPreferences
) -> KeyRides:
    situation, turn = diary.situation, max(0, view.block_week - 1)
    emphasis = situation.figures.season.emphasis
    is_near = event and view.phase in (Phase.BUILD, Phase.PEAK) and event.demands.needs_power
    if is_near and (race := short_race(diary)) and race.demands.needs_power:
        return BESIDE_A_SURGING_RACE[turn % len(BESIDE_A_SURGING_RACE)]
    if event and event.race is view.race:
        return _for_the_a_race(diary, view, event)
    # In a week with a lesser race, the race is the specific work.
    if event and view.phase is Phase.BUILD and view.block_week and not diary.has_race:
        return event.demands.late[turn % len(event.demands.late)]
    if rides_for_health(diary, view, cycling):
        return emphasis.for_health[view.block % len(emphasis.for_health)]
    if view.phase is not Phase.BASE:
        blocks = emphasis.build[cycling.goal]
    elif has_little_time(situation) and cycling.level is not Level.BEGINNER:
        blocks = emphasis.little_time_base
    else:
        blocks = emphasis.base
    usual = blocks[view.block % len(blocks)]
    last = _zones_of_the_last_block(diary, view)
    if last and set(usual[: len(last)]) <= last:
        usual = blocks[(view.block + 1) % len(blocks)]
    if usual[0] is RideKind.MIXED and diary.own_hard_rides:  # which have the top end
        usual = Zone.SWEET_SPOT, *usual[1:]
    if usual[0] is RideKind.MIXED and _has_only_short_weekdays(situation):
        return Zone.THRESHOLD, *usual[1:]
    if usual[-1] is Zone.TEMPO and view.phase is Phase.BASE and _has_outgrown_tempo(diary, view):
        return usual[0], Zone.THRESHOLD
    if view.phase is Phase.BUILD and not event and (weakness := weakest_part(situation)):
        return usual if weakness[1] in usual else (usual[0], weakness[1])
    return usual


def _has_only_short_weekdays(situation: Situation) -> bool:
    """Two kinds of work fill an hour at their least, and so could never grow."""
    *_, second, _ = sorted(situation.profile.availability.model_dump().values())
    return bool(second <= situation.figures.sizes.key_minutes)


def _for_the_a_race(diary: Diary, view: Outlook, event: TargetEvent) -> KeyRides:
    demands, lengths = event.demands, diary.situation.figures.season.phases
    is_late = view.block_weeks_out <= lengths.late_build_weeks
    is_late |= (view.weeks_out or 0) <= lengths.latest_build_weeks
    stage = {Phase.TAPER: (demands.taper,), Phase.PEAK: demands.peak}.get(
        view.phase, demands.late if is_late else demands.early
    )
    keys = demands.taper if view.is_easier else stage[max(0, view.block_week - 1) % len(stage)]
    if not is_long_event(diary.situation, event):
        return keys
    if event.aim is Aim.FINISH:
        return _to_finish(keys, diary, view, is_late=is_late)
    if has_a_big_day(diary) and view.block_week and keys[0] is Zone.SWEET_SPOT:
        return Zone.THRESHOLD, Zone.SWEET_SPOT  # their club ride holds the steady efforts
    return keys


def _to_finish(keys: KeyRides, diary: Diary, view: Outlook, *, is_late: bool) -> KeyRides:
    """For a long event, the hours matter more than the top end or a second hard day.

    Late on, threshold is left to the weeks that owe sustained work, and to race week.
    """
    main = _TO_FINISH.get(keys[0], keys[0]) if view.block_week else keys[0]
    is_steadier = is_late and view.weeks_out
    if main is Zone.THRESHOLD and (is_steadier or diary.situation.is_beginner or is_senior(diary)):
        return Zone.SWEET_SPOT, Zone.TEMPO
    return (main, Zone.TEMPO) if view.block_week else keys


def _zones_of_the_last_block(diary: Diary, view: Outlook) -> set[Zone]:
    """Of its key rides. Few hours leave them little room to grow, so the next block has others."""
    situation = diary.situation
    weeks = [w.date for w in situation.weeks if w.block == view.block - 1 and w.block_week]
    if not (weeks and has_little_time(situation)) or situation.is_beginner:
        return set()
    plans = situation.plans_in(weeks[-1])
    return {plan.ride.zone for plan in plans if plan.ride and plan.role is Role.KEY}


def _has_outgrown_tempo(diary: Diary, view: Outlook) -> bool:
    """More of it only adds minutes. Beginners and masters keep to one hard ride in base."""
    situation, emphasis = diary.situation, diary.situation.figures.season.emphasis
    began = diary.monday - max(0, view.block_week - 1) * WEEK
    ridden = sum(
        plan.ride is not None and plan.ride.zone is Zone.TEMPO
        for plan in situation.plans
        if began - emphasis.tempo_memory_weeks * WEEK <= plan.date < began
        if not plan.status.is_called_off
    )
    is_short = hours_only_hold_fitness(situation, diary.start.ctl)
    most = emphasis.most_tempo_rides_on_few_hours if is_short else emphasis.most_tempo_rides
    return ridden >= most and not situation.needs_care(diary.monday)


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
    if wanted is RideKind.CLIMBS and event and event.minutes <= _BRIEF_EVENT_MINUTES:
        wanted = event.demands.when_brief or wanted
    if isinstance(wanted, Zone):
        is_one_effort = event is not None and event.demands.longest_effort_minutes is None
        has_jumps = event is not None and event.demands.needs_power  # and so lacks long efforts
        steady = {Zone.THRESHOLD: is_one_effort, Zone.ANAEROBIC: has_jumps}
        steady[Zone.VO2MAX] = is_one_effort or has_jumps
        return Stimulus(wanted, steady=steady.get(wanted, False))
    at_race_pace = event and wanted in AT_RACE_PACE
    return stimulus_of(wanted, race_pace_pct(event.minutes) if event and at_race_pace else None)
