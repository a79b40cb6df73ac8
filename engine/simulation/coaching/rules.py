"""Every coaching rule, in one list."""

from engine.simulation.coaching import blocks, claims, days, events, gym
from engine.simulation.coaching.record import Ruling, ShownSeason

_RULES = (
    events.shaped_by_the_event,
    events.criterium_surges,
    events.time_trial_efforts,
    events.work_in_long_rides,
    events.first_taper_week,
    events.race_week,
    events.c_race_weeks,
    days.intensity_ceilings,
    days.ftp_at_the_ceiling,
    days.fuel,
    days.fresh_for_races,
    days.legs_before_big_rides,
    days.masters_days_in_a_row,
    blocks.little_time,
    blocks.rising_blocks,
    blocks.intensity_in_base,
    gym.weekly_legs,
    gym.preparation,
    gym.phases,
    gym.hypertrophy,
    claims.true_reasons,
)


def judge(season: ShownSeason) -> tuple[Ruling, ...]:
    return tuple(one for rule in _RULES for one in rule(season))
