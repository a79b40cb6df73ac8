"""Checks an athlete's Hevy key, in one request."""

from engine.app.context import Context
from engine.app.lifting import HEVY_KEY, hevy_key_variable
from engine.errors import MicrocycleError, TransientError
from engine.hevy.transport import NEEDS_PRO
from engine.jobs.hevy.links import connect, key_variable, refuse_anothers
from engine.jobs.monitoring.doctor import Check, failed, passed, warned


def check_hevy(context: Context, athlete_id: str) -> Check:
    if (variable := key_variable(context, athlete_id)) is None:
        return warned(
            "hevy",
            f"{HEVY_KEY} opens one person's account, so it is not used for {athlete_id}. If they "
            f"use Hevy, put their own key in {hevy_key_variable(athlete_id)}.",
        )
    try:
        user = connect(context, variable).user()
        refuse_anothers(context, athlete_id, user.id)
    except TransientError as error:
        return warned("hevy", f"The key was not checked. {error}")
    except MicrocycleError as error:
        return failed("hevy", str(error))
    return passed("hevy", f"The key opens the account of {user.name or user.id}. {NEEDS_PRO}")
