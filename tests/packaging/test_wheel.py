"""The wheel, installed in a new environment that borrows only this one's dependencies."""

import json
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from zipfile import ZipFile

import pytest
from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    (built,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    return Path(built)


def files_under(folder):
    paths = (path for path in (ROOT / folder).rglob("*") if path.is_file())
    return {p.relative_to(ROOT).as_posix() for p in paths if "__pycache__" not in p.parts}


def test_the_wheel_holds_the_engine_its_data_the_dags_the_plugins_and_the_defaults(wheel):
    defaults = {"athlete.example.yaml", "config/airflow.cfg", "config/settings.yaml"}
    bundled = files_under("dags") | files_under("plugins") | defaults
    with ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert held == files_under("engine") | {f"engine/bundled/{name}" for name in bundled}


@pytest.mark.airflow
def test_a_first_run_from_the_wheel_prints_the_week_the_diff_the_page_and_what_to_do_next(
    wheel, project, tmp_path, monkeypatch
):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    environment = tmp_path / "venv"
    venv.create(environment, symlinks=True)
    python = environment / "bin/python"
    install = ["install", "--quiet", "--no-deps", "--no-index", "--no-compile", wheel]
    subprocess.run([sys.executable, "-m", "pip", "--python", python, *install], check=True)
    # A folder named in a .pth file has its own .pth files ignored, so the checkout stays hidden.
    (packages,) = environment.glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    path = subprocess.check_output([python, "-c", "import sys; print(*sys.path)"], text=True)
    assert str(ROOT) not in path.split()

    users_own = tmp_path / "their-airflow.db"
    monkeypatch.setenv("AIRFLOW__DATABASE__SQL_ALCHEMY_CONN", f"sqlite:///{users_own}")
    monkeypatch.setenv("MICROCYCLE_HOME", str(tmp_path / "my 100% home"))
    command = [environment / "bin/microcycle", "run", "weekly_plan"]
    run = subprocess.run(command, capture_output=True, text=True)

    assert run.returncode == 0, run.stderr
    parts = ["4 Jan", "to create", "The week as a page", "example athlete", "deliver --apply"]
    positions = [run.stdout.index(part) for part in parts]
    assert positions == sorted(positions)
    assert Path(run.stdout.split("The week as a page: ")[1].splitlines()[0]).is_file()
    assert len(run.stderr.splitlines()) == 2, "one line for the set-up, and one for the run"
    assert "airflow" not in run.stdout.lower()
    assert (list(project.iterdir()), users_own.exists()) == ([], False)
    status = subprocess.check_output([environment / "bin/microcycle", "status", "--json"])
    sessions = json.loads(status)["sessions"]
    assert {session["sport"] for session in sessions} == {"ride", "strength"}
    assert all(session["name"] in run.stdout for session in sessions)


def test_the_docker_context_is_enough_to_build_the_same_wheel(wheel, tmp_path):
    lines = (ROOT / ".dockerignore").read_text().splitlines()
    context = tmp_path / "context"
    (context / "config").mkdir(parents=True)
    for name in (line.removeprefix("!") for line in lines if line.startswith("!")):
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, context / name)
    (built,) = WheelBuilder(str(context)).build(directory=str(tmp_path), versions=["standard"])
    with ZipFile(built) as from_context, ZipFile(wheel) as from_checkout:
        assert set(from_context.namelist()) == set(from_checkout.namelist())
