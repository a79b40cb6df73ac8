"""Every number and negation is ridden, or quoted back to the rider, whoever read the sentence."""

import random

import pytest

from engine.cycling.text.syntax import parse as parse_workout
from engine.language.rides.ledger import account
from engine.language.rides.parser import parse
from engine.language.rides.reading import Reading


def outcome(text):
    reading = parse(text)
    return reading, account(text, reading)


def ridden(cli, text):
    answer = cli("ride", text, "--seed", 0, "--json").json
    (session,) = answer["sessions"]
    main = session["description"].partition("Main Set")[2].partition("Cooldown")[0]
    steps = [(step.duration_s, (step.start + step.end) / 2) for step in parse_workout(main).steps]
    return session, steps, answer["notes"]


@pytest.mark.parametrize(
    ("text", "efforts", "rests"),
    [
        ("vo2 in 3 sets of 4x1 min, 7 minutes between sets", [60] * 12, {420}),
        ("vo2 2x5x2 min recuperando 1 min", [120] * 10, {60}),
        ('2 series de 6x30" a tope, rec 45", 6 min entre series', [30] * 12, {45, 360}),
        ("2x12 at LT with 3 min easy between", [720] * 2, {180}),
        ("10 mins either side of 5 x (1 min max, 3 mins recovery)", [60] * 5, {180}),
        ("two 20 minute threshold efforts, 5 min rest", [1200] * 2, {300}),
        ("a pair of 12-minute sweet spot blocks, 4 min rest", [720] * 2, {240}),
        ("half a dozen 15 second sprints, 4 min rest", [15] * 6, {240}),
        ("una docena de series de 1 min al 120%, rec 2 min", [60] * 12, {120}),
        ("vo2 3x2 twice, 2 min rest", [120] * 6, {120}),
        ("z2 for 3 hours with a 10s sprint every 20 mins", [10] * 9, {1190}),
        ("4x4 vo2 y después z2, 90 minutos en total", [240] * 4, {240}),
        ("4x2:30 vo2, 3:30 rest", [150] * 4, {210}),
        ("6 repeticiones de 3 min al 112%, recuperación 4 min al 50%", [180] * 6, {240}),
    ],
)
def test_spelt_out_intervals_are_ridden_whole(cli, text, efforts, rests):
    _, steps, notes = ridden(cli, text)
    assert ([seconds for seconds, pct in steps if pct > 75], notes) == (efforts, [])
    assert rests <= {seconds for seconds, pct in steps if pct < 75}


def test_over_unders_swing_as_far_as_asked(cli):
    _, steps, notes = ridden(cli, "over unders 3x12, 4% below and 8% above FTP")
    assert ({pct for _, pct in steps if pct > 75}, notes) == ({96, 108}, [])


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("been sick for two weeks, want a gentle 40 min spin", 'Not used: "two weeks".'),
        ("missed 3 sessions this week, tempo for an hour", 'Not used: "3 sessions".'),
        ("tempo 75 min, no standing efforts", 'Not used: "no standing efforts".'),
        ("umbral 1h pero nada de ponerme de pie", 'No se usó: "nada de ponerme de pie".'),
        ("sweet spot with surges 1h, no vo2", 'Not used: "no vo2".'),
        ("4x5 vo2 not 5x4", 'Not used: "not 5x4".'),
        ("threshold 3x10 without recovery", 'Not used: "without recovery".'),
        ("z2 90 min, cadence under 70", 'Not used: "cadence under 70".'),
        ("endurance 2h, 20 min shorter than usual", 'Not used: "20 min shorter than".'),
    ],
)
def test_what_is_not_ridden_is_quoted(cli, text, note):
    assert ridden(cli, text)[2] == [note]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("2x15 sweet spot + 5x1 anaeróbico", 'encajar "2x15", "5x1"'),
        ("3x10 threshold with a 30 sec sprint at the end", '"30 sec"'),
        ("4 rounds of 2 min at 90% then 20 sec at 140%, 1 hour", "more than one kind"),
        ("5x3 vo2 followed by an hour of zone 2", "whole ride"),
        ("1 hora, no solo zona 1", "¿Qué tipo"),
        ("something harder than tempo for an hour", "What kind"),
        ("I don't really feel up to doing threshold today, 60 min", "don't really"),
        ("don't want it easy, 60 min", "What kind"),
        ("don't make it easy, 60 min", "What kind"),
        ("4 x 8 min threshold, last one 10 min", '"10 min"'),
        ("60 min VO2, nothing longer than 2 minutes", '"nothing longer than 2 minutes"'),
        ("z2, heart rate under 140", "How long"),
        ("tempo, 20 min less than usual", "How long"),
    ],
)
def test_what_would_make_another_ride_is_asked_about(cli, text, words):
    result = cli("ride", text)
    assert (result.code, result.out) == (2, "")
    assert words in result.err


