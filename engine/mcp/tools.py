"""The tools. Their signatures and docstrings are what an assistant reads."""

import datetime as dt
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Annotated

from pydantic import Field

from engine.app.context import Context
from engine.jobs.logbook import coaching, exercises, history, outcomes, plans, workouts
from engine.jobs.logbook.lookup import MOST_DAYS, Entry
from engine.jobs.logbook.reports import PlanReport, WorkoutReport
from engine.jobs.messages import hearing
from engine.language.log.rides import RideReport
from engine.language.messages.requests import Request
from engine.strength.exercise import Pattern
from engine.values import Value

# An id and never a path: an assistant must not make the server read files.
Who = Annotated[
    Annotated[str, Field(pattern=r"^[a-z0-9_-]{1,40}$")] | None,
    Field(description="The athlete's id. Needed only with a roster."),
]
Date = Annotated[dt.date, Field(ge=dt.date(1970, 1, 1), le=dt.date(2200, 1, 1))]
Day = Annotated[Date | None, Field(description="By default, today.")]
DayDone = Annotated[Date | None, Field(description="Only if it was not the planned day.")]
Days = Annotated[int, Field(ge=1, le=MOST_DAYS)]
Limit = Annotated[int, Field(ge=1, le=100)]
Minutes = Annotated[int, Field(ge=1, le=1440)]
ExerciseName = Annotated[str, Field(max_length=200, description="A name, an alias or an id.")]
Lifts = Annotated[
    tuple[Entry, ...], Field(description='Objects, or lines such as "squat 3x5 80kg @8".')
]


class Told(Value):
    answer: str
    requests: tuple[Request, ...]


