"""`microcycle refresh`."""

from engine.app.context import Context
from engine.cli.common import AthleteOption, JsonOption, say, warn
from engine.cli.deliver import ApplyOption, present_diff
from engine.cli.everyone import AllOption, run_for
from engine.jobs.calendar.links import required_calendar
from engine.jobs.week.refresh import refresh_week


def refresh(
    athlete: AthleteOption = None,
    apply: ApplyOption = False,
    as_json: JsonOption = False,
    everyone: AllOption = False,
) -> None:
    """Run the nightly job: keep the next seven days planned, and adapt them to what happened."""

    def run(context: Context, athlete_id: str) -> object:
        with context.lease(athlete_id):
            if apply:
                required_calendar(context, athlete_id)
            refreshed = refresh_week(context, athlete_id)
            for warning in refreshed.warnings:
                warn(warning)
            if not as_json:
                calm = (
                    "Nothing was changed."
                    if refreshed.diff.warnings
                    else "The plan needs no change."
                )
                say("\n".join(refreshed.adaptations) or calm)
            result = present_diff(context, refreshed.diff, apply=apply, as_json=as_json)
            return {"adaptations": refreshed.adaptations} | result

    run_for(athlete, run, everyone=everyone, as_json=as_json)
