import datetime as dt

import pytest

from engine.runtime.ticks import week_owed

SUNDAY_EVENING = dt.datetime(2027, 1, 3, 18, tzinfo=dt.UTC)


@pytest.mark.parametrize(("today", "monday"), [(3, 4), (4, 4), (7, 4), (10, 4), (12, 11)])
def test_a_sunday_tick_owes_the_next_days_week_until_that_week_is_over(today, monday):
    assert week_owed(SUNDAY_EVENING, "UTC", dt.date(2027, 1, today)) == dt.date(2027, 1, monday)


def test_a_monday_tick_owes_the_week_that_has_just_begun():
    # 18:00 UTC on Sunday is 07:00 on Monday in Auckland.
    assert week_owed(SUNDAY_EVENING, "Pacific/Auckland", dt.date(2027, 1, 4)) == dt.date(2027, 1, 4)


def test_the_ticks_date_is_read_in_the_schedules_time_zone():
    tuesday_in_utc = dt.datetime(2027, 1, 5, 2, tzinfo=dt.UTC)
    today = dt.date(2027, 1, 4)
    assert week_owed(tuesday_in_utc, "America/Denver", today) == dt.date(2027, 1, 4)
    assert week_owed(tuesday_in_utc, "UTC", today) == dt.date(2027, 1, 11)
