import base64
import datetime as dt
import subprocess
import sys
import traceback
from email.utils import format_datetime
from itertools import pairwise

import pytest
from pydantic import SecretStr

from engine.app.calendars import connect_calendar
from engine.app.environment import read_environment
from engine.athlete.profile import Profile
from engine.errors import InputError
from engine.intervals import errors
from engine.intervals.client import IntervalsClient
from engine.intervals.lenient import unreadable_in
from engine.intervals.pacing import Pacer
from engine.intervals.transport import Transport
from engine.intervals.wire import NewEvent

DAY = dt.date(2027, 1, 5)
EVENT = NewEvent(
    external_id="microcycle:a", start_date_local=DAY, type="Ride", name="A", description="- 1h 60%"
)


@pytest.fixture
def waits():
    return []


@pytest.fixture
def connect(intervals, tmp_path, waits):
    def client(athlete_id="0", key=intervals.key, **options):
        pacer = Pacer(tmp_path / "turn", 10_000)
        options = {"sleep": waits.append} | options
        transport = Transport(intervals.url, SecretStr(key), "INTERVALS_API_KEY", pacer, **options)
        return IntervalsClient(transport, athlete_id)

    return client


def test_the_account_gives_thresholds_and_time_zone_and_keeps_no_secret(intervals, connect):
    account = connect().account()
    assert (account.id, account.timezone, account.icu_resting_hr) == ("i1", "UTC", 50)
    assert (account.cycling.ftp, account.cycling.lthr) == (250, 165)
    assert intervals.key not in account.model_dump_json()
    assert "@" not in account.model_dump_json()
    assert intervals.requests[0].headers["user-agent"].startswith("Microcycle/")


def test_upserting_twice_leaves_one_event(intervals, connect):
    first, second = (connect().upsert([EVENT])[0] for _ in range(2))
    assert (first.id, len(intervals.me.events)) == (second.id, 1)
    connect().delete([first.id, 1])
    assert connect().event(first.id) is None


def test_a_breaks_last_day_is_the_day_before_its_end(intervals, connect):
    intervals.me.add_event(DAY, "HOLIDAY", end_date_local="2027-01-08T00:00:00")
    assert connect().events(DAY, DAY)[0].last_day == dt.date(2027, 1, 7)


def test_an_odd_value_is_dropped_and_the_rest_of_its_record_is_read(intervals, connect):
    intervals.me.add_activity(DAY, load=60, feel="good", icu_zone_times=[None])
    intervals.me.set_wellness(DAY, restingHR="low", hrv=70)
    activity, row = connect().activities(DAY, DAY)[0], connect().wellness(DAY, DAY)[0]
    assert (activity.feel, activity.icu_zone_times, activity.icu_training_load) == (None, (), 60)
    assert (row.resting_hr, row.hrv) == (None, 70)


def test_an_event_without_a_readable_day_is_set_aside_and_never_called_absent(intervals, connect):
    odd, sound = intervals.me.add_event(DAY), intervals.me.add_event(DAY)
    odd["start_date_local"] = f"{DAY} at noon"
    events = connect().events(DAY, DAY)
    assert [event.id for event in events] == [sound["id"]]
    assert [stray.id for stray in unreadable_in(events)] == [str(odd["id"])]
    with pytest.raises(errors.UnreadableError, match="start_date_local"):
        connect().event(odd["id"])


def test_thresholds_are_set_by_one_partial_request(intervals, connect):
    connect().set_thresholds()
    connect().set_thresholds(indoor_ftp=240)
    assert [(r.route, r.query, r.body) for r in intervals.requests] == [
        ("PUT /sport-settings/Ride", {"recalcHrZones": "false"}, {"indoor_ftp": 240})
    ]
    cycling = connect().account().cycling
    assert (cycling.ftp, cycling.indoor_ftp, cycling.lthr) == (250, 240, 165)


def test_setting_thresholds_is_not_retried(intervals, connect):
    intervals.fail(503)
    with pytest.raises(errors.OutageError):
        connect().set_thresholds(ftp=260)
    assert (len(intervals.requests), intervals.me.ftp) == (1, 250)


def test_a_coach_reads_the_laps_of_their_own_athletes_only(intervals, connect):
    theirs = intervals.add_account("i2", coached="READ").add_activity(DAY, laps=[(60, 300, 150)])
    strangers = intervals.add_account("i3").add_activity(DAY)
    assert connect("i2").intervals(theirs["id"]).icu_intervals[0].average_watts == 300
    with pytest.raises(errors.NoAccessError):
        connect("i2").intervals(strangers["id"])


def test_sport_settings_are_asked_for_only_when_the_athletes_record_lacks_them(intervals, connect):
    connect().account()
    intervals.left_out["GET /"] = ["sportSettings"]
    assert connect().account().cycling.ftp == 250
    assert [r.route for r in intervals.requests] == ["GET /", "GET /", "GET /sport-settings"]


def test_the_firewalls_one_line_refusal_is_not_blamed_on_the_key(intervals, connect):
    intervals.fail("firewall line", times=99)
    with pytest.raises(errors.OutageError, match="key is not the cause"):
        connect().account()


