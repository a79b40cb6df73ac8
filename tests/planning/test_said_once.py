"""Standing advice is given when it is news, and a session of their own has one note."""

from engine.training.dates import WEEK
from tests.planning.athletes import PLENTY, SUN, lived, said

CLUB = {"name": "Club ride", "days": ["sat"], "minutes": 180, "effort": "hard"}
FONDO = {"name": "Fondo", "date": SUN + 9 * WEEK, "type": "gran_fondo", "distance_km": 150}
FAR = FONDO | {"date": SUN + 19 * WEEK}


def weeks_that_say(words, weeks):
    return [number for number, week in enumerate(weeks) if words in said(week)]


def test_what_is_assumed_of_an_event_is_not_repeated_in_each_phase():
    assert weeks_that_say("should take you", lived(8, starting_ctl=60, events=[FONDO])) == [0]


def test_all_that_is_said_of_a_club_ride_is_one_note():
    [week] = lived(1, starting_ctl=60, weekly=[CLUB], events=[FONDO])
    [note] = (one for one in week.notes if "carbohydrate" in one)
    assert "counts as" in note
    assert "on a long climb let the group go" in note


def test_a_long_ride_of_their_own_is_taken_to_fill_its_day():
    steady = CLUB | {"effort": "steady"}
    days = {"tue": 60, "thu": 60, "sat": 210}
    far = FONDO | {"minutes": 420}
    weeks = lived(3, starting_ctl=45, availability=days, weekly=[steady], events=[far])
    assert "a longest ride of 3h30" in said(weeks[0])
    assert "add 30 easy minutes." in " ".join(map(said, weeks))


def test_only_an_injury_with_no_end_in_sight_is_sent_for_treatment():
    def told(**injury):
        return weeks_that_say("physiotherapist", lived(3, injuries=[{"area": "knee"} | injury]))

    assert (told(), told(until=SUN + 2 * WEEK)) == ([0], [])


def test_a_senior_who_lifts_is_reminded_of_balance():
    assert weeks_that_say("balance", lived(5, age=68)) == [0, 4]
    assert weeks_that_say("balance", lived(1, age=60)) == []


def test_a_sprint_on_the_road_has_no_word_of_erg():
    def sprints(indoor):
        crit = {"date": SUN + 5 * WEEK, "type": "criterium"}
        cycling = {"indoor": indoor, "rides_per_week": 5}
        weeks = lived(2, starting_ctl=60, availability=PLENTY, cycling=cycling, events=[crit])
        texts = [plan.description for week in weeks for plan in week.sessions]
        return {"ERG" in text for text in texts if "A sprint is all out" in text}

    assert (sprints(True), sprints(False)) == ({True}, {False})


def test_a_beginner_who_is_given_no_test_hears_that_their_ftp_is_old():
    def told(level):
        cycling = {"rides_per_week": 3, "level": level, "goal": "long_events"}
        rider = {"cycling": cycling, "strength": None, "starting_ctl": 25}
        return weeks_that_say("has stood at 250 W", lived(18, events=[FAR], **rider))

    assert (len(told("beginner")), told("intermediate")) == (2, [])


def test_a_rider_whom_the_plan_has_tested_never_hears_that_there_was_no_test():
    weeks = lived(19, starting_ctl=60, availability=PLENTY, events=[FAR])
    assert any(plan.role == "test" for week in weeks for plan in week.sessions)
    assert weeks_that_say("with no test", weeks) == []


def test_a_lifter_is_not_told_how_much_more_riding_they_would_bear():
    days = dict.fromkeys(("mon", "tue", "wed", "thu", "fri", "sat"), 60)
    rider = {"cycling": {"rides_per_week": 2}, "strength": {"days_per_week": 4}}
    [week] = lived(1, availability=days, starting_ctl=30, **rider)
    assert "would bear" not in said(week)


def test_someone_who_lifts_most_days_is_told_why_their_form_stays_low():
    lifter = lived(3, strength={"days_per_week": 4}, cycling={"rides_per_week": 2})
    assert weeks_that_say("not to CTL", lifter) == [0]
    assert weeks_that_say("not to CTL", lived(1)) == []
