"""The calendar's fault schedules, for an athlete with Hevy: no routine doubled, and none lost."""

import copy
from collections import Counter

from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, rule

from engine.training.dates import day_label
from tests.fakes.hevy import FakeHevy
from tests.jobs.calendar.rig import THU, TUE
from tests.jobs.calendar.schedules import DAYS, LAST, PICK, Schedule, own_plans, tally
from tests.jobs.hevy.gym import FEW, session, templates

HEVY_FAULTS = st.lists(
    st.tuples(
        st.sampled_from([429, 500, "drop", "lost", "lost", "late", "garbage"]),
        st.sampled_from(["POST", "POST /routines", "PUT", "GET"]),
        st.integers(0, 2),
        st.sampled_from([1, 1, 2, 9]),
    ),
    min_size=1,
    max_size=3,
)


class RoutineSchedule(Schedule):
    def __init__(self):
        super().__init__()
        self.hevy = self.cleanup.enter_context(FakeHevy(templates(FEW)))
        self.rig.variables |= self.hevy.environment
        self.app, self.edited = self.hevy.me, {}

    @initialize(troubles=HEVY_FAULTS)
    def start(self, troubles):
        self.plan_first_week()
        self.deliver_with_hevy_in_trouble(troubles, TUE, 0)

    def plan_first_week(self):
        self.rig.plan(session(TUE), session(THU))

    @rule(day=DAYS, lifts=st.booleans())
    def plan_a_session(self, day, lifts):
        if day >= self.rig.today and day not in {plan.date for plan in self.rig.plans()}:
            self.rig.plan(session(day, taken=[plan.id for plan in self.rig.plans()]))

    @rule(pick=PICK, how=st.sampled_from(["change", "move", "drop"]), day=DAYS)
    def replan(self, pick, how, day):
        plans = [p for p in self.rig.plans() if p.gym and p.is_ours_to_change(self.rig.today)]
        if plans and how == "change":
            plan = plans[pick % len(plans)]
            self.rig.plan(session(plan.date, 60 + pick).but(id=plan.id))
        elif how != "change":
            super().replan(pick, how, day)

    @rule(troubles=HEVY_FAULTS, day=DAYS, pick=PICK)
    def deliver_with_hevy_in_trouble(self, troubles, day, pick):
        self.replan(pick, "change", day)
        self.plan_a_session(day, lifts=True)
        for kind, on, skip, times in troubles:
            self.hevy.fail(kind, on, skip=skip, times=times)
        planned = sum(fault.times for fault in self.hevy.faults)
        self.deliver([])
        tally["Hevy faults"] += planned - sum(fault.times for fault in self.hevy.faults)
        self.hevy.recover()

    @rule(pick=PICK)
    def edit_a_routine(self, pick):
        if routines := list(self.app.routines.values()):
            routine = routines[pick % len(routines)]
            routine["exercises"][0]["rest_seconds"] += 5
            self.edited[routine["id"]] = copy.deepcopy(routine)
            tally["routines edited"] += 1

    @invariant()
    def no_session_has_two_routines(self):
        """A routine's seal starts with a digest of its session's id."""
        seals = (r["exercises"][-1]["notes"].split()[-1] for r in self._in_use())
        assert max(Counter(seal[:6] for seal in seals).values(), default=1) == 1
        assert len(self.app.folders) <= 1
        assert len(self.app.routines) <= 7 + len(self.edited)

    @invariant()
    def edited_routines_are_as_they_were_left(self):
        assert {id_: self.app.routines[id_] for id_ in self.edited} == self.edited

    def converges_once_the_faults_stop(self):
        super().converges_once_the_faults_stop()
        self.no_session_has_two_routines()
        self.edited_routines_are_as_they_were_left()
        rig = self.rig
        coming = [p for p in own_plans(rig) if p.gym and rig.today <= p.date <= LAST]
        coming = [plan for plan in coming if plan.status == "confirmed"]
        shown = Counter(
            (one["title"], one["exercises"][0]["sets"][0]["weight_kg"]) for one in self._in_use()
        )
        wanted = Counter(
            (f"{day_label(plan.date)}: {plan.name}", plan.gym.blocks[0].sets[0].weight_kg)
            for plan in coming
        )
        assert (wanted - shown).total() <= len(self.edited) + max(0, len(coming) - 7)

    def _in_use(self):
        return [one for one in self.app.routines.values() if one["title"] != "Spare"]
