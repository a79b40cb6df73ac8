"""A new athlete's first profile, made from the example, and a new project's settings."""

import re
from pathlib import Path

from engine.app.environment import bundled
from engine.athlete.words import read_id
from engine.errors import InputError
from engine.files import write_whole
from engine.jobs.athletes.files import EXAMPLE_FILE, ROSTER_FOLDER

_SETTINGS_FILE = "config/settings.yaml"

# The profile wins over intervals.icu, so the example's own figures must not be left in force.
_PERSONAL = re.compile(r"^(timezone:|starting_ctl:|  (ftp|lthr|max_hr|resting_hr):)", re.MULTILINE)


def unused_profile_path(project: Path, name: str | None) -> Path:
    """./athlete.yaml, or a named athlete's file on the roster. One that exists is refused."""
    path = project / "athlete.yaml"
    if name is not None:
        path = project / ROSTER_FOLDER / f"{read_id(name.removesuffix('.yaml'))}.yaml"
    for existing in (path, path.with_suffix(".yml")):
        if existing.exists() or existing.is_symlink():
            raise InputError(
                f"{existing.relative_to(project)} exists already, and was left as it is. "
                "Edit it, or add another athlete with `microcycle init NAME`."
            )
    return path


def write_starter_profile(project: Path, name: str | None = None) -> Path:
    """Never overwrites."""
    path = unused_profile_path(project, name)
    text = bundled(EXAMPLE_FILE).read_text(encoding="utf-8")
    text = re.sub(r"^id: \S+ +", f"id: {path.stem}  ".ljust(28), text, flags=re.MULTILINE)
    text = _PERSONAL.sub(lambda line: re.sub(r"^( *)", r"\1# ", line[0]), text)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, text)
    return path


def write_starter_settings(project: Path) -> Path | None:
    """None if there are settings. Defaults are comments, so that they follow later releases."""
    path = project / _SETTINGS_FILE
    if path.exists() or path.is_symlink():
        return None
    _, _, defaults = bundled(_SETTINGS_FILE).read_text(encoding="utf-8").partition("\n")
    text = re.sub(r"^(?!#|timezone:|$)", "# ", defaults, flags=re.MULTILINE)
    heading = "# These are the defaults. To change one, remove the `# ` before it and its heading."
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, f"{heading}\n{text}")
    return path
