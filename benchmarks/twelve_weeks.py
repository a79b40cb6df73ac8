"""Two athletes live twelve weeks from their phones: `python -m benchmarks.twelve_weeks [WHO]`.

`hevy` touches only the calendar and Hevy, and `comments` only comments on the day and on
activities. Both read their weights where they would, make every rep, and choose 30 kg where none is
given. The weekly and nightly jobs and a scheduled poll run as under Airflow, against the fakes.

Every message and every lift is reported. A message is judged by the fake calendar alone.
"""

import os
import sys
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from engine.jobs.calendar.deliver import apply_diff
from engine.jobs.messages.listening import listen
from engine.jobs.week.refresh import refresh_week
from engine.jobs.week.weekly import prepare_week
from engine.strength.session import Effort
from engine.training.dates import DAY, WEEK, day_label, days_between
from engine.training.session import Role, Status
from tests.conftest import USERS_OWN
from tests.fakes.hevy import FakeHevy
from tests.fakes.intervals import FakeIntervals
from tests.jobs.calendar.rig import MON
from tests.jobs.calendar.schedules import day_of
from tests.jobs.hevy.gym import ID_OF, Gym, at, templates
from tests.jobs.hevy.test_season import FIRST_GUESS_KG, train

WEEKS = 12
AVAILABILITY = {"mon": 0, "tue": 120, "wed": 90, "thu": 90, "fri": 60, "sat": 240, "sun": 120}


def minutes(events):
    return sum(event["moving_time"] for event in events) / 60


class Said(NamedTuple):
    text: str
    is_honoured: Callable[[list, list], bool]
    """From the day's events before it and after it."""
    answers: int = 1
    on_gym_day: bool = False


SAID = (
    Said("Physio at 4, 30 min", lambda old, new: old == new, answers=0),
    Said("only 40 min today, legs dead", lambda old, new: minutes(new) <= 40 < minutes(old)),
    Said("tired of this wind", lambda old, new: old == new, answers=0),
    Said("coach, why?", lambda old, new: old == new),
    Said("hoy no puedo entrenar", lambda old, new: bool(old) and not new),
    Said("Mi hija tiene fiebre", lambda old, new: old == new, answers=0),
    Said("coach, riding outside today", lambda _, new: [e["indoor"] for e in new] == [False]),
    Said("skip the gym today", lambda _, new: all(e["type"] == "Ride" for e in new), 1, True),
    Said("solo tengo media hora", lambda old, new: minutes(new) <= 30 < minutes(old)),
    Said("sick today", lambda old, new: bool(old) and not new),
    Said("coach, 1h tempo today", lambda _, new: any("Tempo" in e["name"] for e in new)),
    Said("might skip tomorrow", lambda old, new: old == new, answers=0),
)
"""One a week, on the day of its first key ride or gym session."""


