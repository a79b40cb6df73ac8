"""Random schedules of messages, faults and lost stores. No answer is doubled, and none is lost."""

import tempfile
from collections import Counter
from contextlib import ExitStack, suppress
from pathlib import Path

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from engine.errors import TransientError
from engine.jobs.calendar.deliver import apply_diff
from engine.jobs.messages.listening import listen
from tests.fakes.intervals import FakeIntervals
from tests.jobs.calendar.rig import MON, Rig
from tests.jobs.calendar.schedules import KINDS

FAULTS = st.lists(
    st.tuples(
        st.sampled_from([kind for kind in KINDS if kind != "timeout"]),
        st.sampled_from(
            ["POST /messages", "POST /messages", "GET /messages", "POST", "PUT", "GET"]
        ),
        st.integers(0, 2),
        st.sampled_from([1, 1, 2, 9]),
    ),
    max_size=3,
)
TEXTS = st.sampled_from(["coach, why?", "coach, skip Saturday", "coach, hello"])

tally = Counter()


class ReplySchedule(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.cleanup = ExitStack()
        self.service = self.cleanup.enter_context(FakeIntervals())
        folder = self.cleanup.enter_context(tempfile.TemporaryDirectory())
        self.rig, self.me = Rig(self.service, Path(folder)), self.service.me
        self.rig.wake_on(MON)
        self.service.today = MON
        self.activities = [self.me.add_activity(MON, minutes=minutes) for minutes in (20, 90)]
        self.asked, self.notes = Counter(), []

    @rule(text=TEXTS, which=st.integers(0, 1), faults=FAULTS)
    def comment(self, text, which, faults):
        self.me.add_comment(self.activities[which], text)
        self.asked[which, text] += 1
        self.poll(faults, scheduled=False)

    @rule(which=st.integers(0, 1), faults=FAULTS)
    def describe(self, which, faults):
        if "description" not in self.activities[which]:
            self.activities[which]["description"] = "coach, I rode"
            self.asked[which, "coach, I rode"] += 1
        self.poll(faults, scheduled=False)

    @rule(faults=FAULTS)
    def write_a_note(self, faults):
        self.notes.append(f"coach, note {len(self.notes)}")
        self.me.add_event(MON, "NOTE", name=self.notes[-1])
        self.poll(faults, scheduled=False)

    @rule(faults=FAULTS, scheduled=st.booleans())
    def poll(self, faults, scheduled):
        for kind, on, skip, times in faults:
            self.service.fail(kind, on, skip=skip, times=times)
        try:
            with suppress(TransientError):
                self._listen(scheduled=scheduled)
        finally:
            tally["faults"] += sum(
                a.times < b[3] for a, b in zip(self.service.faults, faults, strict=True)
            )
            self.service.faults.clear()

    @rule(pick=st.integers(0, 2))
    def rarely_lose_the_store(self, pick):
        if pick == 1 and not self.notes:
            tally["lost stores"] += 1
            self.rig.lose_store()

    @invariant()
    def no_reply_is_doubled(self):
        assert not self._replies() - self.asked

    def teardown(self):
        with self.cleanup:
            for _ in range(2):
                self._listen(scheduled=False)
            self.rig.store.close()
            assert self._replies() == self.asked
            ours = [e["description"] for e in self.me.events.values() if e["name"] == "Microcycle"]
            assert ["".join(ours).count(f"“{note}”") for note in self.notes] == [1] * len(
                self.notes
            )
            tally["answers"] += self.asked.total() + len(self.notes)

    def _listen(self, **options):
        if diff := listen(self.rig.context, "alex", **options).diff:
            apply_diff(self.rig.context, "alex", diff.id)

    def _replies(self):
        return Counter(
            (which, comment["content"].split("“")[1].split("”")[0])
            for which, activity in enumerate(self.activities)
            for comment in self.me.threads.get(activity["id"], ())
            if comment["content"].startswith("[Microcycle]")
        )
