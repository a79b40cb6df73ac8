import pytest

from engine.language.body import areas_named
from engine.model.injuries import injury_on
from engine.training.calendar import EntryKind
from tests.model.riders import TODAY, ago, entry


def hurt(first, last, name="Left knee"):
    return entry(EntryKind.INJURED, ago(first), ago(last), name)


@pytest.mark.parametrize(
    ("name", "areas"),
    [
        ("Sore KNEES", {"knee"}),
        ("IT-band again", {"knee"}),
        ("Dolor de rodilla", {"knee"}),
        ("Caída: muñeca y clavícula", {"wrist", "shoulder"}),
        ("Back pain", {"lower_back"}),
        ("Lesión en la espalda", {"lower_back"}),
        ("Upper back", {"upper_back"}),
        ("Espalda alta", {"upper_back"}),
        ("Shoulder blade", {"upper_back"}),
        ("Isquiotibiales", {"hamstring"}),
        ("Ankle, back on the bike Monday", {"ankle"}),
        ("Back of the knee", {"knee"}),
        ("Knee pain is back", {"knee"}),
        ("Hit the handlebar at the championship", set()),
        ("Lesión en la pierna", set()),
        ("", set()),
    ],
)
def test_body_parts_are_read_in_english_and_spanish(name, areas):
    assert areas_named(name) == areas


def test_the_way_back_takes_as_long_as_the_time_out():
    days = [injury_on([hurt(4, 1)], ago(days)) for days in range(5, -5, -1)]
    assert [day and day.load_share for day in days] == [
        None,
        0,
        0,
        0,
        0,
        0.5,
        0.62,
        0.75,
        0.88,
        None,
    ]
    assert all(day.areas == {"knee"} for day in days if day)


def test_a_long_time_out_starts_lower_and_takes_three_weeks_at_most():
    in_parts = [hurt(60, 6), hurt(5, 1)]
    assert injury_on(in_parts, TODAY).load_share == 0.3
    assert injury_on(in_parts, ago(-20)).is_returning
    assert injury_on(in_parts, ago(-21)) is None


def test_of_two_injuries_both_are_spared_and_the_worse_sets_the_load():
    day = injury_on([hurt(6, 3), hurt(0, 0, "Wrist")], TODAY)
    assert day == ({"knee", "wrist"}, 0, "Wrist")


def test_an_injury_that_names_nothing_still_has_a_way_back_and_illness_is_none():
    assert injury_on([hurt(2, 1, "Crash")], TODAY) == (set(), 0.5, "Crash")
    assert injury_on([entry(EntryKind.SICK, TODAY, TODAY, "Stiff neck")], TODAY) is None
