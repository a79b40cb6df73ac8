"""Everything that is said to Gemini about a ride.

Only percentages and lengths are sent. Thresholds, names, cues and notes are not, since Google may
read what a free key sends.
"""

import math
import re
from collections.abc import Sequence

from engine.athlete.vocabulary import Level, Mode
from engine.cycling.composer.compose import compose
from engine.cycling.composer.dose import work_range, work_seconds
from engine.cycling.findings import Finding
from engine.cycling.kinds import RideKind
from engine.cycling.request import RideRequest
from engine.cycling.text.syntax import duration_text
from engine.cycling.validator.excess_rules import (
    HIGHEST_LONG_SET_PCT,
    HIGHEST_SWEET_SPOT_PCT,
    HIGHEST_UNDER_PCT,
)
from engine.cycling.validator.kind_rules import MARKS
from engine.cycling.workout import Block, Ride
from engine.cycling.zones import HIGHEST_PCT, LOWEST_PCT, Zone, band
from engine.gemini.shapes import SHAPES
from engine.language.rides.reading import Language

BIG_GEAR_RPM = 80
MOST_ROAD_STEPS = 22
_WORK_TOLERANCE = 0.1
"""How far a proposal's time in zone may be from the time that was asked for."""
_LONGEST_QUOTE = 12_000
_ABOUT_THE_RIDER = re.compile(r"(?:[^.]|\.\d)*W′(?:[^.]|\.\d)*\.")

RESEARCHER = (
    "You research how cycling coaches structure workouts. In under 200 words, describe "
    "three or four different structures for the ride below, and what each is good for."
)
CUT_OFF = " Your last reply was cut off. Use repeats, so that it is shorter."

_LIMITS = (
    f"- Unders are at most {HIGHEST_UNDER_PCT}%. Sweet spot averages at most "
    f"{HIGHEST_SWEET_SPOT_PCT}%, and 30 min or more of work at most {HIGHEST_LONG_SET_PCT}%.\n"
)
_LEVELS = {
    Level.BEGINNER: "shorter efforts, with generous easy recoveries",
    Level.INTERMEDIATE: "efforts of middling length",
    Level.ADVANCED: "long efforts and short recoveries",
    Level.ELITE: "the longest efforts and the shortest recoveries",
}


def instruction(mode: Mode, outdoor: bool) -> str:
    """The same for every ride in a mode and venue: the zones, the rules and the shapes."""
    power = mode is Mode.POWER
    unit, easy, preparation, cooldown = ("FTP", 65, 60, 75) if power else ("LTHR", 80, 75, 89)
    zones = (f"{zone.label} {'-'.join(map(str, band(zone, mode)))}" for zone in Zone)
    ramps = (
        "Ramps belong only in the warmup and cooldown."
        if power
        else "Heart rate lags: use no ramps, and a warmup that only climbs in steps."
    )
    venue, width = "indoor ride", 4
    if outdoor:
        venue, width = "ride for the open road", 10
        ramps = f"Use no ramps, and at most {MOST_ROAD_STEPS} steps, counting repeated ones once."
    limits = _LIMITS if power else ""
    shapes = "\n".join(f"- {name}: {idea}" for name, idea in SHAPES.items())
    return f"""\
You are a cycling coach who designs one {venue}, as JSON. Use round lengths, sound recoveries \
and bands about {width} points wide. Ride spare time as endurance. A program checks these rules:
- Every target is a percentage of {unit}, from {LOWEST_PCT[mode]} to {HIGHEST_PCT[mode]}. A step \
is in a zone when its midpoint is, the upper bound excluded: {", ".join(zones)}.
- The steps add up to the ride's length, to the second. Give one easy, unrepeated stretch null \
seconds, and it takes the time left over.
- At least 70% of the work is in the zone asked for, and preferably over 90%. {ramps}
- The warmup, 25 min at most, starts at or under {easy}% and builds to between 15 points under and \
5 over the first effort, counting an effort over 100% as 100%. Its last step is a flat preparation \
of 30 to 120 s at or under {preparation}%.
- The cooldown, 15 min at most, only descends, from at most {cooldown}% to at most {easy}%.
{limits}- A group holds at most 80 steps once its inner repeats are unrolled.
Shapes to draw on, combine or ignore:
{shapes}"""


