import copy
import datetime as dt
import json
from dataclasses import replace

import pytest

from engine.app.journal import LastRun
from engine.app.settings import ListeningSettings, Settings
from engine.jobs.messages.listening import PollPace, is_due, listen, pace_for, paces
from engine.jobs.monitoring.outcomes import Outcome
from engine.jobs.monitoring.runs import record_idle_run, record_run
from engine.jobs.monitoring.standing import keep_standing, kept_standing
from engine.jobs.week.situation import load_situation
from engine.training.dates import DAY
from engine.training.session import Role
from engine.training.workout import Workout
from tests.dags.support import enrol
from tests.fakes.gemini import says
from tests.jobs.calendar.rig import SAT, SUN


def test_a_note_is_honoured_answered_once_and_taken_back_with_its_answer(sam):
    day, before = sam.key.date, sam.calendar()
    sam.wake_on(day)
    note = sam.note(day, "only 40 min today, legs dead")
    as_written = copy.deepcopy(note)
    sam.listen()
    assert all(plan.minutes <= 40 for plan in sam.plans(day))
    [answer] = sam.answers()
    assert answer["start_date_local"].startswith(str(day))
    assert "at most 40 min" in answer["description"]

    sam.service.requests.clear()
    assert sam.listen().heard == ()
    assert [request.method for request in sam.service.requests] == ["GET"] * 3
    assert sam.me.events[note["id"]] == as_written

    sam.me.edit(note, name="only 60 min today")
    sam.listen()
    assert [plan.minutes for plan in sam.plans(day)] == [60]
    assert ["60 min" in answer["description"] for answer in sam.answers()] == [True]

    sam.me.remove(note)
    sam.listen()
    assert (sam.calendar(), sam.answers()) == (before, [])


def test_a_note_that_is_moved_or_reworded_into_small_talk_lets_go_of_its_day(sam):
    before, note = sam.calendar(), sam.note(SAT, "no training")
    sam.listen()
    sam.me.edit(note, start_date_local=f"{SUN}T00:00:00", end_date_local=f"{SUN + DAY}T00:00:00")
    sam.listen()
    assert (bool(sam.plans(SAT)), sam.plans(SUN)) == (True, [])
    sam.me.edit(note, name="Lunch with Ana")
    assert len(sam.listen().taken_back) == 1
    assert (sam.calendar(), sam.answers()) == (before, [])


def test_a_wellness_comment_that_is_cleared_is_taken_back(sam):
    sam.wake_on(sam.key.date)
    before = sam.calendar()
    sam.me.set_wellness(sam.key.date, comments="got the flu")
    sam.listen()
    assert sam.plans(sam.key.date) == []
    sam.me.set_wellness(sam.key.date, comments=None)
    sam.listen()
    assert (sam.calendar(), sam.answers()) == (before, [])


def test_listen_all_answers_each_athlete_on_their_own_calendar(project, intervals, cli):
    ana, bo, cy = (enrol(project, intervals, name, "auto") for name in ("ana", "bo", "cy"))
    del intervals.accounts[ana.id]
    bo.add_event(SAT, "NOTE", name="coach, no training")
    cy.add_event(SAT, "NOTE", name="Physio at 4, 30 min")
    run = cli("listen", "--all", "--apply", "--json")
    athletes = json.loads(run.out)["athletes"]
    told = [(bool(one["error"]), len(one.get("heard", ()))) for one in athletes]
    assert run.code != 0
    assert told == [(True, 0), (False, 1), (False, 0)]
    assert ["Microcycle" in [e["name"] for e in one.events.values()] for one in (bo, cy)] == [
        True,
        False,
    ]


def test_what_is_not_for_us_changes_nothing_and_gets_no_answer(sam):
    sam.wake_on(sam.key.date)
    sam.note(sam.key.date, "Physio at 4, 30 min")
    sam.me.set_wellness(sam.key.date, comments="tired of this wind", fatigue=2)
    ride = sam.do(sam.key, description="Only 40 min to the top")
    sam.me.add_comment(ride, "coach, skip Saturday", by="i77")
    sam.service.requests.clear()
    assert sam.listen().heard == ()
    assert sam.service.writes == []


def test_two_messages_on_a_day_share_one_note(sam):
    sam.wake_on(sam.key.date)
    sam.me.set_wellness(sam.key.date, fatigue=4)
    sam.listen()
    assert all(plan.role is not Role.KEY for plan in sam.plans(sam.key.date))
    sam.me.set_wellness(sam.key.date, comments="Coach, what is love?")
    sam.listen()
    [answer] = sam.answers()
    assert "fatigue" in answer["description"]
    assert "did not understand" in answer["description"]


def test_a_note_that_a_reply_only_leaves_out_still_stands(sam):
    sam.note(SAT, "no training")
    sam.listen()
    sam.service.fail("empty", "GET /events")
    assert sam.listen().taken_back == ()
    assert sam.plans(SAT) == []


