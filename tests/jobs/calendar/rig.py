"""An athlete with a stored week, a real store, and the fake calendar over HTTP."""

import datetime as dt
from functools import partial

from engine.app.calendars import connect_calendar
from engine.app.context import Context
from engine.app.environment import read_environment
from engine.app.settings import Settings
from engine.athlete.profile import Athlete, CyclingPreferences, Profile, Thresholds
from engine.athlete.vocabulary import Mode
from engine.cycling.workout import Block, Ride, Step, singly
from engine.cycling.zones import Zone
from engine.jobs.calendar.deliver import apply_diff, dry_run, dry_run_withdrawal
from engine.store.sqlite import SqliteStore
from engine.training.describing import planned_ride
from engine.training.session import Session, Sport, new_plan_id

SUNDAY_EVENING = dt.datetime(2027, 1, 3, 17, tzinfo=dt.UTC)
MON, TUE, WED, THU, FRI, SAT, SUN = (dt.date(2027, 1, 4 + n) for n in range(7))
WEEK = dt.timedelta(days=7)
THRESHOLDS = Thresholds(ftp=250, lthr=165, max_hr=185, resting_hr=50)


def ride(day, minutes=10, *, athlete="alex", taken=(), pct=100, mode=Mode.POWER):
    work = Step(duration_s=minutes * 60, from_pct=pct - 2, to_pct=pct + 2, cue="Work")
    easy = Step(duration_s=300, from_pct=50, to_pct=60)
    session = Ride(
        name=f"Threshold 2×{minutes}",
        zone=Zone.THRESHOLD,
        mode=mode,
        warmup=singly(Step(duration_s=600, from_pct=50, to_pct=75, ramp=True)),
        main=(Block(steps=(work, easy), times=2),),
        cooldown=singly(easy),
    )
    plan_id = new_plan_id(athlete, day, Sport.RIDE, taken)
    return planned_ride(plan_id, day, session, THRESHOLDS, ["The week's key ride."])


def gym(day, minutes=45, *, athlete="alex", taken=(), text="Squat: 3 × 5 at 80 kg"):
    plan_id = new_plan_id(athlete, day, Sport.STRENGTH, taken)
    sizes = {"duration_s": minutes * 60, "tss": 30}
    return Session(
        id=plan_id, date=day, sport=Sport.STRENGTH, name="Legs", description=text, **sizes
    )


class Rig:
    def __init__(self, service, folder, store=None, athlete="alex"):
        self.service, self.calendar, self.folder = service, service.me, folder
        self.store, self.athlete = store or SqliteStore(":memory:"), athlete
        self.now, self.settings = SUNDAY_EVENING, Settings()
        self.variables = dict(service.environment)
        self.meanwhile = []
        self.enrol(athlete)

    connect = staticmethod(connect_calendar)

    @property
    def context(self):
        folders = {"MICROCYCLE_HOME": str(self.folder), "MICROCYCLE_PROJECT": str(self.folder)}
        environment = read_environment(self.variables | folders)
        connect = partial(self._interruptible, environment)
        return Context(self.store, self.settings, environment, self.now, connect)

    def before_next_upload(self, happen):
        """Let something happen in the moment between our read of the calendar and our write."""
        self.meanwhile.append(happen)

    def _interruptible(self, environment, profile):
        calendar = self.connect(environment, profile)
        if calendar and self.meanwhile:
            upsert = calendar.upsert

            def late_upsert(events):
                while self.meanwhile:
                    self.meanwhile.pop()()
                return upsert(events)

            calendar.upsert = late_upsert
        return calendar

    @property
    def today(self):
        return self.now.date()

    def enrol(self, athlete_id, account_id="0", **fields):
        defaults = {"timezone": "UTC", "thresholds": THRESHOLDS, "cycling": CyclingPreferences()}
        profile = Profile(id=athlete_id, intervals={"athlete_id": account_id}, **defaults | fields)
        source = f"config/athletes/{athlete_id}.yaml"
        (self.folder / source).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / source).touch()
        self.store.save_athlete(Athlete(profile=profile, source=source))

    def lose_store(self):
        profile = self.store.athlete(self.athlete)
        self.store.close()
        self.store = SqliteStore(":memory:")
        self.store.save_athlete(profile)

    def wait(self, **span):
        self.now += dt.timedelta(**span)

    def wake_on(self, day):
        self.now = dt.datetime.combine(day, dt.time(9), dt.UTC)

    def plan(self, *plans):
        self.store.commit(self.athlete, save=plans)

    def drop(self, plan):
        self.store.commit(self.athlete, delete=[plan])

    def plans(self):
        return self.store.find(Session, self.athlete)

    def stored(self, plan):
        return self.store.get(Session, self.athlete, plan.id)

    def event(self, plan):
        found = [e for e in self.calendar.ours if e["external_id"] == f"microcycle:{plan.id}"]
        assert len(found) <= 1
        return found[0] if found else None

    def dry_run(self, first=MON, last=SUN, **options):
        return dry_run(self.context, self.athlete, first, last, **options)

    def actions(self, *days, **options):
        return [change.action for change in self.dry_run(*days, **options).changes]

    def apply(self, diff):
        return apply_diff(self.context, self.athlete, diff.id)

    def deliver(self, *days, **options):
        return self.apply(self.dry_run(*days, **options))

    def withdraw(self):
        return self.apply(dry_run_withdrawal(self.context, self.athlete))
