"""Checks a set-up, and says how to fix each thing that is wrong. It writes to no calendar."""

import datetime as dt
from collections.abc import Iterator
from enum import StrEnum, auto
from zoneinfo import ZoneInfo

from engine.app.context import Context
from engine.athlete.profile import Profile
from engine.athlete.vocabulary import DeliveryMode, Mode
from engine.errors import InputError, MicrocycleError
from engine.intervals.wire import AthleteRecord
from engine.jobs.athletes.advice import threshold_advice
from engine.jobs.athletes.method import load_coach_rides
from engine.jobs.athletes.roster import resolve_athlete, sync_roster
from engine.jobs.calendar.links import check_link, required_calendar
from engine.jobs.calendar.reconcile import account_as_replied
from engine.logbook.dormancy import dormancy_warning
from engine.training.calendar import Account
from engine.values import Value

_DELIVERY = {
    DeliveryMode.DRY_RUN: "dry_run: scheduled runs only show what they would upload",
    DeliveryMode.APPROVE: "approve: scheduled runs upload after you approve in Airflow",
    DeliveryMode.AUTO: "auto: scheduled runs upload by themselves",
}


class Health(StrEnum):
    OK = auto()
    WARNING = auto()
    FAILED = auto()


class Check(Value):
    name: str
    health: Health
    message: str
    """What was found and, unless all is well, how to fix it."""
    athlete: str | None = None


def check_installation(context: Context, file_or_id: str | None) -> tuple[list[Check], list[str]]:
    """The store, the model key and the profiles; and the athletes who can be checked further."""
    environment = context.environment
    with context.lease("doctor:store"):  # the smallest write there is
        context.store.athletes()
    where = "Neo4j" if environment.neo4j else f"SQLite in {environment.home}"
    designer = (
        "A key is set, so Gemini designs rides. It was not tried: `microcycle ride` does that."
        if environment.gemini_api_key
        else "No key, so the built-in composer designs rides. GEMINI_API_KEY is optional."
    )
    checks = [
        passed("store", f"{where} can be read and written."),
        passed("gemini", designer),
    ]
    warnings: list[str] = []
    if file_or_id is None:
        roster = sync_roster(context)
        ids, problems, warnings = [*roster.athlete_ids], [*roster.problems], [*roster.warnings]
    else:
        try:
            ids, problems = [resolve_athlete(context, file_or_id, warnings.append)], []
        except InputError as error:
            ids, problems = [], [str(error)]
    checks += [failed("profile", problem) for problem in problems]
    return checks + [warned("profile", warning) for warning in warnings], ids


def check_athlete(context: Context, athlete_id: str) -> list[Check]:
    """One athlete's key, permission, account, time zone and thresholds, in one request."""
    checks = [*_athlete_checks(context, athlete_id), *_workouts(context, athlete_id)]
    if context.uses_hevy(athlete_id):
        from engine.jobs.hevy.doctor import check_hevy

        checks.append(check_hevy(context, athlete_id))
    return [check.but(athlete=athlete_id) for check in checks]


def passed(name: str, message: str) -> Check:
    return Check(name=name, health=Health.OK, message=message)


def warned(name: str, message: str) -> Check:
    return Check(name=name, health=Health.WARNING, message=message)


def failed(name: str, message: str) -> Check:
    return Check(name=name, health=Health.FAILED, message=message)


def _athlete_checks(context: Context, athlete_id: str) -> Iterator[Check]:
    athlete = context.athlete(athlete_id)
    profile = athlete.profile
    if not athlete.problem and not athlete.example:
        yield passed("profile", f"{athlete.source or 'The stored profile'} is valid.")
    try:
        if context.calendar(athlete_id) is None:
            yield from _unconnected(context, athlete_id)
            return
        calendar = required_calendar(context, athlete_id)
        account = calendar.account()
        yield passed("key", f"It opens intervals.icu account {account.id}.")
        check_link(context, athlete_id, calendar, account)
    except MicrocycleError as error:
        yield failed("calendar", str(error))
        return
    yield _permission(profile, account)
    yield from _dormancy(context, athlete_id, account)
    yield _time_zone(context, profile, account)
    yield from _against_history(context, athlete_id, account, [*_thresholds(profile, account)])
    yield passed("delivery", f"{_DELIVERY[profile.intervals.delivery]}.")


