"""The simulation's own checks must be able to fail."""

import datetime as dt

import pytest

from engine.athlete.profile import Availability, Profile, Race, Thresholds
from engine.intervals.wire import NewEvent
from engine.planning.settings import PlannerSettings
from engine.simulation.audit import Audit
from engine.simulation.service import GYM, SimulatedService, midnight
from engine.simulation.steps import power_zone_seconds, read_efforts

DAYS = MON, TUE, WED, THU, FRI, SAT, SUN = [dt.date(2027, 1, day) for day in range(4, 11)]
EASY, HARD, HUGE = "- 45m 60%", "- 10m 55%\n\n3x\n- 10m 98%\n- 3m 50%", "- 5h 78%"
LEGS = "Squats"


@pytest.fixture
def audit():
    time = Availability(mon=60, tue=60, wed=60, thu=60, fri=60, sat=300, sun=300)
    profile = Profile(availability=time, events=(Race(date=MON - dt.timedelta(days=1)),))
    service = SimulatedService(Thresholds(ftp=250), MON, ctl=40)
    return Audit(profile, PlannerSettings(), service, {}, lambda event: event.type == GYM)


def deliver(audit, day, text, suffix=""):
    event = NewEvent(
        external_id=f"microcycle:{day}{suffix}",
        start_date_local=midnight(day),
        type=GYM if text == LEGS else "Ride",
        name="Session",
        description=text,
    )
    audit.trained[day] = audit.service.upsert([event])
    return audit.trained[day][0]


@pytest.mark.parametrize(
    ("week", "today", "broken"),
    [
        ({TUE: HARD, WED: LEGS, THU: EASY}, THU, []),
        ({TUE: "- 61m 60%"}, TUE, ["day_minutes"]),
        ({TUE: HARD, WED: HARD}, WED, ["hard_days_apart"]),
        ({MON: HARD}, MON, ["hard_days_apart"]),
        ({MON: HARD, TUE: HARD, THU: HARD, SAT: HARD}, SAT, ["hard_rides_a_week"]),
        ({TUE: LEGS, WED: HARD}, TUE, ["fresh_legs_for_hard_rides"]),
        ({TUE: LEGS, WED: HARD}, WED, ["fresh_legs_for_hard_rides"]),
        ({TUE: LEGS, WED: LEGS}, WED, ["heavy_legs_apart"]),
        ({MON: HUGE}, MON, ["day_minutes"]),
    ],
)
def test_a_morning_that_breaks_a_rule_is_caught(audit, week, today, broken):
    for day, text in week.items():
        deliver(audit, day, text)
    assert audit.morning(today) == broken


def test_a_ride_that_takes_form_under_the_floor_is_caught(audit):
    audit.service.upload(midnight(FRI), type="Ride", icu_training_load=250)
    deliver(audit, SAT, HUGE)
    assert audit.morning(SAT) == ["form_floor"]


def test_a_session_on_a_sick_day_is_caught(audit):
    audit.service.add_event(MON, "SICK", days=3)
    deliver(audit, WED, EASY)
    deliver(audit, THU, EASY)
    assert (audit.morning(WED), audit.morning(THU)) == (["blocked_day"], [])


def test_a_doubled_session_is_caught(audit):
    deliver(audit, TUE, "- 20m 60%")
    deliver(audit, TUE, "- 20m 60%", "-2")
    assert (audit.duplicates(MON, SUN), audit.morning(TUE)) == (1, ["one_session_a_day"])


def test_a_week_too_steep_and_without_rest_is_caught(audit):
    for day in DAYS:
        deliver(audit, day, HUGE if day >= SAT else EASY)
    assert audit.week_ahead(MON) == ["ramp_limit", "rest_day"]


def test_a_write_to_the_past_or_over_the_athletes_move_is_caught(audit):
    deliver(audit, MON, EASY)
    audit.service.move_event(moved := deliver(audit, THU, EASY), FRI)
    audit.service.today = TUE
    deliver(audit, MON, HARD)
    audit.service.delete([moved.id])
    assert audit.forbidden_writes() == [(TUE, "past_untouched"), (TUE, "athletes_hand_wins")]


def test_a_write_before_the_athletes_move_is_no_fault(audit):
    deliver(audit, THU, EASY)
    audit.service.move_event(deliver(audit, THU, HARD), FRI)
    assert audit.forbidden_writes() == []


def test_the_service_counts_lifting_toward_fatigue_only(audit):
    audit.service.upload(midnight(MON), type="Ride", icu_training_load=100)
    audit.service.upload(midnight(MON), type=GYM, icu_training_load=30)
    expected = (40 + 60 * 0.023528, 40 + 90 * 0.133122)
    assert audit.service.curve(MON) == pytest.approx(expected, abs=1e-3)


def test_the_service_unrolls_repeats_and_cuts_a_short_ride_from_the_end():
    assert power_zone_seconds(read_efforts(HARD)) == {"Z1": 1140, "Z4": 1800}
