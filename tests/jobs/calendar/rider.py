"""An athlete whose plans are made by hand, for tests of reconciling."""

import datetime as dt
from dataclasses import replace

from engine.jobs.athletes.roster import resolve_athlete
from engine.jobs.calendar.deliver import apply_diff, dry_run
from engine.jobs.calendar.reconcile import reconcile_athlete
from engine.training.session import Session, Sport
from engine.training.workout import Workout
from tests.jobs.calendar.rig import MON, SUN


class Rider:
    """One athlete, their account on the fake, and a clock that the test moves."""

    def __init__(self, context, service):
        self.context, self.service, self.me = context, service, service.me
        self.id = resolve_athlete(context, None)

    def plan(self, day, sport=Sport.RIDE, minutes=60, tss=60, deliver=True, role=None):
        text = f"- {minutes}m 70%" if sport is Sport.RIDE else "Squats"
        plan = Session(
            id=f"sam-{day}-{sport}",
            date=day,
            sport=sport,
            name="Session",
            duration_s=minutes * 60,
            tss=tss,
            description=text,
            role=role,
        )
        return self.add(plan, deliver)

    def add(self, plan, deliver=True):
        self.context.store.commit(self.id, save=[plan])
        if deliver:
            apply_diff(self.context, self.id, dry_run(self.context, self.id, MON, SUN).id)
        return plan

    def log(self, day, sport, **fields):
        workout = Workout(id=f"log-{day}", date=day, sport=sport, **fields)
        self.context.store.commit(self.id, save=[workout])
        return workout

    def reconcile(self, on=SUN, at="12:00", **options):
        now = dt.datetime.fromisoformat(f"{on}T{at}Z")
        return reconcile_athlete(replace(self.context, now=now), self.id, **options)

    def stored(self, plan):
        return self.context.store.get(Session, self.id, plan.id)

    def statuses(self):
        return [plan.status for plan in self.all(Session)]

    def all(self, kind):
        return self.context.store.find(kind, self.id)
