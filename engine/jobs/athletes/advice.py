"""Whether an athlete's FTP or LTHR should move, who moves it, and how they are told."""

from collections.abc import Iterator
from dataclasses import replace

from engine.app.context import Context
from engine.athlete.vocabulary import FtpUpdates
from engine.jobs.athletes.history import load_history
from engine.model.athlete import AthleteModel, estimate
from engine.model.history import History
from engine.model.power.decisions import FtpChange, ThresholdVerdict, Update, last_ftp_change
from engine.training.calendar import Account, ThresholdKey
from engine.training.dates import DAY
from engine.values import Value


class ThresholdAdvice(Value):
    key: ThresholdKey
    in_use: int | None
    to: int
    why: str
    how: str
    """A sentence on what the athlete does about it, or on what will happen."""
    automatic: bool
    """An upload writes it to the account."""

    @property
    def headline(self) -> str:
        label, unit = self.key.label, self.key.unit
        if not self.in_use:
            return f"Set your {label} to {self.to} {unit}"
        verb = "Raise" if self.to > self.in_use else "Lower"
        return f"{verb} your {label} from {self.in_use} to {self.to} {unit}"

    @property
    def text(self) -> str:
        return f"{self.why} {self.how}"

    @property
    def line(self) -> str:
        return f"{self.headline}. {self.text}"


def threshold_advice(
    context: Context, athlete_id: str, account: Account | None = None
) -> tuple[ThresholdAdvice, ...]:
    """From the store alone. `account` stands in for the stored one."""
    cycling = context.athlete(athlete_id).profile.cycling
    if cycling is None or cycling.ftp_updates is FtpUpdates.OFF:
        return ()
    history = load_history(context, athlete_id)
    if account := account or context.store.get(Account, athlete_id, "account"):
        history = replace(history, account=account.thresholds)
    return advice_from(history, estimate(history), account)


def advice_from(
    history: History, model: AthleteModel, account: Account | None
) -> tuple[ThresholdAdvice, ...]:
    if history.profile.cycling is None:
        return ()
    auto = history.profile.cycling.ftp_updates is FtpUpdates.AUTO
    advice = []
    for key, verdict in _verdicts(history, model, account):
        if verdict.to and verdict.to != verdict.in_use:
            automatic = auto and verdict.update is Update.MOVE
            advice.append(
                ThresholdAdvice(
                    key=key,
                    in_use=verdict.in_use,
                    to=verdict.to,
                    why=verdict.why,
                    how=_how(key, verdict, automatic=automatic),
                    automatic=automatic,
                )
            )
    return tuple(advice)


def ftp_verdict(history: History, model: AthleteModel, account: Account | None) -> ThresholdVerdict:
    """The model's, given the changes that no ride shows yet.

    A change by hand counts from the next day, so that it also answers a test of its own day.
    """
    changes = [
        FtpChange(move.date + DAY * move.by_hand, move.before, move.after)
        for move in (account.moves if account else ())
        if move.key is not ThresholdKey.LTHR
    ]
    changes += filter(None, [last_ftp_change(history)])
    return model.ftp_verdict(max(changes, key=lambda change: change.date, default=None))


def _verdicts(
    history: History, model: AthleteModel, account: Account | None
) -> Iterator[tuple[ThresholdKey, ThresholdVerdict]]:
    indoors = account and account.uses_indoor_ftp(history.profile)
    yield (
        ThresholdKey.INDOOR_FTP if indoors else ThresholdKey.FTP,
        ftp_verdict(history, model, account),
    )
    tested, moves = model.lthr.date, account.moves if account else ()
    if tested and not any(m.key is ThresholdKey.LTHR and m.date >= tested for m in moves):
        yield ThresholdKey.LTHR, model.lthr_verdict()


def _how(key: ThresholdKey, verdict: ThresholdVerdict, *, automatic: bool) -> str:
    if automatic:
        return "The next upload writes it to intervals.icu."
    if verdict.update is Update.QUESTION:
        name = "lthr" if key is ThresholdKey.LTHR else "ftp"
        return (
            f"Your profile states it, so only you can change it: edit thresholds.{name} there and "
            f"the {key.label} on intervals.icu, or leave it out of the profile."
        )
    return (
        "Change it on intervals.icu, in the settings for Ride, or set cycling.ftp_updates to auto "
        "in your profile."
    )
