"""What a morning's verdict and an injury on the calendar do to the week."""

from dataclasses import replace

from engine.athlete.vocabulary import BodyArea
from engine.cycling.zones import Zone
from engine.planning.readiness import caution_on, poor_recovery
from engine.planning.settings import PlannerSettings
from engine.strength.exercises.safety import check_safety
from engine.training.dates import DAY, WEEK, days_between
from engine.training.session import Role
from tests.planning.athletes import (
    MON,
    SUN,
    TUE,
    athlete,
    club_week,
    do_as_planned,
    entry,
    given,
    night,
    on,
    planned,
    wellness,
    with_role,
)

KEY_MORNING = do_as_planned(club_week(athlete()), TUE)


def test_extreme_soreness_eases_the_key_ride():
    eased = on(night(given(KEY_MORNING, wellness=[wellness(TUE, soreness=4)])), TUE)
    assert eased.role is not Role.KEY
    assert "soreness" in eased.reasons[0]


def test_two_strong_signs_clear_the_day():
    assert (
        on(night(given(KEY_MORNING, wellness=[wellness(TUE, soreness=4, fatigue=4)])), TUE) is None
    )


def test_a_setting_asks_for_a_bigger_rise_in_resting_heart_rate():
    rows = [
        wellness(TUE - ago * DAY, resting_hr=53 if ago < 2 else 49 + ago % 3)
        for ago in range(30, -1, -1)
    ]
    raised = given(KEY_MORNING, wellness=rows)
    assert poor_recovery(raised)
    assert not poor_recovery(replace(raised, settings=PlannerSettings(resting_hr_rise=10)))


def test_training_on_with_a_hurt_shoulder_spares_it_and_keeps_the_key_rides():
    hurt = entry("injured", MON, SUN, name="Hombro derecho", available_minutes=120)
    week = planned(given(athlete(), entries=[hurt]))
    sets = [one for plan in with_role(week, Role.LIFT) for b in plan.gym.blocks for one in b.sets]
    lifts = [week.catalogue.get(one.exercise_id) for one in sets]
    assert lifts
    assert all(check_safety(lift, frozenset({BodyArea.SHOULDER})).safe for lift in lifts)
    assert with_role(week, Role.KEY)


def test_riding_comes_back_by_steps_after_a_knee_injury():
    out = given(athlete(), entries=[entry("injured", MON - 2 * WEEK, MON - DAY, name="Left knee")])
    minutes = [caution_on(out, day, 0, 45).minutes for day in days_between(MON, SUN)]
    assert minutes == sorted(minutes)
    assert minutes[0] < minutes[-1]
    assert caution_on(out, MON + 2 * WEEK, 0, 45) is None
    week = planned(out)
    assert not with_role(week, Role.KEY)
    assert all(plan.minutes <= minutes[plan.date.weekday()] for plan in week.plans)
    assert any("coming back from injury" in " ".join(plan.reasons) for plan in week.plans)


def test_a_knee_on_its_way_back_is_asked_for_nothing_above_threshold():
    def key_zones(*entries):
        race = {"date": SUN + 7 * WEEK, "type": "criterium"}
        week = planned(given(athlete(starting_ctl=60, events=[race]), entries=entries))
        return {plan.ride.zone for plan in with_role(week, Role.KEY)}

    above = set(Zone.VO2MAX.and_above)
    returning = key_zones(entry("injured", MON - 5 * DAY, MON - DAY, name="Left knee"))
    assert key_zones() & above
    assert returning
    assert not returning & above
