import datetime as dt

import pytest

from engine.app.environment import bundled
from engine.app.wiring import open_context
from engine.errors import InputError
from engine.jobs.athletes.roster import load_profile, resolve_athlete, sync_roster
from engine.training.workout import Workout


@pytest.fixture
def write(project):
    def write_file(name, text=""):
        path = project / (name if "/" in name else f"config/athletes/{name}")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    return write_file


def test_an_empty_roster_is_the_example_who_has_no_calendar(context):
    assert sync_roster(context).athlete_ids == ("example",)
    assert resolve_athlete(context, None) == "example"
    assert context.athlete("example").example


def test_the_example_suits_any_date():
    example = load_profile(bundled("athlete.example.yaml"))
    assert (example.injuries, example.events) == ((), ())


def test_a_copy_of_the_example_is_a_real_athlete(context, write):
    sync_roster(context)
    write("./athlete.yaml", bundled("athlete.example.yaml").read_text())
    assert not context.athlete(resolve_athlete(context, None)).example


def test_the_roster_is_athlete_yaml_and_the_folder_with_ids_from_file_names(context, write):
    for name in ("./athlete.yaml", "José M.yml", "sam.YAML", "notes.txt", ".#sam.yaml"):
        write(name)
    write("./athlete.example.yaml")
    assert sync_roster(context).athlete_ids == ("athlete", "jose-m", "sam")


def test_a_broken_file_leaves_the_last_good_profile_in_force_and_is_reported(context, write):
    write("sam.yaml", "thresholds: {ftp: 200}")
    write("kim.yaml")
    sync_roster(context)
    write("sam.yaml", "thresholds: {ftp: lots}")
    roster = sync_roster(context)
    assert roster.athlete_ids == ("kim", "sam")
    assert "config/athletes/sam.yaml, line 1" in roster.problems[0]
    assert context.profile("sam").thresholds.ftp == 200
    assert context.athlete("sam").problem == roster.problems[0]
    assert resolve_athlete(context, "kim") == "kim"
    with pytest.raises(InputError, match="line 1"):
        resolve_athlete(context, "sam")
    write("sam.yaml", "thresholds: {ftp: 210}")
    assert (sync_roster(context).problems, context.athlete("sam").problem) == ((), None)


def test_a_file_emptied_by_a_failed_save_resets_nobody(context, write):
    write("sam.yaml", "intervals: {athlete_id: i7}")
    sync_roster(context)
    write("sam.yaml", "")
    assert "is now empty" in sync_roster(context).problems[0]
    assert context.profile("sam").intervals.athlete_id == "i7"


def test_a_file_that_was_never_good_does_not_bring_the_example_back(context, write):
    write("./athlete.yaml", "[")
    roster = sync_roster(context)
    assert (roster.athlete_ids, len(roster.problems)) == ((), 1)


def test_an_id_stays_with_the_file_that_had_it(context, write):
    write("zoe.yaml", "id: zoe\nstarting_ctl: 60")
    sync_roster(context)
    write("amy.yaml", "id: zoe\nstarting_ctl: 10")
    roster = sync_roster(context)
    assert roster.athlete_ids == ("zoe",)
    assert "amy.yaml has the id zoe, and so has config/athletes/zoe.yaml" in roster.problems[0]
    assert context.profile("zoe").starting_ctl == 60


def test_a_deleted_file_leaves_the_roster_and_keeps_its_history(context, write):
    write("kim.yaml")
    path = write("sam.yaml")
    sync_roster(context)
    ride = Workout(id="w", date=dt.date(2027, 1, 1), sport="ride")
    context.store.commit("sam", save=[ride])
    path.unlink()
    assert sync_roster(context).athlete_ids == ("kim",)
    assert context.store.find(Workout, resolve_athlete(context, "sam")) == [ride]


def test_a_renamed_file_is_the_same_athlete(context, write):
    path = write("old.yaml", "id: sam")
    sync_roster(context)
    path.rename(path.with_name("new.yaml"))
    roster = sync_roster(context)
    assert (roster.athlete_ids, roster.problems, roster.warnings) == (("sam",), (), ())


def test_a_changed_id_is_pointed_out(context, write):
    write("sam.yaml")
    sync_roster(context)
    write("sam.yaml", "id: samuel")
    assert "write `id: sam`" in sync_roster(context).warnings[0]


def test_a_file_elsewhere_is_synced_without_joining_the_roster(context, write):
    path = write("../guest.yaml", "starting_ctl: 30")
    assert resolve_athlete(context, str(path)) == "guest"
    path.write_text("starting_ctl: 31")
    assert context.profile(resolve_athlete(context, "Guest")).starting_ctl == 31
    assert sync_roster(context).athlete_ids == ("example",)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [(None, "holds kim, sam"), ("samm", "Did you mean sam"), ("nobody.yaml", "There is no file")],
)
def test_an_unclear_choice_of_athlete_is_refused(context, write, typed, expected):
    write("kim.yaml")
    write("sam.yaml")
    with pytest.raises(InputError, match=expected):
        resolve_athlete(context, typed)


def test_an_unknown_excluded_exercise_is_a_warning_with_a_suggestion(context, write):
    write("sam.yaml", "strength: {excluded_exercises: [burpee, olympic lifts, Burpee marathon]}")
    warnings = []
    resolve_athlete(context, "sam", warnings.append)
    assert len(warnings) == 1
    assert "'Burpee marathon' is not in the catalogue. Did you mean Burpee?" in warnings[0]


def test_an_exclusion_that_is_taken_for_a_misspelling_says_what_it_rules_out(context, write):
    write("sam.yaml", "strength: {excluded_exercises: [burpies]}")
    warnings = []
    resolve_athlete(context, "sam", warnings.append)
    assert "read as a misspelling, and rules out Burpee and 3 more." in warnings[0]


def test_two_athletes_on_one_calendar_are_pointed_out(write, monkeypatch):
    monkeypatch.setenv("INTERVALS_API_KEY", "coach")
    monkeypatch.setenv("INTERVALS_BASE_URL", "unused")
    write("kim.yaml")
    write("lee.yaml", "intervals: {athlete_id: i2}")
    write("sam.yaml")
    with open_context() as context:
        (warning,) = sync_roster(context).warnings
    assert "sam.yaml and config/athletes/kim.yaml deliver to the same calendar" in warning


def test_init_writes_a_profile_without_the_examples_own_figures(cli, project):
    assert cli("init").code == 0
    profile = load_profile(project / "athlete.yaml")
    assert (profile.id, profile.timezone, profile.thresholds.ftp) == ("athlete", None, None)
    assert profile.strength.days_per_week == 2


def test_init_never_overwrites(cli, write):
    path = write("./athlete.yaml", "id: mine")
    result = cli("init")
    assert (result.code, path.read_text()) == (2, "id: mine")
    assert "exists already" in result.err


def test_init_adds_a_named_athlete_to_the_roster(cli, context):
    assert cli("init", "Sam Lee").code == 0
    assert cli("init", "../escape").code == 2
    assert sync_roster(context).athlete_ids == ("sam-lee",)
