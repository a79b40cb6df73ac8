"""How a week's rides with work go together: how many there are, and which suit one another."""

from engine.athlete.profile import CyclingPreferences
from engine.athlete.vocabulary import RidingGoal
from engine.cycling.kinds import AT_RACE_PACE, RideKind
from engine.cycling.prescription import STRONG
from engine.cycling.zones import Zone
from engine.planning.diary import Diary
from engine.planning.season.demands import (
    BESIDE_A_SURGING_RACE,
    Stimulus,
    stimulus_of,
)
from engine.planning.season.long_work import (
    beside_a_hard_long_ride,
    lifts_too,
    short_race,
)
from engine.planning.season.outline import (
    has_little_time,
    hours_only_hold_fitness,
    keeps_its_work_when_easier,
)
from engine.planning.season.outlook import Outlook, loading_weeks
from engine.planning.season.restraint import (
    beside_two_hard_rides,
    is_starting_out,
    lifts_for_no_race,
)
from engine.planning.week import Phase
from engine.training.dates import WEEK
from engine.training.session import Role

_LIFTS_OFTEN = _FEW_RIDES = 3  # days a week
_BETWEEN_TESTS = 9 * WEEK


def beside_long_work(
    long_ride: Stimulus,
    keys: list[Stimulus],
    diary: Diary,
    view: Outlook,
    cycling: CyclingPreferences,
) -> list[Stimulus]:
    """A hard long ride takes a key ride's place, but for plain sweet spot on few hours."""
    if long_ride.kind is None:
        return [Stimulus(Zone.VO2MAX) if one.zone is long_ride.zone else one for one in keys]
    runs_on = view.block_week > loading_weeks(diary.situation)  # the other has had three weeks
    is_paced = runs_on and long_ride.kind is RideKind.EVENT_PACE
    main = keys[0] if is_paced else beside_a_hard_long_ride(keys, long_ride)
    has_room = _opens_with_a_test(diary, view) or main.kind not in AT_RACE_PACE
    has_room &= _bears_a_third_hard_day(diary, view, cycling)
    return [main, *[beside_two_hard_rides(cycling)] * has_room]


def where_rides_are_few(
    keys: list[Stimulus],
    diary: Diary,
    view: Outlook,
    cycling: CyclingPreferences,
    *,
    has_long_work: bool,
) -> list[Stimulus]:
    """No kind of work is ridden twice while threshold goes untrained."""
    situation, main = diary.situation, keys[0]
    is_alone = diary.own_hard_rides or cycling.rides_per_week <= 2
    is_alone = is_alone and not bears_three_key_rides(diary, view, cycling)
    if is_alone and main.zone is Zone.NEUROMUSCULAR and _races_weekly(diary):
        turn = BESIDE_A_SURGING_RACE[max(0, view.block_week - 1) % len(BESIDE_A_SURGING_RACE)][0]
        return [stimulus_of(turn) if isinstance(turn, RideKind) else Stimulus(turn), *keys[1:]]
    if situation.needs_care(diary.monday) or not (has_long_work and has_little_time(situation)):
        return keys
    if any(one.is_long(situation.figures.hardness) for one in diary.fixed):
        return keys  # the long ride is theirs
    other = Stimulus(Zone.SWEET_SPOT if main.zone is Zone.THRESHOLD else Zone.THRESHOLD)
    return [main, *(other if one.zone is Zone.TEMPO else one for one in keys[1:])]


def _races_weekly(diary: Diary) -> bool:
    """Such a race has the jumps, and none of the steady work."""
    return any(one.name in diary.situation.weekly_races for one in diary.own_hard_rides)


def _bears_a_third_hard_day(diary: Diary, view: Outlook, cycling: CyclingPreferences) -> bool:
    """A strong rider who starts a build week fresh, and whose gym needs no day between them."""
    profile, emphasis = diary.situation.profile, diary.situation.figures.season.emphasis
    is_strong = cycling.level in STRONG and cycling.rides_per_week >= emphasis.third_hard_day_rides
    is_fresh = view.phase is Phase.BUILD and diary.start.form >= emphasis.third_hard_day_form
    is_far = view.block_weeks_out > diary.situation.figures.season.phases.lesser_race_weeks
    is_fresh &= is_far or _opens_with_a_test(diary, view)
    return is_strong and is_fresh and (profile.two_a_day or not profile.strength)


def _opens_with_a_test(diary: Diary, view: Outlook) -> bool:
    """As far as the season can tell: a block's first week, long after the last one."""
    tests = [plan.date for plan in diary.situation.plans if plan.role is Role.TEST]
    earlier = [day for day in tests if day < diary.monday]
    return view.block_week == 1 and bool(earlier) and diary.monday - max(earlier) > _BETWEEN_TESTS


