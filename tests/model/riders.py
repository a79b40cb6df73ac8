"""Hand-built histories, and a made-up rider with a hidden FTP who rides what is set."""

import datetime as dt
import math
import random
from dataclasses import dataclass, field

import numpy as np

from engine.athlete.profile import CyclingPreferences, Profile, Thresholds
from engine.athlete.vocabulary import Mode
from engine.cycling.workout import Block, Ride, Step, singly
from engine.cycling.zones import Zone
from engine.model.athlete import estimate
from engine.model.history import History
from engine.model.limits import CURVE_SECONDS
from engine.model.power.protocols import threshold_test
from engine.training.calendar import CalendarEntry, Wellness
from engine.training.dates import DAY, WEEK
from engine.training.session import Role, Session, Sport, Status
from engine.training.workout import Lap, Measured, Workout

TODAY = dt.date(2027, 3, 1)  # a Monday


def ago(days):
    return TODAY - days * DAY


def step(minutes, pct):
    return Step(duration_s=round(60 * minutes), from_pct=pct, to_pct=pct)


def intervals(zone, times, minutes, pct, rest=5, mode=Mode.POWER):
    easy = 55 if mode is Mode.POWER else 72
    return Ride(
        name=zone.label,
        zone=zone,
        mode=mode,
        warmup=singly(step(10, easy + 5), step(1, 100), step(3, easy)),
        main=(Block(steps=(step(minutes, pct), step(rest, easy)), times=times),),
        cooldown=singly(step(8, easy)),
    )


SWEET_SPOT = intervals(Zone.SWEET_SPOT, 3, 12, 90, rest=4)
THRESHOLD = intervals(Zone.THRESHOLD, 3, 12, 99)
VO2MAX = intervals(Zone.VO2MAX, 5, 4, 112, rest=4)


def laps_of(ride, ftp=250):
    return [Lap(duration_s=s.duration_s, watts=round(s.mid_pct * ftp / 100)) for s in ride.steps]


def done(day, minutes=60, *, measured=None, **fields):
    fields = {"id": f"w-{day}", "sport": "ride", "duration_s": minutes and 60 * minutes} | fields
    return Workout(date=day, measured=measured and Measured(**measured), **fields)


def effort(day, watts, seconds=1200, ftp=250, **fields):
    return done(day, measured={"ftp": ftp, "best_watts": {seconds: watts}}, **fields)


def planned(day, ride, status=Status.COMPLETED):
    session = Session(
        id=f"s-{day}",
        date=day,
        sport=Sport.RIDE,
        name=ride.name,
        status=status,
        duration_s=ride.duration_s,
        tss=70,
        description="",
        ride=ride,
    )
    return session.but(role=Role.TEST if "test" in ride.name else Role.KEY)


def ridden(day, laps, ftp=250, **fields):
    """The workout that these laps make, with its best efforts."""
    watts = np.repeat([lap.watts for lap in laps], [lap.duration_s for lap in laps])
    total = np.concatenate([[0], watts.cumsum()])
    bests = {s: round((total[s:] - total[:-s]).max() / s) for s in CURVE_SECONDS if s < len(total)}
    measured = {"ftp": ftp, "laps": laps, "best_watts": bests, "average_watts": int(watts.mean())}
    return done(day, len(watts) // 60, measured=measured, plan_id=f"s-{day}", **fields)


def with_test(watts, days=3, workouts=(), rpe=10):
    """The records of an FTP test whose 20 minutes averaged these watts."""
    laps = [Lap(duration_s=s, watts=w) for s, w in ((1500, watts // 2), (1200, watts), (900, 60))]
    return {
        "workouts": [*workouts, ridden(ago(days), laps, rpe=rpe, id=f"test-{days}")],
        "sessions": [planned(ago(days), threshold_test(Mode.POWER))],
    }


def morning(day, **readings):
    return Wellness(id=str(day), date=day, **readings)


def entry(kind, first, last, name=""):
    return CalendarEntry(id=f"e-{first}-{name}", date=first, last_day=last, kind=kind, name=name)


def model_of(workouts=(), *, ftp=250, today=TODAY, profile=None, **records):
    profile = profile or Profile(cycling=CyclingPreferences())
    account = records.pop("account", Thresholds(ftp=ftp))
    return estimate(History(today, profile, account, workouts, **records))


@dataclass
class Rider:
    """Spends and regains W′ around a critical power, which is not how the model reckons."""

    rng: random.Random
    ftp: float
    in_use: int
    rates: bool = True
    workouts: list = field(default_factory=list)
    sessions: list = field(default_factory=list)
    changes: list = field(default_factory=list)

    def __post_init__(self):
        self.w_prime = self.ftp * self.rng.uniform(55, 105)
        self.rating_habit = self.rng.gauss(0, 0.8)

    def ride(self, day, ride):
        cp = 0.985 * self.ftp * self.rng.gauss(1, 0.012)
        laps, spent, deepest, wear = [], 0.0, 0.0, 0.0
        for each in ride.steps:
            watts, seconds = each.mid_pct * self.in_use / 100, each.duration_s
            if each.is_all_out:
                watts = cp + (self.w_prime - spent) / seconds
            elif deepest >= 1:
                watts = 0.5 * cp
            elif watts > cp:
                seconds = min(seconds, math.ceil((self.w_prime - spent) / (watts - cp)))
            above = (watts - cp) * seconds
            spent = spent + above if above > 0 else spent * math.exp(0.4 * above / self.w_prime)
            deepest = max(deepest, spent / self.w_prime)
            wear += seconds / 3600 * min(watts / cp, 1) ** 6
            laps.append(Lap(duration_s=seconds, watts=round(watts)))
        strain = min(1, max(deepest, math.sqrt(wear)))
        rpe = round(min(10, 1 + 9 * strain + self.rating_habit + self.rng.gauss(0, 0.7)))
        self.sessions.append(planned(day, ride))
        rpe = max(rpe, 1) if self.rates else None
        self.workouts.append(ridden(day, laps, self.in_use, rpe=rpe))

    def train(self, monday, weeks, *, tests=True):
        """Two key rides and two easy ones a week, taking the model's word each Monday."""
        for week in range(weeks):
            today = monday + week * WEEK
            model = self.follow_the_verdict(today)
            due = tests and model.retest(Mode.POWER).due
            self.ride(today + DAY, threshold_test(Mode.POWER) if due else THRESHOLD)
            self.ride(today + 3 * DAY, (SWEET_SPOT, VO2MAX)[week % 2])
            for day in (today + 5 * DAY, today + 6 * DAY):
                self.workouts.append(effort(day, round(0.7 * self.in_use), ftp=self.in_use))
        self.follow_the_verdict(monday + weeks * WEEK)

    def follow_the_verdict(self, today):
        model = model_of(self.workouts, ftp=self.in_use, today=today, sessions=self.sessions)
        if to := model.ftp_verdict().to:
            self.changes.append(to - self.in_use)
            self.in_use = to
        return model
