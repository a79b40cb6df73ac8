"""`microcycle refresh`."""

from engine.cli.common import AthleteOption, JsonOption, athlete_context, print_json, say, warn
from engine.cli.deliver import ApplyOption
from engine.cli.diff_view import diff_json, show_diff, show_receipt
from engine.jobs import refresh as job
from engine.jobs.deliver import apply_diff
from engine.jobs.links import required_calendar


def refresh(
    athlete: AthleteOption = None, apply: ApplyOption = False, as_json: JsonOption = False
) -> None:
    """Run the nightly job: keep the next seven days planned, and adapt them to what happened."""
    with athlete_context(athlete) as (context, athlete_id), context.lease(athlete_id):
        if apply:
            required_calendar(context, athlete_id)
        refreshed = job.refresh(context, athlete_id)
        for warning in refreshed.warnings:
            warn(warning)
        if not as_json:
            say("\n".join(refreshed.adaptations) or "The plan needs no change.")
            show_diff(refreshed.diff)
        receipt = apply_diff(context, athlete_id, refreshed.diff.id) if apply else None
    if as_json:
        print_json({"adaptations": refreshed.adaptations} | diff_json(refreshed.diff, receipt))
    elif receipt:
        show_receipt(receipt)
    elif refreshed.diff.writes:
        say("Nothing was written. Add --apply to make these changes.")
