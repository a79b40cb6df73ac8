"""How the fake intervals.icu reads workout text. It shares no code with the engine.

It follows recorded replies: the last length and target of a line win, only the words before the
first of them are kept, and a bare `Warmup` or `Cooldown` flags the steps up to the next blank line.
Prose makes no step, but a numbered line does, as one report suggests.
"""

import html
import math
import re
from itertools import accumulate

_NUMBER = r"\d+(?:\.\d+)?"
_BULLET = re.compile(r"\s*(?:-|\d+\. )")
_DURATION = re.compile(r"""(?:(\d+)h)?(?:(\d+)[m'])?(?:(\d+)(?:s|"|(?<=\d)))?""")
_RANGE = re.compile(rf"({_NUMBER})(?:[%w]?[-–]({_NUMBER}))?(%|w|rpm)", re.IGNORECASE)
_ZONE_PCT = {"Z1": 50, "Z2": 65, "Z3": 83, "Z4": 98, "Z5": 113, "Z6": 135, "Z7": 200}


def read_workout(text):
    """The `steps` of a workout_doc."""
    steps, repeat, section, after_blank = [], None, None, True
    for line in text.splitlines():
        if not line.strip():
            repeat = section = None
        elif line.strip() in ("Warmup", "Cooldown"):
            section = line.strip().lower()
        elif bullet := _BULLET.match(line):
            if step := _read_step(line[bullet.end() :].split()):
                flags = {section: True} if section and not repeat else {}
                (repeat["steps"] if repeat else steps).append(step | flags)
        elif header := re.search(r"(?:^|\s)(\d+)x\s*$", line, re.IGNORECASE):
            # Without a blank line or a section heading above it, the repeat is lost.
            repeat = {"reps": int(header[1]), "text": line.strip(), "steps": []}
            repeat = repeat if after_blank or section else None
            steps += [repeat] if repeat else []
        after_blank = not line.strip()
    return [_with_totals(step) for step in steps if step.get("steps") != []]


def _with_totals(step):
    if "steps" not in step:
        return step
    return step | {"distance": 0, "duration": sum(leaf["duration"] for leaf in unrolled([step]))}


def _read_step(words):
    step, cue = {}, []
    for before, word, following in zip(["", *words], words, [*words[1:], ""], strict=False):
        if before.upper() == "MMP" and step:
            continue  # the `5m` of `90% MMP 5m` belongs to the target
        if seconds := _seconds(word):
            step["duration"] = seconds
        elif target := _RANGE.fullmatch(word):
            step |= _read_target(target, following.upper())
        elif word.upper() in _ZONE_PCT:
            step["power"] = {"value": _ZONE_PCT[word.upper()], "units": "%ftp"}
        elif word.lower() == "ramp" and step:
            step["ramp"] = True
        elif word.startswith("intensity="):
            step["intensity"] = word.removeprefix("intensity=")
        elif not step:
            cue.append(word)
    if cue:
        step["text"] = html.escape(" ".join(cue))
    return step if step.get("duration") else None


def _seconds(word):
    match = None if word.isdigit() else _DURATION.fullmatch(word)
    hours, minutes, seconds = (int(part or 0) for part in match.groups()) if match else (0, 0, 0)
    return 3600 * hours + 60 * minutes + seconds


def _read_target(match, following):
    low, high, unit = float(match[1]), match[2] and float(match[2]), match[3].lower()
    amount = {"value": low} if high is None else {"start": low, "end": high}
    if unit == "rpm":
        return {"cadence": amount | {"units": "rpm"}}
    if unit == "%" and following in ("LTHR", "HR"):
        return {"hr": amount | {"units": f"%{following.lower()}"}}
    if unit == "%" and following == "MMP":
        return {"power": amount | {"units": "%mmp"}}
    return {"power": amount | {"units": "%ftp" if unit == "%" else "w"}}


def unrolled(steps):
    return [leaf for step in steps for leaf in step.get("steps", [step]) * step.get("reps", 1)]


def planned_load(steps, *, ftp, lthr, max_hr, resting_hr):
    """The service's load for parsed steps; None when they have no targets."""
    leaves = unrolled(steps)
    if any("power" in step for step in leaves):
        return _power_load(leaves, ftp)
    if any("hr" in step for step in leaves):
        return _heart_load(leaves, lthr, max_hr, resting_hr)
    return None


def _ends(target):
    return target.get("start", target.get("value")), target.get("end", target.get("value"))


def _power_load(leaves, ftp):
    watts = []
    for step in leaves:
        target, seconds = step.get("power", {"value": 0, "units": "w"}), step["duration"]
        low, high = (int(e if target["units"] == "w" else e * ftp / 100) for e in _ends(target))
        if step.get("ramp"):
            watts += [low + (high - low) * second / seconds for second in range(seconds)]
        else:
            watts += [(low + high) / 2] * seconds
    sums = [0, *accumulate(watts)]
    means = ((sums[i] - sums[max(0, i - 30)]) / min(i, 30) for i in range(1, len(sums)))
    normalized = math.floor((sum(mean**4 for mean in means) / len(watts)) ** 0.25 + 0.5)
    return math.floor(len(watts) / 36 * (normalized / ftp) ** 2 + 0.5)


def _heart_load(leaves, lthr, max_hr, resting_hr):
    def trimp(beats):
        reserve = max(0, beats - resting_hr) / (max_hr - resting_hr)
        return reserve * math.exp(1.92 * reserve)

    total = 0
    for step in leaves:
        if target := step.get("hr"):
            full = lthr if target["units"] == "%lthr" else max_hr
            total += step["duration"] * trimp(sum(_ends(target)) / 200 * full)
    return round(total / 36 / trimp(lthr))
