"""Who, and which weeks, get less than their level would allow."""

import pytest

from engine.cycling.composer.dose import work_seconds
from engine.cycling.efforts import hard_steps
from engine.cycling.kinds import RideKind
from engine.planning.diary import diary_of
from engine.planning.forecast import forecast
from engine.planning.season.target import week_target
from engine.training.dates import DAY, WEEK, day_label
from engine.training.session import Role
from tests.planning.athletes import FRI, MON, PLENTY, SAT, SUN, THU, athlete, notes, on, planned


def keys(week):
    return [plan.ride for plan in week.sessions if plan.role is Role.KEY]


def test_a_beginners_work_grows_with_their_base():
    cycling = {"rides_per_week": 3, "level": "beginner"}
    for week in forecast(athlete(starting_ctl=10, cycling=cycling, strength=None), MON, 5):
        most_minutes = max(18, 2 * week.fitness[0].ctl)
        assert all(work_seconds(ride) <= 60 * most_minutes for ride in keys(week))


def test_someone_who_mainly_lifts_rides_modest_intervals():
    def caps(gym_days):
        rider = athlete(cycling={"rides_per_week": 2}, strength={"days_per_week": gym_days})
        return [work.cap for work in week_target(diary_of(rider, MON)).key_rides]

    assert [cap.why for cap in caps(4)] == ["your lifting comes first"]
    assert caps(2) == [None]


def test_an_easier_week_has_less_of_the_blocks_work_and_no_rehearsal():
    hours = {"tue": 90, "wed": 60, "thu": 90, "sat": 150, "sun": 120}
    race = {"date": SUN + 8 * WEEK, "type": "time_trial", "minutes": 58}
    rider = athlete(availability=hours, starting_ctl=60, strength=None, events=[race])
    weeks = list(forecast(rider, MON, 7))
    easier = [week for week in weeks if "An easier week" in str(week.sessions)]
    assert easier
    for week in easier:
        before = [ride for one in weeks[: weeks.index(week)] for ride in keys(one)]
        (ride,) = keys(week)
        assert ride.kind is not RideKind.TIME_TRIAL
        assert work_seconds(ride) <= 0.7 * max(
            work_seconds(one) for one in before if one.zone is ride.zone
        )


def test_low_cadence_is_kept_from_heavy_legs_and_easy_weeks():
    rider = athlete(availability=PLENTY, starting_ctl=60, cycling={"rides_per_week": 5})
    for week in forecast(rider, MON, 8):
        heavy = [plan.date for plan in week.sessions if plan.gym and plan.gym.heavy_legs]
        for plan in week.sessions:
            if plan.name.endswith("with low cadence"):
                assert week.phase.is_loading
                assert all(abs(plan.date - day) > DAY for day in heavy)


def test_a_short_day_between_a_key_ride_and_the_long_ride_is_a_spin():
    hours = {"mon": 60, "tue": 150, "wed": 180, "thu": 150, "fri": 60, "sat": 300, "sun": 240}
    rider = athlete(
        availability=hours, starting_ctl=95, cycling={"rides_per_week": 6}, strength=None
    )
    week = planned(rider, weeks=2)
    assert [on(week, day + WEEK).role for day in (THU, SAT)] == [Role.KEY, Role.LONG]
    short_days = [plan.role for plan in week.plans if plan.date in (MON + WEEK, FRI + WEEK)]
    assert short_days == [Role.RECOVERY]


def test_a_beginners_easy_rides_stay_easy_however_few_the_hours():
    cycling = {"rides_per_week": 3, "level": "beginner"}
    hours = {"tue": 45, "thu": 45, "sat": 90}
    week = planned(athlete(availability=hours, starting_ctl=20, cycling=cycling, strength=None))
    easy = [plan.ride for plan in week.plans if plan.ride.zone.is_easy]
    assert easy
    assert all(step.mid_pct <= 70 for ride in easy for step in ride.steps if step.duration_s > 600)


