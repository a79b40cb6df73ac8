"""Holds a week to the coach's method, and fills it from the coach's workouts."""

from collections.abc import Iterator
from dataclasses import replace

from engine.cycling.request import RideRequest
from engine.planning.doses import Move, NextDose
from engine.planning.method.choice import easy_workout, key_workouts
from engine.planning.week import reasons
from engine.planning.week.constraints import Force, objection
from engine.planning.week.lineup import Lineup, Option
from engine.planning.week.options import ridden_as
from engine.training.session import Role

_ROOMY_MINUTES = 120  # a coach's key ride may be this long, whatever ours would be


def coach_key_ride(week: Lineup, option: Option, request: RideRequest) -> Option | None:
    """`week` does not hold `option`. A taper's cut doses are composed."""
    situation, free = week.diary.situation, week.free_minutes(option.date)
    if not option.is_key or week.brief.target.cuts_doses:
        return None
    request = request.but(minutes=min(free, max(option.most_minutes, _ROOMY_MINUTES)))
    dose = option.dose or NextDose(Move.START)
    for ride, as_given in key_workouts(situation.coach_rides, request, dose):
        why = reasons.ride(week, replace(option, dose=as_given), ride)
        chosen = ridden_as(week.brief, option, ride, why)
        chosen = replace(chosen, most_minutes=round(chosen.minutes))
        if not objection(week, chosen, Force.CONVENTION):
            return chosen
    return None


def coach_easy_rides(week: Lineup, option: Option, request: RideRequest) -> Iterator[Option]:
    if option.intervals or option.role is Role.OPENERS or week.diary.day(option.date).caution:
        return
    if ride := easy_workout(week.diary.situation.coach_rides, request):
        yield ridden_as(week.brief, option, ride, reasons.ride(week, option, ride))
