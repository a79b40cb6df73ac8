"""Turns a ride or a gym session into a plan, and a plan into its public JSON."""

import datetime as dt
from collections.abc import Sequence
from typing import Any

from engine.athlete.profile import Thresholds
from engine.athlete.vocabulary import Units
from engine.cycling.load import ride_load
from engine.cycling.text.prose import inert
from engine.cycling.text.syntax import render
from engine.cycling.workout import Ride
from engine.strength.session import GymSession, gym_load
from engine.training.gym_text import gym_text
from engine.training.session import Session, Sport


def planned_ride(
    plan_id: str,
    day: dt.date,
    ride: Ride,
    thresholds: Thresholds,
    reasons: Sequence[str] = (),
    **fields: Any,
) -> Session:
    return Session(
        id=plan_id,
        date=day,
        sport=Sport.RIDE,
        name=ride.name,
        duration_s=ride.duration_s,
        tss=ride_load(ride, thresholds).tss,
        description=_with_reasons(render(ride, thresholds.ftp), reasons),
        reasons=tuple(reasons),
        ride=ride,
        **fields,
    )


def planned_gym(
    plan_id: str,
    day: dt.date,
    session: GymSession,
    units: Units,
    reasons: Sequence[str] = (),
    **fields: Any,
) -> Session:
    return Session(
        id=plan_id,
        date=day,
        sport=Sport.STRENGTH,
        name=session.name,
        duration_s=session.duration_s,
        tss=gym_load(session),
        description=_with_reasons(gym_text(session, units), reasons),
        reasons=tuple(reasons),
        gym=session,
        **fields,
    )


def _with_reasons(text: str, reasons: Sequence[str]) -> str:
    return f"{inert(' '.join(reasons))}\n\n{text}" if reasons else text


def session_json(plan: Session) -> dict[str, Any]:
    """A session as every command's `--json` shows it."""
    shown: dict[str, Any] = {
        "id": plan.id,
        "date": plan.date.isoformat(),
        "sport": plan.sport,
        "name": plan.name,
        "status": plan.status,
        "minutes": plan.minutes,
        "tss": plan.tss,
        "description": plan.description,
        "reasons": list(plan.reasons),
        "role": plan.role,
        "hand_edited": plan.hand_edited,
    }
    if plan.sport is Sport.STRENGTH:
        heavy_legs = bool(plan.gym and plan.gym.heavy_legs)
        notes = list(plan.gym.notes) if plan.gym else []
        return shown | {"exercises": _exercises(plan.gym), "heavy_legs": heavy_legs, "notes": notes}
    of_the_ride = ("zone", "mode", "designer", "kind", "difficulty")
    shown |= {key: getattr(plan.ride, key, None) for key in of_the_ride}
    return shown | {"indoor": plan.indoor, "notes": list(plan.ride.notes) if plan.ride else []}


def _exercises(session: GymSession | None) -> list[dict[str, Any]]:
    exercises: dict[str, dict[str, Any]] = {}
    for block in session.blocks if session else ():
        for one in block.sets:
            exercise = exercises.setdefault(
                one.exercise_id,
                {
                    "id": one.exercise_id,
                    "name": one.exercise_name,
                    "equipment": list(one.equipment),
                    "section": block.section,
                    "sets": [],
                },
            )
            named = {"exercise_id", "exercise_name", "equipment"}
            exercise["sets"].append(one.model_dump(mode="json", exclude=named))
    return list(exercises.values())
