import pytest

from engine.athlete.vocabulary import Mode
from engine.cli.views.ride_chart import chart
from engine.cycling.workout import Block, Ride, Step, singly
from engine.cycling.zones import Zone


def step(seconds, pct):
    return Step(duration_s=seconds, from_pct=pct, to_pct=pct)


SPRINTS = Ride(
    name="Sprints",
    zone=Zone.NEUROMUSCULAR,
    mode=Mode.POWER,
    warmup=singly(step(600, 50)),
    main=(Block(steps=(step(10, 250), step(590, 50)), times=5),),
    cooldown=singly(step(3600, 50)),
)


@pytest.mark.parametrize("width", [40, 80, 300])
def test_every_sprint_shows_however_short_and_no_line_overflows(width):
    lines = chart(SPRINTS, width).plain.splitlines()
    assert lines[0].count("█") == 5
    assert lines[-1].endswith("120 min")
    assert max(map(len, lines)) <= width


def test_a_terminal_without_unicode_gets_ascii():
    assert chart(SPRINTS, 80, ascii_only=True).plain.isascii()
