"""Random schedules of messages, faults and lost stores. No answer is doubled, and none is lost."""

import tempfile
from collections import Counter
from contextlib import ExitStack, contextmanager
from pathlib import Path

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from engine.athlete.profile import StrengthPreferences
from engine.errors import TransientError
from engine.jobs.calendar.deliver import StaleDiffError, apply_diff
from engine.jobs.messages.listening import listen
from engine.jobs.week.refresh import refresh_week
from engine.jobs.week.weekly import prepare_week
from engine.training.dates import day_label
from tests.fakes.hevy import FakeHevy
from tests.fakes.intervals import FakeIntervals
from tests.jobs.calendar.rig import MON, SAT
from tests.jobs.calendar.schedules import KINDS, PICK, WatchedRig, day_of, tally
from tests.jobs.hevy.gym import templates
from tests.jobs.hevy.schedules import HEVY_FAULTS

FAULTS = st.lists(
    st.tuples(
        st.sampled_from(KINDS),
        st.sampled_from(
            ["POST /messages", "POST /messages", "GET /messages", "POST", "PUT", "GET"]
        ),
        st.integers(0, 2),
        st.sampled_from([1, 1, 2, 9]),
    ),
    max_size=3,
)
TEXTS = st.sampled_from(["coach, why?", "coach, skip Saturday", "coach, hello"])


class ImpatientRig(WatchedRig):
    def check_write(self, method, body):
        """What may be written on which day is checked by the calendar's own schedules."""


class Talk(RuleBasedStateMachine):
    """What every schedule of messages keeps to, by what the fake calendar shows."""

    def __init__(self):
        super().__init__()
        self.cleanup = ExitStack()
        self.service = self.cleanup.enter_context(FakeIntervals())
        folder = self.cleanup.enter_context(tempfile.TemporaryDirectory())
        self.rig, self.me = ImpatientRig(self.service, Path(folder)), self.service.me
        self.rig.wake_on(MON)
        self.service.today = MON
        self.activities = [self.me.add_activity(MON, minutes=minutes) for minutes in (20, 30)]
        self.asked, self.written = Counter(), 0
        self.notes, self.withdrawn = [], []
        """The athlete's notes as they stand, and the texts that they edited or deleted."""
        self.remark, self.for_good = None, set()

    @rule(text=TEXTS, which=st.integers(0, 1), faults=FAULTS)
    def comment(self, text, which, faults):
        self.me.add_comment(self.activities[which], text)
        self.asked[which, text] += 1
        self.poll(faults, scheduled=False)

    @rule(pick=PICK, faults=FAULTS)
    def delete_a_note(self, pick, faults):
        if self.notes:
            note = self.notes.pop(pick % len(self.notes))
            self.withdrawn.append(note["name"])
            self.me.remove(note)
            tally["notes withdrawn"] += 1
        self.poll(faults, scheduled=False)

    @rule(faults=FAULTS, scheduled=st.booleans())
    def poll(self, faults, scheduled):
        with under(self.service, faults, "faults"):
            try:
                self.listen(scheduled=scheduled)
            except (TransientError, StaleDiffError):
                if not faults:
                    raise
                tally["failed jobs"] += 1
        tally["jobs"] += 1

    @invariant()
    def no_reply_is_doubled(self):
        assert not self.replies() - self.asked

    def teardown(self):
        with self.cleanup:
            try:
                for _ in range(2):
                    self.listen(scheduled=False)
                self.has_converged()
            finally:
                self.rig.store.close()
        tally["schedules"] += 1
        tally["answers"] += self.asked.total() + len(self.notes) + bool(self.remark)
        tally["requests"] += len(self.service.requests)

    def has_converged(self):
        assert self.replies() == self.asked
        ours = [e["description"] for e in self.me.events.values() if e["name"] == "Microcycle"]
        standing = [*(note["name"] for note in self.notes), *filter(None, [self.remark])]
        answers = {text: "".join(ours).count(f"“{text}”") for text in standing + self.withdrawn}
        assert answers == {text: text in standing or text in self.for_good for text in answers}
        assert [self.me.events[note["id"]] for note in self.notes] == self.notes

    def listen(self, **options):
        if diff := listen(self.rig.context, "alex", **options).diff:
            apply_diff(self.rig.context, "alex", diff.id)

    def new_text(self, words="note"):
        self.written += 1
        return f"coach, {words}. {'x' * self.written}"

    def replies(self):
        return Counter(
            (which, comment["content"].split("“")[1].split("”")[0])
            for which, activity in enumerate(self.activities)
            for comment in self.me.threads.get(activity["id"], ())
            if comment["content"].startswith("[Microcycle]")
        )


