"""Twelve weeks in which the athlete touches only their calendar and Hevy."""

import copy
from collections import defaultdict

from engine.jobs.calendar.deliver import apply_diff
from engine.jobs.week.weekly import prepare_week
from engine.training.dates import DAY, WEEK, day_label
from engine.training.session import Status
from tests.jobs.calendar.rig import MON
from tests.jobs.hevy.gym import at, templates

FIRST_GUESS_KG = 30


def train(gym, routine, day):
    """Ticks off what the routine says, choosing a weight where it gives none."""
    types = {template["id"]: template["type"] for template in gym.app.templates}
    exercises = copy.deepcopy(routine["exercises"])
    for exercise in exercises:
        if types[exercise["exercise_template_id"]] == "weight_reps":
            for one in exercise["sets"]:
                one["weight_kg"] = one["weight_kg"] or FIRST_GUESS_KG
    gym.app.lift(at(day), exercises, routine["title"], routine["id"])


def test_weights_rise_for_an_athlete_who_only_follows_their_routines(gym):
    gym.hevy.templates = templates()
    gym.enrol("alex", cycling=None, strength={"days_per_week": 2})
    asked = defaultdict(list)
    for monday in (MON + n * WEEK for n in range(12)):
        gym.go_to(at(monday - DAY))
        context = gym.context
        assert apply_diff(context, "alex", prepare_week(context, "alex").diff.id).problems == ()
        days = {event["start_date_local"][:10] for event in gym.calendar.ours}
        for day in (day for n in range(7) if str(day := monday + n * DAY) in days):
            gym.go_to(at(day, 20))
            routine = gym.app.routine(f"{day_label(day)}:")
            train(gym, routine, day)
            for exercise in routine["exercises"]:
                if weight_kg := exercise["sets"][-1]["weight_kg"]:
                    asked[exercise["exercise_template_id"]].append(weight_kg)
    gym.reconcile()
    past = [plan for plan in gym.plans() if plan.date <= gym.today]
    assert [plan.status for plan in past] == [Status.COMPLETED] * 24
    assert len(gym.workouts()) == 24
    regulars = [weights for weights in asked.values() if len(weights) >= 6]
    assert len(regulars) >= 3
    assert all(max(weights[-3:]) > FIRST_GUESS_KG for weights in regulars)
    assert (len(gym.app.routines), len(gym.app.folders), gym.app.custom) == (2, 1, [])
