"""An athlete with a planned week, who says things."""

import datetime as dt
from dataclasses import replace

from engine.jobs.athletes.roster import resolve_athlete
from engine.jobs.calendar.deliver import apply_diff
from engine.jobs.messages.hearing import tell
from engine.jobs.messages.listening import listen
from engine.jobs.week.weekly import prepare_week
from engine.training.session import Role, Session
from tests.jobs.calendar.rig import MON

PROFILE = """
id: sam
timezone: UTC
thresholds: {ftp: 250}
starting_ctl: 50
availability: {mon: 0, tue: 2h, wed: 90, thu: 90, fri: 60, sat: 4h, sun: 2h}
cycling: {rides_per_week: 4}
strength: {days_per_week: 2}
intervals: {delivery: auto}
"""


class Writer:
    def __init__(self, context, service, project):
        (project / "athlete.yaml").write_text(PROFILE)
        self.context, self.service, self.me = context, service, service.me
        self.id = resolve_athlete(context, None)
        self.deliver(MON)
        self.key = next(plan for plan in self.plans() if plan.role is Role.KEY)
        self.gym = next(plan for plan in self.plans() if plan.gym)

    def wake_on(self, day, at="08:00"):
        self.context = replace(self.context, now=dt.datetime.fromisoformat(f"{day}T{at}Z"))
        self.service.today = day

    def deliver(self, day):
        apply_diff(self.context, self.id, prepare_week(self.context, self.id, day).diff.id)

    def tell(self, text):
        return self.applied(tell(self.context, self.id, text)).heard[0].answer

    def listen(self, **options):
        return self.applied(listen(self.context, self.id, **options))

    def note(self, day, name, description=""):
        return self.me.add_event(day, "NOTE", name=name, description=description)

    def answers(self):
        """Our notes."""
        return [e for e in self.me.events.values() if "note:answer" in (e["external_id"] or "")]

    def replies(self, activity):
        thread = self.me.threads.get(activity["id"], [])
        return [c["content"] for c in thread if c["content"].startswith("[Microcycle]")]

    def do(self, plan, **fields):
        event = next(e for e in self.me.ours if e["external_id"] == f"microcycle:{plan.id}")
        kind = "WeightTraining" if plan.gym else "Ride"
        sizes = {"minutes": plan.minutes, "load": plan.tss}
        return self.me.add_activity(plan.date, paired=event, type=kind, **sizes | fields)

    def applied(self, listened):
        if listened.diff:
            assert apply_diff(self.context, self.id, listened.diff.id).problems == ()
        return listened

    def plans(self, day=None):
        return self.context.store.find(Session, self.id, day, day)

    def calendar(self):
        """Our sessions as the athlete sees them."""
        events = (e for e in self.me.events.values() if e["category"] == "WORKOUT")
        return sorted((e["start_date_local"][:10], e["name"], e["description"]) for e in events)
