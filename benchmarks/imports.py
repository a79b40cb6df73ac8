"""Times `microcycle import` of a long Hevy export, as a whole process.

python -m benchmarks.imports [--neo4j]
"""

import datetime as dt
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from engine.strength.exercises.built_in import built_in_exercises
from tests.fixtures.exports import hevy
from tools.neo4j_server.server import Neo4jServer

SETS = 40_000
TARGET_S = {"SQLite": 10, "Neo4j": 30}
MOST_GROWTH = 5  # for four times the sets


def export(sets: int) -> str:
    """A workout a day of five exercises and twenty sets."""
    chance = random.Random(1)
    names = [exercise.name for exercise in built_in_exercises() if exercise.loadable]
    days = (dt.date(2026, 12, 1) - dt.timedelta(days=n) for n in range(sets // 20))
    return "".join(
        hevy(
            *(
                (name, chance.randrange(8, 60) * 2.5, chance.randint(3, 12))
                for name in chance.sample(names, 5)
                for _ in range(4)
            ),
            day=f"{day.day} {day:%b %Y}",
            header=n == 0,
        )
        for n, day in enumerate(days)
    )


def timed_imports(folder: Path, sets: int, store: dict[str, str]) -> tuple[float, float]:
    """Seconds for the first import, and for the same file again."""
    folder.mkdir()
    profile = folder / f"lifter-{sets}.yaml"
    profile.write_text("strength: {}\n")
    (folder / "hevy.csv").write_text(export(sets), encoding="utf-8")
    own = {k: v for k, v in os.environ.items() if not k.startswith(("NEO4J_", "MICROCYCLE_"))}
    seconds = []
    for expected in (sets // 20, 0):
        start = time.perf_counter()
        command = [sys.executable, "-m", "engine", "import", "hevy.csv", "--json"]
        command += ["--athlete", profile.name]
        output = subprocess.check_output(command, cwd=folder, env=own | store)
        seconds.append(time.perf_counter() - start)
        if (added := json.loads(output)["added"]) != expected:
            raise SystemExit(f"The import added {added} workouts, not {expected}.")
    return seconds[0], seconds[1]


def measure(name: str, folder: Path, store: dict[str, str]) -> bool:
    timed_imports(folder / f"{name}-warm-up", SETS // 5, store)  # a new server is slow at first
    quarter, _ = timed_imports(folder / f"{name}-quarter", SETS // 4, store)
    whole, again = timed_imports(folder / f"{name}-whole", SETS, store)
    results = [
        (f"{SETS:,} sets: {whole:.1f} s, and {again:.1f} s again", f"{TARGET_S[name]} s"),
        (f"4 times the sets: {whole / quarter:.1f} times the time", f"{MOST_GROWTH} times"),
    ]
    passed = [max(whole, again) < TARGET_S[name], whole / quarter < MOST_GROWTH]
    for (figure, target), ok in zip(results, passed, strict=True):
        print(f"{name}, {figure} (target: under {target}) {'pass' if ok else 'FAIL'}")
    return all(passed)


def main() -> int:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        passed = measure("SQLite", folder, {})
        if "--neo4j" in sys.argv:
            (folder / "server").mkdir()
            server = Neo4jServer(folder / "server")
            stack.callback(server.kill)
            server.start()
            login = {"URI": server.uri, "USERNAME": server.username, "PASSWORD": server.password}
            passed &= measure("Neo4j", folder, {f"NEO4J_{k}": v for k, v in login.items()})
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
