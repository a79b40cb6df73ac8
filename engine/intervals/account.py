"""The athlete's record on the service, as our own."""

import datetime as dt
from collections.abc import Iterable
from zoneinfo import ZoneInfo

from engine.athlete.profile import Profile, Thresholds
from engine.intervals import wire
from engine.intervals.figures import as_ftp, as_resting_hr, as_w_prime, within
from engine.logbook.dormancy import DORMANT_AFTER, gone_dormant, woken
from engine.training.calendar import Account, Wellness
from engine.training.dates import WEEK

# Both are our own conventions.
_ESTIMATE_LASTS = 2 * WEEK
_SAME_FTP = 0.05


def timezone_of(account: wire.AthleteRecord) -> str | None:
    try:
        return ZoneInfo(account.timezone).key if account.timezone else None
    except (KeyError, ValueError, OSError):
        return None


def thresholds_of(account: wire.AthleteRecord, *, indoor: bool) -> Thresholds:
    """Only what the athlete set. The service holds no measured CP."""
    cycling = account.cycling
    return Thresholds(
        ftp=(indoor and as_ftp(cycling.indoor_ftp)) or as_ftp(cycling.ftp),
        lthr=within(cycling.lthr, 80, 220),
        max_hr=within(cycling.max_hr, 100, 240),
        resting_hr=as_resting_hr(account.icu_resting_hr),
        w_prime=as_w_prime(cycling.w_prime),
    )


def with_settings(known: Account, reply: wire.AthleteRecord, *, indoor: bool) -> Account:
    """What the reply lacks stays as it was, except an indoor FTP that the athlete cleared."""
    cycling = reply.cycling
    cleared = as_ftp(cycling.ftp) and not cycling.indoor_ftp and "indoor_ftp" not in cycling.unread
    indoor_ftp = None if cleared else as_ftp(cycling.indoor_ftp) or known.indoor_ftp
    outdoor_ftp = as_ftp(cycling.ftp) or known.outdoor_ftp
    in_use = thresholds_of(reply, indoor=indoor).but(ftp=(indoor and indoor_ftp) or outdoor_ftp)
    return known.but(
        timezone=timezone_of(reply) or known.timezone,
        thresholds=in_use.filled_from(known.thresholds.but(cp=None)),
        outdoor_ftp=outdoor_ftp,
        indoor_ftp=indoor_ftp,
    )


def with_status(
    known: Account, reply: wire.AthleteRecord, today: dt.date, unsettled_from: dt.date
) -> Account:
    """An account found dormant is taken to be so since `unsettled_from`, unless it says earlier."""
    seen = reply.icu_last_seen
    dormant_on = seen + DORMANT_AFTER if seen and reply.plan in ("FREE", "") else None
    account = known.but(dormant_on=dormant_on)
    if reply.status in ("DORMANT", "ARCHIVED"):
        return gone_dormant(
            account, min(unsettled_from, reply.status_updated or dormant_on or today)
        )
    return account if "status" in reply.unread else woken(account, today)


def current_w_prime(
    reply: wire.AthleteRecord, days: Iterable[Wellness], profile: Profile, today: dt.date
) -> int | None:
    """The athlete's own figure, else the service's recent estimate. An old one never stands in.

    The estimate is measured above eFTP, so it suits neither a CP nor an FTP far from that.
    """
    if stated := as_w_prime(reply.cycling.w_prime):
        return stated
    recent = (day for day in days if day.w_prime_j and today - day.date <= _ESTIMATE_LASTS)
    latest = max(recent, key=lambda day: day.date, default=None)
    ftp = profile.thresholds.ftp
    if profile.thresholds.cp or not (ftp and latest and latest.eftp and latest.w_prime_j):
        return None
    return round(latest.w_prime_j) if abs(latest.eftp / ftp - 1) <= _SAME_FTP else None
