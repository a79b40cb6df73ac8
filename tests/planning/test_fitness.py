import pytest

from engine.planning.diary import diary_of
from engine.planning.fitness import Fitness, load_between, weekly_tss
from engine.training.dates import DAY
from tests.planning.athletes import EVE, MON, athlete, given, ride, wellness, workout


def test_a_day_moves_ctl_and_atl_by_the_exponential_gains():
    after = Fitness(EVE, 50, 50).after(150)
    assert (after.date, after.ctl, after.atl) == (MON, *map(pytest.approx, (52.35283, 63.31221)))


def test_lifting_adds_fatigue_and_no_fitness():
    rested, lifted = Fitness(EVE, 50, 50).after(0), Fitness(EVE, 50, 50).after(0, gym_load=40)
    assert lifted.ctl == rested.ctl
    assert lifted.atl - rested.atl == pytest.approx(40 * 0.133122, abs=1e-4)


def test_weekly_load_for_a_ramp():
    assert weekly_tss(50, 0) == 350
    assert weekly_tss(50, 5) == pytest.approx(350 + 5 * 45.6, abs=0.1)


def test_a_hidden_ride_shows_in_the_change_of_ctl():
    assert load_between(50, Fitness(EVE, 50, 50).after(83).ctl) == pytest.approx(83)


def test_todays_row_holds_undone_load_so_yesterdays_is_the_seed():
    rows = [wellness(EVE, ctl=50, atl=50), wellness(MON, ctl=50.6, atl=53.3)]
    situation = given(athlete(today=MON), wellness=rows, plans=[ride(MON)])
    assert diary_of(situation, MON).start == Fitness(EVE, 50, 50)


def test_starting_ctl_gives_way_to_history():
    assert diary_of(athlete(starting_ctl=70), MON).start.ctl == pytest.approx(70)
    known = given(athlete(MON, starting_ctl=70), wellness=[wellness(EVE, ctl=20, atl=25)])
    assert diary_of(known, MON).start.ctl == 20


def test_a_young_account_does_not_erase_the_stated_fitness():
    rows = [wellness(EVE - DAY, ctl=0, atl=0), wellness(EVE, ctl=1.2, atl=6.7)]
    start = diary_of(given(athlete(MON), wellness=rows), MON).start
    assert start.ctl == pytest.approx(45 * (1 - 0.023528) + 1.2, abs=0.01)


def test_lifting_that_the_service_gave_no_load_still_tires():
    lifted = workout(EVE, sport="strength", duration_s=3600)
    situation = given(athlete(MON), wellness=[wellness(EVE, ctl=50, atl=50)], workouts=[lifted])
    start = diary_of(situation, MON).start
    assert (start.ctl, round(start.atl, 1)) == (50, 54.7)
