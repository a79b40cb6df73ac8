import datetime as dt

from engine.athlete.profile import Athlete, Injury, Profile, Race, StrengthPreferences, Thresholds
from engine.cycling.workout import Block, Ride, Step
from engine.strength.exercise import Exercise
from engine.strength.logged import LoggedBlock, LoggedSet, SetRef
from engine.strength.session import GymSession, PlannedBlock, PlannedSet
from engine.training.session import Session
from engine.training.workout import Workout

MONDAY = dt.date(2027, 1, 4)
SANDBAG = Exercise(
    id="sandbag-squat",
    name="Sandbag squat",
    pattern="squat",
    muscles=("quads", "glutes"),
    equipment=("other",),
    joint_stress=("knee",),
)


def day(offset):
    return MONDAY + dt.timedelta(days=offset)


def athlete(athlete_id="alex"):
    profile = Profile(
        id=athlete_id,
        thresholds=Thresholds(ftp=250),
        availability_overrides={day(2): 0, day(1): 90},
        strength=StrengthPreferences(available_equipment=("dumbbell", "bench")),
        injuries=(Injury(area="knee", until=day(30)),),
        events=(Race(name="Spring fondo", date=day(104)),),
    )
    return Athlete(profile=profile, source="athlete.yaml")


def ride_plan(plan_id="ride", offset=0, **fields):
    easy = Step(duration_s=600, from_pct=50, to_pct=70, ramp=True)
    work = Step(duration_s=600, from_pct=88, to_pct=94, cadence_rpm=(85, 95))
    ride = Ride(
        name="Sweet spot",
        zone="sweet_spot",
        mode="power",
        warmup=(Block(steps=(easy,)),),
        main=(Block(steps=(work, easy), times=2),),
        cooldown=(),
    )
    defaults = {"name": ride.name, "duration_s": 3000, "tss": 50, "description": "- 50m 75%"}
    return Session(id=plan_id, date=day(offset), sport="ride", ride=ride, **defaults | fields)


def gym_plan(plan_id="gym", exercise_id=SANDBAG.id):
    sets = [
        PlannedSet(exercise_id=exercise_id, exercise_name="Squat", reps=reps, weight_kg=40.0)
        for reps in (8, 6, 4)
    ]
    blocks = (PlannedBlock(name="Empty", sets=()), PlannedBlock(name="A", sets=sets))
    gym = GymSession(name="Legs", blocks=blocks, duration_s=1800)
    fields = {"name": "Legs", "duration_s": 1800, "tss": 20, "description": "Squat"}
    return Session(id=plan_id, date=MONDAY, sport="strength", gym=gym, **fields)


def workout(workout_id="done", plan_id="gym", exercise_id=SANDBAG.id):
    sets = (
        LoggedSet(exercise_id=exercise_id, exercise_name="Squat", reps=8),
        LoggedSet(
            exercise_id=exercise_id,
            exercise_name="Squat",
            reps=5,
            deviated_from=SetRef(block=1, set=1),
        ),
        LoggedSet(exercise_id=None, exercise_name="Something unmatched", duration_s=30),
    )
    return Workout(
        id=workout_id,
        date=MONDAY,
        sport="strength",
        started_at=dt.time(18, 30),
        zone_s={"tempo": 5, "endurance": 9},
        plan_id=plan_id,
        blocks=(LoggedBlock(sets=sets),),
    )
