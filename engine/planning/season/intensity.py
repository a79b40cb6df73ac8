"""How hard a week's rides may be, and the touch of high intensity in one of its easy rides."""

from engine.athlete.vocabulary import Aim, Level, RidingGoal
from engine.cycling.kinds import RACED_REHEARSALS, RideKind
from engine.cycling.zones import Zone
from engine.planning.diary import Diary
from engine.planning.gym_season import mainly_lifts
from engine.planning.season.demands import Stimulus, stimulus_of
from engine.planning.season.events import TargetEvent, event_of
from engine.planning.season.outline import is_long_event
from engine.planning.season.outlook import Outlook, loading_weeks
from engine.planning.season.restraint import has_a_hurt_leg, is_starting_out
from engine.planning.week import Phase
from engine.training.dates import DAY, WEEK, days_between, sunday_of

_TWO_KINDS = (RideKind.MIXED, RideKind.SPRINTS_MIXED)
_WITH_SPRINTS = (RideKind.SPRINTS_MIXED, *RACED_REHEARSALS)
_ZONES = tuple(Zone)


def within(work: Stimulus, hardest: Zone, level: Level) -> Stimulus:
    """A beginner is spared the hardest intervals, but not the short efforts of their own event."""
    is_earned = level is Level.BEGINNER and hardest is Zone.VO2MAX and work.kind is not None
    if level is Level.BEGINNER and not is_earned:
        hardest = min(hardest, Zone.THRESHOLD, key=_ZONES.index)
    if work.kind in _TWO_KINDS and (
        level is Level.BEGINNER or hardest not in Zone.VO2MAX.and_above
    ):
        work, is_earned = Stimulus(work.zone), is_earned and work.kind is RideKind.MIXED
    return work if is_earned or hardest in work.zone.and_above else Stimulus(hardest)


def hardest_zone(diary: Diary, view: Outlook, level: Level) -> Zone:
    """Intensity is earned: a break, a small base, a new rider or a hurt leg caps it."""
    situation, ctl = diary.situation, diary.start.ctl
    emphasis, is_beginner = situation.figures.season.emphasis, level is Level.BEGINNER
    is_new = is_beginner and not is_settled_beginner(diary)
    tempo_ctl = emphasis.beginner_sweet_spot_ctl if is_new else emphasis.tempo_only_ctl
    is_unhurried = is_new and view.race is None and situation.is_master(diary.monday)
    is_unhurried |= is_starting_out(diary) and ctl < emphasis.tempo_only_ctl
    if ctl < tempo_ctl and (view.phase is Phase.BASE or is_unhurried):
        return Zone.TEMPO
    if (
        ctl < emphasis.tempo_only_ctl
        and view.block_weeks_out > situation.figures.season.phases.late_build_weeks
    ):
        return Zone.TEMPO
    is_settled = diary.weeks_lived >= emphasis.settled_weeks and not is_beginner
    has_surges = view.race is not None and event_of(situation, view.race).demands.needs_power
    is_settled |= has_surges and is_settled_beginner(diary)
    least_ctl = emphasis.tempo_only_ctl if is_settled else emphasis.second_key_ctl
    if is_back(diary) or ctl < least_ctl or is_starting_out(diary):
        return Zone.SWEET_SPOT
    if has_a_hurt_leg(diary):
        is_frail = situation.needs_care(diary.monday) or ctl < emphasis.beginner_sweet_spot_ctl
        return Zone.SWEET_SPOT if is_frail else Zone.THRESHOLD
    return Zone.VO2MAX if is_beginner else Zone.NEUROMUSCULAR


def is_settled_beginner(diary: Diary) -> bool:
    """Few hours may never bring the CTL that earns more work, so months of riding do."""
    emphasis = diary.situation.figures.season.emphasis
    is_settled = diary.weeks_lived >= emphasis.beginner_settled_weeks
    return diary.situation.is_beginner and is_settled and diary.start.ctl >= emphasis.tempo_only_ctl


def may_have_a_touch(
    diary: Diary, view: Outlook, hardest: Zone, keys: tuple[Stimulus, ...]
) -> bool:
    has_enough = diary.hard_of_their_own and not _must_sprint(diary, view)
    is_open = view.phase.is_loading and not (has_enough or view.is_easier)
    is_open |= _has_a_long_wait(diary, view, keys)
    is_a_masters_first = diary.situation.is_master(diary.monday) and not diary.weeks_lived
    return is_open and not is_a_masters_first and bears_a_touch(diary, hardest)


