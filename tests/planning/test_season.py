from dataclasses import replace
from itertools import groupby, pairwise

import pytest

from engine.planning.fitness import Fitness
from engine.planning.forecast import forecast
from engine.planning.season.outline import plan_season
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
    do_as_planned,
    entry,
    given,
    notes,
    on,
    planned,
    ride_tss,
    with_role,
    workout,
)

LETTER = {"base": "b", "build": "B", "peak": "P", "taper": "T", "recovery": "r"}


def solved(situation, weeks=None, monday=MON):
    ctl = situation.profile.starting_ctl
    return plan_season(situation, Fitness(monday - DAY, ctl, ctl), weeks)


def phases(situation, weeks):
    return "".join(LETTER[week.view.phase] for week in solved(situation, weeks))


def rhythm(situation, weeks):
    """As `phases`, with an easier week as a rest."""
    views = (week.view for week in solved(situation, weeks))
    return "".join("r" if view.is_easier else LETTER[view.phase] for view in views)


def racing(day, **profile):
    return athlete(events=[{"name": "The race", "date": day}], **profile)


def test_with_no_race_blocks_roll_three_to_one():
    assert phases(athlete(), 14) == "bbbrBBBrBBBrbb"


@pytest.mark.parametrize("cycling", [{"level": "beginner"}, {"loading_weeks": 2}])
def test_or_two_to_one(cycling):
    assert phases(athlete(cycling=cycling), 7) == "bbrBBrB"


def test_phases_count_back_from_an_a_race():
    assert phases(racing(SUN + 16 * WEEK), 18) == "bbbrBBBrBBBrBPPTTr"


def test_a_block_that_must_be_short_is_not_a_new_athletes_first():
    assert rhythm(racing(SUN + 19 * WEEK), 20).startswith("bbbrbbr")


def test_two_rests_are_never_one_week_apart():
    two_to_one = racing(SUN + 17 * WEEK, cycling={"loading_weeks": 2})
    assert phases(two_to_one, 18) == "bbrbbrBBrBBrBBrPTT"


def test_an_easier_week_leads_in_where_blocks_of_two_leave_one_over():
    two_to_one = racing(SUN + 7 * WEEK, cycling={"loading_weeks": 2})
    assert [week.view.block_week for week in solved(two_to_one)] == [0, 1, 2, 0, 1, 2, 0, 0]
    lived = planned(two_to_one, weeks=2)
    assert "smaller doses leads in" in notes(lived)
    assert ride_tss(lived, MON) <= 0.9 * ride_tss(lived, MON + WEEK)


def test_a_b_race_ends_a_rest_week_and_does_not_follow_one():
    events = [{"date": SUN + 6 * WEEK, "priority": "B"}, {"date": SUN + 14 * WEEK}]
    assert phases(athlete(availability=PLENTY, events=events), 8)[5:] == "BrB"


def test_a_race_on_the_calendar_counts_like_one_in_the_profile():
    on_calendar = given(athlete(), entries=[entry("race", SUN + 16 * WEEK, priority="A")])
    assert phases(on_calendar, 18) == phases(racing(SUN + 16 * WEEK), 18)


@pytest.mark.parametrize("weeks_out", range(3, 40))
def test_loading_always_runs_into_the_taper_and_never_past_three_weeks(weeks_out):
    letters = rhythm(racing(SUN + weeks_out * WEEK), weeks_out + 1)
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
    assert solved(away, monday=back)[0].view.phase is Phase.BASE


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
    plans = planned(replace(rode, reconciled_on=rode.today)).plans
    worked = [plan.ride.zone for plan in plans if plan.ride and not plan.ride.zone.is_easy]
    assert worked == ["sweet_spot", "tempo"]


def test_the_only_free_day_after_an_a_race_gets_an_easy_spin():
    away = entry("holiday", MON + DAY, SUN)
    week = planned(given(racing(MON - DAY, availability=PLENTY), entries=[away]))
    assert [(plan.date, plan.role) for plan in week.plans] == [(MON, Role.RECOVERY)]


LITTLE_TIME = {
    "availability": {"tue": 60, "thu": 60, "sat": 90, "sun": 60},
    "strength": None,
    "cycling": {"goal": "ftp"},
}


HOURS_THAT_HOLD = {
    "availability": {"mon": 45, "tue": 90, "wed": 60, "thu": 90, "sat": 150, "sun": 120},
    "starting_ctl": 58,
    "strength": None,
    "cycling": {"rides_per_week": 5},
}


def test_hours_that_cannot_tire_lengthen_the_blocks_before_the_last():
    season = solved(racing(SUN + 19 * WEEK, **HOURS_THAT_HOLD))
    assert "".join(str(week.view.block_week) for week in season) == "12340123401234012300"


