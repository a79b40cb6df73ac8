import datetime as dt

from engine.strength.exercises.built_in import built_in_catalogue
from engine.strength.generator.generate import generate
from engine.strength.request import GymRequest
from engine.strength.session import Section

CATALOGUE = built_in_catalogue()


def lifts(seed, favoured=()):
    request = GymRequest(date=dt.date(2027, 1, 4), minutes=60, seed=seed, favoured=favoured)
    work = (b for b in generate(request, CATALOGUE).blocks if b.section is Section.WORK)
    return {each.exercise_id for block in work for each in block.sets if not each.main}


def test_an_accessory_that_the_app_lacks_gives_way_to_one_that_it_has():
    everything = {exercise.id for exercise in CATALOGUE}
    for seed in range(5):
        usual = lifts(seed)
        assert lifts(seed, everything) == usual
        assert lifts(seed, everything - usual) - usual
