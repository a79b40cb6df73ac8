"""Exit codes and errors, whatever the command."""

import re

from engine.cli import week


def test_the_version_is_shown(cli):
    assert re.fullmatch(r"microcycle \d+\.\d+\.\d+\n", cli("--version").out)


def test_a_mistyped_command_is_bad_input_with_a_suggestion(cli):
    result = cli("plna")
    assert result.code == 2
    assert "'plan'" in result.err


def test_a_bug_is_reported_without_a_traceback(cli, monkeypatch):
    monkeypatch.delenv("MICROCYCLE_DEBUG")
    monkeypatch.setattr(week, "plan_week", lambda *_: 1 / 0)
    result = cli("plan")
    assert result.code == 1
    assert "ZeroDivisionError" in result.err
    assert "Traceback" not in result.err


def test_a_byte_from_a_terminal_in_another_encoding_costs_only_its_letter(cli):
    assert cli("exercises", "map", "M\udce1quina 7", "Pec Deck").code == 0
    assert "M?quina 7" in cli("exercises", "map").out
