"""Times `microcycle import` of a long Hevy export, and the refusal of hopeless files.

python -m benchmarks.imports [--neo4j | --refusals]
"""

import datetime as dt
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from engine.strength.exercises.built_in import built_in_exercises
from tests.fixtures.exports import STRONG_HEADER, hevy, strong
from tools.neo4j_server.server import Neo4jServer

SETS = 40_000
TARGET_S = {"SQLite": 10, "Neo4j": 30}
MOST_GROWTH = 5  # for four times the sets
REFUSAL_S, REFUSAL_MB = 2, 200
NEAR_THE_LIMIT = 24 * 2**20
# From a small parent, since a child's peak memory starts at that of the process that forked it.
USAGE = """
import os, subprocess, sys
child = subprocess.Popen([sys.executable, "-m", "engine", *sys.argv[1:]])
_, status, used = os.wait4(child.pid, 0)
print(os.waitstatus_to_exitcode(status), used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)
"""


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


def filled(start: str, filler: str, size: int = NEAR_THE_LIMIT, end: str = "") -> bytes:
    return start.encode() + filler.encode() * (size // len(filler.encode())) + end.encode()


def hopeless_files() -> Iterator[tuple[str, str, bytes]]:
    """What is wrong with each, the command that is given it, and its content."""
    good, bad = (hevy(("Dip", weight, 5), header=False) for weight in (10, "heavy"))
    header, emoji = hevy(), bad.replace("Push", "Push 💪").replace("\n", "\r\n")
    yield "a log over the limit", "import", filled(header, good, 200 * 2**20)
    yield "a log that is bad from line 2", "import", filled(header, bad)
    yield "the same, with emoji and CRLF", "import", filled(header, emoji)
    yield "a log that is bad from line 10,000", "import", filled(header + good * 9998, bad)
    yield "a log of bad dates", "import", filled(header, good.replace("14 Dec", "44 Dec"))
    yield "a log with no unit", "import", filled(strong(), strong(("Dip", 9, 5), header=False))
    yield "a log of empty sets", "import", filled(strong(), strong(("Dip", 0, 0), header=False))
    yield "a header and blank lines", "import", filled(STRONG_HEADER, "\n")
    yield "a header and stray words", "import", filled(STRONG_HEADER, "\nx")
    yield "a header and one endless row", "import", filled(STRONG_HEADER + "\n", "x,")
    yield "prose", "import", filled("", "Съешь же ещё этих булок.\n")
    yield "noise", "import", random.Random(1).randbytes(NEAR_THE_LIMIT)
    yield "a catalogue over the limit", "import", filled("name", "\nDrag")
    yield "a catalogue of faults", "import", filled("name,muscles", "\nDrag,kwods", 100_000)
    yield "a catalogue of comments", "import", filled("name", "\n#", 9_000_000)
    yield "a catalogue of empty objects", "import", filled("[", "{},", 9_000_000, "{}]")
    backup, size = '{"application": "microcycle", "format": 1, "documents": [', 200 * 2**20
    document = '{"owner": "a", "kind": "Workout", "id": "1", "data": {}},\n'
    yield "a backup that is other JSON", "restore", filled("[", "{},", size, "{}]")
    yield "a backup of bad documents", "restore", filled(backup, "{},", size, "{}]}")
    yield "a backup that was cut short", "restore", filled(backup, document, size)


def measure_refusals(folder: Path) -> bool:
    """CPU time and peak memory of the whole process, on Linux."""
    own = {k: v for k, v in os.environ.items() if not k.startswith(("NEO4J_", "MICROCYCLE_"))}
    passed = True
    for name, command, content in hopeless_files():
        (folder / "file").write_bytes(content)
        arguments = [sys.executable, "-c", USAGE, command, "file"]
        run = subprocess.run(arguments, cwd=folder, env=own, capture_output=True, text=True)
        code, seconds, megabytes = map(float, run.stdout.split()[-3:])
        ok = code == 2 and seconds < REFUSAL_S and megabytes < REFUSAL_MB
        print(f"Refusing {name}: {seconds:.1f} s, {megabytes:.0f} MB {'pass' if ok else 'FAIL'}")
        print(f"    {run.stderr.partition(chr(10))[0]}")
        passed &= ok
    return passed


def main() -> int:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        passed = measure_refusals(folder)
        if "--refusals" not in sys.argv:
            passed &= measure("SQLite", folder, {})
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
