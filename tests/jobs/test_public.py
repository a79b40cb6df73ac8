"""The names that programs may rely on: today's, and those of every earlier release."""

import inspect
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from engine import jobs
from engine.jobs._moved import RENAMED
from tests.jobs.surface import arguments, attributes, reachable

RELEASED = Path(__file__).with_name("released.txt").read_text()
FUNCTIONS = re.findall(r"^(engine\S+):(\w+)\((.*)\)$", RELEASED, re.MULTILINE)
OTHER_NAMES = re.findall(r"^(engine\S+): (.*)$", RELEASED, re.MULTILINE)
CLASSES = re.findall(r"^class (\w+): (.*)$", RELEASED, re.MULTILINE)


def released(module, name):
    return getattr(import_module(module), name)


def test_the_public_face_is_small_and_every_name_is_in_the_manual():
    manual = (Path(__file__).parents[2] / "docs/python.md").read_text()
    assert len(jobs.__all__) <= 40
    assert [name for name in jobs.__all__ if f"`{name}" not in manual] == []
    assert [name for name in jobs.__all__ if getattr(jobs, name).__name__ != name] == []


def test_type_checkers_see_the_same_names():
    stubs = Path(jobs.__file__).with_suffix(".pyi").read_text()
    assert sorted(re.findall(r" as (\w+)", stubs)) == jobs.__all__


def test_importing_it_loads_no_job():
    script = "import sys, engine.jobs; print(*sorted(m for m in sys.modules if 'engine.' in m))"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert loaded.split() == ["engine.jobs", "engine.jobs._moved"]


def test_a_name_that_never_existed_is_an_ordinary_import_error():
    with pytest.raises(ImportError):
        from engine.jobs import teleport  # noqa: F401
    with pytest.raises(ModuleNotFoundError):
        import_module("engine.jobs.log.teleport")


def test_a_former_module_can_be_imported_from_its_package():
    from engine.jobs import reconcile
    from engine.jobs.log import workouts

    assert reconcile.reconcile is jobs.reconcile_athlete
    assert workouts.log_workout is jobs.log_workout


def test_every_released_name_can_be_imported():
    lost = [
        f"{module}.{name}"
        for module, names in OTHER_NAMES
        for name in names.split()
        if not hasattr(import_module(module), name)
    ]
    assert lost == []


@pytest.mark.parametrize(("module", "name", "listed"), FUNCTIONS, ids=lambda text: text[:30])
def test_a_released_function_takes_the_calls_that_it_took(module, name, listed):
    before, now = listed.split(), arguments(released(module, name))
    in_order = [one.strip("?") for one in before if not one.startswith("*")]
    assert [one.strip("?") for one in now[: len(in_order)]] == in_order
    assert {one.strip("*?") for one in before} <= {one.strip("*?") for one in now}
    assert {one for one in now if not one.endswith("?")} <= set(before)


def test_results_keep_their_attributes():
    named = (released(module, name) for module, names in OTHER_NAMES for name in names.split())
    now = {kind.__name__: kind for kind in named if inspect.isclass(kind)}
    now |= reachable(released(module, name) for module, name, _ in FUNCTIONS)
    lost = []
    for name, listed in CLASSES:
        heirs = [now[each] for each in (name, RENAMED.get(name)) if each in now]
        if not any(set(listed.split()) <= set(attributes(heir)) for heir in heirs):
            lost.append(name)
    assert lost == []
