"""Stores the new weights that the log calls for, in every week that is planned."""

from engine.app.context import Context
from engine.jobs.week.plan import store_week
from engine.jobs.week.situation import load_situation
from engine.planning.week import Revision
from engine.planning.week.weights import FOLLOWS_THE_LOG, follow_log
from engine.training.dates import monday_of


def follow_the_log(context: Context, athlete_id: str) -> list[Revision]:
    """A revision for each week that changed. Nothing is written to the calendar."""
    if context.profile(athlete_id).strength is None:
        return []
    with context.lease(athlete_id):
        situation, revisions = load_situation(context, athlete_id), []
        for stored in situation.weeks:
            if stored.date >= monday_of(situation.today):
                week, changed = follow_log(situation, stored)
                before = [plan for plan in situation.plans if plan.id in {p.id for p in changed}]
                revisions.append(
                    store_week(context, situation, week, before, changed, FOLLOWS_THE_LOG)
                )
    return [revision for revision in revisions if revision]
