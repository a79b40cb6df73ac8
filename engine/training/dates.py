"""Weeks start on Monday."""

import datetime as dt

DAY = dt.timedelta(days=1)
WEEK = dt.timedelta(days=7)


def monday_of(day: dt.date) -> dt.date:
    return day - day.weekday() * DAY


def sunday_of(day: dt.date) -> dt.date:
    return monday_of(day) + 6 * DAY


def days_between(first: dt.date, last: dt.date) -> list[dt.date]:
    """Both ends included."""
    return [first + offset * DAY for offset in range((last - first).days + 1)]


def day_label(day: dt.date) -> str:
    return f"{day:%a} {day.day} {day:%b}"
