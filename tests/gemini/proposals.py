"""Rides as Gemini would propose them."""


def stretch(minutes, pct, **more):
    seconds = minutes and round(minutes * 60)
    return {"seconds": seconds, "from_pct": pct - 2, "to_pct": pct + 2, **more}


def group(*parts, times=1):
    return {"times": times, "parts": list(parts)}


def ramp(minutes, start, end):
    return {"seconds": minutes * 60, "from_pct": start, "to_pct": end, "ramp": True}


def threshold(reps=3, minutes=10, pct=98, **changes):
    """Fills any length from about an hour."""
    return {
        "name": f"Proposed {reps}×{minutes}",
        "warmup": [group(ramp(9, 50, 92), stretch(1, 50))],
        "main": [
            group(stretch(minutes, pct), stretch(3, 50), times=reps),
            group(stretch(None, 62)),
        ],
        "cooldown": [group(ramp(4, 60, 45))],
    } | changes