def is_fresh_beside_their_own(diary: Diary) -> bool:
    """A hard ride of their own would be all their intensity, and it does not tire them."""
    is_fresh = diary.start.form >= diary.situation.figures.season.load.untired_form
    return is_fresh and bool(diary.own_hard_rides)


def repeats_its_tempo(keys: tuple[Stimulus, ...]) -> bool:
    """Beside a long ride with work, a tempo ride is more of the same."""
    return len(keys) > 1 and keys[-1].zone is Zone.TEMPO


def owes_tempo_to_the_long_ride(view: Outlook, keys: list[Stimulus], diary: Diary) -> bool:
    """Once a base block, a strong rider whose gym shares days rides it late in the long one."""
    profile, is_strong = diary.situation.profile, diary.situation.is_strong
    is_its_week = view.phase is Phase.BASE and view.block_week == 2
    is_ours = not any(one.is_long(diary.situation.figures.hardness) for one in diary.fixed)
    return (
        is_strong and profile.two_a_day and is_its_week and is_ours and keys[-1].zone is Zone.TEMPO
    )


def tempo_would_follow_the_gym(diary: Diary, keys: list[Stimulus]) -> bool:
    """Heavy legs and tempo would follow high intensity, or any key ride on tired legs."""
    situation, profile = diary.situation, diary.situation.profile
    is_spared = situation.needs_care(diary.monday) or diary.has_race
    has_own = any(one.is_ride for one in diary.hard_of_their_own)  # in its place
    if is_spared or has_own or not profile.strength or profile.two_a_day:
        return False
    is_intense = keys[0].kind is RideKind.MIXED or keys[0].zone in Zone.THRESHOLD.and_above
    return (
        (is_intense or situation.figures.steps.is_tired(diary.start))
        and keys[-1].zone is Zone.TEMPO
        and not hours_only_hold_fitness(situation, diary.start.ctl)
    )


def key_count(diary: Diary, view: Outlook, cycling: CyclingPreferences, has_long_work: bool) -> int:
    figures, ctl, rides = diary.situation.figures.season, diary.start.ctl, cycling.rides_per_week
    least_ctl = figures.emphasis.second_key_ctl
    if view.phase is Phase.TAPER:
        least_ctl = figures.load.full_taper_ctl
    # A club ride that is both key and long leaves the second of two rides free for the event.
    is_both = any(one.is_tiring(diary.situation.figures.hardness) for one in diary.own_hard_rides)
    needs_ours = rides == 2 and is_both and view.race and view.phase is not Phase.BASE
    if diary.situation.is_beginner and has_long_work and short_race(diary):
        return 0  # the race and the long ride are their two
    is_untired = diary.start.form >= figures.load.untired_form and not diary.has_race
    is_untired &= keeps_its_work_when_easier(diary.situation)
    is_untired &= view.after_weeks <= loading_weeks(diary.situation)
    is_eased = view.is_easier and not is_untired
    if is_eased and has_long_work and not (has_little_time(diary.situation) or diary.has_race):
        return 0  # the long ride's work is the week's
    is_spared = diary.situation.is_master(diary.monday) and ctl < figures.emphasis.masters_third_ctl
    has_enough = (diary.situation.is_beginner or is_spared) and has_long_work
    has_enough |= is_starting_out(diary) or _keeps_a_day_for_the_legs(diary, view, has_long_work)
    is_for_fitness = cycling.goal is RidingGoal.GENERAL_FITNESS and lifts_for_no_race(diary, view)
    has_enough |= is_for_fitness and has_long_work and rides <= _FEW_RIDES  # one stays easy
    if (
        is_eased
        or has_enough
        or diary.camp_days
        or (rides <= 2 and not needs_ours)
        or ctl < least_ctl
    ):
        return 1
    return 3 if bears_three_key_rides(diary, view, cycling) and not has_long_work else 2


def _keeps_a_day_for_the_legs(diary: Diary, view: Outlook, has_long_work: bool) -> bool:
    """A third ride with work would leave someone who lifts most, for no race, one leg day."""
    strength = diary.situation.profile.strength
    lifts_often = strength and strength.days_per_week >= _LIFTS_OFTEN and view.race is None
    return bool(has_long_work and lifts_often) and lifts_too(diary.situation, view)


def bears_three_key_rides(diary: Diary, view: Outlook, cycling: CyclingPreferences) -> bool:
    """A lifter does only if one is their own big day, and the gym shares the others' days."""
    profile, emphasis = diary.situation.profile, diary.situation.figures.season.emphasis
    is_fit = cycling.rides_per_week >= emphasis.third_key_rides
    is_fit &= diary.start.ctl >= emphasis.third_key_ctl
    has_days = not profile.strength or (profile.two_a_day and has_a_big_day(diary))
    return bool(view.block_week) and is_fit and has_days


def has_a_big_day(diary: Diary) -> bool:
    """A ride of their own that is both hard and long, and no race."""
    return any(one.is_long(diary.situation.figures.hardness) for one in diary.own_hard_rides)