def test_only_spins_follow_an_all_day_race_for_four_days():
    race = {"date": SAT, "type": "gravel", "minutes": 540}
    rider = athlete(availability=PLENTY, starting_ctl=60, strength=None, events=[race])
    _, after = forecast(rider, MON, 2)
    assert {plan.role for plan in after.sessions if plan.date <= SAT + 4 * DAY} == {Role.RECOVERY}
    assert Role.ENDURANCE in {plan.role for plan in after.sessions}


def test_a_master_who_rides_for_fitness_has_two_days_of_intensity_from_the_second_week():
    cycling = {"rides_per_week": 4, "goal": "long_events"}
    for days, week in enumerate(forecast(athlete(birth_year=1964, cycling=cycling), MON, 2), 1):
        rides = [plan.ride for plan in week.sessions if plan.ride]
        assert sum(not ride.zone.is_easy or ride.kind is RideKind.TOUCH for ride in rides) == days


def test_a_long_base_moves_on_from_tempo():
    race = {"date": SUN + 24 * WEEK, "type": "time_trial", "minutes": 58}
    rider = athlete(availability=PLENTY, starting_ctl=60, strength=None, events=[race])
    zones = [ride.zone.value for week in forecast(rider, MON, 10) for ride in keys(week)]
    assert zones.count("tempo") == 6
    assert "threshold" in zones


@pytest.mark.parametrize(("level", "age"), [("beginner", 30), ("intermediate", 62)])
def test_a_finisher_has_half_an_hour_of_low_tempo_and_openers_that_stop_at_threshold(level, age):
    race = {"date": SUN + 4 * WEEK, "type": "gran_fondo", "minutes": 180, "aim": "finish"}
    cycling = {"rides_per_week": 3, "level": level}
    rider = athlete(age=age, starting_ctl=30, cycling=cycling, strength=None, events=[race])
    plans = [plan for week in forecast(rider, MON, 5) for plan in week.sessions]
    paced = [plan.ride for plan in plans if plan.ride.kind is RideKind.EVENT_PACE]
    assert work_seconds(paced[0]) == 30 * 60
    assert all(work_seconds(ride) <= 36 * 60 for ride in paced)
    assert {step.mid_pct for ride in paced for step in hard_steps(ride)} == {78}
    (openers,) = (plan.ride for plan in plans if plan.role is Role.OPENERS)
    assert max(step.mid_pct for step in hard_steps(openers)) == 92


def test_a_long_rides_work_starts_afresh_after_an_a_race():
    races = [{"date": SUN + n * WEEK, "type": "gran_fondo", "minutes": 300} for n in (7, 15)]
    weeks = list(forecast(athlete(availability=PLENTY, strength=None, events=races), MON, 12))
    rides = ([p.ride for w in some for p in w.sessions] for some in (weeks[:6], weeks[8:]))
    before, after = ([r for r in some if r.kind is RideKind.EVENT_PACE] for some in rides)
    assert work_seconds(after[0]) < work_seconds(before[-1])


def test_sweet_spot_for_a_long_event_starts_with_long_efforts():
    race = {"date": SUN + 3 * WEEK, "type": "gran_fondo", "minutes": 300}
    for name in ("al", "bo", "cy", "di"):
        week = planned(athlete(id=name, starting_ctl=38, events=[race]))
        (ride,) = (p.ride for p in week.plans if p.ride and p.ride.zone.value == "sweet_spot")
        assert ride.recipe.rep_s >= 600


def test_a_touch_keeps_off_the_day_after_hard_work_when_it_can():
    race = {"date": SUN + 9 * WEEK, "type": "road_race", "minutes": 200, "aim": "compete"}
    cycling = {"rides_per_week": 5, "level": "intermediate", "goal": "racing"}
    hours = {"tue": 150, "wed": 180, "thu": 150, "sat": 300, "sun": 240}
    rider = athlete(
        availability=hours, starting_ctl=90, cycling=cycling, strength=None, events=[race]
    )
    week = planned(rider)
    (touched,) = (plan for plan in week.plans if plan.ride.kind is RideKind.TOUCH)
    assert not on(week, touched.date - DAY).ride.zone.is_hard


