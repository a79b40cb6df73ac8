import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from engine.cycling.text.syntax import parse
from tests.fakes.gemini import BLOCKED
from tests.gemini.proposals import threshold

HOUR = ("ride", "--zone", "threshold", "--minutes", "60")


def only(result):
    (session,) = result.json["sessions"]
    return session


def test_flags_give_a_ride_with_no_athlete(cli):
    result = cli(
        *HOUR, "--tss", 75, "--level", "advanced", "--warmup", 12, "--cooldown", 6, "--json"
    )
    session, text = only(result), only(result)["description"]
    assert {"zone": "threshold", "mode": "power", "minutes": 60}.items() <= result.json[
        "request"
    ].items()
    assert (session["sport"], session["status"], session["minutes"]) == ("ride", "draft", 60)
    assert abs(session["tss"] - 75) <= 2
    assert parse(text.partition("Main Set")[0]).duration_s == 12 * 60
    assert parse(text.partition("Cooldown")[2]).duration_s == 6 * 60


def test_a_maximum_is_a_limit_and_not_a_target(cli):
    def minutes(limit):
        return only(cli("ride", "--zone", "vo2max", "--max-minutes", limit, "--json"))["minutes"]

    assert (minutes("45"), minutes("3h")) == (45, 60)


def test_flags_win_over_the_text_and_answer_its_question(cli):
    request = cli("ride", "tempo or vo2 by heart rate, 90 min", *HOUR[1:], "--json").json["request"]
    assert (request["zone"], request["minutes"], request["mode"]) == ("threshold", 60, "hr")


def test_the_text_needs_no_quotes(cli):
    assert only(cli("ride", "tempo", "45", "min", "--json"))["minutes"] == 45


def test_intervals_that_are_spelt_out_are_ridden_as_spelt(cli):
    steps = parse(only(cli("ride", "2x20 at threshold", "--json"))["description"]).steps
    assert [step.duration_s for step in steps if step.duration_s > 600] == [1200, 1200]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("an hour of threshold over-unders", "over-unders|criss-cross"),
        ("vo2 micro intervals, 50 min", r"\d\d/\d\d"),
        ("tempo pyramid, 75 min", "pyramid"),
        ("sweet spot ladder, 75 min", "ladder"),
        ("sweet spot with surges, 75 min", "surges"),
        ("vo2 hard starts, 1h", "hard starts"),
        ("2h z2 with low cadence", "low cadence"),
        ("high cadence threshold 1h", "high cadence"),
    ],
)
def test_a_style_that_is_named_is_ridden(cli, text, name):
    assert re.search(name, only(cli("ride", text, "--json"))["name"])


@pytest.mark.parametrize("text", ["recovery over-unders 40 min", "tempo with some sprints, 1h"])
def test_a_wish_that_is_not_met_is_owned_up_to(cli, text):
    assert "left out" in cli("ride", text).out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["something fun"], "?"),
        ([], "What kind of ride"),
        (["--zone", "tempo"], "How long"),
        (["una hora de bici"], "¿Qué tipo de sesión"),
        (["tempo 30 min 120 tss"], "not 120 TSS"),
        (["tempo de 30 minutos con 120 de tss"], "Elige un TSS de ese rango, o rueda"),
        (["umbral 20 min con calentamiento de 18 min"], "necesita al menos"),
        (["tempo de 0 minutos"], "debe estar entre"),
        (["tempo 60 min " * 50], "500 characters"),
        (["--zone", "treshhold!", "--minutes", "60"], "threshold"),
        ([*HOUR[1:], "--tss", "nan"], "ordinary numbers"),
        ([*HOUR[1:], "--sessions", "0"], "sessions"),
        ([*HOUR[1:], "--mode", "hr", "--zwo", "--save"], "power"),
    ],
)
def test_bad_input_is_answered_in_its_language_and_leaves_nothing(cli, project, arguments, words):
    result = cli("ride", *arguments)
    assert (result.code, result.out) == (2, "")
    assert words in result.err
    assert cli("library", "list", "--json").json["rides"] == []
    assert not list(project.iterdir())


def test_the_terminal_shows_the_profile_the_text_and_the_load(cli):
    session, shown = only(cli(*HOUR, "--seed", 3, "--json")), cli(*HOUR, "--seed", 3).out
    for part in (session["name"], session["description"].strip(), f"TSS {session['tss']}", "█"):
        assert part in shown


def test_a_spanish_request_is_answered_in_spanish(cli):
    shown = cli("ride", "progresión de vo2max por pulso, 2 sesiones de 50 min").out
    for words in ("Sesión 2 de 2: VO2máx", "(aproximado)", "Nota: El pulso", " pasa d", "El techo"):
        assert words in shown


def test_a_progression_gets_harder_and_says_how(cli):
    answer = cli(*HOUR, "--sessions", 4, "--max-minutes", 75, "--json").json
    work = [session["work_minutes"] for session in answer["sessions"]]
    assert (len(work), work) == (4, sorted(work))
    assert work[-1] > work[0]
    assert all(s["reasons"] and s["minutes"] <= 75 for s in answer["sessions"][1:])
    assert "ceiling" in answer["notes"][0]


def test_recent_rides_are_avoided_yet_a_seed_always_gives_the_same_ride(cli):
    seeded = only(cli(*HOUR, "--seed", 7, "--json"))
    names = {only(cli(*HOUR, "--json"))["name"] for _ in range(6)}
    assert len(names | {seeded["name"]}) == 7
    assert only(cli(*HOUR, "--seed", 7, "--json")) == seeded


