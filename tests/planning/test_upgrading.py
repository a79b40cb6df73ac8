"""A week that the first release stored is left alone, unless there is a cause."""

from dataclasses import replace

import pytest

from engine.athlete.vocabulary import Mode
from engine.planning.week import Inputs
from tests.planning.athletes import EVE, MON, WED, athlete, club_week, do_as_planned, night, planned

AS_RELEASED = Inputs(  # what the first release kept for this athlete and week
    setup="c99d6c7f622111a5",
    minutes=(0, 75, 60, 75, 60, 180, 120),
    ctl=45,
    atl=45,
    ftp=250,
    doses="9b66d5d37ea7ed68",
    lifts="4f53cda18c2baa0c",
)


def released(today):
    week = club_week(athlete())
    week = replace(week, weeks=(week.week_of(MON).but(inputs=AS_RELEASED),))
    return do_as_planned(week, today)


@pytest.mark.parametrize("today", [EVE, WED])
def test_upgrading_alone_changes_no_session(today):
    before = released(today)
    assert night(planned(before)).plans == before.plans


def test_an_edit_made_at_the_same_time_is_noticed():
    before = released(EVE)
    by_heart_rate = before.profile.but(cycling=before.profile.cycling.but(mode=Mode.HR))
    after = planned(replace(before, profile=by_heart_rate))
    assert {plan.ride.mode for plan in after.plans if plan.ride} == {Mode.HR}