def can_miss_its_touch(diary: Diary, view: Outlook) -> bool:
    """Last week had one, and so will the next."""
    situation = diary.situation
    rides = (plan.ride for plan in situation.plans_in(diary.monday - WEEK) if plan.ride)
    had_one = any(ride.kind is RideKind.TOUCH for ride in rides)
    return had_one and 0 < view.block_week < loading_weeks(situation)


def _must_sprint(diary: Diary, view: Outlook) -> bool:
    """A strong racer's group ride is no sprint practice, once the build has begun."""
    situation = diary.situation
    if view.race is None or view.phase is Phase.BASE or diary.has_race:
        return False
    return situation.is_strong and event_of(situation, view.race).demands.needs_power


def _has_a_long_wait(diary: Diary, view: Outlook, keys: tuple[Stimulus, ...]) -> bool:
    """A racer's legs go flat in a first taper week with one key ride.

    A strong one's do between Tuesday's key ride and the eve of a Sunday race.
    """
    situation, race = diary.situation, view.race
    if not race or view.phase is not Phase.TAPER or diary.own_hard_rides:
        return False
    event = event_of(situation, race)
    is_brisk = event.demands.needs_power or not is_long_event(situation, event)
    if view.weeks_out:
        waits = len(keys) == 1 and not situation.is_beginner
    else:
        waits = situation.is_strong and race.date == sunday_of(diary.monday)
    return waits and event.aim is Aim.COMPETE and is_brisk


def bears_a_touch(diary: Diary, hardest: Zone) -> bool:
    """A small base keeps an experienced rider from hard intervals, but not from a few seconds."""
    situation = diary.situation
    cycling, emphasis = situation.profile.cycling, situation.figures.season.emphasis
    is_small = emphasis.tempo_only_ctl <= diary.start.ctl < emphasis.second_key_ctl
    is_sound = not (is_back(diary) or has_a_hurt_leg(diary))
    is_experienced = cycling is not None and cycling.level is not Level.BEGINNER
    return hardest in Zone.VO2MAX.and_above or (is_small and is_sound and is_experienced)


def touch(
    diary: Diary,
    view: Outlook,
    event: TargetEvent | None,
    keys: tuple[Stimulus, ...],
) -> Stimulus | None:
    """What the key rides lack. One such ride a week keeps the top end (Rønnestad 2014)."""
    situation, cycling = diary.situation, diary.situation.profile.cycling
    event = event or (event_of(situation, view.race) if view.race else None)
    has_sprints = any(w.zone is Zone.NEUROMUSCULAR or w.kind in _WITH_SPRINTS for w in keys)
    sprints = event.demands.needs_power if event else cycling and cycling.goal is RidingGoal.RACING
    has_top_end = any(w.zone in Zone.VO2MAX.and_above or w.kind is RideKind.MIXED for w in keys)
    is_their_turn = not has_sprints and (has_top_end or view.block_week % 2 == 0)
    if sprints and (is_their_turn or view.phase is Phase.TAPER):
        return stimulus_of(RideKind.TOUCH, situation.figures.season.emphasis.sprint_touch_pct)
    has_one_key = len(keys) == 1 and not mainly_lifts(situation, view.race)
    has_room = view.phase is Phase.BASE or (has_one_key and not situation.is_beginner)
    is_wanted = (has_room and not has_top_end) or view.phase is Phase.TAPER
    return stimulus_of(RideKind.TOUCH) if is_wanted else None


def is_back(diary: Diary) -> bool:
    """In the week after a break, and in the next too if it was twice as long."""
    situation, eve = diary.situation, diary.monday - DAY
    rode_before = any(workout.sport == "ride" for workout in situation.workouts)
    was_away = any(map(situation.away_on, days_between(eve - 2 * WEEK, eve)))
    if not (rode_before or was_away):
        return False
    span = situation.settings.break_days * DAY
    halves = ((last - span + DAY, last) for last in (eve - WEEK, eve - WEEK - span))
    was_long = all(situation.had_a_break(*half) for half in halves)
    return was_long or situation.had_a_break(diary.monday - 2 * WEEK, eve)