def test_the_only_athletes_thresholds_and_habits_are_used(cli, project):
    assert only(cli(*HOUR, "--mode", "hr", "--json"))["approximate"]
    profile = "thresholds: {lthr: 165, max_hr: 185}\ncycling: {mode: hr}"
    (project / "athlete.yaml").write_text(profile)
    session = only(cli(*HOUR, "--json"))
    assert (session["mode"], session["approximate"]) == ("hr", False)


def test_a_roster_needs_no_choice_and_allows_one(cli, project):
    (project / "config/athletes").mkdir(parents=True)
    for name in ("ana", "ben"):
        (project / f"config/athletes/{name}.yaml").write_text("cycling: {mode: hr}")
    assert only(cli(*HOUR, "--json"))["mode"] == "power"
    assert only(cli(*HOUR, "--athlete", "ben", "--json"))["mode"] == "hr"


def test_files_are_saved_by_intention_and_an_edited_one_is_kept(cli):
    session = only(cli(*HOUR, "--seed", 1, "--save", "--zwo", "--json"))
    md, zwo = map(Path, session["files"])
    assert md == Path(f"workouts/threshold/2027-01-03_power_threshold_60min_{session['id']}.md")
    assert md.read_text().strip() == session["description"].strip()
    assert ElementTree.parse(zwo).findtext("name") == session["name"]
    md.write_text("my own edit")
    again = only(cli(*HOUR, "--seed", 1, "--save", "--zwo", "--json"))["files"]
    assert again == [str(md.with_stem(f"{md.stem}-2")), str(zwo)]
    assert md.read_text() == "my own edit"


def test_the_library_lists_shows_and_reuses(any_store_env, cli):
    first = only(cli(*HOUR, "--seed", 0, "--json"))
    tempo = only(cli("ride", "tempo 45 min", "--json"))
    listed = cli("library", "list", "--json").json["rides"]
    assert [ride["id"] for ride in listed] == [tempo["id"], first["id"]]
    assert first["name"] not in cli("library", "list", "--zone", "tempo").out
    assert only(cli("library", "show", first["id"][:4], "--json")) == first

    longer = only(cli("library", "reuse", first["id"], "--minutes", "1h30", "--json"))
    assert (longer["minutes"], longer["work_minutes"]) == (90, first["work_minutes"])
    harder = only(cli("library", "reuse", longer["id"], "--harder", "--json"))
    assert harder["tss"] > longer["tss"]
    assert cli("library", "show", "nothing").code == 2


def test_with_a_key_gemini_reads_the_request_and_designs_the_ride(gemini, cli):
    gemini.will({"language": "es", "zone": "threshold", "minutes": 60}, threshold(name="[red]Mío"))
    shown = cli("ride", "lo que duele pero no mata, sesenta").out
    reading, design = gemini.calls
    assert (reading.prompt, reading.thinking) == ("lo que duele pero no mata, sesenta", "LOW")
    assert "Spanish" in design.prompt
    assert shown.startswith("[red]Mío\n")
    assert "Diseñado por gemini" in shown


def test_geminis_doubt_is_a_question_too(gemini, cli):
    gemini.will({"language": "en", "doubt": "off_topic", "zone": "tempo", "minutes": 4})
    result = cli("ride", "a four minute up-tempo number")
    assert (result.code, len(gemini.calls)) == (2, 1)


def test_when_gemini_fails_the_offline_parser_and_composer_answer_and_say_so(gemini, cli):
    gemini.will(BLOCKED)
    answer = cli("ride", "umbral de una hora", "--json").json
    assert "leída sin conexión porque Gemini bloqueó" in answer["notes"][0]
    assert "agotó su cuota" in answer["sessions"][0]["notes"][-1]


def test_a_seed_gives_the_same_ride_from_gemini_without_a_second_call(gemini, cli):
    gemini.will(threshold(3, 10), threshold(3, 9))
    assert cli(*HOUR, "--seed", 1).out == cli(*HOUR, "--seed", 1).out
    assert len(gemini.calls) == 1


def test_only_the_bad_member_of_a_progression_is_redesigned(gemini, cli):
    gemini.will({"language": "en", "work_minutes": 21})
    gemini.will(threshold(3, 7), threshold(3, 6), threshold(3, 8), threshold(3, 9))
    sessions = cli(*HOUR, "21 min of work", "--sessions", 3, "--json").json["sessions"]
    assert [session["name"] for session in sessions] == [f"Proposed 3×{n}" for n in (7, 8, 9)]
    assert len(gemini.calls) == 5


def test_offline_sends_nothing(gemini, cli):
    assert only(cli("ride", "tempo 45 min", "--offline", "--json"))["designer"] == "composer"
    assert not gemini.calls


def test_watts_pick_the_zone_of_a_rider_whose_ftp_is_known(cli, project):
    (project / "athlete.yaml").write_text("thresholds: {ftp: 250}\n")
    assert only(cli("ride", "2x15 at 240w", "--json"))["name"] == "Threshold 2×15"


def test_a_kind_is_asked_for_by_a_flag_and_shows_its_difficulty(cli):
    flags = ("--kind", "event-pace", "--minutes", "3h", "--pace", 82, "--work", 30, "--outdoor")
    session = only(cli("ride", *flags, "--json"))
    assert (session["kind"], session["minutes"], session["work_minutes"]) == ("event_pace", 180, 30)
    assert 3 < session["difficulty"] < 7
    assert "ramp" not in session["description"]


def test_work_that_a_kind_cannot_hold_is_reported(cli):
    notes = cli("ride", "--kind", "climbs", "--minutes", 60, "--work", 80, "--json").json["notes"]
    assert "not 80" in " ".join(notes)
