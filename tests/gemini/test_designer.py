"""The real SDK, over HTTP, against the local fake."""

import datetime as dt
import json
import re

import pytest

from engine.app.wiring import open_context
from engine.athlete.profile import Athlete, Profile, Thresholds
from engine.cycling.composer.compose import compose
from engine.cycling.composer.dose import work_seconds
from engine.cycling.composer.harder import step_faults
from engine.cycling.load import ride_load
from engine.cycling.request import ImpossibleRideError, RideRequest
from engine.cycling.validator.rules import validate
from engine.cycling.zones import Zone
from engine.errors import InputError
from engine.jobs.sessions.design import ModelCall, week_designer
from tests.fakes.gemini import BAD_KEY, BLOCKED, KEY, Reply, fails, quota, says
from tests.gemini.proposals import group, stretch, threshold

WEEK = dt.date(2027, 1, 4)
HOUR = RideRequest(zone=Zone.THRESHOLD, minutes=60)
MODEL = "gemini-3.8-flash"


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr("engine.gemini.designer.sleep", taken.append)
    return taken


def design(*requests, week=WEEK):
    """One run of a planning task, with a context of its own."""
    with open_context() as context:
        context.store.save_athlete(Athlete(profile=Profile(id="marisol")))
        designer = week_designer(context, "marisol", week)
        return [designer(request) for request in requests]


def remembered():
    with open_context() as context:
        return context.store.find(ModelCall, "marisol")


def test_without_a_key_there_is_no_designer(context):
    assert week_designer(context, "marisol", WEEK) is None


def test_a_sound_proposal_is_ridden_as_proposed(gemini):
    gemini.will(threshold())
    (ride,) = design(HOUR)
    assert (ride.name, ride.designer, ride.duration_s) == ("Proposed 3×10", MODEL, 3600)
    assert ride.main[-1].duration_s == 7 * 60
    assert not validate(ride, HOUR).errors


def test_the_call_has_the_model_its_thinking_a_supported_schema_and_no_temperature(gemini):
    gemini.will(threshold())
    design(HOUR)
    (call,) = gemini.calls
    config = call.body["generationConfig"]
    assert (call.path, call.key) == (f"/v1/models/{MODEL}:generateContent", KEY)
    assert (call.thinking, "tools" in call.body) == ("HIGH", False)
    assert config.keys() == {"responseMimeType", "responseJsonSchema", "thinkingConfig"}
    assert not re.search('"(default|const|pattern|exclusiveMinimum|maxItems)"', json.dumps(config))


def test_variables_override_the_settings(gemini, monkeypatch, project):
    (project / "config").mkdir()
    (project / "config/settings.yaml").write_text("model: {name: one, thinking_structure: low}")
    monkeypatch.setenv("WORKOUT_ENGINE_MODEL", "gemini-3.1-pro-preview")
    gemini.will(threshold())
    assert design(HOUR)[0].designer == "gemini-3.1-pro-preview"
    assert "gemini-3.1-pro-preview" in gemini.calls[0].path
    assert gemini.calls[0].thinking == "LOW"


def test_a_wrong_variable_is_named(gemini, monkeypatch):
    monkeypatch.setenv("WORKOUT_ENGINE_THINKING_STRUCTURE", "deep")
    with pytest.raises(InputError, match=r"WORKOUT_ENGINE_THINKING_STRUCTURE.*'high'"):
        design(HOUR)


def test_a_retry_is_shown_the_rejected_proposal_and_every_reason(gemini):
    wrong = threshold(pct=80, cooldown=[group(stretch(4, 85))])
    gemini.will(wrong, threshold())
    assert design(HOUR)[0].designer == MODEL
    retry = gemini.calls[1].prompt
    assert json.dumps(wrong) in retry
    assert "of the work" in retry
    assert "cooldown" in retry.partition("Correct every fault")[2]


def test_a_misspelt_field_is_rejected_and_named(gemini):
    gemini.will(threshold(cool_down=[]), threshold())
    design(HOUR)
    assert "cool_down: Extra inputs" in gemini.calls[1].prompt


def test_an_inner_repeat_is_unrolled_into_its_group(gemini):
    swings = {"times": 3, "stretches": [stretch(2, 95), stretch(1, 102)]}
    gemini.will(threshold(main=[group(swings, stretch(4, 50), times=3), group(stretch(None, 62))]))
    (ride,) = design(HOUR)
    assert (ride.designer, ride.main[0].times, len(ride.main[0].steps)) == (MODEL, 3, 7)


def test_a_load_target_is_solved(gemini):
    gemini.will(threshold(pct=95))
    (ride,) = design(HOUR.but(tss=76))
    assert ride.designer == MODEL
    assert abs(ride_load(ride, Thresholds()).tss - 76) <= 2


