"""The only module that touches google-genai, which takes seconds to import."""

import json
import math
import re
from functools import partial

import httpx2
from google import genai
from google.genai import errors, types

from engine.gemini.outcomes import ModelError, ModelFailure
from engine.gemini.question import Ask, Question
from engine.gemini.settings import ModelSettings, thinking_for

_OUTAGE_PAUSE_S = 1
_LONGEST_PAUSE_S = 60
_SHORTEST_DEADLINE_S = 10
_REGION = re.compile(r"location is not supported|in your (country|region)", re.IGNORECASE)
_RETRY_DELAY = re.compile(r'"retryDelay": "(\d+(?:\.\d+)?)s"')


def connect(key: str, settings: ModelSettings, base_url: str | None) -> Ask:
    if not re.fullmatch(r"[!-~]+", key):  # It could not be sent in a header.
        raise ModelError(ModelFailure.BAD_KEY)
    # The SDK would send our timeout as Google's own deadline, and Google refuses a short one.
    deadline_s = max(math.ceil(settings.timeout_s), _SHORTEST_DEADLINE_S)
    options = types.HttpOptions(
        api_version="v1",
        base_url=base_url,
        timeout=round(settings.timeout_s * 1000),
        headers={"X-Server-Timeout": str(deadline_s)},
    )
    client = genai.Client(api_key=key, enterprise=False, http_options=options)
    return partial(_ask, client, settings.name)


def _ask(client: genai.Client, model: str, question: Question) -> str:
    """One request, never retried here, so that a caller's count of calls is the true one."""
    research = f"\n\nResearch notes, as ideas only:\n{question.research}"
    prompt = question.prompt + (research if question.research else "")
    try:
        reply = client.models.generate_content(
            model=model, contents=prompt, config=_config(question, model)
        )
    except errors.APIError as error:
        raise _refusal(error, model) from None
    except httpx2.TimeoutException:
        raise ModelError(ModelFailure.TIMED_OUT) from None
    except (httpx2.HTTPError, httpx2.InvalidURL):
        raise ModelError(ModelFailure.UNAVAILABLE, pause_s=_OUTAGE_PAUSE_S) from None
    except (ValueError, TypeError, AttributeError):
        # The SDK lets out whatever its reader meets in a 200 that is not a Gemini reply.
        raise ModelError(ModelFailure.MALFORMED) from None
    return _text_of(reply)


def _config(question: Question, model: str) -> types.GenerateContentConfig:
    """No temperature: Google advises leaving it at the default for Gemini 3."""
    return types.GenerateContentConfig(
        system_instruction=question.instruction,
        thinking_config=types.ThinkingConfig(
            thinking_level=types.ThinkingLevel(thinking_for(model, question.thinking).upper())
        ),
        response_mime_type="application/json" if question.reply_schema else None,
        response_json_schema=question.reply_schema,
        tools=[types.Tool(google_search=types.GoogleSearch())] if question.search else None,
        automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
    )


def _refusal(error: errors.APIError, model: str) -> ModelError:
    body = json.dumps(error.details, default=str)
    if error.code == 429:
        # A spent daily quota also carries a short delay, which is not to be believed.
        delay = _RETRY_DELAY.search(body)
        if delay and "PerMinute" in body and "PerDay" not in body:
            return ModelError(
                ModelFailure.RATE_LIMITED, pause_s=min(float(delay[1]), _LONGEST_PAUSE_S)
            )
        return ModelError(ModelFailure.OVER_QUOTA)
    if error.code in (400, 403) and _REGION.search(body) and "billing" not in body:
        return ModelError(ModelFailure.BAD_REGION)
    if error.code in (401, 403) or re.search("API.KEY", body, re.IGNORECASE):
        return ModelError(ModelFailure.BAD_KEY)
    if error.code == 404:
        return ModelError(ModelFailure.UNKNOWN_MODEL, model)
    if error.code == 408 or error.code >= 500:
        return ModelError(ModelFailure.UNAVAILABLE, f"HTTP {error.code}", pause_s=_OUTAGE_PAUSE_S)
    if error.status == "FAILED_PRECONDITION":
        return ModelError(ModelFailure.NOT_SET_UP)
    if "thinking" in body.lower():
        return ModelError(ModelFailure.BAD_THINKING, model)
    return ModelError(ModelFailure.BAD_REQUEST, f"HTTP {error.code}")


def _text_of(reply: types.GenerateContentResponse) -> str:
    if reply.prompt_feedback and reply.prompt_feedback.block_reason:
        raise ModelError(ModelFailure.BLOCKED, reply.prompt_feedback.block_reason.name)
    finish = reply.candidates[0].finish_reason if reply.candidates else None
    if finish is types.FinishReason.MAX_TOKENS:
        raise ModelError(ModelFailure.CUT_OFF)
    if finish and finish is not types.FinishReason.STOP:
        raise ModelError(ModelFailure.BLOCKED, finish.name)
    if not finish or not reply.text:
        raise ModelError(ModelFailure.MALFORMED)
    return reply.text