def test_a_comment_logs_the_sets_and_is_answered_in_its_thread_until_it_is_deleted(sam):
    sam.wake_on(sam.gym.date)
    activity = sam.do(sam.gym)
    comment = sam.me.add_comment(activity, "as planned, except squat 3x5 80kg")
    sam.listen()
    sam.listen()
    [workout] = sam.context.store.find(Workout, sam.id)
    assert workout.plan_id == sam.gym.id
    assert [one.weight_kg for one in workout.sets].count(80) == 3
    assert ["80 kg" in reply for reply in sam.replies(activity)] == [True]
    comment["deleted"] = "2027-01-06T09:00:00Z"
    sam.listen()
    assert [one.sets for one in sam.context.store.find(Workout, sam.id)] == [[]]


def test_too_hard_in_a_description_is_the_rides_rating(sam):
    sam.wake_on(sam.key.date)
    activity = sam.do(sam.key, description="Way too hard")
    sam.listen()
    assert load_situation(sam.context, sam.id).workout_of[sam.key.id].rpe == 10
    assert len(sam.replies(activity)) == 1


def test_a_thread_that_refuses_our_reply_has_it_in_a_note(sam, cli, monkeypatch):
    monkeypatch.setenv("MICROCYCLE_NOW", f"{sam.key.date}T12:00:00Z")
    sam.wake_on(sam.key.date)
    sam.do(sam.key, description="too easy")
    sam.service.fail(403, "POST /messages")
    assert len(cli("listen", "--json").json["replies"]) == 1
    assert "puts it in a note" in cli("listen", "--apply").err
    cli("listen", "--all", "--apply")
    assert ["too easy" in answer["description"] for answer in sam.answers()] == [True]


def test_idle_polls_make_three_requests_and_reach_every_thread_in_two_turns(sam):
    sam.wake_on(sam.key.date)
    activities = [sam.me.add_activity(sam.key.date - n * DAY, minutes=20) for n in range(3)]
    for activity in activities:
        sam.me.add_comment(activity, "nice")
    sam.listen(scheduled=True)
    sam.service.requests.clear()
    sam.listen(scheduled=True)
    sam.listen(scheduled=True)
    paths = [request.path for request in sam.service.requests]
    assert len(paths) == len(set(paths)) == 6


def test_the_page_has_every_poll_and_an_idle_one_costs_it_no_new_standing(sam):
    def on_record():
        run = sam.context.store.get(LastRun, sam.id, "listen")
        return run.at, run.failed, bool(kept_standing(sam.context, sam.context.athlete(sam.id)))

    idle = Outcome(athlete_id=sam.id, summary="messages heard: 0")
    sam.wake_on(sam.key.date)
    record_run(sam.context, "listen", "shift", idle.failed("The key was refused."))
    assert not record_idle_run(sam.context, "listen", "shift", idle)  # it has a failure to clear
    record_run(sam.context, "listen", "shift", idle)
    keep_standing(sam.context, sam.id)
    sam.wake_on(sam.key.date, "12:00")
    assert record_idle_run(sam.context, "listen", "shift", idle)
    assert on_record() == (sam.context.now, False, True)
    assert not record_idle_run(sam.context, "listen", "shift", idle.but(notes=("“ill”",)))


def test_an_athlete_is_polled_in_their_waking_hours_once_an_interval(sam):
    pace, due = paces(sam.context, [sam.id])[sam.id], []
    for at in ("05:59", "06:00", "06:09", "06:10", "23:00"):
        sam.wake_on(SAT, at)
        if is_due(sam.context, sam.id, pace):
            due.append(at)
            listen(sam.context, sam.id, scheduled=True)
    assert due == ["06:00", "06:10"]


@pytest.mark.parametrize("athletes", [1, 13, 30, 100, 140])
def test_the_interval_stretches_to_the_keys_allowance_and_says_so(athletes):
    pace = pace_for(athletes, ListeningSettings())
    polls = len(range(0, 17 * 60, pace.minutes))
    assert athletes * (3 * polls + 30) <= 5000
    assert (
        pace == PollPace(10) if athletes <= 13 else f"every {pace.minutes} minutes" in pace.warning
    )


def test_gemini_reads_only_what_is_addressed_and_unclear_and_only_when_allowed(gemini, sam):
    skip = {"kind": "skip", "first": str(SAT)}
    unclear = "the in-laws have claimed the whole of Saturday"
    calls = len(gemini.calls)
    assert "did not understand" in sam.tell(unclear)
    sam.context = replace(sam.context, settings=Settings(listening=ListeningSettings(gemini=True)))
    sam.note(SAT, "the in-laws are coming")
    sam.listen()
    assert len(gemini.calls) == calls
    gemini.will(says({"requests": [skip | {"last": str(dt.date(2030, 1, 1))}]}))
    assert "did not understand" in sam.tell(unclear)
    gemini.will(says({"requests": [skip]}))
    sam.tell(unclear)
    assert sam.plans(SAT) == []


def test_tomorrow_in_a_late_comment_is_the_day_after_it_was_written(sam):
    activity = sam.me.add_activity(SAT - DAY, minutes=20)
    sam.me.add_comment(activity, "no training tomorrow", created=f"{SAT - DAY}T23:30:00Z")
    sam.wake_on(SAT, "06:00")
    assert [request.first for request in sam.listen().heard[0].requests] == [SAT]