def test_the_planners_minutes_are_met_to_the_second(gemini):
    short = threshold(
        main=[group(stretch(10, 98), stretch(3, 50), times=3), group(stretch(6.5, 62))]
    )
    gemini.will(short, threshold())
    assert design(HOUR)[0].duration_s == 3600
    assert "3570 s, not 3600" in gemini.calls[1].prompt


def test_the_planners_dose_is_honoured(gemini):
    gemini.will(threshold(3, 10), threshold(3, 8))
    (ride,) = design(HOUR.but(work_minutes=24))
    assert (ride.designer, work_seconds(ride)) == (MODEL, 24 * 60)


def test_a_next_step_must_be_harder(gemini):
    gemini.will(threshold(3, 8), threshold(3, 8), threshold(3, 9))
    (before,) = design(HOUR)
    (after,) = design(HOUR.but(follows=before))
    assert (after.name, step_faults(before, after)) == ("Proposed 3×9", [])
    assert "Nothing is harder" in gemini.calls[2].prompt


def test_an_impossible_request_costs_no_call(gemini):
    with pytest.raises(ImpossibleRideError):
        design(HOUR.but(tss=300))
    assert not gemini.calls


HUGE = {"times": 100, "stretches": [stretch(1, 98)] * 20}


@pytest.mark.parametrize(
    ("reply", "calls", "why"),
    [
        (BLOCKED, 3, "blocked its reply (SAFETY)"),
        (says("", finish="RECITATION"), 3, "blocked its reply (RECITATION)"),
        (says('{"name": "Thr', finish="MAX_TOKENS"), 3, "cut off"),
        (says("Here is your ride!"), 3, "not the JSON"),
        (says(threshold(name="two\nlines")), 3, "not the JSON"),
        (says(threshold(main=[group(*[HUGE] * 40, times=100)])), 3, "not the JSON"),
        (Reply(b"<html>Sign in</html>"), 3, "not the JSON"),
        (Reply({}), 3, "not the JSON"),
        (Reply([1]), 3, "not the JSON"),
        (says(threshold(pct=80)), 3, "broke the rules (zone_share"),
        (says(threshold(warmup=[], main=[])), 3, "broke the rules (missing_section"),
        (says(threshold(5, 12)), 3, "broke the rules (too_long"),
        (Reply(drops=True), 3, "down or out of reach"),
        (fails(503, "UNAVAILABLE"), 3, "HTTP 503"),
        (quota("Minute"), 3, "calls a minute"),
        (quota("Day", delay="2s"), 1, "over its quota"),
        (fails(404, "NOT_FOUND"), 1, f"know the model ({MODEL}); set WORKOUT_ENGINE_MODEL"),
        (BAD_KEY, 1, "refused the key"),
        (fails(400, "INVALID_ARGUMENT"), 1, "thinking level"),
    ],
)
def test_each_failure_falls_back_to_the_composer_and_says_why(gemini, reply, calls, why):
    gemini.otherwise = reply
    (ride,) = design(HOUR)
    assert ride.but(notes=ride.notes[:-1]) == compose(HOUR)
    assert why in ride.notes[-1]
    assert KEY not in ride.notes[-1]
    assert len(gemini.calls) == calls


def test_a_silent_service_times_out_and_is_not_asked_for_the_next_ride(gemini, monkeypatch):
    monkeypatch.setenv("WORKOUT_ENGINE_TIMEOUT_S", "0.2")
    gemini.otherwise = Reply(hangs=True)
    rides = design(HOUR, HOUR.but(seed=1))
    assert all("timed out" in ride.notes[-1] for ride in rides)
    assert len(remembered()) == 3


def test_the_limit_a_minute_is_waited_out(gemini, pauses):
    gemini.will(quota("Minute", delay="12s"), threshold())
    assert design(HOUR)[0].designer == MODEL
    assert pauses == [12]


def test_a_week_keeps_to_its_budget_across_runs_and_the_next_week_has_its_own(gemini):
    gemini.otherwise = says(threshold(pct=80))
    design(HOUR, HOUR.but(seed=1))
    rides = design(*(HOUR.but(seed=seed) for seed in range(2, 6)))
    assert len(gemini.calls) == 8
    assert "budget" in rides[-1].notes[-1]
    design(HOUR, week=WEEK + dt.timedelta(weeks=1))
    assert len(gemini.calls) == 11


def test_a_retried_task_gets_the_same_rides_and_pays_nothing(gemini):
    gemini.will(BLOCKED, threshold(pct=80), threshold(), *[fails(503, "UNAVAILABLE")] * 3)
    first = design(HOUR, HOUR.but(seed=1))
    assert design(HOUR, HOUR.but(seed=1)) == first
    assert [ride.designer for ride in first] == [MODEL, "composer"]
    assert len(gemini.calls) == 6


def test_a_mended_key_works_at_once(gemini):
    gemini.will(BAD_KEY, threshold())
    assert [ride.designer for ride in design(HOUR, HOUR.but(seed=1))] == ["composer"] * 2
    assert design(HOUR)[0].designer == MODEL