class ReplySchedule(Talk):
    """Every place where an athlete can type, with nothing planned."""

    @rule(which=st.integers(0, 1), faults=FAULTS)
    def describe(self, which, faults):
        if "description" not in self.activities[which]:
            self.activities[which]["description"] = "coach, I rode"
            self.asked[which, "coach, I rode"] += 1
        self.poll(faults, scheduled=False)

    @rule(pick=PICK, faults=FAULTS)
    def write_or_edit_a_note(self, pick, faults):
        if self.notes and pick % 3 == 1:
            self.withdrawn.append(self.notes[0]["name"])
            self.notes[0] = dict(self.me.edit(self.notes[0], name=self.new_text()))
            tally["notes withdrawn"] += 1
        else:
            self.notes.append(dict(self.me.add_event(MON, "NOTE", name=self.new_text())))
        self.poll(faults, scheduled=False)

    @rule(faults=FAULTS)
    def write_a_wellness_comment(self, faults):
        self.withdrawn += filter(None, [self.remark])
        self.remark = self.new_text()
        self.me.set_wellness(MON, comments=self.remark)
        self.poll(faults, scheduled=False)

    @rule(pick=st.integers(0, 2))
    def rarely_lose_the_store(self, pick):
        """A note that another store sent is never removed, so the answers in it stay."""
        if pick == 1:
            if self.written:
                self.poll([], scheduled=False)
                self.has_converged()
                self.for_good |= {self.remark, *(note["name"] for note in self.notes)}
            tally["lost stores"] += 1
            self.rig.lose_store()


class PhoneSchedule(Talk):
    """Messages change a planned week, while both intervals.icu and Hevy fail."""

    def __init__(self):
        super().__init__()
        self.hevy = self.cleanup.enter_context(FakeHevy(templates()))
        self.rig.variables |= self.hevy.environment
        self.rig.enrol("alex", strength=StrengthPreferences(days_per_week=2), starting_ctl=45)
        apply_diff(self.rig.context, "alex", prepare_week(self.rig.context, "alex", MON).diff.id)
        assert self.hevy.me.routines

    @rule(
        words=st.sampled_from(["skip the gym", "only 30 min", "my shoulder hurts", "no training"]),
        pick=PICK,
        faults=FAULTS,
        troubles=HEVY_FAULTS,
    )
    def ease_a_gym_day(self, words, pick, faults, troubles):
        days = [plan.date for plan in self.rig.plans() if plan.gym] or [SAT]
        note = self.me.add_event(days[pick % len(days)], "NOTE", name=self.new_text(words))
        self.notes.append(dict(note))
        with under(self.hevy, troubles, "Hevy faults"):
            self.poll(faults, scheduled=False)

    @invariant()
    def no_routine_is_doubled(self):
        assert len(set(self.routines())) == len(self.routines())
        assert len(self.hevy.me.folders) == 1

    def has_converged(self):
        """What Hevy missed is made good by the next run that delivers."""
        apply_diff(self.rig.context, "alex", refresh_week(self.rig.context, "alex").diff.id)
        super().has_converged()
        lifts = [e for e in self.me.ours if e["type"] == "WeightTraining"]
        assert self.routines() == sorted(f"{day_label(day_of(e))}: {e['name']}" for e in lifts)
        closed = {day_of(note) for note in self.notes if "no training" in note["name"]}
        assert not closed & set(map(day_of, self.me.ours))

    def routines(self):
        return sorted(r["title"] for r in self.hevy.me.routines.values() if r["title"] != "Spare")


@contextmanager
def under(service, faults, counted_as):
    for kind, on, skip, times in faults:
        service.fail(kind, on, skip=skip, times=times)
    planned = sum(fault.times for fault in service.faults)
    try:
        yield
    finally:
        tally[counted_as] += planned - sum(fault.times for fault in service.faults)
        service.recover() if isinstance(service, FakeHevy) else service.faults.clear()
