"""A lifter with a calendar and a Hevy account, and sessions that are written by hand."""

import datetime as dt
from functools import cache

from engine.athlete.profile import StrengthPreferences
from engine.athlete.vocabulary import Units
from engine.hevy.templates import SECTION_TEMPLATES, built_in_templates
from engine.jobs.calendar.reconcile import reconcile_athlete
from engine.strength.exercises.built_in import built_in_catalogue
from engine.strength.session import GymSession, PlannedBlock, PlannedSet, Section
from engine.training.describing import planned_gym
from engine.training.session import Sport, new_plan_id
from engine.training.workout import Workout
from tests.jobs.calendar.rig import Rig

SQUAT, BENCH, ROW = "barbell-back-squat", "barbell-bench-press", "seated-cable-row"
ID_OF = {exercise: id_ for id_, exercise in reversed(built_in_templates().items())}
WARM_UP = SECTION_TEMPLATES[Section.WARMUP]


@cache
def templates(only=None):
    """Under titles that say nothing, as in a language that we cannot read."""

    def kind(exercise):
        if exercise.timed or not exercise.loadable:
            return "duration" if exercise.timed else "reps_only"
        return "bodyweight_assisted" if exercise.assisted else "weight_reps"

    kinds = {
        id_: kind(built_in_catalogue().get(exercise))
        for id_, exercise in built_in_templates().items()
        if only is None or exercise in only
    }
    kinds |= dict.fromkeys(SECTION_TEMPLATES.values(), "duration")
    return [{"id": id_, "title": f"Harjoitus {id_}", "type": kind} for id_, kind in kinds.items()]


FEW = (SQUAT, BENCH, ROW, "assisted-pull-up", "plank", "one-arm-dumbbell-row")


def planned(exercise_id, **fields):
    name = built_in_catalogue().get(exercise_id).name
    return PlannedSet(exercise_id=exercise_id, exercise_name=name, **fields)


def session(day, kg=80, *more_blocks, athlete="alex", taken=()):
    squats = [planned(SQUAT, reps=5, weight_kg=kg, rpe=8, rest_s=180, main=True)] * 3
    blocks = PlannedBlock(name="A", sets=squats), *more_blocks
    gym = GymSession(name="Legs", blocks=blocks, duration_s=2700)
    return planned_gym(new_plan_id(athlete, day, Sport.STRENGTH, taken), day, gym, Units.METRIC)


def sets_of(exercise_id, kg=80, reps=5, times=3, **fields):
    one = {"weight_kg": kg, "reps": reps}
    return {"exercise_template_id": ID_OF[exercise_id], "sets": [one] * times, **fields}


def at(day, hour=18, minute=0):
    return dt.datetime.combine(day, dt.time(hour, minute), dt.UTC)


class Gym(Rig):
    def __init__(self, service, hevy, folder):
        super().__init__(service, folder)
        self.hevy, self.app = hevy, hevy.me
        self.variables |= hevy.environment
        self.enrol("alex", strength=StrengthPreferences())

    def go_to(self, moment):
        self.now = self.hevy.now = moment
        self.service.today = moment.date()

    def reconcile(self):
        return reconcile_athlete(self.context, self.athlete)

    def workouts(self):
        return self.store.find(Workout, self.athlete)

    def routine_actions(self, *days):
        return [change.action for change in self.dry_run(*days).routines]
