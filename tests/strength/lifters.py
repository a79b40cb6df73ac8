"""Requests, and lifters who log what they did."""

import datetime as dt

from engine.athlete.profile import StrengthPreferences
from engine.strength.exercises.built_in import built_in_catalogue
from engine.strength.generator.generate import generate
from engine.strength.logged import LiftingDay, LoggedBlock, LoggedSet
from engine.strength.request import GymRequest
from engine.strength.session import Section

CATALOGUE = built_in_catalogue()
MONDAY = dt.date(2027, 1, 4)


def request_for(**wishes):
    """Takes the fields of the request and of the preferences together."""
    own = {key: wishes.pop(key) for key in StrengthPreferences.model_fields if key in wishes}
    defaults = {"date": MONDAY, "minutes": 45, "preferences": StrengthPreferences(**own)}
    return GymRequest(**defaults | wishes)


def session_for(**wishes):
    return generate(request_for(**wishes), CATALOGUE)


def blocks_of(session, section=Section.WORK):
    return [block for block in session.blocks if block.section is section]


def work_sets(session):
    """Hard sets only, with a left and a right counted as one."""
    sets = (each for block in blocks_of(session) for each in block.sets)
    return [each for each in sets if each.rpe and not each.ramp_up and each.side != "right"]


def exercises_in(sets):
    return [CATALOGUE.get(id_) for id_ in dict.fromkeys(each.exercise_id for each in sets)]


def main_lifts(session):
    return exercises_in(each for each in work_sets(session) if each.main)


def lifted(date, *entries, prescribed=None):
    """Each entry is a name, a weight, the reps of each set and, if it was rated, an RPE."""
    sets = [
        LoggedSet(
            exercise_id=CATALOGUE.find(name).id,
            exercise_name=name,
            weight_kg=weight_kg,
            reps=reps,
            rpe=rpe[0] if rpe else None,
        )
        for name, weight_kg, all_reps, *rpe in entries
        for reps in all_reps
    ]
    return LiftingDay(date=date, blocks=[LoggedBlock(sets=sets)], prescribed=prescribed)


def followed(session, date, first_weight_kg=60):
    """The session done as written, choosing `first_weight_kg` wherever it gave no weight."""
    sets = [
        LoggedSet(
            **each.model_dump(
                include={"exercise_id", "exercise_name", "reps", "duration_s", "rpe"}
            ),
            weight_kg=each.weight_kg
            or (first_weight_kg if CATALOGUE.get(each.exercise_id).loadable else None),
        )
        for each in work_sets(session)
    ]
    return LiftingDay(date=date, blocks=[LoggedBlock(sets=sets)], prescribed=session)


def season(weeks, first_weight_kg=60, **wishes):
    """Two sessions a week, in blocks of four weeks that end with a light one."""
    history = []
    for week in range(weeks):
        for variant in (0, 1):
            date = MONDAY + dt.timedelta(weeks=week, days=3 * variant)
            session = session_for(
                date=date,
                history=history,
                variant=variant,
                seed=len(history),
                block_seed=week // 4,
                effort="light" if week % 4 == 3 else "build",
                **wishes,
            )
            history.append(followed(session, date, first_weight_kg))
    return history
