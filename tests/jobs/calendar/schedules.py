"""Random schedules of planning, delivering, reconciling, hand edits, restores and faults.

The checks look only at the fake calendar and at what the athlete did, never at how the engine
explains itself. benchmarks/faults.py runs the same machine for longer.
"""

import copy
import datetime as dt
import tempfile
from collections import Counter
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from engine.athlete.profile import StrengthPreferences
from engine.delivery.events import CalendarLink, Delivery, DeliveryState, adopted_week
from engine.errors import TransientError
from engine.intervals.client import IntervalsClient
from engine.intervals.pacing import Pacer
from engine.intervals.transport import Transport
from engine.jobs.athletes.backup import back_up, restore
from engine.jobs.athletes.roster import resolve_athlete
from engine.jobs.calendar.deliver import StaleDiffError, apply_diff, dry_run, dry_run_withdrawal
from engine.jobs.calendar.links import WrongCalendarError
from engine.jobs.calendar.reconcile import reconcile_athlete
from engine.jobs.week.plan import plan_week
from engine.jobs.week.refresh import refresh_week
from engine.jobs.week.weekly import prepare_week
from engine.store.sqlite import SqliteStore
from engine.training.dates import monday_of
from engine.training.session import Status
from tests.fakes.intervals import FakeIntervals, Request
from tests.jobs.calendar.rig import MON, SAT, THU, TUE, WED, WEEK, Rig, gym, ride

LAST = MON + 3 * WEEK - dt.timedelta(days=1)
DAYS = st.integers(0, 13).map(lambda offset: MON + dt.timedelta(days=offset))
PICK = st.integers(0, 30)
KINDS = [
    429,
    500,
    503,
    "firewall",
    "garbage",
    "drop",
    "timeout",
    "lost",
    "partial",
    "short",
    "empty",
]
FAULTS = st.lists(
    st.tuples(
        st.sampled_from(KINDS),
        st.sampled_from(["POST", "POST", "PUT", "GET /events", "GET"]),
        st.integers(0, 2),
        st.sampled_from([1, 1, 2, 9]),
    ),
    max_size=3,
)
EDITS = st.sampled_from(["name", "text", "time"])
MARKS = {
    "sick": {"category": "SICK"},
    "holiday": {"category": "HOLIDAY"},
    "race": {"category": "RACE_C"},
    "no time": {"category": "NOTE", "training_availability": "UNAVAILABLE"},
}

tally = Counter()
"""What the schedules held, so that a run can show that it tried something."""


class WatchedRig(Rig):
    """Checks each write. Times out at once on a request that the fake stalls, and on no other."""

    named = closed_days = None
    """Whom the running job was asked to act for, and the days that were blocked when it began."""

    def check_write(self, method, body):
        if method == "POST":
            assert {author(event) for event in body} == {self.named}
            assert not {day_of(event) for event in body} & self.closed_days
        elif method == "PUT":
            doomed = filter(None, (self.calendar.events.get(event["id"]) for event in body))
            assert {author(event) for event in doomed} <= {self.named}

    def connect(self, environment, profile):
        service, rig = self.service, self

        class Impatient(Transport):
            def send(self, method, path, query=None, body=None):
                rig.check_write(method, body or ())
                count = len(service.requests)
                fault = service.fault_for(Request(method, f"/api/v1{path}", {}, None, {}))
                self.timeout_s = 0.005 if fault and fault.kind == "timeout" else 30
                try:
                    return super().send(method, path, query, body)
                finally:
                    service.wait_for_request(count)

        pacer = Pacer(environment.home / "turn", 10_000)
        key = environment.intervals_api_key
        return IntervalsClient(Impatient(service.url, key, "the test", pacer, backoff_s=0), "0")


