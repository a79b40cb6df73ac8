"""`microcycle assess`."""

from engine.cli.common import AthleteOption, JsonOption, athlete_context, print_json
from engine.cli.reading import OfflineOption, read_account
from engine.cli.views.assessment import show_assessment
from engine.jobs.athletes import assessment


def assess(
    athlete: AthleteOption = None, offline: OfflineOption = False, as_json: JsonOption = False
) -> None:
    """Show what history says: FTP, the power curve, lifts, readiness, and what is not known.

    With a key, it first reads your rides and mornings from intervals.icu. It writes nothing there.
    """
    with athlete_context(athlete) as (context, athlete_id):
        if not offline:
            read_account(context, athlete_id, "This is judged from what was read before.")
        found = assessment.assess(context, athlete_id)
    if as_json:
        print_json(found.as_json())
    else:
        show_assessment(found)
