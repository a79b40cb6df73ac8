"""The fake is only worth testing against while it behaves like the service."""

import datetime as dt
import json
import re

import pytest
import requests
from jsonschema import Draft202012Validator

from engine.app.calendars import connect_calendar
from engine.app.environment import read_environment
from engine.athlete.profile import Profile
from engine.intervals import wire
from tests.fakes.intervals_text import planned_load, read_workout, unrolled

DAY = dt.date(2027, 1, 5)
SCHEMAS = {
    wire.AthleteRecord: "WithSportSettings",
    wire.SportSettings: "SportSettings",
    wire.PowerCurves: "ActivityPowerCurvePayload",
    wire.ActivityCurve: "ActivityPowerCurve",
    wire.ActivityIntervals: "IntervalsDTO",
    wire.ActivityInterval: "Interval",
    wire.SportInfo: "SportInfo",
    wire.Event: "Event",
    wire.NewEvent: "EventEx",
    wire.PushError: "PushError",
    wire.Activity: "Activity",
    wire.ZoneTime: "ZoneTime",
    wire.WellnessRow: "Wellness",
}


@pytest.fixture
def api(reference_data):
    return json.loads((reference_data / "intervals-openapi.json").read_text())


@pytest.fixture
def post(intervals):
    def send(path, body, **options):
        options = {"auth": ("API_KEY", intervals.key), "timeout": 30} | options
        return requests.post(f"{intervals.url}/athlete/0{path}", json=body, **options)

    return send


def operation(api, request):
    """The documented operation that a request is for. A format suffix may be left out."""
    for template, methods in api["paths"].items():
        pattern = re.sub(r"\{\w+\}", r"(i?[0-9]+|Ride)", re.sub(r"\{(format|ext)\}$", "", template))
        if re.fullmatch(pattern, request.path) and request.method.lower() in methods:
            return methods[request.method.lower()]
    raise AssertionError(f"{request.route} is not in the API")


def check(api, content, value):
    """The service sends nulls that its description leaves out; anything else must match it."""

    def without_nulls(item):
        if isinstance(item, dict):
            return {k: without_nulls(v) for k, v in item.items() if v is not None}
        return [without_nulls(part) for part in item] if isinstance(item, list) else item

    schemas = api["components"]["schemas"]
    closed = {name: schema | {"additionalProperties": False} for name, schema in schemas.items()}
    # The contents of workout_doc are undocumented, and a stub has a schema that no route names.
    closed["Event"]["properties"]["workout_doc"] = {"type": "object"}
    closed["Activity"] = {"anyOf": [closed["Activity"], closed["Hidden"]]}
    schema = next(iter(content.values()))["schema"] | {"components": {"schemas": closed}}
    Draft202012Validator(schema).validate(without_nulls(value))


def test_every_request_and_reply_matches_the_published_api(api, intervals):
    me, calendar = intervals.me, connect_calendar(read_environment(), Profile())
    me.add_activity(DAY, feel=2, icu_zone_times=[{"id": "Z2", "secs": 60}])
    ridden = me.add_activity(DAY, bests={5: 800}, laps=[(600, 200, 140)])
    me.last_seen = DAY
    me.add_stub(DAY)
    me.add_event(DAY, "HOLIDAY")
    me.set_wellness(DAY, hrv=60, restingHR=48)
    sizes = {"moving_time": 2700, "icu_training_load": 30}
    fields = {"start_date_local": DAY, "type": "WeightTraining", "name": "A", "description": "B"}
    event = calendar.upsert([wire.NewEvent(external_id="microcycle:a", **fields, **sizes)])[0]
    for read in (calendar.events, calendar.activities, calendar.wellness):
        assert read(DAY, DAY)
    assert calendar.account()
    assert calendar.event(event.id) == event
    calendar.delete([event.id])
    assert calendar.power_curves(DAY, DAY, (5, 60)).curves
    assert calendar.intervals(ridden["id"]).icu_intervals
    calendar.set_thresholds(ftp=260)
    assert len({request.route for request in intervals.requests}) == 10
    for request in intervals.requests:
        documented = operation(api, request)
        query = [p for p in documented["parameters"] if p["in"] == "query"]
        assert {p["name"] for p in query if p["required"]} <= request.query.keys()
        assert request.query.keys() <= {p["name"] for p in query}
        if request.body:
            check(api, documented["requestBody"]["content"], request.body)
        check(api, next(iter(documented["responses"].values()))["content"], request.reply)


@pytest.mark.parametrize("model", SCHEMAS, ids=SCHEMAS.values())
def test_every_field_we_read_is_published(api, model):
    names = {field.alias or name for name, field in model.model_fields.items()}
    assert names <= api["components"]["schemas"][SCHEMAS[model]]["properties"].keys()


def test_its_parser_gives_the_services_load_on_every_captured_workout(reference_data):
    cases = json.loads((reference_data / "planned-loads.json").read_text())
    heart = {"lthr": 165, "max_hr": 185, "resting_hr": 50}
    loads = [planned_load(read_workout(case["text"]), ftp=case["ftp"], **heart) for case in cases]
    assert loads == [case["load"] for case in cases]


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("- 10m 60%\n\n3x\n- 5m 90%\n- 2m 50%\n\n- 5m 50%", 2160),
        ("- 10m 60%\n3x\n- 5m 90%", 900),
        ("- 3x\n- 1m30 90%\n- 0s 50%\n- Easy", 90),
        ("- Farmer carry 40m", 2400),
        ('Squat with 37" band', 0),
        ('1. Squat with 37" band', 37),
        ("Squat with 37-inch band, 4x5-6", 0),
    ],
)
def test_it_falls_into_the_services_traps(text, seconds):
    assert sum(step["duration"] for step in unrolled(read_workout(text))) == seconds


@pytest.mark.parametrize(
    ("fields", "status"),
    [({"start_date_local": "2027-01-05"}, 422), ({"category": "RACE"}, 400), ({"type": None}, 422)],
)
def test_it_refuses_what_the_service_refuses(post, fields, status):
    event = {"start_date_local": "2027-01-05T00:00:00", "category": "WORKOUT", "type": "Ride"}
    assert post("/events/bulk", [event | fields]).status_code == status


def test_only_a_bulk_upsert_deduplicates(intervals, post):
    event = {"start_date_local": "2027-01-05T00:00:00", "category": "NOTE", "name": "A"}
    event |= {"uid": "mine", "external_id": "mine"}
    assert post("/events", event).json()["uid"] != "mine"
    post("/events/bulk?upsertOnUid=true", [event])
    post("/events/bulk?upsert=true", [event])
    assert len(intervals.me.events) == 2


def test_it_turns_away_a_bearer_key_and_a_default_agent(intervals, post):
    bearer = post("/events", {}, auth=None, headers={"Authorization": f"Bearer {intervals.key}"})
    blocked = post("/events", {}, headers={"User-Agent": "Python-urllib/3.11"})
    assert (bearer.status_code, bearer.json()["error"]) == (403, "Access denied")
    assert (blocked.status_code, "1010" in blocked.text) == (403, True)


def test_todays_fitness_counts_a_workout_that_is_only_planned(intervals):
    intervals.me.set_wellness(DAY - dt.timedelta(days=1), ctl=50, atl=50)
    intervals.me.add_event(DAY, icu_training_load=75)
    (row,) = intervals.me.wellness_rows(DAY, DAY, today=DAY)
    assert round(row["ctl"] - row["atl"], 1) == -2.7