def test_their_easier_week_is_as_deep_as_their_fatigue():
    def hours_kept(ctl):
        weeks = list(forecast(athlete(**HOURS_THAT_HOLD | {"starting_ctl": ctl}), MON, 5))
        last, easier = next(pair for pair in pairwise(weeks) if "easier" in pair[1].notes[0])
        assert "less load" in easier.notes[0]
        assert 0.7 <= easier.ride_tss / last.ride_tss <= 0.8
        return easier.ride_minutes / last.ride_minutes

    assert 0.8 < hours_kept(50) < hours_kept(58) < 0.9


def test_a_beginners_easier_week_is_shorter_and_cuts_the_intervals():
    beginner = athlete(
        availability={"tue": 45, "thu": 45, "sat": 90},
        starting_ctl=10,
        strength=None,
        cycling={"level": "beginner", "rides_per_week": 3},
    )
    season = planned(beginner, weeks=4)
    last, easier = (ride_tss(season, MON + n * WEEK) for n in (2, 3))
    assert 0.75 * last <= easier <= 0.9 * last
    assert [on(season, TUE + n * WEEK).name for n in (2, 3)] == ["Tempo 3×6", "Tempo 2×6"]
    assert [on(season, SAT + n * WEEK).minutes for n in range(4)] == [60, 75, 90, 75]


def test_the_last_week_of_a_block_names_the_ctl_that_it_ends_with():
    *_, last = forecast(athlete(availability=PLENTY, starting_ctl=90), MON, 3)
    assert f" {last.fitness[-1].ctl:.0f}" in last.notes[1]


def test_gym_days_that_have_no_room_take_no_load_from_the_riding():
    hours = {"tue": 90, "thu": 90, "sat": 210, "sun": 150}
    loads = [
        [week.load.tss for week in solved(athlete(availability=hours, strength=gym), 3)]
        for gym in ({"days_per_week": 1}, {"days_per_week": 4})
    ]
    assert loads[1] == pytest.approx(loads[0])


def test_a_recovery_weeks_gym_leaves_the_one_long_day_to_the_bike():
    hours = {"wed": 180, "thu": 60, "fri": 75, "sat": 60}
    master = athlete(availability=hours, age=60, starting_ctl=30, cycling={"rides_per_week": 4})
    assert on(planned(master, weeks=3), MON + 2 * WEEK + 2 * DAY).ride


def test_a_club_ride_on_the_eve_of_an_a_race_gives_way_to_openers():
    club = {"name": "Club ride", "days": ["sat"], "minutes": 120, "effort": "steady"}
    assert on(planned(racing(SUN, weekly=[club])), SAT).role is Role.OPENERS


def test_from_55_every_third_week_recovers():
    assert phases(athlete(age=60), 7) == "bbrBBrB"


def test_with_little_time_a_fresh_rider_gets_an_easier_week_and_no_recovery():
    season = solved(athlete(**LITTLE_TIME), 12)
    assert all(week.view.phase.is_loading for week in season)
    assert [n for n, week in enumerate(season) if week.view.is_easier] == [5, 11]


def test_with_little_time_a_tired_rider_still_recovers():
    assert phases(athlete(**LITTLE_TIME, starting_ctl=20), 4) == "bbbr"


def test_with_spare_hours_each_block_ends_higher_and_no_week_of_it_falls():
    season = solved(athlete(availability=PLENTY), 16)
    ends = [week.load.end.ctl for week in season if week.view.block_week == 3]
    assert len(ends) == 4
    assert all(later >= earlier + 2 for earlier, later in pairwise(ends))
    for week, later in pairwise(season):
        assert later.view.block_week < 2 or later.load.tss >= week.load.tss - 1


def test_a_block_that_the_hours_cannot_raise_says_that_it_maintains():
    assert "maintains" in notes(planned(athlete(**LITTLE_TIME)))
    assert "should raise your fitness" in notes(planned(athlete(availability=PLENTY)))


def test_each_of_several_a_races_gets_its_taper_its_form_and_its_recovery():
    events = [{"date": SUN + weeks * WEEK} for weeks in (14, 26, 44)]
    season = solved(athlete(availability=PLENTY, events=events), 52)
    for index in (14, 26, 44):
        around = [week.view.phase for week in season[index - 2 : index + 2]]
        assert around == [Phase.PEAK, Phase.TAPER, Phase.TAPER, Phase.RECOVERY]
        assert 5 <= season[index].load.race_morning.form <= 25


def test_a_races_too_near_each_other_are_said_to_share_a_peak():
    events = [{"name": name, "date": SUN + n * WEEK} for name, n in (("One", 4), ("Two", 6))]
    assert "One and Two share one peak" in notes(planned(athlete(events=events)))


def test_the_rest_falls_in_a_week_that_has_little_time_anyway():
    trip = {"first_day": MON + 2 * WEEK, "until": SUN + 2 * WEEK, "minutes": 30}
    assert rhythm(athlete(away=[trip]), 4) == "bbrB"


