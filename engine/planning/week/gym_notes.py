"""Says what a gym session is for, and whether the week holds the sets that muscle growth needs."""

from collections.abc import Iterator, Sequence

from engine.athlete.profile import StrengthPreferences
from engine.athlete.vocabulary import Discipline, Level, LiftingGoal, WorkoutType
from engine.model.injuries import returning_areas
from engine.planning import lifts
from engine.planning.season.restraint import is_senior
from engine.planning.summary import KnownFrom
from engine.planning.week.lineup import Lineup
from engine.planning.week.record import Phase
from engine.strength.exercise import Exercise
from engine.strength.exercises.safety import allowed
from engine.strength.generator.templates import is_circuit
from engine.strength.session import Effort, Focus, GymPhase, GymSession
from engine.strength.volume import GROWTH_SETS, LEG_GROUPS, hard_sets, worth_of_a_set
from engine.training.dates import WEEK
from engine.training.session import Role, Session

_EASED = {
    Effort.MAINTAIN: "Upkeep in the gym, with short sets that keep your strength",
    Effort.TAPER: "A few crisp sets keep your strength through the taper, and leave no soreness",
}
_TIRED = "Upkeep in the gym, because the riding has tired you: short sets keep your strength"
_FOR_A_CAMP = "Upkeep in the gym, because the camp needs your legs: short sets keep your strength"
_PHASES = {
    GymPhase.FOUNDATION: "Foundation phase in the gym, a first step toward heavier weights",
    GymPhase.STRENGTH: "Strength phase in the gym",
    GymPhase.HEAVY: "Heavy phase in the gym, for the most force from the muscle you have",
}
_EATING = {  # the protein is from Morton 2018
    LiftingGoal.HYPERTROPHY: (
        "Muscle needs food too: enough to hold or slowly gain weight, with about 1.6 g of protein "
        "a day for each kilogram (0.7 g a pound)."
    ),
    LiftingGoal.WEIGHT_LOSS: (
        "Weight comes off through food more than through training: eat a little less, keep up "
        "your protein, walk every day, and still fuel the hard and the long rides."
    ),
}
_BALANCE = (
    "Train your balance in the rests of each gym session: stand on one leg for 30 seconds a side, "
    "beside something to hold."
)
_FORM = "Lifting adds to fatigue and not to CTL, so your form will stay lower than a rider's."
_SUPERVISED = "Lift only with a qualified adult watching, and put technique before weight."
_GOALS = {
    LiftingGoal.STRENGTH: "strength",
    LiftingGoal.HYPERTROPHY: "muscle",
    LiftingGoal.ENDURANCE: "muscular endurance",
    LiftingGoal.WEIGHT_LOSS: "strength and spares muscle",
    LiftingGoal.GENERAL_FITNESS: "all-round strength",
}


def purpose(week: Lineup, made: GymSession) -> str:
    if made.workout_type is WorkoutType.FLEXIBILITY:
        return "Mobility work, for what hours on a bike or at a desk shorten."
    if made.focus is Focus.CORE and made.effort is not Effort.LIGHT:
        return "Trunk work, for a steady position over the hours."
    if made.effort is Effort.LIGHT and not week.diary.weeks_lived:
        return "Light lifting to begin with, to learn the movements."
    if made.effort is Effort.LIGHT:
        kind = "a recovery" if week.brief.target.phase is Phase.RECOVERY else "an easier"
        return f"Light lifting for {kind} week: keep the movements and shed the fatigue."
    if made.effort is Effort.RETURN:
        return "An easier session after your time off, on the way back to the full dose."
    if made.phase is GymPhase.PREPARATION:
        return "Preparation in the gym: muscles and tendons get used to the lifts before the load."
    return _of_the_phase(week, made)


def _of_the_phase(week: Lineup, made: GymSession) -> str:
    """Circuits and bodyweight lifts go by reps, whatever the phase."""
    goal, target = _preferences(week).primary_goal, week.brief.target
    mains = _main_lifts(week, made)
    has_weight = any(each.loadable for each in mains)
    if target.effort is Effort.MAINTAIN and target.phase in (Phase.BASE, Phase.BUILD):
        said = _FOR_A_CAMP if week.diary.camp_days else _TIRED
    elif made.effort in _EASED:
        said = _EASED[made.effort]
    elif made.phase is GymPhase.STRENGTH and goal is LiftingGoal.HYPERTROPHY and has_weight:
        said = "Strength block in the gym: the first lift is heavy, and the rest build muscle"
    elif made.phase is GymPhase.HEAVY and has_weight and not any(each.uses_bar for each in mains):
        said = _PHASES[GymPhase.STRENGTH]  # whose reps it keeps
    elif made.phase in _PHASES and has_weight:
        said = _PHASES[made.phase]
    else:
        said = f"Lifting builds {_GOALS[goal]} in this phase"
    if made.power:
        return f"{said.partition(',')[0]}, with jumps for the sprints and surges of your race."
    return f"{said}."


