"""Rides written by hand, as another designer would write them."""

from engine.athlete.vocabulary import Mode
from engine.cycling.workout import Block, Ride, Step, singly
from engine.cycling.zones import Zone


def step(minutes, pct, half_width=2, **fields):
    seconds = round(minutes * 60)
    return Step(duration_s=seconds, from_pct=pct - half_width, to_pct=pct + half_width, **fields)


def ramp(minutes, start, end):
    return Step(duration_s=minutes * 60, from_pct=start, to_pct=end, ramp=True)


def repeat(times, *steps):
    return Block(steps=steps, times=times)


def ride(*main, zone=Zone.THRESHOLD, arrival=90):
    """Ten minutes of warmup, five of cooldown, and by default 3×11 at threshold: an hour."""
    blocks = [part if isinstance(part, Block) else Block(steps=(part,)) for part in main]
    return Ride(
        name="By hand",
        zone=zone,
        mode=Mode.POWER,
        warmup=singly(ramp(9, 50, arrival), step(1, 50)),
        main=tuple(blocks) or (repeat(3, step(11, 97), step(4, 50)),),
        cooldown=singly(ramp(5, 60, 45)),
        designer="gemini",
    )


def hr_ride(*main, zone=Zone.THRESHOLD):
    return ride(*main, zone=zone).but(
        mode=Mode.HR,
        warmup=singly(step(5, 72), step(4, 88), step(1, 66)),
        cooldown=singly(step(5, 68)),
    )
