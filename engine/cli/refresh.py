"""`microcycle refresh`."""

from engine.cli.common import AthleteOption, JsonOption, athlete_context, say, warn
from engine.cli.deliver import ApplyOption, present_diff
from engine.jobs.calendar.links import required_calendar
from engine.jobs.week.refresh import refresh_week


def refresh(
    athlete: AthleteOption = None, apply: ApplyOption = False, as_json: JsonOption = False
) -> None:
    """Run the nightly job: keep the next seven days planned, and adapt them to what happened."""
    with athlete_context(athlete) as (context, athlete_id), context.lease(athlete_id):
        if apply:
            required_calendar(context, athlete_id)
        refreshed = refresh_week(context, athlete_id)
        for warning in refreshed.warnings:
            warn(warning)
        if not as_json:
            calm = (
                "Nothing was changed." if refreshed.diff.warnings else "The plan needs no change."
            )
            say("\n".join(refreshed.adaptations) or calm)
        present_diff(
            context, refreshed.diff, apply=apply, as_json=as_json, adaptations=refreshed.adaptations
        )
