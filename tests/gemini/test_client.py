"""What Google refuses, and what the athlete is then told."""

import pytest

from engine.gemini.client import connect
from engine.gemini.outcomes import ModelError
from engine.gemini.question import Question
from engine.gemini.settings import ModelSettings
from tests.fakes.gemini import BAD_REGION, KEY, fails

NO_FREE_TIER = "The free tier is not available in your country. Please enable billing."


def ask(gemini, thinking="low", **settings):
    question = Question(instruction="Be brief.", prompt="A ride?", thinking=thinking)
    return connect(KEY, ModelSettings(**settings), gemini.url)(question)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (BAD_REGION, "region"),
        (fails(403, "PERMISSION_DENIED", message="Not available in your region."), "region"),
        (fails(400, "FAILED_PRECONDITION", message=NO_FREE_TIER), "billing"),
        (fails(400, "INVALID_ARGUMENT", message="Thinking level is not supported."), "thinking"),
    ],
)
def test_a_refusal_names_its_own_cause_and_no_other(gemini, reply, cause):
    gemini.will(reply)
    with pytest.raises(ModelError) as refused:
        ask(gemini)
    assert refused.value.outcome.is_refusal
    assert [c for c in ("region", "billing", "thinking") if c in str(refused.value)] == [cause]


@pytest.mark.parametrize(("timeout_s", "deadline_s"), [(8, 10), (90, 90)])
def test_a_short_timeout_is_kept_on_our_side(gemini, timeout_s, deadline_s):
    gemini.will("Yes.")
    assert ask(gemini, timeout_s=timeout_s) == "Yes."
    assert gemini.calls[0].deadline_s == deadline_s


@pytest.mark.parametrize(
    ("model", "wanted", "sent"),
    [
        ("gemini-3.8-flash", "minimal", "LOW"),
        ("models/gemini-3.8-flash", "xhigh", "HIGH"),
        ("gemini-3.5-flash", "minimal", "MINIMAL"),
    ],
)
def test_a_model_gets_the_nearest_thinking_level_that_it_takes(gemini, model, wanted, sent):
    gemini.will("Yes.")
    assert ask(gemini, wanted, name=model) == "Yes."
    assert gemini.calls[0].thinking == sent
