import datetime as dt

import pytest

from engine.logbook.deviations import find_deviations
from engine.logbook.reported import copied_blocks
from engine.strength.exercises.built_in import built_in_catalogue
from engine.strength.generator.generate import generate
from engine.strength.request import GymRequest
from engine.strength.session import Focus


@pytest.mark.parametrize("focus", Focus)
def test_a_generated_session_done_as_written_has_no_deviation_and_claims_no_effort(focus):
    catalogue = built_in_catalogue()
    session = generate(GymRequest(date=dt.date(2027, 1, 4), minutes=60, focus=focus), catalogue)
    blocks = copied_blocks(session)
    assert find_deviations(session, blocks, catalogue.get) == []
    assert {(s.source, s.rpe) for block in blocks for s in block.sets} == {("plan", None)}
