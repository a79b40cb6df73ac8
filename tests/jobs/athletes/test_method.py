"""A method from the settings, a profile, a folder and the library, as a coach sets it up."""

import pytest

PROFILE = """
id: sam
availability: {tue: 90, wed: 60, thu: 90, sat: 3h}
starting_ctl: 55
cycling:
  method: %s
"""
SWEET_SPOT = "- 10m 60%\n\n3x\n- 10m 90%\n- 4m 55%\n\n- 5m 50%"
VO2MAX = """<workout_file><name>Five &amp; four</name><workout>
<Warmup Duration="600" PowerLow="0.5" PowerHigh="0.75"/>
<IntervalsT Repeat="4" OnDuration="180" OffDuration="240" OnPower="1.1" OffPower="0.5"/>
<Cooldown Duration="300" PowerLow="0.6" PowerHigh="0.4"/></workout></workout_file>"""


def write(project, name, text):
    (project / name).parent.mkdir(parents=True, exist_ok=True)
    (project / name).write_text(text)


def key_rides(result):
    return {one["name"]: one["date"] for one in result.json["sessions"] if one["role"] == "key"}


def test_a_profile_adds_to_the_rosters_method_and_bad_files_are_named(project, cli):
    write(project, "config/settings.yaml", "cycling:\n  method: {distribution: Polarised}")
    write(project, "athlete.yaml", PROFILE % "{key_rides: 1, hard_days: Thursday, workouts: mine}")
    write(project, "mine/vo2/a.ZWO", VO2MAX)
    write(project, "mine/cut.zwo", VO2MAX[:80])
    assert key_rides(cli("plan", "--json")) == {"Five & four": "2027-01-07"}
    assert "mine/cut.zwo is left out" in " ".join(cli("plan").out.split())


def test_a_new_file_reviews_the_week(project, cli):
    write(project, "athlete.yaml", PROFILE % "{workouts: mine}")
    assert "no folder with" in " ".join(cli("plan").out.split())
    write(project, "mine/Club_special.txt", SWEET_SPOT)
    assert "Club special" in key_rides(cli("plan", "--json"))


def test_the_library_is_read_and_its_copy_outlives_an_outage(intervals, project, cli):
    children = [{"name": "Staple", "type": "Ride", "description": SWEET_SPOT}, {"type": "Run"}]
    intervals.me.folders = [{"id": 1, "name": "Winter", "children": children}]
    write(project, "athlete.yaml", PROFILE % "{library: winter}")
    assert cli("deliver", "--apply").code == 0
    assert "Staple" in [event["name"] for event in intervals.me.events.values()]
    intervals.fail(500, on="GET /folders", times=99)
    result = cli("plan", "--json")
    assert "Staple" in key_rides(result)
    assert "last copy" in result.err


@pytest.mark.parametrize("name", ["config/settings.yaml", "athlete.yaml"])
def test_a_misspelt_zone_names_its_line(project, cli, name):
    write(project, name, "cycling:\n  method:\n    excluded_zones: [anerobic]")
    result = cli("plan")
    assert result.code == 2
    assert "line 3" in result.err
    assert "Did you mean anaerobic" in result.err


def test_a_workout_of_the_coachs_is_added_by_its_name(project, cli):
    write(project, "athlete.yaml", PROFILE % "{workouts: mine}")
    write(project, "mine/Club_special.txt", SWEET_SPOT)
    (added,) = cli("add", "2027-01-05", "club Special", "--json").json["sessions"]
    assert (added["name"], added["minutes"]) == ("Club special", 57)
