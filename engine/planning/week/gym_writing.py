"""Turns placed gym options into sessions, which are put to the constraints again."""

import datetime as dt
from dataclasses import replace

from engine.athlete.vocabulary import WorkoutType
from engine.errors import InputError
from engine.planning import lifts
from engine.planning.summary import SessionSummary
from engine.planning.week import gym_notes, reasons
from engine.planning.week.constraints import Force, objection
from engine.planning.week.gym_costs import race_while_sore
from engine.planning.week.lineup import Lineup, Option
from engine.planning.week.needs import first_turn
from engine.planning.week.occasion_constraints import fresh_for_races
from engine.planning.week.options import written_option
from engine.planning.week.spacing_constraints import fresh_legs
from engine.planning.week.stand_ins import owes_the_legs
from engine.strength.request import Effort, GymRequest
from engine.strength.session import Focus, GymSession
from engine.training.dates import DAY, day_label
from engine.training.describing import planned_gym
from engine.training.session import Role, Session


def write_lifts(week: Lineup) -> tuple[Lineup, list[str]]:
    """The week with its gym sessions written, and why any could not be."""
    situation, turn, failures = week.diary.situation, first_turn(week.diary), []
    for option in sorted((one for one in week.ours if not one.is_ride), key=lambda one: one.date):
        plan = option.written
        if plan is None:
            week = week.without(option)
            try:
                plan = _lift(week, option, turn)
            except InputError as error:
                failures.append(f"No gym session on {week.diary.day(option.date).label}: {error}")
                continue
            written = written_option(week.brief, plan, option)
            week = week if objection(week, written, Force.RULE) else week.plus(written)
        turn += lifts.takes_a_turn(situation, plan)
    return week, failures


def tires_a_test(week: Lineup) -> bool:
    return any(_test_beside(week, one) and not one.is_as_stored for one in week.ours)


def _test_beside(week: Lineup, option: Option) -> SessionSummary | None:
    """One that heavy leg work on this day would come on top of, or leave sore legs for."""
    later = week.on[option.date + week.diary.situation.figures.legs.sore_days * DAY]
    near = (*week.on[option.date], *later)
    return next((one for one in near if one.role is Role.TEST and option.heavy_legs), None)


def _lift(week: Lineup, option: Option, turn: int) -> Session:
    situation, target = week.diary.situation, week.brief.target
    effort = Effort.LIGHT if week.diary.day(option.date).caution else target.effort
    test = _test_beside(week, option) if effort is Effort.BUILD else None
    effort, minutes = Effort.MAINTAIN if test else effort, int(option.minutes)
    request = lifts.gym_request(situation, option.date, minutes, turn, target.block, target.effort)
    is_held_for_it = request.effort is Effort.BUILD
    request = request.but(this_week=_lifted_before(week, option.date), ends_block=target.ends_block)
    request = request.but(power=False) if test else request
    is_tired = situation.figures.steps.is_tired(week.diary.start)
    request = request.but(holds_weights=is_tired and request.rides_first)
    spare_legs = _rests_legs(week, option) if effort is Effort.LIGHT else not option.heavy_legs
    can_have_legs = request.workout_type not in (WorkoutType.CORE, WorkoutType.FLEXIBILITY)
    if (
        can_have_legs
        and (spare_legs or not request.focus.works_legs)
        and owes_the_legs(week, option)
    ):
        return _for_the_legs(week, option, request)
    spared = spare_legs and request.focus.works_legs
    if effort is not Effort.LIGHT:
        days = {one.date: one.heavy_legs for one in (*week.ours, option) if not one.is_ride}
        request = lifts.in_its_week(request, days)
    if spared:
        request = _beside_its_neighbours(week, request, turn)
    session = lifts.gym_session(situation, request, effort, spare_legs)
    why = reasons.lift(week, option, session, spared)
    if test and test.date == option.date:
        held = "Held back, because the test is the day's hard work." if is_held_for_it else why[0]
        why = (held, "Lift after the test, six hours later if you can.")
    elif test and is_held_for_it:
        why = (f"Held back, because sore legs would spoil the test on {day_label(test.date)}.",)
    return planned_gym("", option.date, session, situation.profile.units, why, role=Role.LIFT)


def _lifted_before(week: Lineup, day: dt.date) -> tuple[GymSession, ...]:
    plans = sorted(gym_notes.gym_plans(week), key=lambda plan: plan.date)
    return tuple(plan.gym for plan in plans if plan.gym and plan.date < day)


def _for_the_legs(week: Lineup, option: Option, request: GymRequest) -> Session:
    """A full-body session out of turn, which is light where heavy leg work may not go."""
    situation, effort = week.diary.situation, week.brief.target.effort
    said = "It trains the whole body, as no other session this week has the legs."
    refusal = objection(week, replace(option, heavy_legs=True), Force.CONVENTION)
    race = race_while_sore(week, option)
    why = refusal.why if refusal else race and f"{race.name} needs fresh legs"
    if why and effort is not Effort.LIGHT:
        effort, said = Effort.LIGHT, f"{said} It is light, because {why}."
    request = request.but(focus=Focus.FULL_BODY, variant=0)
    session = lifts.gym_session(situation, request, effort, spare_legs=False, out_of_turn=True)
    return planned_gym("", option.date, session, situation.profile.units, [said], role=Role.LIFT)


def _rests_legs(week: Lineup, option: Option) -> bool:
    """Even light leg work stays away from a race, and a second helping off a hard eve."""
    if lifts.race_just_ridden(week.diary.situation, option.date):
        return True
    heavy = replace(option, heavy_legs=True)
    return bool(fresh_for_races(week, heavy) or (option.rank and fresh_legs(week, heavy)))


def _beside_its_neighbours(week: Lineup, request: GymRequest, turn: int) -> GymRequest:
    situation, day = week.diary.situation, request.date
    settled = (
        plan
        for plan in situation.plans
        if abs(plan.date - day) == DAY and plan not in week.brief.stored
        if not plan.status.is_called_off
    )
    ours = [one for one in week.ours if abs(one.date - day) == DAY and not one.is_ride]
    plans = sorted((*settled, *(one.written for one in ours if one.written)), key=lambda p: p.date)
    follows = any(one.date > day and not (one.written or one.spares_legs) for one in ours)
    next_turn = turn + situation.lifts_a_split if follows else None
    return lifts.beside(situation, request, [p.gym for p in plans if p.gym], next_turn)