def test_to_finish_a_few_hours_of_gravel_takes_steady_work_and_no_attacks():
    race = {"date": SUN + 3 * WEEK, "type": "gravel", "minutes": 210, "aim": "finish"}
    (first, *_) = week_target(diary_of(athlete(events=[race]), MON)).key_rides
    assert (first.zone.value, first.kind) == ("sweet_spot", None)


def test_a_long_ride_that_is_cut_before_the_taper_is_not_made_up_on_other_days():
    race = {"date": SAT + 11 * WEEK, "type": "gravel", "minutes": 540}
    hours = {"tue": 75, "thu": 75, "sat": 360, "sun": 240}
    rider = athlete(availability=hours, starting_ctl=85, strength=None, events=[race])
    *_, longest, cut = forecast(rider, MON, 10)
    saturday, sunday = ([w.sessions[n].minutes for w in (longest, cut)] for n in (-2, -1))
    assert saturday[1] < saturday[0]
    assert sunday[1] <= sunday[0]


def test_a_rider_who_lacks_only_a_long_day_is_asked_for_one():
    race = {"date": SUN + 14 * WEEK, "type": "gran_fondo", "minutes": 180, "aim": "finish"}
    rider = athlete(availability={"tue": 60, "thu": 60, "sat": 90}, strength=None, events=[race])
    said = notes(planned(rider))
    assert "You can still finish it" in said
    assert "A few longer days in the last two months would help most" in said
    asked = [(w, n) for w in forecast(rider, MON, 14) for n in w.notes if "One longer ride" in n]
    assert asked[-1][0].phase == "peak"
    assert all(f"on {day_label(w.week_start + 5 * DAY)}, add the extra" in n for w, n in asked)


def test_a_master_is_cautioned_once_before_the_first_hard_efforts():
    for age, count in ((63, 1), (40, 0)):
        weeks = list(forecast(athlete(age=age), MON, 3))
        cautions = [sum("ask a doctor" in note for note in week.notes) for week in weeks]
        assert cautions == [count, 0, 0]


def test_short_efforts_do_not_follow_heavy_lifting_when_another_ride_can_hold_them():
    gym = {"days_per_week": 2, "preferred_days": ["mon", "fri"]}
    hours = {"mon": 60, "tue": 90, "thu": 90, "fri": 60, "sat": 210, "sun": 120}
    week = planned(athlete(age=63, availability=hours, strength=gym), weeks=2)
    (touched,) = (plan for plan in week.plans if plan.ride and plan.ride.kind is RideKind.TOUCH)
    assert not any(p.gym and p.gym.heavy_legs for p in week.plans if p.date == touched.date - DAY)


def test_someone_who_is_out_to_finish_has_no_hard_starts_or_over_unders():
    fondo = {"date": MON + 13 * WEEK, "type": "gran_fondo", "minutes": 400, "aim": "finish"}
    hours = {"tue": 60, "thu": 60, "sat": 90, "sun": 180}
    weeks = forecast(athlete(availability=hours, strength=None, events=[fondo]), MON, 12)
    names = [name for week in weeks if week.phase != "base" for name in week.key_rides]
    assert any(name.startswith("Threshold") for name in names)
    assert not any("hard starts" in name or "over-unders" in name for name in names)


def test_a_beginner_on_few_hours_keeps_the_work_that_three_months_have_earned():
    hours, cycling = {"tue": 45, "thu": 45, "sat": 90}, {"level": "beginner", "rides_per_week": 3}
    rider = {"availability": hours, "starting_ctl": 14, "strength": None, "cycling": cycling}
    for events, long_ride in (([], "endurance"), ([{"date": SAT + 30 * WEEK}], "tempo")):
        *_, week = forecast(athlete(events=events, **rider), MON, 14)
        assert week.phase == "base"
        assert [plan.ride.zone for plan in week.sessions] == ["sweet_spot", "endurance", long_ride]
