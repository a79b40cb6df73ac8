import datetime as dt

from engine.cycling.workout import Block, Step
from engine.planning.fitness import Fitness
from engine.report.charts import fitness_chart, ride_chart, time_in_zones
from engine.report.wording import hours, week_title
from tests.store.samples import day, ride_plan


def test_a_step_is_as_wide_as_it_is_long_and_a_ramp_slopes():
    chart = ride_chart(ride_plan().ride)

    assert [bar.zone for bar in chart.bars[:3]] == ["endurance", "sweet_spot", "endurance"]
    assert chart.bars[0].points == "0.00,100 0.00,60 20.00,44 20.00,100"  # 50 to 70% of 125
    assert chart.threshold_y == 20


def test_a_sprint_is_cut_off_so_that_the_rest_of_the_ride_stays_readable():
    sprint = Block(steps=(Step(duration_s=10, from_pct=300, to_pct=400),))
    chart = ride_chart(ride_plan().ride.but(main=(sprint,)))

    assert chart.threshold_y == 50
    assert "100.00,0 " in chart.bars[-1].points


def test_time_in_zone_counts_every_repeat():
    assert time_in_zones([ride_plan().ride]) == {"endurance": 1800, "sweet_spot": 1200}


def test_the_projection_starts_where_the_past_ends():
    curve = [Fitness(day(n), ctl=40, atl=55) for n in range(4)]
    chart = fitness_chart(curve, {one.date: 0 for one in curve}, today=day(2))

    assert [level for _, level in chart.levels] == [-20, 0, 20, 40, 60]
    assert chart.ctl.past == "12.50,25 37.50,25"
    assert chart.ctl.projected == "37.50,25 62.50,25 87.50,25"


def test_times_and_weeks_read_as_riders_write_them():
    assert [hours(s) for s in (2700, 3590, 3900)] == ["45 min", "1 h", "1 h 05"]
    assert week_title(day(0)) == "4–10 January 2027"
    assert week_title(dt.date(2026, 12, 28)) == "28 Dec – 3 Jan 2027"
