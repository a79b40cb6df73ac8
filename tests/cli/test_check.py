import json

import pytest


@pytest.fixture
def check(cli, project):
    def run(text, *options, encoding="utf-8"):
        (project / "ride.txt").write_bytes(text.encode(encoding))
        return cli("check", "ride.txt", *options)

    return run


def test_check_gives_the_services_load_for_every_captured_workout(check, reference_data):
    for case in json.loads((reference_data / "planned-loads.json").read_text()):
        assert check(case["text"], "--ftp", case["ftp"], "--json").json["tss"] == case["load"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_check_reads_files_as_editors_save_them(check, encoding):
    result = check("2x\r\n- Café 30m 100%\r\n", "--json", encoding=encoding).json
    assert (result["seconds"], result["tss"], result["findings"]) == (3600, 100, [])


def test_watts_without_an_ftp_parse_but_have_no_load(check):
    result = check("- 30m 200w", "--json").json
    assert (result["seconds"], result["tss"]) == (1800, None)
    assert result["findings"][0]["rule"] == "needs_ftp"


def test_findings_do_not_fail_the_check(check):
    result = check("- 3x\n- 20m 130%")
    assert result.code == 0
    assert "20m, 1 step, 56 TSS, IF 1.30" in result.out
    assert "Line 1: a repeat takes no dash" in result.out
    assert "may not be finished" in result.out


@pytest.mark.parametrize(
    ("text", "words"),
    [("", "no step"), ("Just ride", "no step"), ("-" * 500_000, "larger than")],
    ids=["empty", "prose", "huge"],
)
def test_what_is_not_a_workout_is_bad_input(check, text, words):
    result = check(text)
    assert result.code == 2
    assert words in result.err


def test_a_missing_file_is_bad_input(cli):
    assert cli("check", "nowhere.txt").code == 2


def test_a_workout_of_distances_parses_and_has_no_load(check):
    result = check("- 5km 80%\n", "--json")
    assert (result.code, result.json["seconds"], result.json["tss"]) == (0, 0, None)
    assert [found["rule"] for found in result.json["findings"]] == ["distance_step"]


def test_a_decimal_comma_that_gives_a_tiny_target_is_pointed_out(check):
    assert "decimals" in check("- 90m 65,5%\n").out
