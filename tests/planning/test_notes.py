"""A week calls itself short only of what it set out to do."""

from engine.training.dates import WEEK
from tests.planning.athletes import MON, SUN, athlete, notes, planned


def test_too_few_hours_are_spoken_of_once_a_block():
    hours = {"tue": 60, "thu": 60, "sat": 90, "sun": 60}
    season = planned(athlete(availability=hours, strength=None), weeks=6)
    said = [notes(season, MON + n * WEEK) for n in range(6)]
    assert [week.block_week for week in season.weeks] == [1, 2, 3, 4, 5, 0]
    assert ["hours are the limit" in each for each in said] == [True] + [False] * 5
    assert [week.limited_by for week in season.weeks[:5]] == ["time"] * 5
    assert ["would bear" in each for each in said] == [True] + [False] * 5
    assert "drift down" not in said[5]


def test_race_week_has_no_gym_by_choice():
    said = notes(planned(athlete(events=[{"name": "Fondo", "date": SUN}])))
    assert "No gym this week: lifting stops" in said
    assert "Planned 0" not in said


def test_surges_are_counted_and_not_timed():
    crit = {"name": "Crit", "date": SUN + 10 * WEEK, "type": "criterium"}
    weeks = planned(athlete(events=[crit], starting_ctl=60, strength=None), weeks=6)
    key = next(plan for plan in weeks.plans if plan.name.startswith("Repeated surges"))
    sets, times = map(int, key.name.split()[-1].split("×")[:2])
    assert f" {sets * times} efforts of 10 s" in " ".join(key.reasons)


def test_a_commute_is_said_to_be_on_top_of_the_days_minutes_as_a_block_begins():
    commute = {"name": "Commute", "days": ["tue", "thu"], "minutes": 50, "effort": "easy"}
    season = planned(athlete(weekly=[commute]), weeks=2)
    assert "taken to be on top of Commute" in notes(season)
    assert "on top of Commute" not in notes(season, MON + WEEK)


def test_a_rider_with_no_threshold_heart_rate_is_told_what_the_targets_mean():
    cycling = {"rides_per_week": 3, "mode": "hr"}
    assert "perhaps 171 bpm" in notes(planned(athlete(cycling=cycling, thresholds={"max_hr": 186})))
    assert "perhaps" not in notes(planned(athlete(cycling=cycling)))