class Lifter:
    def __init__(self, gym, uses_hevy):
        self.gym, self.me, self.uses_hevy = gym, gym.calendar, uses_hevy
        if not uses_hevy:
            gym.variables = dict(gym.service.environment)
        sports = {"cycling": {"rides_per_week": 4}, "strength": {"days_per_week": 2}}
        gym.enrol("alex", availability=AVAILABILITY, starting_ctl=50, **sports)
        self.lifted, self.verdicts, self.commented = defaultdict(list), [], []
        self.full_days, self.told = Counter(), set()

    def live(self):
        for monday, said in zip((MON + n * WEEK for n in range(WEEKS)), SAID, strict=True):
            self.gym.go_to(at(monday - DAY, 22))
            self.deliver(prepare_week(self.gym.context, "alex").diff)
            for day in days_between(monday, monday + 6 * DAY):
                self.gym.go_to(at(day, 4))
                self.deliver(refresh_week(self.gym.context, "alex").diff)
                if said and self.is_the_day(said, day):
                    said = self.say(said, day)
                self.gym.go_to(at(day, 20))
                for plan in self.plans(day):
                    self.do(plan)
            if said:
                self.verdicts.append((monday, said.text, "never said: the week had no such day"))
        self.gym.reconcile()

    def is_the_day(self, said, day):
        plans = self.plans(day)
        if said.on_gym_day:
            return any(plan.gym for plan in plans)
        return any(plan.role in (Role.KEY, Role.LONG) for plan in plans) or (
            day.weekday() >= 5 and any(plan.ride for plan in plans)
        )

    def say(self, said, day):
        self.gym.go_to(at(day, 8))
        before = self.events(day)
        if self.uses_hevy:
            self.me.add_event(day, "NOTE", name=said.text)
        else:
            self.me.set_wellness(day, comments=said.text)
        self.poll()
        ours = (e["description"] for e in self.me.events.values() if e["name"] == "Microcycle")
        answers = "".join(ours).count(said.text)
        verdict = "honoured" if said.is_honoured(before, self.events(day)) else "NOT HONOURED"
        self.verdicts.append((day, said.text, verdict if answers == said.answers else "ANSWERS?"))

    def do(self, plan):
        if plan.gym:
            work = (one for block in plan.gym.blocks for one in block.sets if not one.ramp_up)
            for one in {one.exercise_id: one for one in work if one.rpe or one.main}.values():
                self.lifted[one.exercise_name].append(one)
                self.full_days[one.exercise_name] += plan.gym.effort is Effort.BUILD
            self.told |= {s.exercise_name for s in plan.gym.lifting if s.cue.startswith("Heavier")}
        if plan.gym and self.uses_hevy:
            train(self.gym, self.gym.app.routine(f"{day_label(plan.date)}:"), plan.date)
            return
        kind, sizes = "WeightTraining" if plan.gym else "Ride", {"minutes": plan.minutes}
        activity = self.me.add_activity(
            plan.date, paired=self.gym.event(plan), type=kind, load=plan.tss, **sizes
        )
        if plan.gym:
            self.me.add_comment(activity, comment_on(plan))
            self.commented.append(activity)
            self.poll()

    def poll(self):
        """Two turns reach every place."""
        for _ in range(2):
            self.deliver(listen(self.gym.context, "alex", scheduled=True).diff)

    def deliver(self, diff):
        assert diff is None or apply_diff(self.gym.context, "alex", diff.id).problems == ()

    def plans(self, day):
        return [plan for plan in self.gym.plans() if plan.date == day and plan.status.is_open]

    def events(self, day):
        return [dict(event) for event in self.me.ours if day_of(event) == day]

    def outcome(self, name):
        """A light day asks for no gain, and a weight that is never logged cannot show one."""
        shown = trend(self.lifted[name])
        if shown != "NO GAIN":
            return shown
        if name in self.told:
            return "told heavier"
        return "one full day" if self.full_days[name] < 2 else shown

    def report(self):
        for day, text, verdict in self.verdicts:
            print(f"  {day_label(day):<11} {text:<32} {verdict}")
        threads = (self.me.threads[activity["id"]] for activity in self.commented)
        replies = [sum("[Microcycle]" in one["content"] for one in thread) for thread in threads]
        print(f"  comments with sets: {len(replies)}, answered once: {replies.count(1)}")
        sessions = [plan for plan in self.gym.plans() if plan.gym and plan.date <= self.gym.today]
        done = sum(plan.status is Status.COMPLETED for plan in sessions)
        counted = sum(bool(workout.sets) for workout in self.gym.workouts())
        print(f"  gym sessions: {len(sessions)}, completed: {done}, workouts with sets: {counted}")
        trends = {name: self.outcome(name) for name in self.lifted}
        for name, sets in sorted(self.lifted.items(), key=lambda item: -len(item[1])):
            print(f"  {name:<34} {trends[name]:<14} {' '.join(map(written, sets))}")
        counts = {one: [*trends.values()].count(one) for one in sorted(set(trends.values()))}
        print(f"  {len(trends)} lifts: {counts}")
        return (
            all(verdict == "honoured" for *_, verdict in self.verdicts)
            and set(replies) <= {1}
            and len(sessions) == done == counted
            and "heavier" in counts
            and "NO GAIN" not in counts
        )


def comment_on(plan):
    """Sets where the plan asks for a weight to be chosen, and otherwise two words."""
    work = [one for block in plan.gym.blocks for one in block.sets if one.rpe and not one.ramp_up]
    chosen = [(one.exercise_name, one.reps) for one in work if needs_a_weight(one)]
    lines = (f"{name} {n}x{reps} {FIRST_GUESS_KG}kg" for (name, reps), n in Counter(chosen).items())
    return "\n".join(["as planned", *lines])


def needs_a_weight(planned):
    kinds = {one["id"]: one["type"] for one in templates()}
    is_loaded = kinds.get(ID_OF.get(planned.exercise_id)) == "weight_reps"
    return is_loaded and planned.reps and not planned.weight_kg


def written(planned):
    amount = planned.reps or f"{planned.duration_s}s"
    return f"{amount}@{planned.weight_kg:g}" if planned.weight_kg else f"{amount}"


def trend(sets):
    """The best of the later targets against the first, as the last week may be a light one."""
    if len(sets) == 1:
        return "done once"
    first, *later = (
        (one.weight_kg or FIRST_GUESS_KG * bool(needs_a_weight(one)), one.reps or one.duration_s)
        for one in sets
    )
    best = max(later)
    return "heavier" if best[0] > first[0] else "more reps" if best > first else "NO GAIN"


def main(names):
    for name in [name for name in os.environ if name.startswith(USERS_OWN)]:
        del os.environ[name]
    passed = True
    for name in names:
        with TemporaryDirectory() as folder, FakeIntervals() as service:
            with FakeHevy(templates()) as hevy:
                lifter = Lifter(Gym(service, hevy, Path(folder)), uses_hevy=name == "hevy")
                lifter.live()
            print(f"{name}:")
            passed &= lifter.report()
            lifter.gym.store.close()
    print(f"every message honoured, and every lift with two full days stepped on: {passed}")
    return passed


if __name__ == "__main__":
    sys.exit(0 if main(sys.argv[1:] or ["hevy", "comments"]) else 1)