def _workouts(context: Context, athlete_id: str) -> Iterator[Check]:
    """The week is planned without a workout that cannot be read, so that is only a warning."""
    coach = load_coach_rides(context, context.profile(athlete_id))
    if count := len(coach.rides):
        yield passed("method", f"{count} of the coach's workouts can be read.")
    yield from (warned("method", problem) for problem in coach.problems)


def _unconnected(context: Context, athlete_id: str) -> Iterator[Check]:
    """Without a key, planning works. It is a fault only where the profile asks for uploads."""
    profile = context.athlete(athlete_id).profile
    try:
        required_calendar(context, athlete_id)
    except InputError as error:
        uploads = profile.intervals.delivery is not DeliveryMode.DRY_RUN
        yield (failed if uploads else warned)("key", str(error))


def _permission(profile: Profile, account: AthleteRecord) -> Check:
    if profile.intervals.athlete_id == "0" or account.icu_permission == "WRITE":
        return passed("permission", "The key may write to this calendar.")
    if account.icu_permission is None:
        return passed("permission", "The service reports no limit. --live tries a real write.")
    return failed(
        "permission",
        "The key may not write to this calendar. Ask the athlete to accept its owner as their "
        "coach on intervals.icu, or use the athlete's own key.",
    )


def _dormancy(context: Context, athlete_id: str, reply: AthleteRecord) -> Iterator[Check]:
    account = account_as_replied(context, athlete_id, reply)
    if warning := dormancy_warning(account, context.today(context.profile(athlete_id))):
        yield (failed if account.is_dormant else warned)("account", warning)


def _time_zone(context: Context, profile: Profile, account: AthleteRecord) -> Check:
    ours, theirs = profile.timezone, account.timezone
    if not ours and not theirs:
        return warned(
            "time zone",
            f"None is set, so {context.settings.timezone} is used. Add `timezone` to the profile.",
        )
    if ours and theirs and not _same_clock(ours, theirs, context.now):
        return warned(
            "time zone",
            f"The profile says {ours} and intervals.icu says {theirs}, so they can disagree on "
            "which day it is. Correct one, or leave `timezone` out of the profile.",
        )
    return passed("time zone", f"{ours or theirs}.")


def _same_clock(one: str, other: str, now: dt.datetime) -> bool:
    """Two names can mean the same clock, in winter and in summer."""
    moments = [now + dt.timedelta(weeks=13 * quarter) for quarter in range(4)]
    try:
        return all(
            moment.astimezone(ZoneInfo(one)).utcoffset()
            == moment.astimezone(ZoneInfo(other)).utcoffset()
            for moment in moments
        )
    except (KeyError, ValueError, OSError):
        return False


def _against_history(
    context: Context, athlete_id: str, reply: AthleteRecord, checks: list[Check]
) -> Iterator[Check]:
    """A threshold that the stored rides speak against does not pass."""
    advice = threshold_advice(context, athlete_id, account_as_replied(context, athlete_id, reply))
    unread = context.store.get(Account, athlete_id, "account") is None
    for check in checks:
        if check.health is Health.OK and unread:
            hint = "No ride has been read to check it against: `microcycle assess` does that."
            yield check.but(message=f"{check.message} {hint}")
        elif check.health is not Health.OK or not advice:
            yield check
    yield from (warned("thresholds", one.line) for one in advice)


def _thresholds(profile: Profile, account: AthleteRecord) -> Iterator[Check]:
    if profile.cycling is None:
        return
    ours, theirs = profile.thresholds, account.cycling
    if profile.cycling.mode is Mode.POWER:
        indoor_ftp = theirs.indoor_ftp if profile.cycling.indoor else None
        label = "indoor FTP" if indoor_ftp else "FTP"
        yield _threshold(label, "ftp", ours.ftp, indoor_ftp or theirs.ftp, "W")
    else:
        yield _threshold("LTHR", "lthr", ours.lthr, theirs.lthr, "bpm")


def _threshold(label: str, key: str, ours: int | None, theirs: int | None, unit: str) -> Check:
    if not theirs:
        return failed(
            "thresholds",
            f"intervals.icu has no {label} for rides, so it cannot turn percentages into targets. "
            "Set it there, in the settings for Ride.",
        )
    if ours and ours != theirs:
        return warned(
            "thresholds",
            f"The {label} is {theirs} {unit} on intervals.icu and {ours} {unit} in "
            f"the profile. Your device gets its targets from {theirs}. Correct one, or leave "
            f"thresholds.{key} out of the profile.",
        )
    return passed("thresholds", f"The {label} is {theirs} {unit}.")
