"""Every wire model, with each odd value in each place."""

import copy
import datetime as dt
import json

import pytest
from pydantic import ValidationError

from engine.intervals import wire
from engine.intervals.records import recordings_of, wellness_of
from engine.intervals.sensors import laps_of
from tests.jobs.calendar.odd_replies import ODD_VALUES, nested, places

START = "2027-01-05T07:00:00"
STEP = {"duration": 60, "text": "Go", "power": {"units": "%ftp", "start": 88, "end": 92}}
SAMPLES = {
    wire.AthleteRecord: {
        "id": "i1",
        "icu_resting_hr": 48,
        "icu_last_seen": "2027-01-01T08:00:00.000+00:00",
        "sportSettings": [{"types": ["Run"]}, {"types": ["Ride", "GravelRide"], "ftp": 250}],
    },
    wire.Event: {
        "id": 7,
        "start_date_local": START,
        "end_date_local": "2027-01-07T00:00:00",
        "name": "Club ride",
        "workout_doc": {"steps": [{"duration": 30}, {"reps": 3, "steps": [STEP]}]},
        "push_errors": [{"service": "Garmin", "message": "No"}],
    },
    wire.Activity: {
        "id": "i7",
        "start_date_local": START,
        "moving_time": 3600,
        "decoupling": 2.5,
        "icu_zone_times": [{"id": "Z1", "secs": 60}, {"id": "Z2", "secs": 90}],
    },
    wire.WellnessRow: {"id": "2027-01-05", "hrv": 60, "sportInfo": [{"type": "Ride", "eftp": 250}]},
    wire.PowerCurves: {"secs": [5, 60], "curves": [{"id": "i7", "watts": [800, 400]}]},
    wire.ActivityIntervals: {"icu_intervals": [{"moving_time": 60, "average_watts": 300}]},
}


@pytest.mark.parametrize("model", SAMPLES, ids=lambda model: model.__name__)
def test_an_odd_value_anywhere_costs_at_most_one_field(model):
    sound = model.model_validate(SAMPLES[model])
    for number in range(len(list(places(SAMPLES[model])))):
        for value in ODD_VALUES:
            sent = copy.deepcopy(SAMPLES[model])
            node, key = list(places(sent))[number]
            node[key] = value
            try:
                read = model.model_validate(sent)
            except ValidationError:
                assert (node, key) in ((sent, "id"), (sent, "start_date_local"))
                continue
            assert sum(ours != theirs for ours, theirs in zip(read, sound, strict=True)) <= 1
            assert "\\ud" not in repr(read)


def test_an_odd_item_of_a_list_leaves_the_others_and_their_places():
    settings = [None, {"types": [{}, "Ride"], "ftp": 250.4, "lthr": True}]
    cycling = wire.AthleteRecord(id="i1", sportSettings=settings).cycling
    assert (cycling.ftp, cycling.lthr, cycling.unread) == (250, None, {"lthr"})
    assert wire.ActivityCurve(id="i7", watts=[800, "x", 300]).watts == (800, None, 300)
    (step,) = wire.WorkoutDoc(steps=[7, {"duration": 60, "power": "hard"}]).unrolled()
    assert (step.duration, step.power) == (60, None)


@pytest.mark.parametrize("depth", [6, 150, 450])
def test_repeats_within_repeats_are_unrolled_only_so_far(depth):
    event = wire.Event(
        id=1, start_date_local=START, name="Deep", workout_doc={"steps": nested(depth)}
    )
    assert (event.name, len(event.workout_doc.unrolled()) <= 5000) == ("Deep", True)


def test_recorded_replies_are_read_whole(reference_data):
    def recorded(name):
        return json.loads((reference_data / f"intervals-recorded/{name}.json").read_text())

    sent, morning = recorded("activity-ride"), recorded("wellness")[0]
    activity, row = wire.Activity.model_validate(sent), wire.WellnessRow.model_validate(morning)
    (ride,) = recordings_of([activity], [], {})
    assert activity.unread == row.unread == set()
    assert (ride.indoor, ride.measured.normalised_watts) == (True, sent["icu_weighted_avg_watts"])
    assert sorted(ride.zone_s.values()) == sorted(zone["secs"] for zone in sent["icu_zone_times"])
    assert wellness_of(row, dt.date.max).eftp == morning["sportInfo"][0]["eftp"]
    ridden = recorded("activity-intervals-with-event")["activity"]
    laps = laps_of(wire.ActivityIntervals.model_validate(ridden), metered=True)
    assert [lap.watts for lap in laps] == [one["average_watts"] for one in ridden["icu_intervals"]]
