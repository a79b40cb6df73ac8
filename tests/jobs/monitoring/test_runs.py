"""What is on record decides what the page says, and following its advice clears the flag."""

import datetime as dt
import re
import shlex
from dataclasses import replace

import pytest

from engine.app.journal import GateState, Standing, Topic
from engine.errors import InputError
from engine.jobs.calendar.deliver import apply_diff, dry_run
from engine.jobs.monitoring.attention import concerns
from engine.jobs.monitoring.outcomes import Outcome, Result
from engine.jobs.monitoring.overview import athlete_overview, roster_overview
from engine.jobs.monitoring.runs import (
    answer_gate,
    gate_id,
    is_asked_already,
    open_gate,
    record_run,
    sized_lines,
)
from engine.jobs.monitoring.standing import keep_standing, kept_standing, take_in_edits
from engine.jobs.week.dropping import drop_session, movable_sessions
from engine.jobs.week.on_demand import SessionOrder, add_session
from engine.jobs.week.plan import stored_week
from engine.jobs.week.weekly import prepare_week
from engine.planning.messages import Message
from engine.report.page import training_page
from engine.training.calendar import CalendarEntry, Wellness
from engine.training.session import Session
from engine.training.workout import Workout
from tests.store.samples import MONDAY, day, ride_plan

ALEX = Outcome(athlete_id="alex", summary="three rides")
HOUR = dt.timedelta(hours=1)


@pytest.fixture
def coach(intervals, project, cli, context):
    """A context in which Alex's coming week is planned, and not yet sent."""
    (project / "athlete.yaml").write_text(
        "id: alex\nthresholds: {ftp: 250}\ncycling: {rides_per_week: 3}\n"
        "availability: {tue: 75, wed: 75, thu: 75, sat: 120}\nintervals: {delivery: approve}\n"
    )
    assert cli("deliver").code == 0
    return context


def flags(context):
    return concerns(context, context.athlete("alex"))


def on_roster(context):
    return [concern.what for concern in roster_overview(context).weeks[0].concerns]


def ask(context, run_id="one", diff=None, **order):
    diff = diff or prepare_week(context, "alex").diff
    outcome = ALEX.but(result=Result.TO_APPROVE, diff_id=diff.id, week=MONDAY, **order)
    open_gate(context, "weekly_plan", run_id, 0, outcome, HOUR)
    return gate_id("weekly_plan", run_id), diff


def follow(cli, concern):
    [command] = re.findall("`microcycle (.*?)`", concern.detail)
    assert cli(*shlex.split(command)).code == 0


def test_a_failure_is_urgent_until_a_run_does_its_work(coach, cli):
    cli("deliver", "--apply")
    record_run(coach, "weekly_plan", "one", ALEX.failed("The key was refused. Make a new one."))
    [failure] = flags(coach)
    assert (failure.urgent, failure.topic, failure.remedy.week) == (True, Topic.FAILED, MONDAY)
    assert failure.detail.startswith("The key was refused. Make a new one.")

    record_run(coach, "reconcile", "two", ALEX)
    assert flags(coach) == [failure]
    record_run(coach, "nightly_refresh", "three", ALEX)
    assert flags(coach) == []


def test_only_a_request_that_waits_is_said_to_wait(coach):
    [unasked] = flags(coach)
    assert (unasked.gate_id, unasked.remedy.week) == ("", MONDAY)

    gate, diff = ask(coach)
    assert [(c.what, c.gate_id) for c in flags(coach)] == [("Waiting for approval", gate)]
    answer_gate(coach, "alex", gate, GateState.APPROVED, "kim")
    assert [c.what for c in flags(coach)] == ["Approved, and being uploaded"]
    apply_diff(coach, "alex", diff.id)
    record_run(coach, "weekly_plan", "one", ALEX.but(result=Result.UPLOADED))
    assert flags(coach) == []


def test_a_rejection_is_named_until_the_week_is_asked_for_again(coach):
    gate, _ = ask(coach)
    answer_gate(coach, "alex", gate, GateState.REJECTED, "kim")
    answer_gate(coach, "alex", gate, GateState.APPROVED, "late")
    assert [c.what for c in flags(coach)] == ["Rejected by kim: 3 changes are not on the calendar"]

    ask(coach, "two")
    assert [c.what for c in flags(coach)] == ["Waiting for approval"]


def test_a_request_runs_out_even_when_its_run_was_stopped(coach):
    ask(coach)
    keep_standing(coach, "alex")

    later = replace(coach, now=coach.now + 2 * HOUR)
    assert on_roster(later) == ["No answer in time: 3 changes are not on the calendar"]


def test_the_advised_upload_sends_the_week_that_was_flagged(coach, cli, project, monkeypatch):
    profile = project / "athlete.yaml"
    profile.write_text(profile.read_text().replace("approve", "dry_run"))
    monday = replace(coach, now=coach.now + dt.timedelta(days=1))
    monkeypatch.setenv("MICROCYCLE_NOW", monday.now.isoformat())
    cli("deliver", "--week", MONDAY)
    keep_standing(monday, "alex")
    assert on_roster(monday) == ["3 changes are not on the calendar yet"]

    follow(cli, flags(monday)[0])
    assert on_roster(monday) == []
    assert coach.store.find(Session, "alex", day(7)) == []