def test_a_week_lived_as_planned_leaves_the_rest_of_the_season_as_it_was():
    situation = racing(SUN + 15 * WEEK, availability=PLENTY)
    before = solved(situation)
    lived = do_as_planned(planned(situation), MON + WEEK)
    after = plan_season(lived, before[0].load.end)
    assert [week.view for week in after] == [week.view for week in before[1:]]
    for now, then in zip(after, before[1:], strict=True):
        assert now.load.tss == pytest.approx(then.load.tss, rel=0.08)


def test_an_impossible_wish_gets_a_safe_week_and_a_plain_warning():
    event = {"name": "Audax", "date": SUN + 2 * WEEK, "distance_km": 300}
    week = planned(
        athlete(
            availability={"tue": 45, "thu": 45, "sat": 90},
            starting_ctl=20,
            strength=None,
            events=[event],
        )
    )
    assert len(week.plans) == 3
    assert "too few for Audax" in notes(week)


def test_the_first_taper_week_keeps_a_beginners_rides_and_a_long_one():
    beginner = racing(
        SUN + WEEK,
        availability={"tue": 45, "thu": 45, "sat": 90},
        starting_ctl=20,
        strength=None,
        cycling={"level": "beginner", "rides_per_week": 3},
    )
    minutes = [plan.minutes for plan in planned(beginner).plans]
    assert len(minutes) == 3
    assert sum(minutes) >= 0.4 * 180
    assert max(minutes) >= 60


def test_the_warning_is_not_repeated_each_block_nor_asks_for_time_that_is_gone():
    event = {"name": "Audax", "date": SUN + 6 * WEEK, "distance_km": 300}
    hours = {"availability": {"tue": 45, "thu": 45, "sat": 90}, "strength": None}
    weeks = forecast(athlete(events=[event], starting_ctl=20, **hours), MON, 7)
    assert ["too few" in " ".join(week.notes) for week in weeks] == [True] + [False] * 6
    late = planned(athlete(events=[event | {"date": SUN + WEEK}], starting_ctl=20, **hours))
    assert "Choose a shorter route or a later event" in notes(late)
    assert "more time" not in notes(late)


CLUB = {"name": "Club ride", "days": ["sat"], "minutes": 180, "effort": "hard", "tss": 195}


def club_rider(ctl, **profile):
    hours = {"tue": 75, "thu": 90, "fri": 60, "sat": 180, "sun": 180}
    return athlete(availability=hours, starting_ctl=ctl, **{"weekly": [CLUB]} | profile)


@pytest.mark.parametrize(("ctl", "minutes"), [(45, 60), (65, 120), (80, 180)])
def test_the_day_after_a_hard_club_ride_grows_with_fitness(ctl, minutes):
    assert on(planned(club_rider(ctl, strength=None)), SUN).minutes == minutes


def test_a_first_taper_week_with_a_club_ride_is_not_filled_up_again():
    week = planned(club_rider(75, events=[{"date": SUN + WEEK}]))
    assert ride_tss(week) + CLUB["tss"] <= 0.72 * 7 * 75


def test_the_last_free_day_before_a_camp_is_a_day_off():
    camp = {"kind": "camp", "first_day": TUE + WEEK, "until": SAT + WEEK, "minutes": 300}
    commute = {"name": "Commute", "days": ["mon"], "minutes": 40, "effort": "easy"}
    assert on(planned(athlete(away=[camp], weekly=[commute])), SUN) is None
    assert on(planned(athlete(away=[camp])), SUN)


def test_a_long_series_has_an_easier_week_in_its_middle_and_a_recovery_week_after_it():
    races = [{"date": SAT + n * WEEK, "priority": "C", "minutes": 50} for n in range(1, 9)]
    season = solved(athlete(events=races, **HOURS_THAT_HOLD), 11)
    assert [week.view.block_week for week in season] == [1, 2, 3, 4, 0, 1, 2, 3, 4, 0, 1]
    assert (season[4].view.is_easier, season[9].view.phase) == (True, Phase.RECOVERY)


def test_the_longest_ride_comes_three_weeks_before_an_all_day_event():
    event = {"date": SAT + 11 * WEEK, "type": "gravel", "minutes": 540}
    season = solved(athlete(availability=PLENTY | {"sat": 360}, starting_ctl=95, events=[event]))
    assert [week.longest_minutes for week in season[8:10]] == [360, 285]


def test_a_steady_club_ride_leaves_the_work_to_a_longer_ride_of_ours():
    club = CLUB | {"effort": "steady", "tss": 140}
    event = {"date": SUN + 9 * WEEK, "type": "gran_fondo", "minutes": 300}
    week = planned(athlete(availability=PLENTY, starting_ctl=70, weekly=[club], events=[event]))
    assert on(week, SUN).ride.kind == "event_pace"
    assert "counts as the long ride" not in notes(week)


def test_the_recovery_after_a_short_block_is_shallower():
    def kept(**profile):
        weeks = pairwise(forecast(athlete(availability=PLENTY, **profile), MON, 4))
        return next(b.ride_tss / a.ride_tss for a, b in weeks if b.phase == "recovery")

    assert kept() + 0.04 < kept(events=[{"date": SUN + 6 * WEEK}]) < 0.75
