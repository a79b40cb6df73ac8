"""Where the athlete's own routine does not suit a week, they are told what to do instead."""

from engine.planning.expected import expected_on
from engine.training.dates import DAY, WEEK
from tests.planning.athletes import FRI, MON, SUN, TUE, athlete, notes, planned

RUN = {"name": "Jog", "days": ["fri"], "sport": "run", "minutes": 40, "effort": "easy"}
LEAGUE = {"name": "League", "days": ["tue"], "minutes": 60, "effort": "race"}


def test_an_easy_run_gives_way_just_before_an_a_race_and_only_then():
    situation = athlete(weekly=[RUN], events=[{"name": "Fondo", "date": SUN}])
    assert "Skip Jog on Fri 8 Jan" in notes(planned(situation))
    assert [len(expected_on(situation, FRI + n * WEEK)) for n in (-1, 0, 1)] == [1, 0, 1]


def test_a_weekly_race_gives_way_to_the_rest_after_a_camp():
    camp = {"name": "Hills", "kind": "camp", "first_day": MON - 5 * DAY, "until": MON - DAY}
    situation = athlete(weekly=[LEAGUE], away=[camp | {"minutes": 240}])
    assert "Skip League on Tue 5 Jan: it is too near Hills" in notes(planned(situation))
    assert [len(expected_on(situation, TUE + n * WEEK)) for n in (0, 1)] == [0, 1]