def test_planning_next_week_does_not_hide_that_this_one_is_empty(coach, cli, monkeypatch):
    tuesday = replace(coach, now=coach.now + dt.timedelta(days=9))
    monkeypatch.setenv("MICROCYCLE_NOW", tuesday.now.isoformat())
    cli("deliver", "--apply")
    [empty] = flags(tuesday)
    assert (empty.what, empty.remedy.week) == ("This week is not planned", day(7))

    follow(cli, empty)
    assert empty.what not in on_roster(tuesday)
    assert coach.store.find(Session, "alex", day(8), day(13))


def test_the_roster_is_the_same_from_the_record_and_forgets_it_on_a_change(coach):
    worked_out = roster_overview(coach)
    keep_standing(coach, "alex")
    assert coach.store.find(Standing, "alex")
    assert roster_overview(coach) == worked_out

    coach.store.save_athlete(coach.athlete("alex").but(problem="line 4"))
    assert "The profile cannot be read" in on_roster(coach)


def test_a_standing_says_on_every_later_day_what_the_store_would(coach, cli):
    order = SessionOrder(day=day(1), sport="ride", text="1h tempo", make_room=True)
    add_session(coach, "alex", order, dry_run=False)
    ask(coach)
    cli("plan", "--week", day(14))
    record_run(coach, "tell", "two", ALEX.failed("No such day."))
    said = {"text": "flu", "answer": "Rest.", "heard_at": coach.now, "serial": 1}
    coach.store.commit(
        "alex",
        save=[
            *(ride_plan(f"missed{n}", n, status="skipped") for n in (-6, -4, -3)),
            Wellness(id="w", date=day(-1), ctl=50, atl=90),
            CalendarEntry(id="flu", date=day(1), last_day=day(2), kind="sick"),
            Message(id="m", date=day(1), until=day(1), channel="note", **said),
        ],
    )
    days = [replace(coach, now=coach.now + n * 19 * HOUR) for n in range(16)]

    def line(context):
        [row] = roster_overview(context).weeks
        return row.curve, tuple(one.but(since=None) for one in row.concerns)

    worked_out = [line(later) for later in days]
    keep_standing(coach, "alex")

    assert all(kept_standing(later, coach.athlete("alex")) for later in days)
    assert [line(later) for later in days] == worked_out
    assert len({flagged for _, flagged in worked_out}) >= 8


def test_the_roster_shows_todays_fitness_in_any_week(coach):
    rows = [roster_overview(coach, day(n)).weeks[0] for n in (-70, 0, 70)]

    assert len({row.fitness_on(day(-2)) for row in rows}) == 1


def test_a_request_gives_each_sessions_minutes_and_load(coach):
    first = coach.store.find(Session, "alex")[0]

    lines = sized_lines(coach, prepare_week(coach, "alex").diff)
    assert f"{first.name} ({first.minutes} min, {first.tss} TSS)" in lines[0]


def test_a_rejected_ride_frees_its_day_and_the_week_gets_its_rides_back(coach):
    before = coach.store.find(Session, "alex")
    order = SessionOrder(day=before[0].date, sport="ride", text="1h vo2max", make_room=True)
    movable, week = movable_sessions(coach, "alex", MONDAY), stored_week(coach, "alex").week
    added = add_session(coach, "alex", order, dry_run=False)
    assert stored_week(coach, "alex").week.notes != week.notes
    gate, _ = ask(
        coach,
        diff=added.diff,
        ordered=added.plan.id,
        displaced=[s.model_dump(mode="json") for s in movable],
        displaced_week=week.model_dump(mode="json"),
    )

    answer_gate(coach, "alex", gate, GateState.REJECTED, "kim")
    assert coach.store.find(Session, "alex") == before
    assert stored_week(coach, "alex").week == week


def test_a_dropped_session_leaves_the_calendar_only_once_approved(coach, cli, intervals):
    cli("deliver", "--apply")
    before = coach.store.find(Session, "alex")
    assert drop_session(coach, "alex", before[0].id, dry_run=True) == (before[0], None)

    _, diff = drop_session(coach, "alex", before[0].id, dry_run=False)
    gate, _ = ask(coach, diff=diff, ordered=before[0].id)
    answer_gate(coach, "alex", gate, GateState.UNANSWERED)
    assert (coach.store.find(Session, "alex"), flags(coach)) == (before, [])

    _, diff = drop_session(coach, "alex", before[0].id, dry_run=False)
    apply_diff(coach, "alex", diff.id)
    assert len(intervals.me.ours) == 2


def test_the_past_cannot_be_dropped(coach):
    first = coach.store.find(Session, "alex")[0]

    with pytest.raises(InputError, match="past"):
        drop_session(replace(coach, now=coach.now + 144 * HOUR), "alex", first.id, dry_run=False)