class Schedule(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.cleanup = ExitStack()
        self.service = self.cleanup.enter_context(FakeIntervals())
        folder = self.cleanup.enter_context(tempfile.TemporaryDirectory())
        self.rig, self.calendar = WatchedRig(self.service, Path(folder)), self.service.me
        self.as_left = {}
        """Event id to how the athlete left it: every foreign event, and ours once edited."""
        self.deleted, self.ever_deleted, self.ever_touched = set(), set(), set()
        self.diffs, self.backups, self.marks = [], [], []
        self.forgot = False
        self.edits = 0

    @initialize(delivered=st.booleans())
    def start(self, delivered):
        self.plan_first_week()
        if delivered:
            self.deliver([])

    def plan_first_week(self):
        self.rig.plan(ride(TUE), gym(WED), ride(THU), ride(SAT))

    @rule(day=DAYS, lifts=st.booleans())
    def plan_a_session(self, day, lifts):
        if day >= self.rig.today:
            self.rig.plan((gym if lifts else ride)(day, taken=[p.id for p in self.rig.plans()]))

    @rule(pick=PICK, how=st.sampled_from(["change", "change", "move", "drop"]), day=DAYS)
    def replan(self, pick, how, day):
        plan = _one([p for p in self.rig.plans() if p.is_ours_to_change(self.rig.today)], pick)
        if plan and how == "change":
            self.rig.plan((ride if plan.ride else gym)(plan.date, 11 + pick).but(id=plan.id))
        elif plan and how == "move":
            self.rig.plan(plan.but(date=max(day, self.rig.today)))
        elif plan:
            self.rig.drop(plan)

    @rule(pick=PICK, faults=FAULTS, day=DAYS)
    def replan_and_deliver(self, pick, faults, day):
        for offset, how in enumerate(["change", "drop", "move"]):
            self.replan(pick + offset, how, day)
        self.plan_a_session(day, pick % 2)
        self.deliver(faults)

    @rule(faults=FAULTS)
    def deliver(self, faults):
        with self.job(faults):
            self.rig.deliver(MON, LAST)

    @rule(faults=FAULTS)
    def dry_run(self, faults):
        with self.job(faults):
            self.diffs.append(self.rig.dry_run(MON, LAST))

    @precondition(lambda self: self.diffs)
    @rule(pick=PICK, faults=FAULTS)
    def apply_an_earlier_diff(self, pick, faults):
        with self.job(faults):
            self.rig.apply(_one(self.diffs, pick))

    @rule(faults=FAULTS)
    def reconcile(self, faults):
        with self.job(faults):
            reconcile_athlete(self.rig.context, "alex")

    @rule(faults=FAULTS, pick=PICK)
    def rarely_withdraw_or_lose_the_store(self, faults, pick):
        if pick % 4 == 1:
            with self.job(faults):
                self.rig.withdraw()
        elif pick % 4 == 2:
            tally["lost stores"] += 1
            self.rig.lose_store()
            self.deleted.clear()  # nothing is left that could remember them
            self.forgot = True
            self.plan_first_week()

    @rule(day=DAYS, mark=st.sampled_from(sorted(MARKS)), reconciled=st.booleans(), faults=FAULTS)
    def block_a_day_during_an_approval(self, day, mark, reconciled, faults):
        self.plan_a_session(day, lifts=False)
        self.dry_run([])
        event = self.calendar.add_event(day, **MARKS[mark])
        self.as_left[event["id"]] = copy.deepcopy(event)
        self.marks.append(day)
        tally["days blocked"] += 1
        if reconciled:
            self.reconcile([])
        self.apply_an_earlier_diff(-1, faults)
        self.plan_around_the_calendar(self.rig)

    def plan_around_the_calendar(self, rig):
        """As the planner would, leave the days that are taken."""
        days = {day_of(e) for e in self.calendar.events.values() if e["category"] != "WORKOUT"}
        for plan in rig.plans():
            if plan.date in days and plan.is_ours_to_change(rig.today):
                rig.drop(plan)

    @rule(pick=PICK)
    def back_up_or_restore(self, pick):
        if pick % 2 or not self.backups:
            self.backups.append(back_up(self.rig.context).path)
            return
        tally["restores"] += 1
        restore(self.rig.context, _one(self.backups, pick // 2), replace=True)
        self.deleted.clear()
        self.forgot = True
        # As documented, what was written since the backup now looks like the athlete's doing.
        sent = {e["external_id"] for r in self.service.writes for e in r.body if "name" in e}
        self.ever_touched |= sent
        self.ever_deleted |= {external_id.removeprefix("microcycle:") for external_id in sent}

    @rule(stranger=st.sampled_from(["aaa", "zzz"]), withdraws=st.booleans(), linked=st.booleans())
    def restore_a_stranger_and_act_for_them(self, stranger, withdraws, linked):
        """Their profile had the path that alex's has, and meant the owner of another key."""
        rig, alex = self.rig, self.rig.store.athlete("alex")
        with closing(SqliteStore(":memory:")) as theirs:
            theirs.save_athlete(alex.but(profile=alex.profile.but(id=stranger)))
            link = CalendarLink(date=MON, account_id="i9", address="elsewhere")
            theirs.commit(stranger, save=[ride(LAST, athlete=stranger), *[link] * linked])
            path = back_up(replace(rig.context, store=theirs)).path
        restore(rig.context, path, replace=True)
        tally["strangers"] += 1
        context, writes = rig.context, len(self.service.writes)
        athlete_id = resolve_athlete(context, stranger)
        look = dry_run_withdrawal if withdraws else partial(dry_run, first=MON, last=LAST)
        with self.job([], named=stranger), pytest.raises(WrongCalendarError):
            apply_diff(context, athlete_id, look(context, athlete_id).id)
        assert len(self.service.writes) == writes

    @rule(hours=st.sampled_from([2, 12, 36]))
    def time_passes(self, hours):
        self.rig.wait(hours=hours)

    @precondition(lambda self: self.rig.today < MON + WEEK)
    @rule(how=st.sampled_from(["change", "move", "drop"]), day=DAYS)
    def replan_and_miss_the_upload(self, how, day):
        self.replan(0, how, day)
        self.rig.wait(days=3)

    @rule(pick=PICK)
    def train(self, pick):
        todays = [e for e in self.calendar.ours if day_of(e) == self.rig.today]
        if event := _one(todays, pick):
            self.calendar.add_activity(self.rig.today, paired=event, type=event["type"])
            self.ever_touched.add(event["external_id"])
            self.as_left[event["id"]] = copy.deepcopy(event)

    @rule(pick=PICK, what=EDITS)
    def edit_by_hand(self, pick, what):
        if event := _one(self.calendar.ours, pick):
            self.edits += 1
            fields = {
                "name": {"name": f"Mine {self.edits}"},
                "text": {"description": f"Note {self.edits}\n\n{event['description']}"},
                "time": {"start_date_local": f"{day_of(event)}T18:{self.edits % 60:02}:00"},
            }
            self._leave(self.calendar.edit(event, **fields[what]))

    @rule(pick=PICK, day=DAYS, weeks=st.sampled_from([0, 0, -2, 6]))
    def move_by_hand(self, pick, day, weeks):
        if event := _one(self.calendar.ours, pick):
            # A move to a day that it has had, or that we asked for, can look like no move at all.
            sent = (e for r in self.service.writes for e in r.body if "external_id" in e)
            known = {day_of(e) for e in sent if e["external_id"] == event["external_id"]}
            if (day := day + weeks * WEEK) not in known:
                self._leave(self.calendar.move(event, day))

    @rule(pick=PICK)
    def delete_by_hand(self, pick):
        events = self.calendar.ours
        for event in events if pick == 7 else filter(None, [_one(events, pick)]):
            plan_id = event["external_id"].removeprefix("microcycle:")
            delivery = self.rig.store.get(Delivery, "alex", plan_id)
            # The documented gap: an event we have never seen leaves no trace when it is deleted.
            seen = delivery and delivery.state is DeliveryState.LIVE and author(event) == "alex"
            if seen and self._is_wanted(plan_id):
                self.deleted.add(plan_id)
            self.ever_deleted.add(plan_id)
            tally["hand deletions"] += 1
            self.as_left.pop(event["id"], None)
            self.calendar.remove(event)

    @rule(
        day=DAYS, category=st.sampled_from(["WORKOUT", "NOTE", "RACE_B"]), other_app=st.booleans()
    )
    def add_a_foreign_event(self, day, category, other_app):
        external_id = f"other-app:{len(self.as_left)}" if other_app else None
        event = self.calendar.add_event(day, category, external_id=external_id)
        self.as_left[event["id"]] = copy.deepcopy(event)

    @invariant()
    def no_event_is_there_twice(self):
        assert max(Counter(e["external_id"] for e in self.calendar.ours).values(), default=1) == 1

    @invariant()
    def hand_edits_and_foreign_events_are_as_they_were_left(self):
        assert {id_: self.calendar.events.get(id_) for id_ in self.as_left} == self.as_left

    @invariant()
    def our_own_writes_are_not_taken_for_the_athletes(self):
        blamed = {f"microcycle:{plan.id}" for plan in own_plans(self.rig) if plan.hand_edited}
        assert blamed <= self.ever_touched

    @invariant()
    def deleted_events_stay_deleted(self):
        self.deleted = {plan_id for plan_id in self.deleted if self._is_wanted(plan_id)}
        present = {event["external_id"].removeprefix("microcycle:") for event in self.calendar.ours}
        assert not self.deleted & present

    def teardown(self):
        try:
            self.converges_once_the_faults_stop()
            tally["schedules"] += 1
            tally["requests"] += len(self.service.requests)
        finally:
            self.rig.store.close()
            self.cleanup.close()

    def converges_once_the_faults_stop(self):
        rig = self.rig
        for _ in range(2):  # a mass deletion is believed at the second look
            with self.job([], must_succeed=True):
                reconcile_athlete(rig.context, "alex")
            rig.wait(hours=1)
        self.plan_around_the_calendar(rig)
        with self.job([], must_succeed=True):
            rig.deliver(rig.today, LAST)
        self.no_event_is_there_twice()
        self.hand_edits_and_foreign_events_are_as_they_were_left()
        self.deleted_events_stay_deleted()
        self.our_own_writes_are_not_taken_for_the_athletes()
        assert not rig.dry_run(rig.today, LAST).writes
        plans = [plan for plan in own_plans(rig) if rig.today <= plan.date <= LAST]
        closed = {adopted_week(plan) for plan in rig.plans()} - {None}
        ahead = (event for event in self.calendar.ours if rig.today <= day_of(event) <= LAST)
        events = {event["external_id"]: event for event in ahead if author(event) == "alex"}
        for plan in plans:
            event = events.pop(f"microcycle:{plan.id}", None)
            if plan.status is Status.CONFIRMED:
                shown = day_of(event), event["name"], event["description"]
                assert shown == (plan.date, plan.name, plan.description)
            assert plan.status is not Status.DRAFT or (closed and not event)
            if plan.status is Status.CANCELLED:
                assert (event, plan.id in self.ever_deleted) == (None, True)
        assert not events, "every event of ours has its plan"

    @contextmanager
    def job(self, faults, must_succeed=False, rig=None, named=None):
        """Run a job under these faults. It may fail, but only cleanly, and never in the past."""
        self.service.today, rig = self.rig.today, rig or self.rig
        rig.named, rig.closed_days = named or rig.athlete, set(self.marks)
        for kind, on, skip, times in faults:
            if kind != "empty" or (self._every_event_is_known(rig) and not self.marks):
                on = {"empty": "GET /events", "short": "POST"}.get(kind, on)
                self.service.fail(kind, on, skip=skip, times=times, retry_after=0)
        planned, past = sum(fault.times for fault in self.service.faults), self._past()
        try:
            yield
        except (TransientError, StaleDiffError) as error:
            is_stale = isinstance(error, StaleDiffError) or self._doubts_a_deletion(rig, error)
            if must_succeed or not (planned or is_stale):
                raise
            tally["failed jobs"] += 1
        tally["jobs"] += 1
        tally["faults"] += planned - sum(fault.times for fault in self.service.faults)
        self.service.faults.clear()
        assert self._past() == past

    def _doubts_a_deletion(self, rig, error):
        """An earlier diff waits while the athlete's deletion of most events is not yet believed."""
        doubted = {d.id for d in rig.store.find(Delivery, rig.athlete) if d.missing_since}
        return "came back without events" in str(error) and bool(doubted & self.ever_deleted)

    def _past(self):
        events = self.calendar.events.values()
        return [copy.deepcopy(event) for event in events if day_of(event) < self.rig.today]

    def _every_event_is_known(self, rig):
        """An empty reply to a store that expects nothing cannot be told from an empty calendar."""
        known = {d.event_id for d in rig.store.find(Delivery, rig.athlete) if d.on_calendar}
        return all(event["id"] in known for event in self.calendar.ours)

    def _is_wanted(self, plan_id):
        return any(plan.id == plan_id for plan in self.rig.plans())

    def _leave(self, event):
        tally["hand edits"] += 1
        self.ever_touched.add(event["external_id"])
        self.as_left[event["id"]] = copy.deepcopy(event)


class PlannedSchedule(Schedule):
    """The same with the real planner, which is gentler and slower than the scripted one."""

    def plan_first_week(self):
        self.rig.enrol("alex", strength=StrengthPreferences(), starting_ctl=45)
        plan_week(self.rig.context, "alex", max(MON, self.rig.today))

    @rule(day=DAYS, lifts=st.booleans())
    def plan_a_session(self, day, lifts):
        with self.job([]):
            context, day = self.rig.context, max(day, self.rig.today)
            job = refresh_week(context, "alex") if lifts else prepare_week(context, "alex", day)
            self.diffs.append(job.diff)

    @rule(pick=PICK, how=st.just("change"), day=DAYS)
    def replan(self, pick, how, day):
        if how == "change":
            athlete = self.rig.store.athlete("alex")
            minutes = athlete.profile.availability_overrides | {day: 45 * (pick % 4)}
            profile = athlete.profile.but(availability_overrides=minutes)
            self.rig.store.save_athlete(athlete.but(profile=profile))
            plan_week(self.rig.context, "alex", max(day, self.rig.today))

    def plan_around_the_calendar(self, rig):
        with self.job([], must_succeed=True):
            reconcile_athlete(rig.context, "alex")
        for monday in {monday_of(plan.date) for plan in rig.plans()}:
            if monday_of(rig.today) <= monday <= LAST:
                plan_week(rig.context, "alex", monday)


def author(event):
    return event["external_id"].removeprefix("microcycle:").split("-")[0]


def own_plans(rig):
    return [plan for plan in rig.plans() if plan.id.startswith(f"{rig.athlete}-")]


def _one(items, pick):
    return items[pick % len(items)] if items else None


def day_of(event):
    return dt.date.fromisoformat(event["start_date_local"][:10])
