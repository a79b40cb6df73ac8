"""### Add or drop one session

Trigger this DAG and fill in the form: a request in plain language, such as *1h sweet spot*, or
the fields below it. The session is checked against its week, and the log of **athlete.add** shows
it, with any conflict.

**Dry run** is on by default, and stores nothing. With it off, a session without conflicts is
stored, and its diff meets the athlete's `intervals.delivery` gate as in `weekly_plan`.
With `delivery: dry_run` it stays off the calendar, and a rejected one is taken back.
A session with a conflict is refused, and so is a field that the form does not have.
"""

from airflow.sdk import Param, dag, task, task_group

from engine.cycling.zones import Zone
from engine.strength.session import Focus
from engine.training.session import Sport
from microcycle_airflow import steps
from microcycle_airflow.batches import for_each
from microcycle_airflow.gate import approval, find_approvals, upload
from microcycle_airflow.options import athlete_field, choice, dag_options, optional
from microcycle_airflow.report import report
from microcycle_airflow.roster import sync_profiles
from microcycle_airflow.this_run import LABEL, Batch, unpack

FORM = {
    "athlete": athlete_field("An athlete's id. Needed with a roster."),
    "day": optional("string", "Day", "Empty: the athlete's today.", format="date"),
    "sport": Param(Sport.RIDE.value, type="string", enum=[*map(str, Sport)], title="Sport"),
    "request": optional(
        "string", "Request", "A ride in plain language. The fields below override it."
    ),
    "zone": choice("Zone", "For a ride.", Zone),
    "minutes": optional("integer", "Minutes", "The whole session.", minimum=1, maximum=1440),
    "tss": optional("integer", "TSS", "For a ride.", minimum=1, maximum=2000),
    "focus": choice("Focus", "For strength.", Focus),
    "seed": optional("integer", "Seed", "Another number gives another session."),
    "make_room": Param(
        False,
        type="boolean",
        title="Make room",
        description="Planned sessions may move, ease or go.",
    ),
    "drop": optional(
        "string", "Drop", "A session's id, to drop it and add nothing. The Training page fills it."
    ),
    "dry_run": Param(
        True,
        type="boolean",
        title="Dry run",
        description="Show it; store nothing. When off, the profile's delivery setting still "
        "decides whether it is uploaded.",
    ),
}


@dag(
    description="Add a ride or strength session to an athlete's week, or drop one",
    doc_md=__doc__,
    params=FORM,
    **dag_options("on_demand"),
)
def on_demand() -> None:
    @task(map_index_template=LABEL)
    def add(batch: Batch) -> None:
        """Build the session, and check it against its week."""
        for_each(unpack(batch), steps.add)

    @task_group
    def athlete(batch: Batch) -> None:
        add(batch=batch) >> upload(batch=batch)

    waiting = athlete.expand(batch=sync_profiles(one_athlete=True)) >> find_approvals()
    approval.expand(batch=waiting) >> report()


on_demand()