def test_the_inbox_names_who_will_not_be_ready_for_their_event(coach, cli, project):
    event = f"{{name: Alps, date: {day(20)}, type: gran_fondo, distance: 220 km, climbing: 5000 m}}"
    with (project / "athlete.yaml").open("a") as profile:
        profile.write(f"events: [{event}]\n")
    cli("plan")
    keep_standing(coach, "alex")

    [(who, concern)] = roster_overview(coach).inbox[Topic.EVENT]
    assert (who, concern.what) == ("alex", "Will not be ready for Alps")


def test_the_inbox_holds_what_an_athlete_wrote_for_two_days(coach):
    said = {"text": "legs dead", "answer": "Eased.", "heard_at": coach.now, "serial": 1}
    message = Message(id="m", date=day(1), until=day(1), channel="note", **said)
    coach.store.commit("alex", save=[message])

    [(who, concern)] = roster_overview(coach).inbox[Topic.MESSAGE]
    assert (who, concern.detail) == ("alex", "“legs dead”\nEased.")
    assert roster_overview(replace(coach, now=coach.now + 49 * HOUR)).inbox[Topic.MESSAGE] == []


def test_a_week_that_is_over_is_not_offered_as_the_same_run(coach):
    record_run(coach, "weekly_plan", "one", ALEX.but(week=day(-14)).failed("No access."))

    assert (flags(coach)[0].remedy.label, flags(coach)[0].remedy.week) == ("Plan it", day(-7))


def test_a_failed_message_is_repeated_only_on_the_day_that_it_speaks_of(coach):
    record_run(coach, "tell", "one", ALEX.failed("No access."), {"text": "skip today"})

    def remedy(context):
        return next(one.remedy for one in flags(context) if one.topic is Topic.FAILED)

    assert remedy(coach).repeats == "one"
    assert remedy(replace(coach, now=coach.now + 24 * HOUR)) is None


def test_the_same_writes_are_asked_about_once_whichever_days_the_diff_spans(coach):
    gate, diff = ask(coach)
    wider = dry_run(coach, "alex", day(-1), day(9))
    narrower = dry_run(coach, "alex", day(0), day(2))
    assert wider.id != diff.id
    assert is_asked_already(coach, wider, "another")
    assert not is_asked_already(coach, narrower, "another")
    assert not is_asked_already(coach, wider, gate)

    answer_gate(coach, "alex", gate, GateState.REJECTED, "kim")
    assert not is_asked_already(coach, wider, "another")


def test_a_request_stops_waiting_once_another_run_has_uploaded_all_of_it(coach):
    ask(coach, diff=dry_run(coach, "alex", day(0), day(2)))
    diff = prepare_week(coach, "alex").diff
    apply_diff(coach, "alex", diff.id)
    record_run(coach, "nightly_refresh", "two", ALEX.but(result=Result.UPLOADED, diff_id=diff.id))

    assert flags(coach) == []


def test_a_week_planned_from_an_earlier_profile_is_flagged_and_its_totals_follow_its_days(
    coach, cli, project
):
    profile = project / "athlete.yaml"
    plain = profile.read_text()
    profile.write_text(plain + "weekly: [{name: Club, days: [sat], minutes: 2h, tss: 111}]\n")
    cli("deliver", "--apply")
    keep_standing(coach, "alex")

    def own_load():
        both = athlete_overview(coach, "alex", MONDAY), roster_overview(coach, MONDAY).weeks[0]
        return {one.planned_tss - one.view.ride_tss for one in both}

    assert (on_roster(coach), own_load()) == ([], {111})
    assert "111 from your own sessions" in training_page(coach, "alex", MONDAY)

    profile.write_text(plain)
    take_in_edits(coach, None)
    assert on_roster(coach) == ["The profile changed since the week of Mon 4 Jan was planned"]
    assert own_load() == {0}
    assert "from your own sessions" not in training_page(coach, "alex", MONDAY)

    follow(cli, flags(coach)[0])
    assert not any("profile" in flag for flag in on_roster(coach))
    assert coach.store.find(Session, "alex", day(5), day(5))


def test_a_fitness_that_is_only_assumed_is_not_shown_as_a_figure(coach):
    pages = [training_page(coach, "alex"), training_page(coach, page=1)]
    assert all("<dd>Not known" in page for page in pages)

    coach.store.commit("alex", save=[Wellness(id="w", date=day(-2), ctl=50, atl=40)])
    assert "<dd>Not known" not in training_page(coach, "alex") + training_page(coach, page=1)


def test_a_weekly_session_that_was_ridden_shows_once_and_as_done(coach, project, cli):
    with (project / "athlete.yaml").open("a") as profile:
        profile.write("weekly: [{name: Commute, days: [mon, fri], minutes: 40, effort: easy}]\n")
    assert cli("plan").code == 0
    ridden = Workout(id="in", date=MONDAY, sport="ride", name="Morning", duration_s=2300, tss=26)
    coach.store.commit("alex", save=[ridden])
    page = training_page(replace(coach, now=coach.now + 48 * HOUR), "alex", MONDAY)
    days = page[page.index('<ol class="days">') :].partition("</ol>")[0]
    assert (days.count("Commute"), days.count("✓ Done"), days.count("Extra")) == (2, 1, 0)
