"""What the search for a week prefers, and by how much. All ours."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.training.session import Role


@dataclass(frozen=True)
class Weights:
    """Points that weigh one preference against another. Only their ratios mean anything."""

    openers: float = 200
    camp_ride: float = 180
    keys: tuple[float, ...] = (130, 93, 60)
    second_key_for_distance: float = 14
    """Off its worth before an all-day event, for which the hours matter more."""
    tempo_instead: float = 25
    long_ride: float = 100
    long_ride_work: float = 75
    easy_ride: float = 55
    third_ride: float = 76
    spin: float = 35
    lifts: tuple[float, ...] = (122, 70)
    lift_for_muscle: float = 15
    """On top, so that an easy ride does not take the sets that growth needs."""
    crowding_lift: float = 40
    owed: float = 260
    as_stored: float = 60
    same_day_and_role: float = 45
    same_day: float = 20
    moved: float = 25
    moved_from_a_lost_day: float = 70
    """For a key or long ride, which would otherwise be dropped."""
    evicting: float = 45
    rewritten_in_place: float = 12
    same_as_last_week: float = 3
    room_per_minute: Mapping[Role, float] = field(
        default_factory=lambda: {Role.KEY: 0.15, Role.LONG: 0.3, Role.ENDURANCE: 0.12}
    )
    late_work_room_factor: float = 2
    key_room_per_minute: float = 0.3
    steady_room_per_minute: float = 0.6
    cramped_main_key: float = 15
    lost_rehearsal: float = 45
    squeezed_key: float = 45
    stub_key_per_minute: float = 2
    longest_day: float = 24
    stunted_long_ride_per_minute: float = 1
    outridden_long_ride: float = 60
    """For another ride on a day with more time than the long ride's."""
    second_day_per_minute: float = 0.4
    main_key_second: float = 5
    late_key: float = 12
    key_by_heart_rate: float = 8
    """Where another day goes by power."""
    key_beside_a_commute: float = 2
    taper_key_per_day: float = 2
    monday: float = 3
    short_monday_after_two_long_days: float = 32
    lifters_sunday: float = 8
    last_day_off: float = 20
    second_outing: float = 8
    overfull_day: float = 30
    key_on_an_overfull_day: float = 60
    lift_on_a_full_day: float = 90
    key_after_long: float = 19
    key_after_long_work: float = 25
    hard_after_long: float = 60
    key_after_ride: float = 3
    key_after_heavy_legs: float = 6
    long_after_hard: float = 16
    long_work_after_hard: float = 9
    hard_days_close: float = 8
    """For a key ride two days before a hard long ride."""
    long_after_heavy_legs: float = 13
    masters_long_after_heavy_legs: float = 25
    masters_legs_after_key: float = 8
    masters_legs_on_monday: float = 18
    masters_third_hard_day: float = 80
    """For long work on the day after a key ride, in a week with a hard session of their own."""
    lift_after_long: float = 14
    legs_after_a_big_day: float = 30
    """For heavy legs after a race, a hard long ride, or one over 2½ hours with work in it."""
    lifts_on_neighbouring_days: float = 12
    two_lifts_running: float = 16
    """On top, where they are the week's only two, and so both work the upper body."""
    lost_to_a_spin: float = 4
    ride_after_ride: float = 1
    too_many_demanding_days: float = 14
    preferred_gym_day: float = 22
    short_lift_per_minute: float = 0.6
    spared_legs: float = 12
    racers_spared_legs: float = 30
    """In its place, so that a second gym day for the upper body alone takes no ride's day."""
    spared_legs_for_muscle: float = 55
    """In its place for someone who lifts most days for muscle: one leg day has too few sets."""
    untrained_legs: float = 78
    untrained_legs_at_upkeep: float = 30
    """In the peak and the taper, when a week without costs no strength."""
    legs_never_trained: float = 150
    """In its place where a weekly session would keep them light in every week, or for muscle."""
    race_on_sore_legs: float = 95
    key_before_a_race: float = 20
    lost_riding_minute: float = 0.5
    most_for_lost_riding: float = 40
    """Well under a gym session's worth, so that it moves and is not dropped."""
    long_day_per_minute: float = 0.17
    """For the gym on one of the two longest days."""
    shared_day: float = 10
    shared_easy_day: float = 4
    shared_weekend_day: float = 10
    crowding_per_minute: float = 0.2
    key_crowding_factor: float = 1.6
    """Time that the gym takes from a key ride counts for more than time that the day lacks."""
