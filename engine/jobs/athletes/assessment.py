"""What history says of an athlete, gathered for people and programs to read."""

import datetime as dt
from typing import Any

from engine.app.context import Context
from engine.athlete.vocabulary import Mode, Units
from engine.jobs.athletes.advice import ThresholdAdvice, advice_from, ftp_verdict
from engine.jobs.athletes.history import load_history
from engine.model.athlete import WEEKS_OF_HISTORY, estimate
from engine.model.estimates import Estimate
from engine.model.injuries import InjuryDay
from engine.model.lifts import LiftEstimate
from engine.model.power.curve import CurvePoint
from engine.model.power.decisions import Retest
from engine.model.readiness import Readiness
from engine.training.calendar import Account
from engine.values import Value

_WEEKS = 52 + WEEKS_OF_HISTORY  # a year of estimates, each from its own past


class RidingAssessment(Value):
    ftp_in_use: int | None
    ftp: Estimate
    ftp_why: str
    """A sentence on what the estimate rests on, and whether the FTP in use should move."""
    ftp_over_time: tuple[tuple[dt.date, Estimate], ...]
    lthr_in_use: int | None
    lthr: Estimate
    w_prime_j: Estimate
    curve: tuple[CurvePoint, ...]
    test: Retest
    advice: tuple[ThresholdAdvice, ...]


class Assessment(Value):
    athlete_id: str
    today: dt.date
    units: Units
    rides: bool
    """False for someone who only lifts, whose `riding` is not worth showing."""
    riding: RidingAssessment
    lifts: tuple[LiftEstimate, ...]
    readiness: Readiness
    unknowns: tuple[str, ...]
    injury: InjuryDay | None = None
    """From the calendar."""

    def as_json(self) -> dict[str, Any]:
        riding = self.riding
        return {
            "athlete": self.athlete_id,
            "date": self.today,
            "ftp": {"in_use": riding.ftp_in_use, **_figure(riding.ftp), "why": riding.ftp_why},
            "ftp_over_time": [_figure(ftp) | {"date": day} for day, ftp in riding.ftp_over_time],
            "lthr": {"in_use": riding.lthr_in_use, **_figure(riding.lthr)},
            "w_prime_j": _figure(riding.w_prime_j),
            "power_curve": [
                {"seconds": point.seconds, "seen": point.seen, **_figure(point.estimate)}
                for point in riding.curve
            ],
            "suggestions": [
                {"key": one.key, "in_use": one.in_use, "to": one.to, "text": one.text}
                for one in riding.advice
            ],
            "test": riding.test._asdict(),
            "lifts": [
                {"exercise_id": lift.exercise_id, "name": lift.name}
                | {"maximum_kg": _figure(lift.maximum_kg, digits=1)}
                for lift in self.lifts
            ],
            "readiness": self.readiness._asdict(),
            "injury": self.injury and self.injury._asdict() | {"areas": sorted(self.injury.areas)},
            "unknowns": self.unknowns,
        }


def assess(context: Context, athlete_id: str) -> Assessment:
    """From the store alone. `reconcile_athlete` brings that up to date."""
    history = load_history(context, athlete_id, _WEEKS)
    model, cycling = estimate(history), history.profile.cycling
    account = context.store.get(Account, athlete_id, "account")
    riding = RidingAssessment(
        ftp_in_use=history.thresholds.ftp,
        ftp=model.ftp,
        ftp_why=ftp_verdict(history, model, account).why,
        ftp_over_time=tuple(model.ftp_over_time()),
        lthr_in_use=history.thresholds.lthr,
        lthr=model.lthr,
        w_prime_j=model.w_prime,
        curve=model.curve,
        test=model.retest(cycling.mode if cycling else Mode.POWER),
        advice=advice_from(history, model, account),
    )
    unknowns = list(model.unknowns) if cycling else []
    if history.profile.strength and not model.lifts:
        unknowns.append("No lift's maximum is known. Log or import sessions with their weights.")
    return Assessment(
        athlete_id=athlete_id,
        today=history.today,
        units=history.profile.units,
        rides=cycling is not None,
        riding=riding,
        lifts=model.lifts,
        readiness=model.readiness,
        unknowns=tuple(unknowns),
        injury=model.injury_on(history.today),
    )


def _figure(figure: Estimate, digits: int | None = None) -> dict[str, Any]:
    return {
        "estimate": round(figure.value, digits),
        "low": round(figure.low, digits),
        "high": round(figure.high, digits),
        "source": figure.source,
        "date": figure.date,
    }