def test_what_gemini_drops_is_read_offline_or_quoted(gemini, cli):
    gemini.will({"language": "en", "zone": "vo2max", "repeats": 4, "work_minutes": 4})
    _, steps, notes = ridden(cli, "vo2 3 sets of 4x1 min, no music")
    assert (sum(pct > 100 for _, pct in steps), notes) == (12, ['Not used: "no music".'])


def test_a_reading_that_rides_what_was_ruled_out_is_caught():
    assert account("sin umbral, 1h", Reading(zone="threshold", minutes=60)).vital == ("sin umbral",)


@pytest.mark.parametrize("floor", ["no less than", "not under", "no menos de"])
def test_a_floor_is_not_taken_for_a_limit(floor):
    reading = parse(f"z2, {floor} 90 min")
    assert (reading.minutes, reading.max_minutes) == (90, None)


@pytest.mark.parametrize("often", ["2 sessions", "twice", "two times"])
def test_rides_a_week_and_weeks_are_both_used(often):
    reading, ledger = outcome(f"tempo 1h, {often} a week for 3 weeks")
    assert (reading.sessions, ledger.unused) == (6, ())


RIDES = ("tempo 90 min", "4x8 threshold", "fondo de 2 horas", "vo2 5x3, rec 2'", "sweet spot 1h")
JOINTS = (", ", " with ", " and ", " then ", " con ", " y ", ". ", " + ")
NUMBERS = (
    "{} min", "{} sec", "{}%", "{} rpm", "1{} w", "{} tss", "{} sets", "3x{}", "{} weeks", "{} kg",
    "every {} min", "{} min rest", "{} segundos", "cada {} minutos", "{} km", "{}", "I'm {}",
    "ftp 2{}", "{} min entre series", "{} sprints", "under {} min", "did {} min yesterday",
)  # fmt: skip
NEGATIONS = ("no", "not", "without", "don't want", "never", "sin", "nada de", "no quiero")
NEGATED = ("hills", "sprints", "tempo", "threshold", "cuestas", "over-unders", "power", "fondo")


def test_a_number_changes_the_reading_or_is_quoted():
    rng = random.Random(0)
    for _ in range(200):
        form = rng.choice(JOINTS).join(rng.sample([rng.choice(RIDES), rng.choice(NUMBERS)], 2))
        one, other = rng.sample([11, 13, 17, 19, 23, 29, 37, 97], 2)
        (reading, ledger), changed = outcome(form.format(one)), parse(form.format(other))
        told = reading.open_question() or str(one) in " ".join(ledger.unused)
        assert told or reading != changed, form.format(one)


def test_a_negation_is_obeyed_or_quoted():
    rng = random.Random(0)
    for _ in range(200):
        no, thing = rng.choice(NEGATIONS), rng.choice(NEGATED)
        text = rng.choice(JOINTS).join(rng.sample([rng.choice(RIDES), f"{no} {thing}"], 2))
        (reading, ledger), named = outcome(text), parse(thing)
        obeyed = (
            (named.style and reading.unwanted_style is named.style)
            or (named.zone and named.zone not in (reading.zone, reading.touch))
            or (named.mode and reading.mode not in (None, named.mode))
        )
        assert obeyed or reading.open_question() or no in " ".join(ledger.unused), text
