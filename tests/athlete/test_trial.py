import pytest

from engine.athlete.profile import Profile
from engine.athlete.trial import with_keys, with_more_hours
from engine.errors import InputError

RIDER = Profile(
    id="rider",
    availability={"tue": 60, "wed": 30, "thu": 60, "sat": 120},
    cycling={"rides_per_week": 3, "goal": "racing"},
    events=[{"name": "First", "date": "2027-05-02"}],
)


def test_a_key_replaces_only_itself():
    tried = with_keys(RIDER, "availability: {sat: 4h}\ncycling: {level: elite}", "--try")
    assert tried == RIDER.but(
        availability=RIDER.availability.but(sat=240), cycling=RIDER.cycling.but(level="elite")
    )


def test_a_list_is_added_to():
    tried = with_keys(RIDER, "events: [{name: Second, date: 2027-06-06}]", "--race")
    assert [race.name for race in tried.events] == ["First", "Second"]
    assert tried.cycling == RIDER.cycling


@pytest.mark.parametrize("text", ["", "availability: {sat: lots}", "two more hours"])
def test_what_cannot_be_tried_is_refused_by_the_options_name(text):
    with pytest.raises(InputError, match="--try"):
        with_keys(RIDER, text, "--try")


def test_more_hours_go_to_the_days_that_are_ridden_by_their_length():
    days = with_more_hours(RIDER, 2).availability
    assert (days.tue, days.wed, days.thu, days.sat) == (90, 30, 90, 180)


def test_fewer_hours_must_leave_some():
    with pytest.raises(InputError, match="leaves no riding"):
        with_more_hours(RIDER, -4)
