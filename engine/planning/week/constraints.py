"""The one list of constraints and costs. It places sessions, sizes them and mends a week.

Each entry judges one more session against the week so far, and must find a clash whichever of the
two sessions comes second. A constraint's answer is also the reason that the athlete reads.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum, auto

from engine.planning.week import (
    costs,
    day_constraints,
    gym_costs,
    load_constraints,
    occasion_constraints,
    ride_costs,
    spacing_constraints,
)
from engine.planning.week.lineup import Lineup, Option


class Force(IntEnum):
    RULE = auto()
    """Binds every session of ours. The checker has its twin."""
    CONVENTION = auto()
    """Binds what is planned anew, but is no reason to disturb a stored session."""
    AIM = auto()
    """Binds only a ride whose length is still open."""


CONSTRAINTS: dict[Callable[[Lineup, Option], str | None], Force] = {
    day_constraints.open_day: Force.RULE,
    day_constraints.allowed_sport: Force.RULE,
    day_constraints.day_minutes: Force.RULE,
    day_constraints.easy_when_unready: Force.RULE,
    day_constraints.no_big_session_when_unready: Force.CONVENTION,
    occasion_constraints.fresh_for_races: Force.RULE,
    occasion_constraints.rest_around_camps: Force.RULE,
    occasion_constraints.rest_after_a_very_long_race: Force.CONVENTION,
    occasion_constraints.lifting_stops: Force.CONVENTION,
    occasion_constraints.day_off_before_a_camp: Force.CONVENTION,
    occasion_constraints.room_for_races_and_camps: Force.CONVENTION,
    day_constraints.shared_day: Force.CONVENTION,
    day_constraints.commute_is_the_spin: Force.CONVENTION,
    day_constraints.one_outing_in_an_easy_week: Force.CONVENTION,
    day_constraints.coach_method: Force.CONVENTION,
    spacing_constraints.hard_days_apart: Force.RULE,
    spacing_constraints.key_days_apart: Force.CONVENTION,
    spacing_constraints.hard_rides_a_week: Force.RULE,
    spacing_constraints.fresh_legs: Force.RULE,
    spacing_constraints.fresh_legs_to_come: Force.CONVENTION,
    spacing_constraints.heavy_legs_apart: Force.RULE,
    spacing_constraints.heavy_legs_a_week: Force.CONVENTION,
    spacing_constraints.gym_days_apart: Force.CONVENTION,
    spacing_constraints.demanding_days_in_a_row: Force.RULE,
    spacing_constraints.easy_around_a_big_day: Force.CONVENTION,
    spacing_constraints.short_key_before_the_long_ride: Force.CONVENTION,
    spacing_constraints.short_ride_before_a_key: Force.CONVENTION,
    spacing_constraints.one_long_day: Force.CONVENTION,
    day_constraints.long_ride_is_long: Force.CONVENTION,
    day_constraints.lifts_in_turn: Force.CONVENTION,
    day_constraints.rest_day: Force.RULE,
    day_constraints.rest_is_due: Force.CONVENTION,
    day_constraints.day_off_to_recover: Force.CONVENTION,
    load_constraints.ride_length: Force.AIM,
    load_constraints.race_form: Force.AIM,
    load_constraints.week_load: Force.AIM,
    load_constraints.ramp_limit: Force.RULE,
    load_constraints.form_floor: Force.RULE,
}
COSTS = (
    costs.change,
    costs.eviction,
    costs.usual_rest_day,
    costs.day_off,
    costs.on_top_of_their_own,
    ride_costs.room_to_ride,
    ride_costs.room_to_grow,
    ride_costs.long_ride_is_longest,
    ride_costs.long_days_running,
    ride_costs.squeezed_key,
    ride_costs.key_rides_early,
    ride_costs.key_ride_setting,
    ride_costs.tired_legs,
    ride_costs.lost_to_a_spin,
    costs.masters_legs,
    ride_costs.rest_after_a_big_weekend,
    ride_costs.hard_days_spread,
    ride_costs.demanding_days_together,
    gym_costs.gym_days,
    gym_costs.legs_are_trained,
    gym_costs.legs_before_a_race,
    gym_costs.riding_time_lost,
    gym_costs.long_days_are_ridden,
    gym_costs.two_in_a_day,
)


@dataclass(frozen=True, slots=True)
class Objection:
    constraint: str
    force: Force
    why: str
    """Completes "..., because"."""


def objection(week: Lineup, option: Option, weakest: Force = Force.AIM) -> Objection | None:
    """The first constraint that keeps the option out of the week."""
    if option.written:
        is_settled = option.is_as_stored and not week.brief.restated
        weakest = min(weakest, Force.RULE if is_settled else Force.CONVENTION)
    for constraint, force in CONSTRAINTS.items():
        if force <= weakest and (why := constraint(week, option)):
            return Objection(constraint.__name__, force, why)
    return None


def cost_of(week: Lineup, option: Option) -> float:
    weights = week.diary.situation.figures.weights
    return sum([cost(week, option, weights) for cost in COSTS])
