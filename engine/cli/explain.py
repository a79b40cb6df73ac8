"""`microcycle explain`."""

from engine.cli.common import (
    AthleteOption,
    JsonOption,
    WeekOption,
    athlete_context,
    print_json,
    read_day,
    say,
)
from engine.jobs.week.plan import revisions, stored_week
from engine.training.dates import day_label


def explain(
    athlete: AthleteOption = None, week: WeekOption = None, as_json: JsonOption = False
) -> None:
    """Say why each session of a week is there, and list every change made to the week."""
    with athlete_context(athlete) as (context, athlete_id):
        day = read_day(context, athlete_id, week, "ahead")
        view, history = stored_week(context, athlete_id, day), revisions(context, athlete_id, day)
        zone = context.local_now(context.profile(athlete_id)).tzinfo
    if as_json:
        shown = [one.model_dump(include={"made_at", "why", "changes"}) for one in history]
        print_json(view.as_json() | {"revisions": shown})
        return
    say(f"The week of {view.week_start}", "bold")
    if view.week is None:
        say(f"It is not planned. Plan it with: microcycle plan --week {view.week_start}")
    else:
        inputs = view.week.inputs
        say(f"It starts from CTL {inputs.ctl:.0f} and form {inputs.ctl - inputs.atl:+.0f}.")
        say("\n".join(view.week.notes))
    for plan in view.plans:
        say(f"\n{day_label(plan.date)}: {plan.name}", "bold")
        say(" ".join((*plan.reasons, plan.outcome_note)).strip())
    for own in view.fixed:
        say(f"\n{day_label(own.date)}: {own.name}", "bold")
        kind = "hard" if own.hard else "background" if own.background else "steady"
        say(f"Your own, counted as {kind}: {own.minutes} minutes and {own.tss} TSS.")
    for number, revision in enumerate(history, start=1):
        say(f"\nRevision {number}, {revision.made_at.astimezone(zone):%Y-%m-%d %H:%M}", "bold")
        say("\n  ".join((revision.why, *revision.changes)))