def test_a_strava_stub_is_an_activity_of_unknown_kind(intervals, connect):
    intervals.me.add_activity(DAY, icu_rpe=7, icu_zone_times=[{"id": "Z2", "secs": 3000}])
    intervals.me.add_stub(DAY)
    stub, ridden = connect().activities(DAY, DAY)
    assert (stub.is_stub, ridden.is_stub) == (True, False)
    assert (ridden.icu_rpe, ridden.icu_zone_times[0].secs) == (7, 3000)


def test_reads_are_retried_after_ever_longer_waits(intervals, connect, waits):
    for kind in (503, "drop", "firewall"):
        intervals.fail(kind)
    assert connect().account().id == "i1"
    assert [1 <= wait / least <= 1.25 for wait, least in zip(waits, (1, 2, 4), strict=True)] == [
        True
    ] * 3


def test_an_outage_ends_after_four_tries(intervals, connect):
    intervals.fail(500, times=9)
    with pytest.raises(errors.OutageError, match="HTTP 500"):
        connect().account()
    assert len(intervals.requests) == 4


def test_retry_after_is_obeyed(intervals, connect, waits):
    intervals.fail(429, retry_after=12)
    connect().account()
    assert waits == [12]


def test_a_retry_after_date_far_ahead_is_left_to_the_caller(intervals, connect, waits):
    later = dt.datetime.now(dt.UTC) + dt.timedelta(hours=1)
    intervals.fail(429, retry_after=format_datetime(later, usegmt=True))
    with pytest.raises(errors.RateLimitError) as caught:
        connect().account()
    assert 3000 < caught.value.retry_after_s <= 3600
    assert (waits, len(intervals.requests)) == ([], 1)


def test_a_write_is_not_retried_and_the_next_request_waits(intervals, connect, waits):
    intervals.fail(429, retry_after=5)
    client = connect()
    with pytest.raises(errors.RateLimitError):
        client.upsert([EVENT])
    assert client.events(DAY, DAY) == []
    assert waits == [5]


def test_a_silent_server_times_out(intervals, connect):
    intervals.fail("timeout")
    with pytest.raises(errors.OutageError, match="timed out"):
        connect(timeout_s=0.2).upsert([EVENT])


@pytest.mark.parametrize(
    ("options", "error", "advice"),
    [
        ({"key": "wröng"}, errors.WrongKeyError, "key in INTERVALS_API_KEY"),
        ({"athlete_id": "i9"}, errors.NoAccessError, "intervals.athlete_id"),
    ],
)
def test_a_wrong_key_or_athlete_fails_at_once(intervals, connect, options, error, advice):
    with pytest.raises(error, match=advice):
        connect(**options).account()
    assert len(intervals.requests) == 1


def test_the_firewall_is_not_mistaken_for_a_wrong_key(intervals, connect):
    intervals.fail("firewall", times=9)
    with pytest.raises(errors.OutageError, match="key is not the cause"):
        connect().account()


@pytest.mark.parametrize("trouble", ["echo", "unreadable", "drop"])
def test_no_error_shows_the_key(intervals, connect, monkeypatch, trouble):
    basic = base64.b64encode(f"API_KEY:{intervals.key}".encode()).decode()
    replies = {
        "echo": (400, {"error": f"Basic {basic} for {intervals.key}"}, {}),
        "unreadable": (200, {"icu_api_key": intervals.key}, {}),
        "drop": "drop",
    }
    monkeypatch.setattr(intervals, "respond", lambda request: replies[trouble])
    with pytest.raises((errors.RefusedError, errors.OutageError)) as caught:
        connect().account()
    shown = "".join(traceback.format_exception(caught.value))
    assert intervals.key not in shown
    assert basic not in shown


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("INTERVALS_BASE_URL", "api/v1"),
        ("INTERVALS_RATE_PER_S", "0"),
        ("INTERVALS_TIMEOUT_S", "soon"),
    ],
)
def test_a_bad_setting_is_named(intervals, name, value):
    with pytest.raises(InputError, match=name):
        connect_calendar(read_environment(intervals.environment | {name: value}), Profile())


TAKE_TURNS = """
import sys, types
from pathlib import Path
from engine.intervals import pacing

pacing.time = types.SimpleNamespace(time=lambda: 1000.0, sleep=print)
for _ in range(10):
    pacing.Pacer(Path(sys.argv[1])).wait_for_turn()
"""


def test_processes_share_one_rate(tmp_path):
    """With the clock stopped, each process prints how long it is told to wait."""
    command = [sys.executable, "-c", TAKE_TURNS, tmp_path / "turn"]
    processes = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(3)]
    turns = sorted(
        float(line) for process in processes for line in process.communicate()[0].split()
    )
    assert [later - earlier for earlier, later in pairwise(turns)] == [0.125] * 29


@pytest.mark.parametrize("left_behind", ["", "junk", "9e99"])
def test_a_damaged_turn_file_holds_nobody_up(tmp_path, left_behind):
    (tmp_path / "turn").write_text(left_behind)
    Pacer(tmp_path / "turn").wait_for_turn()
    assert float((tmp_path / "turn").read_text()) < 1e10
