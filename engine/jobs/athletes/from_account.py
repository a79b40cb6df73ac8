"""A new athlete's first profile, made from what their intervals.icu account shows."""

import datetime as dt
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from engine.app.context import Context
from engine.app.environment import athlete_key_variable
from engine.athlete.profile import IntervalsAccount, Profile
from engine.athlete.words import read_intervals_id
from engine.errors import InputError
from engine.files import write_whole
from engine.intervals.account import timezone_of
from engine.intervals.calendar import Calendar
from engine.intervals.lenient import unreadable_in
from engine.intervals.records import recordings_of
from engine.intervals.wire import AthleteRecord
from engine.jobs.athletes.files import KEY_OWNER, roster_files
from engine.jobs.athletes.starter import unused_profile_path
from engine.logbook.recordings import merge_recordings
from engine.model.athlete import WEEKS_OF_HISTORY
from engine.model.first_profile import first_profile
from engine.model.history import History
from engine.training.dates import WEEK


@dataclass(frozen=True)
class WrittenProfile:
    path: Path
    account_id: str
    activities: int
    warnings: tuple[str, ...]
    may_upload: bool = True


def write_profile_from_account(
    context: Context, name: str | None = None, account_id: str | None = None
) -> WrittenProfile:
    """It never overwrites, stores nothing, and only reads from the service.

    Without `account_id`, the account is `name` if that is an id, or else the key's owner.
    """
    path = unused_profile_path(context.environment.project, name)
    named = account_id or (path.stem if re.fullmatch(r"i\d+", path.stem) else KEY_OWNER)
    profile = Profile(id=path.stem, intervals=IntervalsAccount(athlete_id=read_intervals_id(named)))
    calendar = _calendar_of(context, profile)
    account = calendar.account()
    _refuse_if_taken(context, profile, account)
    today = context.today(profile.but(timezone=timezone_of(account)))
    history, unreadable = _read_history(calendar, profile, today)
    if name is not None:  # so that the file stays theirs under whichever key opens it
        profile = profile.but(intervals=IntervalsAccount(athlete_id=account.id))
    text, caveats = first_profile(replace(history, profile=profile))
    unused_profile_path(context.environment.project, name)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, text)
    owners = name is not None and named == KEY_OWNER
    warnings = (*caveats, *_doubts(context, profile, account, unreadable, owners=owners))
    may_upload = named == KEY_OWNER or account.icu_permission in (None, "WRITE")
    return WrittenProfile(path, account.id, len(history.workouts), warnings, may_upload)


def _calendar_of(context: Context, profile: Profile) -> Calendar:
    if calendar := context.connect(profile):
        return calendar
    raise InputError(
        "There is no intervals.icu key to read the account with. Put INTERVALS_API_KEY=... in .env "
        "(intervals.icu, Settings, Developer Settings), or run `microcycle init` without "
        "--from-account."
    )


def _refuse_if_taken(context: Context, profile: Profile, account: AthleteRecord) -> None:
    """Otherwise a coach who forgot the athlete's id would be given their own week for them."""
    key_for = context.environment.intervals_key_for
    owner = profile.intervals.athlete_id == KEY_OWNER
    for file in roster_files(context):
        same_owner = (
            owner and file.account_id == KEY_OWNER and key_for(file.id) == key_for(profile.id)
        )
        if same_owner or file.account_id == account.id:
            raise InputError(
                f"{file.source} already leads to intervals.icu account {account.id}, so nothing "
                f"was written. Give the account of {profile.id} with --athlete-id, like i12345, or "
                f"put their own key in {athlete_key_variable(profile.id)}."
            )


def _read_history(calendar: Calendar, profile: Profile, today: dt.date) -> tuple[History, int]:
    """Also gives the number of activities that cannot be read."""
    activities = calendar.activities(today - WEEKS_OF_HISTORY * WEEK, today)
    workouts = [one.workout for one in merge_recordings(recordings_of(activities, (), {}))]
    return History(today, profile, workouts=workouts), len(unreadable_in(activities))


def _doubts(
    context: Context, profile: Profile, account: AthleteRecord, unreadable: int, *, owners: bool
) -> Iterator[str]:
    if unreadable:
        yield f"{unreadable} of the activities cannot be read, and were left out."
    if account.status in ("DORMANT", "ARCHIVED"):
        yield "The account is dormant, so recent activities are missing. Log in on intervals.icu."
    if owners and not context.environment.get(athlete_key_variable(profile.id)):
        yield (
            f"This is the history of the key's owner. If {profile.id} is someone you coach, delete "
            "the file, and give their account with --athlete-id, like i12345."
        )