class Tools:
    """Each public method is a tool of that name."""

    def __init__(
        self, session: Callable[[str | None], AbstractContextManager[tuple[Context, str]]]
    ) -> None:
        self._session = session

    def get_coach_briefing(self, athlete: Who = None) -> coaching.Briefing:
        """Call this first: goals, injuries, fitness, recent workouts and the coming sessions."""
        with self._session(athlete) as who:
            return coaching.get_coach_briefing(*who)

    def get_training_context(self, athlete: Who = None) -> coaching.TrainingContext:
        """Goals, equipment, injuries, races and the last two weeks' workouts."""
        with self._session(athlete) as who:
            return coaching.get_training_context(*who)

    def get_active_constraints(self, date: Day = None, athlete: Who = None) -> coaching.Constraints:
        """The injuries in force, the exercises they rule out, exclusions and time off."""
        with self._session(athlete) as who:
            return coaching.get_active_constraints(*who, date)

    def suggest_exercises(
        self,
        pattern: Pattern | None = None,
        muscles: tuple[str, ...] = (),
        limit: Limit = 10,
        athlete: Who = None,
    ) -> exercises.ExerciseList:
        """Exercises by movement or muscle that suit the athlete's equipment, level and injuries."""
        with self._session(athlete) as who:
            return exercises.suggest_exercises(*who, pattern=pattern, muscles=muscles, limit=limit)

    def check_exercise_safety(
        self, exercise: ExerciseName, athlete: Who = None
    ) -> exercises.SafetyReport:
        """Whether an exercise spares the athlete's current injuries, and why."""
        with self._session(athlete) as who:
            return exercises.check_exercise_safety(*who, exercise)

    def find_substitutes(
        self, exercise: ExerciseName, limit: Limit = 5, athlete: Who = None
    ) -> exercises.ExerciseList:
        """Safe, available alternatives with the same movement and muscles, the best first."""
        with self._session(athlete) as who:
            return exercises.find_substitutes(*who, exercise, limit)

    def create_workout_plan(
        self, date: Date, blocks: list[plans.BlockOrder], name: str = "", athlete: Who = None
    ) -> PlanReport:
        """Store a draft gym session. Pass its warnings on. For what is done, use log_workout."""
        with self._session(athlete) as who:
            return plans.create_workout_plan(*who, date, blocks, name)

    def get_plan_for_date(self, date: Day = None, athlete: Who = None) -> plans.DayPlans:
        """Every session planned for a day, in full."""
        with self._session(athlete) as who:
            return plans.get_plan_for_date(*who, date)

    def get_planned_workout(self, plan_id: str, athlete: Who = None) -> PlanReport:
        """One plan in full, with the workout that fulfilled it."""
        with self._session(athlete) as who:
            return plans.get_planned_workout(*who, plan_id)

    def confirm_plan(self, plan_id: str, athlete: Who = None) -> PlanReport:
        """Mark a draft as ready to be done."""
        with self._session(athlete) as who:
            return plans.confirm_plan(*who, plan_id)

    def get_upcoming_plans(self, days: Days = 7, athlete: Who = None) -> plans.UpcomingPlans:
        """The sessions still to be done, today and in the next days."""
        with self._session(athlete) as who:
            return plans.get_upcoming_plans(*who, days)

    def get_planning_status(self, days: Days = 7, athlete: Who = None) -> plans.PlanningStatus:
        """Day by day from today: planned, done, race, blocked, rest or free."""
        with self._session(athlete) as who:
            return plans.get_planning_status(*who, days)

    def complete_as_written(
        self,
        plan_id: str,
        date: DayDone = None,
        rpe: Annotated[float, Field(ge=1, le=10)] | None = None,
        note: str = "",
        athlete: Who = None,
    ) -> WorkoutReport:
        """Record that a planned ride or gym session was done with no changes."""
        with self._session(athlete) as who:
            told = RideReport(rpe=rpe)
            return outcomes.complete_as_written(*who, plan_id, day=date, told=told, note=note)

    def complete_with_deviations(
        self,
        plan_id: str,
        lifts: Lifts = (),
        skipped: tuple[ExerciseName, ...] = (),
        totals: RideReport | None = None,
        partial: bool = False,
        date: DayDone = None,
        note: str = "",
        athlete: Who = None,
    ) -> WorkoutReport:
        """Record a planned session that went differently. The deviations are computed.

        `lifts` gives ALL the sets of each exercise that changed, was swapped in or was added, and
        `skipped` the exercises left out. The rest counts as written. For a ride, give `totals`.
        """
        with self._session(athlete) as who:
            return outcomes.complete_with_deviations(
                *who, plan_id, lifts, skipped, date, told=totals, note=note, partial=partial
            )

    def skip_workout(self, plan_id: str, reason: str = "", athlete: Who = None) -> PlanReport:
        """Record that a planned session was not done, and why."""
        with self._session(athlete) as who:
            return outcomes.skip_workout(*who, plan_id, reason)

    def log_workout(
        self,
        lifts: Lifts,
        date: Day = None,
        name: str = "",
        minutes: Minutes | None = None,
        note: str = "",
        separate: bool = False,
        athlete: Who = None,
    ) -> WorkoutReport:
        """Log what was done. A ride is one line, such as "ride 90min 65tss @6".

        It is added to that day's workout unless `separate`, and completes a matching plan.
        """
        with self._session(athlete) as who:
            return workouts.log_workout(
                *who, lifts, day=date, name=name, note=note, minutes=minutes, separate=separate
            )

    def tell(self, message: str, athlete: Who = None) -> Told:
        """Pass on the athlete's own words, such as "only 40 min today, legs dead" or "undo".

        The planner adapts the week within its rules. Give the athlete the answer as it stands.
        """
        with self._session(athlete) as who:
            [heard] = hearing.tell(*who, message).heard
            return Told(answer=heard.answer or "", requests=heard.requests)

    def get_workout_by_date(self, date: Day = None, athlete: Who = None) -> history.DayWorkouts:
        """Every workout of a day, with its sets and its deviations from the plan."""
        with self._session(athlete) as who:
            return history.get_workout_by_date(*who, date)

    def get_recent_workouts(self, days: Days = 7, athlete: Who = None) -> history.RecentWorkouts:
        """A summary of each workout in the last days, newest first."""
        with self._session(athlete) as who:
            return history.get_recent_workouts(*who, days)