def test_old_answers_are_forgotten(gemini, monkeypatch):
    gemini.otherwise = says(threshold())
    design(HOUR)
    monkeypatch.setenv("MICROCYCLE_NOW", "2027-04-04T12:00")
    design(HOUR, week=dt.date(2027, 4, 5))
    assert [call.date for call in remembered()] == [dt.date(2027, 4, 5)]


def test_research_runs_once_a_ride_feeds_each_attempt_and_is_never_stored(gemini, monkeypatch):
    monkeypatch.setenv("WORKOUT_ENGINE_SEARCH", "1")
    gemini.will("Try a criss-cross.", threshold(pct=80), threshold())
    assert design(HOUR) == design(HOUR)
    research, *attempts = gemini.calls
    assert (research.body["tools"], research.thinking) == ([{"googleSearch": {}}], "MEDIUM")
    assert "responseJsonSchema" not in research.body["generationConfig"]
    assert ["Try a criss-cross." in call.prompt for call in attempts] == [True, True]
    assert "criss-cross" not in str(remembered())


def test_a_key_that_is_refused_search_designs_without_it(gemini, monkeypatch):
    monkeypatch.setenv("WORKOUT_ENGINE_SEARCH", "true")
    gemini.will(quota("Day"), threshold(), threshold(3, 9))
    assert [ride.designer for ride in design(HOUR, HOUR.but(seed=1))] == [MODEL, MODEL]
    assert ["tools" in call.body for call in gemini.calls] == [True, False, False]


def test_recent_rides_and_shapes_are_sent_but_no_name_or_health_data(gemini):
    thresholds = Thresholds(ftp=283, lthr=167, max_hr=191, resting_hr=43, cp=271, w_prime=9137)
    recent = compose(HOUR).but(name="Marisol's knee test", notes=("sore knee",))
    gemini.will(threshold(2, 15, pct=104, name="Too hard"), threshold(pct=93))
    design(HOUR.but(thresholds=thresholds, recent=(recent,)))
    sent = json.dumps([call.body for call in gemini.calls], ensure_ascii=False).lower()
    assert "too hard to finish" in sent
    assert "recent main sets" in sent
    assert "over-unders" in sent
    assert not re.search(r"marisol|knee|w′|\b(283|167|191|43|271|9137)\b", sent)


def test_a_planned_week_keeps_to_the_budget_says_why_and_is_not_paid_for_again(gemini, cli):
    gemini.otherwise = BLOCKED
    week = cli("plan", "--json").json
    rides = [session for session in week["sessions"] if session["role"] in ("key", "long")]
    assert rides
    assert all("Composed offline because" in ride["notes"][-1] for ride in rides)
    assert cli("plan", "--json").json["sessions"] == week["sessions"]
    assert len(gemini.calls) == 8


def test_big_gear_work_is_sent_back_for_a_sore_knee(gemini):
    grind = stretch(10, 98, cadence_rpm=60)
    main = [group(grind, stretch(3, 50), times=3), group(stretch(None, 62))]
    gemini.will(threshold(main=main), threshold())
    (ride,) = design(HOUR.but(spare_knees=True))
    assert ride.designer == MODEL
    assert not any(step.cadence_rpm for step in ride.steps)


def test_a_kind_is_designed_through_the_same_validator(gemini):
    rehearsal = [group(stretch(26, 95), stretch(5, 50), stretch(15, 95), stretch(None, 62))]
    gemini.will(threshold(2, 20, 95), threshold(main=rehearsal))
    (ride,) = design(RideRequest(kind="time_trial", minutes=75, work_minutes=40))
    assert (ride.kind, ride.designer, work_seconds(ride)) == ("time_trial", MODEL, 41 * 60)
    assert 7 < ride.difficulty <= 9
    first, second = (json.dumps(call.body) for call in gemini.calls)
    assert "one unbroken effort of 25 min" in first
    assert "This kind of ride needs one unbroken effort" in second


def test_a_proposal_that_asks_too_much_is_sent_back_without_the_riders_figures(gemini):
    gemini.will(threshold(pct=103), threshold())
    (ride,) = design(HOUR)
    second = json.dumps(gemini.calls[1].body)
    assert "averages 100% at most" in second
    assert "difficulty" not in second
    assert (ride.designer, ride.notes) == (MODEL, ())


def test_a_road_ride_is_asked_for_as_one_and_a_ramp_is_sent_back(gemini):
    warmup = [group(stretch(5, 55), stretch(4, 88), stretch(1, 50))]
    gemini.will(threshold(), threshold(warmup=warmup, cooldown=[group(stretch(4, 50))]))
    (ride,) = design(HOUR.but(outdoor=True))
    assert ride.designer == MODEL
    assert not any(step.ramp for step in ride.steps)
    first, second = (json.dumps(call.body) for call in gemini.calls)
    assert "open road" in first
    assert "indoor" not in first
    assert "A ramp cannot be followed on the road" in second