def brief(request: RideRequest, language: Language) -> str:
    lines = [
        f"Design a {request.zone.label} ride of exactly {request.minutes} min "
        f"({60 * (request.minutes or 0)} s).",
        f"Level: {request.level}, so {_LEVELS[request.level]}.",
        f"Write the name and cues in {language.pick('English', 'Spanish')}.",
        f"This is variation {request.seed}.",
    ]
    if request.kind:
        lines += _kind_lines(request.kind, request)
    if allowed := work_minutes_allowed(request):
        counted = "from tempo upward" if request.kind else "in the zone"
        lines.append(f"Time {counted}: {allowed[0]:.1f} to {allowed[1]:.1f} min.")
    if request.tss:
        lines.append(f"Aim near {request.tss:.0f} TSS; the work's intensity is then tuned to it.")
    if request.warmup_minutes:
        lines.append(f"Warmup: exactly {request.warmup_minutes} min, with its preparation.")
    if request.cooldown_minutes:
        lines.append(f"Cooldown: exactly {request.cooldown_minutes} min.")
    if request.spare_knees:
        lines.append(f"Ask for no cadence under {BIG_GEAR_RPM} rpm, and no standing starts.")
    if request.openers:
        lines.append("These are openers for the day before a race: a few short efforts, no more.")
    if request.follows:
        lines.append(
            "It is the next step after the main set below. Keep its shape, and make exactly one "
            "thing a little harder: time in zone, rest, length of efforts or intensity. It has "
            f"{work_seconds(request.follows) / 60:.1f} min in the zone: {_main(request.follows)}"
        )
    elif request.recent:
        lines.append("Make it clearly different from these recent main sets:")
        lines += [f"- {_main(ride)}" for ride in request.recent[-10:]]
    return "\n".join(lines)


def _kind_lines(kind: RideKind, request: RideRequest) -> list[str]:
    wanted = "; ".join(mark.wanted for mark in MARKS[kind])
    lines = [f'Begin its name with "{kind.label}". It must hold: {wanted}.']
    if request.mode is Mode.POWER:
        lines.append(f"Its main effort is at about {request.pace_pct}%.")
    if request.zone.is_hard:
        lines.append("Steps of up to 4 min count as the zone when their effort averages inside it.")
    return lines


def work_minutes_allowed(request: RideRequest) -> tuple[float, float] | None:
    """None where the load, the ride before or the ride's length decides the dose."""
    if request.kind and not request.follows:
        composed = work_seconds(compose(request)) / 60
        return min(request.work_minutes or math.inf, composed) * (1 - _WORK_TOLERANCE), composed * (
            1 + _WORK_TOLERANCE
        )
    if request.follows or request.openers or request.zone.is_easy:
        return None
    if asked := request.work_minutes:
        return asked * (1 - _WORK_TOLERANCE), asked * (1 + _WORK_TOLERANCE)
    minutes, full = request.minutes or 0, request.full_sections
    doses = work_range(request.zone, minutes, request.level, full_sections=full)
    return None if request.tss else doses


def research(request: RideRequest) -> str:
    by = "power" if request.mode is Mode.POWER else "heart rate"
    venue = "on the road" if request.outdoor else "indoors"
    return f"{request.minutes} min of {request.zone.label} by {by} {venue}, {request.level} level."


def rejection(reply: str, faults: Sequence[Finding]) -> str:
    reasons = (f"- {_ABOUT_THE_RIDER.sub('It is too hard to finish.', f.message)}" for f in faults)
    return "\n".join(
        [" This proposal was rejected:", reply[:_LONGEST_QUOTE], "Correct every fault:", *reasons]
    )


def _main(ride: Ride) -> str:
    return ", ".join(map(_block, ride.main))


def _block(block: Block) -> str:
    steps = ", ".join(
        f"{duration_text(s.duration_s)} {s.from_pct}-{s.to_pct}%" for s in block.steps
    )
    return f"{block.times}x({steps})" if block.times > 1 else steps
