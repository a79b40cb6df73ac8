"""What the text of a ride must bring to a head unit, and weeks stored in its first spelling."""

import json
import re

import pytest

from engine.app.wiring import open_context
from engine.cycling.load import text_load
from engine.delivery.recognition import recognise_ride
from engine.training.session import Origin, Session
from tests.jobs.calendar.rig import SAT, THRESHOLDS, THU, TUE, ride

FIRST_SPELLING = (
    "The week's key ride.\n\n# Warmup\n\n- 10m ramp 50-75% [RPE 1-5]\n\n# Main Set\n\n"
    "2x\n- Work 10m 98-102% [RPE 7-8]\n- 5m 50-60% [RPE 2-4]\n\n# Cooldown\n\n- 5m 50-60% [RPE 2-4]"
)


def untyped(text):
    return re.sub(r" intensity=\w+", "", text)


def without_rpe(text):
    return re.sub(r"\(RPE .*?\)", "", text)


def in_first_spelling(text):
    text = re.sub(r"\((RPE .*?)\) (.*)", r"\2 [\1]", untyped(text))
    return re.sub(r"^(Warmup|Main Set|Cooldown)\n+", r"# \1\n\n", text, flags=re.MULTILINE)


@pytest.fixture
def old_week(rig):
    plans = [ride(day).but(description=FIRST_SPELLING) for day in (TUE, THU, SAT)]
    rig.plan(*plans)
    assert rig.deliver().problems == ()
    rig.service.requests.clear()
    return plans


@pytest.mark.parametrize(
    ("rewrite", "problem"),
    [
        (untyped, "did not mark step 3 as a rest for your head unit"),
        (lambda text: untyped(text).replace("Warmup", ""), "did not mark step 1 as a warmup"),
        (without_rpe, "dropped the words “(RPE 1-5)” from step 1"),
    ],
)
def test_guidance_that_the_service_loses_is_reported(rig, rewrite, problem):
    rig.calendar.rewrite_text = rewrite
    rig.plan(ride(TUE))
    (reported,) = rig.deliver().problems
    assert problem in reported


@pytest.mark.parametrize(("rewrite", "name"), [(untyped, "step types"), (without_rpe, "cues")])
def test_the_live_check_finds_lost_guidance(intervals, project, cli, rewrite, name):
    (project / "athlete.yaml").write_text("id: alex\ntimezone: UTC\ncycling: {rides_per_week: 3}")
    intervals.me.rewrite_text = rewrite
    checks = json.loads(cli("doctor", "--live", "--yes", "--json").out)["checks"]
    failed = {check["name"] for check in checks if check["health"] != "ok"}
    assert failed & {"live: steps", "live: step types", "live: cues"} == {f"live: {name}"}


def test_both_spellings_are_the_same_ride_with_the_same_load():
    texts = FIRST_SPELLING, ride(TUE).description
    assert in_first_spelling(texts[1]) == FIRST_SPELLING
    assert len({recognise_ride("", text, THRESHOLDS) for text in texts}) == 1
    assert {text_load(text, THRESHOLDS).tss for text in texts} == {ride(TUE).tss}


def test_step_types_alone_tell_the_sections_of_a_ride():
    text = "- 9m 55% intensity=warmup\n- 20m 95%\n- 5m 50% intensity=cooldown"
    found = recognise_ride("", text, THRESHOLDS)
    assert [len(part) for part in (found.warmup, found.main, found.cooldown)] == [1, 1, 1]


def test_check_finds_nothing_amiss_in_the_first_spelling(project, cli):
    (project / "ride.txt").write_text(FIRST_SPELLING)
    result = cli("check", "ride.txt", "--json").json
    assert (result["steps"], result["tss"], result["findings"]) == (6, ride(TUE).tss, [])


def test_a_week_in_the_first_spelling_is_neither_hand_edited_nor_rewritten(rig, old_week):
    assert rig.actions() == ["unchanged"] * 3
    assert rig.deliver().applied == ()
    assert rig.plans() == [plan.but(status="confirmed") for plan in old_week]
    assert not rig.service.writes


def test_a_ride_in_the_first_spelling_is_still_ours_to_change(rig, old_week):
    rig.plan(ride(TUE, 15))
    receipt = rig.deliver()
    assert (receipt.summary, receipt.problems) == ("1 updated", ())
    assert rig.event(old_week[0])["workout_doc"]["steps"][0]["warmup"]


def test_a_lost_store_adopts_the_first_spelling_with_its_sections_and_load(rig, old_week):
    rig.lose_store()
    assert rig.actions() == ["kept"] * 3
    for old, found in zip(old_week, rig.plans(), strict=True):
        assert (found.origin, found.hand_edited) == (Origin.ADOPTED, False)
        assert (found.tss, found.description) == (old.tss, FIRST_SPELLING)
        assert [len(p) for p in (found.ride.warmup, found.ride.main, found.ride.cooldown)] == [
            1,
            4,
            1,
        ]
    assert rig.deliver().applied == ()
    assert not rig.service.writes


def test_planning_again_leaves_a_delivered_week_in_the_first_spelling(intervals, project, cli):
    profile = "id: alex\ntimezone: UTC\nthresholds: {ftp: 250}\ncycling: {rides_per_week: 4}"
    (project / "athlete.yaml").write_text(profile)
    assert cli("plan").code == 0
    with open_context() as context:
        plans = context.store.find(Session, "alex")
        old = [plan.but(description=in_first_spelling(plan.description)) for plan in plans]
        context.store.commit("alex", save=old)
    assert cli("deliver", "--apply", "--json").json["problems"] == []
    for command in (["plan"], ["refresh"], ["deliver", "--apply"]):
        assert cli(*command).code == 0
    sessions = cli("status", "--json").json["sessions"]
    assert [(s["description"], s["tss"], s["hand_edited"]) for s in sessions] == [
        (plan.description, plan.tss, False) for plan in old
    ]
    assert len(intervals.writes) == 1
