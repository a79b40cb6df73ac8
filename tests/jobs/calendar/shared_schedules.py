"""The random schedules, with two installs on one calendar."""

import datetime as dt
from collections import defaultdict
from contextlib import suppress

from hypothesis import strategies as st
from hypothesis.stateful import initialize, rule

from engine.errors import TransientError
from engine.jobs.calendar.deliver import StaleDiffError
from engine.jobs.calendar.reconcile import reconcile_athlete
from engine.training.dates import monday_of
from engine.training.session import Status
from tests.jobs.calendar.rig import MON, TUE, ride
from tests.jobs.calendar.schedules import (
    DAYS,
    FAULTS,
    LAST,
    PICK,
    Schedule,
    WatchedRig,
    author,
    day_of,
    own_plans,
    tally,
)


class SharedSchedule(Schedule):
    """The same while a second install, with its own store and another id, uses the calendar."""

    @initialize(other=st.sampled_from(["abe", "zoe"]), first=st.booleans(), faults=FAULTS)
    def start(self, other, first, faults):
        self.second = WatchedRig(self.service, self.rig.folder / other, athlete=other)
        self.cleanup.callback(self.second.store.close)
        self.plan_first_week()
        self.both_deliver_at_once(TUE, first, faults)

    @property
    def other(self):
        self.second.now = self.rig.now
        return self.second

    @rule(day=DAYS, first=st.booleans(), faults=FAULTS)
    def both_deliver_at_once(self, day, first, faults):
        self.plan_a_session(day, lifts=True)
        other, days = self.other, [day, monday_of(day) + dt.timedelta(days=4)]
        for one in (one for one in days if one >= other.today):
            taken = [plan.id for plan in other.plans()]
            other.plan(ride(one, athlete=other.athlete, taken=taken))
        quick, slow = (self.rig, other) if first else (other, self.rig)

        def overtake():
            tally["races"] += 1
            quick.named, quick.closed_days = quick.athlete, set(self.marks)
            with suppress(TransientError, StaleDiffError):
                quick.deliver(MON, LAST)

        slow.before_next_upload(overtake)
        with self.job([fault for fault in faults if fault[0] != "empty"], rig=slow):
            slow.deliver(MON, LAST)
        slow.meanwhile.clear()

    @rule(pick=PICK, faults=FAULTS)
    def the_other_delivers_or_rarely_withdraws(self, pick, faults):
        with self.job(faults, rig=self.other):
            self.other.deliver(MON, LAST) if pick % 4 else self.other.withdraw()

    def converges_once_the_faults_stop(self):
        if not hasattr(self, "second"):
            return
        for turn in range(6):
            rig = self.other if turn % 2 else self.rig
            with self.job([], must_succeed=True, rig=rig):
                reconcile_athlete(rig.context, rig.athlete)
                self.plan_around_the_calendar(rig)
                rig.deliver(rig.today, LAST)
            self.rig.wait(hours=1)
        super().converges_once_the_faults_stop()
        cancelled = {plan.id for plan in own_plans(self.other) if plan.status is Status.CANCELLED}
        assert cancelled <= self.ever_deleted
        weeks = defaultdict(set)
        for event in self.calendar.ours:
            if day_of(event) > self.rig.today and event["external_id"] not in self.ever_touched:
                made_on = dt.date.fromisoformat(event["external_id"].split("-", 1)[1][:10])
                weeks[monday_of(made_on)].add(author(event))
        # A store that has forgotten its events cannot tell them from the athlete's, and keeps them.
        assert self.forgot or all(len(authors) == 1 for authors in weeks.values())
