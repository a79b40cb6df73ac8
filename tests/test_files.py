import errno
import os

import pytest

from engine.cli import week
from engine.errors import MicrocycleError
from engine.files import write_whole


def no_room(*_):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def test_a_file_keeps_its_permissions_and_a_link_stays_a_link(project):
    file, link = project / "week.html", project / "latest.html"
    file.touch(mode=0o640)
    link.symlink_to(file)
    write_whole(link, "new")
    assert (link.is_symlink(), file.read_text(), file.stat().st_mode & 0o777) == (
        True,
        "new",
        0o640,
    )


def test_a_missing_folder_is_reported_under_the_files_own_name(project):
    with pytest.raises(MicrocycleError, match=r"nowhere/week\.html was not written"):
        write_whole(project / "nowhere" / "week.html", "new")


@pytest.mark.parametrize(
    "command", [("report", "--output", "kept.html"), ("backup", "kept.html", "--force")]
)
def test_a_full_disk_leaves_the_old_file_and_says_so(cli, project, monkeypatch, command):
    (project / "kept.html").write_text("old")
    monkeypatch.setattr(os, "fsync", no_room)
    result = cli(*command)
    assert (result.code, "The disk is full" in result.err) == (1, True)
    assert [(file.name, file.read_text()) for file in project.iterdir()] == [("kept.html", "old")]


@pytest.mark.parametrize("command", [("init",), ("ride", "an easy hour", "--save")])
def test_a_full_disk_leaves_no_part_of_a_new_file(cli, project, monkeypatch, command):
    monkeypatch.setattr(os, "fsync", no_room)
    assert "The disk is full" in cli(*command).err
    assert not [path for path in project.rglob("*") if path.is_file()]


def test_a_full_disk_anywhere_else_is_not_called_a_bug(cli, monkeypatch):
    monkeypatch.delenv("MICROCYCLE_DEBUG")
    monkeypatch.setattr(week, "plan_week", no_room)
    assert cli("plan").err.startswith("Error: The disk is full")
