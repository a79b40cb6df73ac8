from dataclasses import replace
from itertools import groupby

import pytest

from engine.planning.forecast import forecast
from engine.planning.season.phases import next_outlook, outlook
from engine.planning.week import Phase
from engine.training.dates import DAY, WEEK
from engine.training.session import Role
from tests.planning.athletes import (
    MON,
    PLENTY,
    SAT,
    SUN,
    THU,
    TUE,
    athlete,
    entry,
    given,
    on,
    planned,
    ride_tss,
    with_role,
    workout,
)

LETTER = {"base": "b", "build": "B", "peak": "P", "taper": "T", "recovery": "r"}


def phases(situation, weeks):
    previous, letters = None, ""
    for week in range(weeks):
        previous = next_outlook(situation, MON + week * WEEK, previous)
        letters += LETTER[previous.phase]
    return letters


def racing(day, **profile):
    return athlete(events=[{"name": "The race", "date": day}], **profile)


def test_with_no_race_blocks_roll_three_to_one():
    assert phases(athlete(), 14) == "bbbrBBBrBBBrbb"


@pytest.mark.parametrize("cycling", [{"level": "beginner"}, {"loading_weeks": 2}])
def test_or_two_to_one(cycling):
    assert phases(athlete(cycling=cycling), 7) == "bbrBBrB"


def test_phases_count_back_from_an_a_race():
    assert phases(racing(SUN + 16 * WEEK), 18) == "bbbrbBBrBBBrBPPTTr"


def test_a_race_on_the_calendar_counts_like_one_in_the_profile():
    on_calendar = given(athlete(), entries=[entry("race", SUN + 16 * WEEK, priority="A")])
    assert phases(on_calendar, 18) == phases(racing(SUN + 16 * WEEK), 18)


@pytest.mark.parametrize("weeks_out", range(3, 40))
def test_loading_always_runs_into_the_taper_and_never_past_three_weeks(weeks_out):
    letters = phases(racing(SUN + weeks_out * WEEK), weeks_out + 1)
    assert letters.endswith("PTT")
    assert "rr" not in letters
    assert (
        max(len(list(run)) for loading, run in groupby(letters, "bBP".__contains__) if loading) <= 3
    )


def test_a_recovery_week_is_much_lighter_and_has_no_intervals():
    season, easy = planned(athlete(), weeks=4), MON + 3 * WEEK
    assert 0.5 <= ride_tss(season, easy) / ride_tss(season, easy - WEEK) <= 0.7
    assert not with_role(season, Role.KEY, easy)
    assert not any(plan.gym.heavy_legs for plan in with_role(season, Role.LIFT, easy))


@pytest.mark.parametrize("ctl", [25, 50, 90])
@pytest.mark.parametrize("weekday", [0, 2, 6])
def test_the_taper_lands_race_form(ctl, weekday):
    race_day = MON + 4 * WEEK + weekday * DAY
    situation = racing(
        race_day, availability=PLENTY, starting_ctl=ctl, cycling={"rides_per_week": 5}
    )
    race_week = list(forecast(situation, MON, 5))[-1]
    assert 5 <= race_week.fitness[weekday].form <= 25


def test_race_week_keeps_intensity_opens_the_legs_and_stops_lifting():
    season = planned(racing(SUN + WEEK), weeks=2)
    assert on(season, SAT + WEEK).role is Role.OPENERS
    assert [plan.date <= THU + WEEK for plan in with_role(season, Role.KEY, MON + WEEK)] == [True]
    assert not [plan for plan in season.plans if plan.gym and plan.date >= SUN]
    assert len(with_role(season, Role.LIFT)) == 1


def test_a_b_race_gets_a_short_taper_inside_its_block():
    week = planned(athlete(availability=PLENTY, events=[{"date": SUN, "priority": "B"}]))
    assert week.week_of(MON).phase is Phase.BASE
    assert on(week, SAT).role is Role.OPENERS
    assert all(plan.minutes <= 90 for plan in week.plans if plan.date >= THU)


def test_a_week_lost_to_sickness_serves_as_the_rest():
    season = given(
        planned(athlete(), weeks=3), entries=[entry("sick", MON + 2 * WEEK, SAT + 2 * WEEK)]
    )
    assert planned(season, MON + 3 * WEEK).week_of(MON + 3 * WEEK).block_week == 1


def test_rolling_blocks_begin_with_base_after_an_a_race():
    assert phases(racing(SUN + 3 * WEEK), 8).endswith("TTrbbb")


def test_rolling_blocks_begin_with_base_after_months_away():
    back = MON + 12 * WEEK
    away = replace(planned(athlete(), weeks=2), today=back - DAY, reconciled_on=back - DAY)
    assert outlook(away, back).phase is Phase.BASE


def test_a_stage_race_keeps_the_riding_before_it():
    stages = [{"date": SUN - n * DAY} for n in range(3)]
    week = planned(athlete(events=stages))
    assert [plan.role for plan in week.plans] == [Role.ENDURANCE, Role.OPENERS]


def test_openers_come_a_day_early_when_the_eve_has_no_time():
    assert on(planned(racing(TUE + WEEK)), SUN).role is Role.OPENERS


def test_a_recovery_week_is_not_sized_from_weeks_that_races_filled():
    races = [{"date": SAT + week * WEEK, "priority": "C"} for week in range(3)]
    season = planned(athlete(events=races), weeks=4)
    assert season.week_of(MON + 3 * WEEK).target_tss >= 0.55 * 7 * 45


def test_the_first_week_after_a_break_goes_no_harder_than_sweet_spot():
    rode = given(racing(SUN + 8 * WEEK), workouts=[workout(MON - 3 * WEEK, tss=300)])
    keys = with_role(planned(replace(rode, reconciled_on=rode.today)), Role.KEY)
    assert [plan.ride.zone for plan in keys] == ["sweet_spot", "tempo"]


def test_the_only_free_day_after_an_a_race_gets_an_easy_spin():
    away = entry("holiday", MON + DAY, SUN)
    week = planned(given(racing(MON - DAY, availability=PLENTY), entries=[away]))
    assert [(plan.date, plan.role) for plan in week.plans] == [(MON, Role.RECOVERY)]
