"""Our requests, the fake's replies and the table of ids, against what Hevy publishes."""

import json
import re

import pytest
from jsonschema import Draft202012Validator

from engine.hevy.templates import built_in_templates, custom_template, meaning_of
from engine.strength.exercises.built_in import built_in_catalogue
from engine.strength.exercises.matching import NameMatcher
from engine.strength.session import PlannedBlock
from tests.jobs.calendar.rig import THU, TUE
from tests.jobs.hevy.gym import at, planned, session

CATALOGUE = built_in_catalogue()
MATCHER = NameMatcher(CATALOGUE)
# Where clients report that the service differs from its description.
TEXT_REPLY = "POST /exercise_templates"


@pytest.fixture
def api(reference_data):
    return json.loads((reference_data / "hevy-openapi.json").read_text("utf-8"))


def as_json_schema(node, closed):
    """`nullable` is OpenAPI's own. A `closed` object takes no key that it does not list."""
    if isinstance(node, list):
        return [as_json_schema(item, closed) for item in node]
    if not isinstance(node, dict):
        return node
    node = {key: as_json_schema(value, closed) for key, value in node.items()}
    if node.get("nullable") and "type" in node:
        node["type"] = [node["type"], "null"]
    if closed and node.get("type") == "object":
        node["additionalProperties"] = False
    return node


def check(api, content, value, closed=False):
    schema = content["content"]["application/json"]["schema"] | {"components": api["components"]}
    Draft202012Validator(as_json_schema(schema, closed)).validate(value)


def test_requests_and_replies_are_as_described(api, gym):
    gym.hevy.answers = "bare"
    row = PlannedBlock(name="B", sets=[planned("kettlebell-row", reps=8, weight_kg=16)])
    gym.plan(session(TUE, 80, row), session(THU))
    gym.go_to(at(TUE, 8))
    gym.deliver()
    gym.drop(session(THU))
    gym.deliver()
    first, _ = (gym.app.follow(gym.app.routine("Tue"), at(TUE, hour)) for hour in (5, 7))
    gym.reconcile()
    gym.app.delete(first)
    gym.reconcile()
    assert len({re.sub(r"/[\w-]{36}", "", request.route) for request in gym.hevy.requests}) == 10
    for request in gym.hevy.requests:
        path = "/v1" + re.sub(r"/[\w-]{36}$", "/{routineId}", request.path)
        operation = api["paths"][path][request.method.lower()]
        assert request.query.keys() <= {each["name"] for each in operation["parameters"]}
        if request.body:
            check(api, operation["requestBody"], request.body, closed=True)
        if request.route != TEXT_REPLY:
            check(api, operation["responses"][str(request.status)], request.reply)


def test_every_exercise_can_be_added_as_described(api):
    operation = api["paths"]["/v1/exercise_templates"]["post"]
    templates = [custom_template(each) for each in CATALOGUE if not each.log_only]
    for kind in {tuple((one | {"title": ""}).items()) for one in templates}:
        check(api, operation["requestBody"], {"exercise": dict(kind)})


def test_an_added_exercise_comes_back_as_itself():
    for exercise in CATALOGUE:
        if not exercise.log_only and exercise.id not in built_in_templates().values():
            title = custom_template(exercise)["title"]
            back = meaning_of("own", title, CATALOGUE, MATCHER, weighted=exercise.loadable)
            assert back.exercise is exercise


def test_each_id_means_what_hevys_title_for_it_means(reference_data):
    listed = json.loads((reference_data / "hevy-templates.json").read_text("utf-8"))
    titles = {one["id"]: one for one in listed}
    for id_, exercise_id in built_in_templates().items():
        match = MATCHER.match(titles[id_]["title"], weighted="weight" in titles[id_]["type"])
        assert CATALOGUE.get(exercise_id) in (match.exercise, *match.rivals)
