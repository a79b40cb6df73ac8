"""The manual's commands run, and its links lead somewhere."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from engine.cli.app import COMMANDS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]
EVERY_PAGE = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "sh")], ids=lambda page: page.name)
def test_the_commands_run_in_order(page, intervals, project, cli, monkeypatch, migrated):
    lines = "".join(blocks(page, "sh")).splitlines()
    if any(line.startswith("microcycle run") for line in lines):
        migrated(Path(os.environ["MICROCYCLE_HOME"], "airflow"))
    if not any(re.match(r"microcycle init\s*(#|$)", line) for line in lines):
        shutil.copy(ROOT / "athlete.example.yaml", project / "athlete.yaml")
    monkeypatch.setattr("typer.confirm", lambda *_, **__: True)
    for line in lines:
        program, *arguments = shlex.split(line, comments=True)
        if program == "microcycle":
            result = cli(*arguments)
            assert result.code == 0, f"{line}\n{result.out}{result.err}"
        elif program == "make":
            subprocess.run(["make", "-n", "-C", ROOT, *arguments], check=True, capture_output=True)
        elif program != ".":
            subprocess.run(line, shell=True, check=True)


def test_the_python_example_runs(capsys):
    [example] = blocks(ROOT / "docs/python.md", "python")
    exec(example)
    assert "Endurance" in capsys.readouterr().out


@EVERY_PAGE
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_every_page_and_command_is_listed():
    readme, listed = (ROOT / "README.md").read_text(), (ROOT / "docs/commands.md").read_text()
    assert [page.name for page in PAGES[1:] if page.name not in readme] == []
    assert [
        name for names in COMMANDS.values() for name in names if f"`{name}`" not in listed
    ] == []