def gym_plans(week: Lineup) -> list[Session]:
    """The week's gym sessions that are written so far, less any that were missed."""
    settled = (
        plan
        for plan in week.diary.situation.plans_in(week.diary.monday)
        if plan not in week.brief.stored and not plan.status.is_called_off
    )
    plans = (*settled, *(one.written for one in week.ours if one.written))
    return [plan for plan in plans if plan.gym]


def on_eating(week: Lineup) -> Iterator[str]:
    """In the first week, for a goal that training alone does not reach."""
    situation, strength = week.diary.situation, week.diary.situation.profile.strength
    is_adult = not situation.is_junior(week.diary.monday)
    if strength and not week.diary.weeks_lived and is_adult and strength.primary_goal in _EATING:
        yield _EATING[strength.primary_goal]


def on_form(week: Lineup) -> Iterator[str]:
    """In the first week, for someone whose lifting will keep it low."""
    if not week.diary.weeks_lived and week.diary.situation.lifts_most_days and week.tss:
        yield _FORM


def on_supervision(week: Lineup) -> Iterator[str]:
    situation = week.diary.situation
    if situation.is_junior(week.diary.monday) and any(not one.is_ride for one in week.ours):
        yield _SUPERVISED


def on_balance(week: Lineup) -> Iterator[str]:
    """The WHO's guidelines of 2020 ask it of everyone from 65."""
    situation = week.diary.situation
    is_due = is_senior(week.diary) and any(not one.is_ride for one in week.ours)
    if is_due and not situation.has_said(_BALANCE, week.diary.monday, 3 * WEEK):
        yield _BALANCE


def weekly_volume(week: Lineup) -> Iterator[str]:
    """For a building week whose lifting is all known."""
    diary, preferences = week.diary, _preferences(week)
    if preferences.primary_goal is not LiftingGoal.HYPERTROPHY or not week.brief.target.lifts:
        return
    if any(o.sport is Discipline.STRENGTH and o.source is not KnownFrom.OURS for o in diary.fixed):
        return
    sessions = [plan.gym for plan in gym_plans(week) if plan.gym]
    if not any(s.effort is Effort.BUILD and s.phase is not GymPhase.PREPARATION for s in sessions):
        return
    counts = hard_sets(sessions, diary.situation.catalogue)
    short = [group for group, sets in counts.items() if sets < GROWTH_SETS]
    aim = f"Muscle grows best on {GROWTH_SETS} hard sets a week or more"
    if not short:
        yield f"{aim}, and every large muscle has them."
        return
    has = ", ".join(f"{group} {counts[group]:g}" for group in short)
    yield f"{aim}. This week has fewer ({has}): {_why_fewer(week, sessions, short)}."


def _why_fewer(week: Lineup, sessions: Sequence[GymSession], short: Sequence[str]) -> str:
    situation, preferences = week.diary.situation, _preferences(week)
    injuries = situation.injured_areas(week.diary.monday)
    open_to_them = allowed(situation.catalogue, preferences, injuries)
    trainable = {g for e in open_to_them for g, worth in worth_of_a_set(e).items() if worth == 1}
    turns = range(preferences.days_per_week)
    first = lifts.rotation_on(situation, week.diary.monday)
    leg_days = sum(lifts.slot_at(situation, first + turn)[1].focus.works_legs for turn in turns)
    is_spared = sum(session.heavy_legs for session in sessions) < leg_days
    minutes = sum(session.duration_s for session in sessions) // 60
    is_tender = bool(returning_areas(situation.profile, situation.entries, week.diary.monday))
    causes = {
        "injuries, equipment or exclusions rule out the lifts": not trainable.issuperset(short),
        "you are on your way back": any(s.effort is Effort.RETURN for s in sessions) or is_tender,
        "a leg day is kept short for the test": any(one.role is Role.TEST for one in week.ours)
        and any(session.effort is Effort.MAINTAIN for session in sessions),
        "it has fewer full gym days than you asked for": (
            sum(session.effort is Effort.BUILD for session in sessions) < len(turns)
        ),
        "your legs are spared on a gym day": is_spared and LEG_GROUPS.issuperset(short),
        "circuits and mobility take days that lifting would need": any(
            is_circuit(session.focus, session.workout_type) for session in sessions
        ),
        "a beginner grows on fewer, and does at most three blocks a session": (
            preferences.fitness_level is Level.BEGINNER
        ),
    }
    no_time = f"{minutes} minutes of lifting cannot hold more. Add a gym day, or make them longer"
    return next((cause for cause, holds in causes.items() if holds), no_time)


def _preferences(week: Lineup) -> StrengthPreferences:
    return week.diary.situation.profile.strength or StrengthPreferences()


def _main_lifts(week: Lineup, made: GymSession) -> list[Exercise]:
    ids = {each.exercise_id for block in made.blocks for each in block.sets if each.main}
    return list(filter(None, map(week.diary.situation.catalogue.get, ids)))
