"""Gemini proposes a ride and the validator decides. Nothing is repaired: it is asked again."""

from collections.abc import Iterator
from time import sleep

from pydantic import ValidationError

from engine.athlete.vocabulary import Mode
from engine.cycling.composer.compose import rated
from engine.cycling.composer.dose import work_seconds
from engine.cycling.composer.feasibility import settled_minutes
from engine.cycling.composer.harder import step_faults
from engine.cycling.composer.kind_drafts import pace_of
from engine.cycling.composer.solver import solve
from engine.cycling.findings import Finding
from engine.cycling.kinds import KINDS
from engine.cycling.request import ImpossibleRideError, RideRequest
from engine.cycling.validator.rules import validate
from engine.cycling.workout import Ride
from engine.gemini import prompts
from engine.gemini.outcomes import ModelError, ModelFailure
from engine.gemini.proposal import Proposal
from engine.gemini.question import Ask, Question, schema_of
from engine.gemini.settings import ModelSettings
from engine.language.rides.reading import Language

_ATTEMPTS = 3
_PACE_OFF_BY_PCT = 5
_MOST_FAULTS_SHOWN = 12


class Designer:
    def __init__(self, ask: Ask, settings: ModelSettings, language: Language) -> None:
        self._ask = ask
        self._settings = settings
        self._language = language
        self._searches = settings.search

    def design(self, request: RideRequest) -> Ride:
        """A validated ride for a settled request. Raises the last attempt's ModelError."""
        from tenacity import Retrying, retry_if_exception, stop_after_attempt

        question = Question(
            instruction=prompts.instruction(request.mode, request.outdoor),
            prompt=prompts.brief(request, self._language),
            thinking=self._settings.thinking_structure,
            reply_schema=schema_of(Proposal),
            research=self._research(request),
        )
        feedback = ""

        def attempt() -> Ride:
            nonlocal feedback
            count = f"Attempt {retrying.statistics['attempt_number']} of {_ATTEMPTS}."
            try:
                reply = self._ask(question.but(prompt=f"{question.prompt}\n\n{count}{feedback}"))
            except ModelError as error:
                feedback = prompts.CUT_OFF if error.outcome is ModelFailure.CUT_OFF else feedback
                raise
            ride, faults = self._judge(reply, request)
            if ride and not faults:
                return ride
            feedback = prompts.rejection(reply, faults[:_MOST_FAULTS_SHOWN])
            if ride is None:
                raise ModelError(ModelFailure.MALFORMED)
            raise ModelError(
                ModelFailure.REJECTED, ", ".join(dict.fromkeys(f.rule for f in faults))
            )

        retrying = Retrying(
            retry=retry_if_exception(
                lambda e: isinstance(e, ModelError) and not e.outcome.is_refusal
            ),
            stop=stop_after_attempt(_ATTEMPTS),
            wait=lambda run: run.outcome.exception().pause_s,  # type: ignore[union-attr]
            sleep=sleep,
            reraise=True,
        )
        return retrying(attempt)

    def _research(self, request: RideRequest) -> str:
        """Once a ride, not once an attempt; and after one failure, not again."""
        if not self._searches:
            return ""
        question = Question(
            instruction=prompts.RESEARCHER,
            prompt=prompts.research(request),
            thinking=self._settings.thinking_research,
            search=True,
        )
        try:
            return self._ask(question)
        except ModelError:
            self._searches = False
            return ""

    def _judge(self, reply: str, request: RideRequest) -> tuple[Ride | None, list[Finding]]:
        try:
            ride = Proposal.model_validate_json(reply).ride(request, self._settings.name)
        except ValidationError as error:
            faults = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
            return None, [Finding(rule="schema", message=fault) for fault in faults]
        if errors := validate(ride, request.but(tss=None, intensity_factor=None)).errors:
            return ride, [*errors, *_dose_faults(ride, request)]
        try:
            ride = solve(ride, request)
        except ImpossibleRideError as error:
            return ride, [error.finding]
        verdict = validate(ride, request)
        found = [*verdict.errors, *verdict.excesses, *_dose_faults(ride, request)]
        return rated(ride, verdict, request), found


def _dose_faults(ride: Ride, request: RideRequest) -> Iterator[Finding]:
    """What the planner counts on. A next step need only be harder, so its dose is an aim."""
    if ride.duration_s != (asked_s := 60 * settled_minutes(request)):
        message = f"The steps add up to {ride.duration_s} s, not {asked_s}."
        yield Finding(rule="exact_length", message=message)
    if request.follows and not request.openers:
        yield from (
            Finding(rule="next_step", message=f) for f in step_faults(request.follows, ride)
        )
    if request.kind and KINDS[request.kind].zone is None and request.mode is Mode.POWER:
        pct, asked = pace_of(ride) or 0, request.pace_pct or 0
        if abs(pct - asked) > _PACE_OFF_BY_PCT:
            yield Finding(rule="pace", message=f"The main effort is at {pct}%, not near {asked}%.")
    cadences = (step.cadence_rpm[0] for step in ride.steps if step.cadence_rpm)
    if request.spare_knees and min(cadences, default=prompts.BIG_GEAR_RPM) < prompts.BIG_GEAR_RPM:
        yield Finding(rule="big_gear", message=f"A cadence is under {prompts.BIG_GEAR_RPM} rpm.")
    if request.outdoor:
        yield from _road_faults(ride)
    allowed, minutes = prompts.work_minutes_allowed(request), work_seconds(ride) / 60
    if allowed and not allowed[0] <= minutes <= allowed[1]:
        message = (
            f"Time in the zone is {minutes:.1f} min, not {allowed[0]:.1f} to {allowed[1]:.1f}."
        )
        yield Finding(rule="time_in_zone", message=message)


def _road_faults(ride: Ride) -> Iterator[Finding]:
    if any(step.ramp for step in ride.steps):
        yield Finding(rule="road", message="A ramp cannot be followed on the road.")
    if (steps := sum(len(block.steps) for block in ride.blocks)) > prompts.MOST_ROAD_STEPS:
        message = f"It has {steps} steps, and a road ride at most {prompts.MOST_ROAD_STEPS}."
        yield Finding(rule="road", message=message)
