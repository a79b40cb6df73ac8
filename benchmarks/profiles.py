"""What a large roster costs each command: python -m benchmarks.profiles [SIZE]

Every profile is the one that `init` writes, with an account of its own under one coach's key on
the local fake of intervals.icu. Times are the CPU of whole processes.
"""

import os
import resource
import statistics
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.jobs.athletes.starter import write_starter_profile
from tests.conftest import NOW, USERS_OWN
from tests.fakes.intervals import FakeIntervals

RUNS = 3
ALONE_TARGET_TIMES = 1.5
OPEN_FILES = 256
ONE = ("--athlete", "rider0000")


class Project:
    def __init__(self, folder, intervals, size):
        self.folder = Path(folder, str(size))
        for number in range(size):
            account = intervals.add_account(f"i{100 + number}", coached="WRITE")
            path = write_starter_profile(self.folder, f"rider{number:04}")
            text = path.read_text("utf-8").split("\nintervals:")[0]
            path.write_text(f"{text}\nintervals:\n  athlete_id: {account.id}\n", "utf-8")
        ours = {name: value for name, value in os.environ.items() if not name.startswith(USERS_OWN)}
        self.variables = ours | intervals.environment
        self.variables |= {"MICROCYCLE_NOW": NOW, "MICROCYCLE_PROJECT": str(self.folder)}

    def run(self, *arguments, **variables):
        """Seconds of CPU, and what it wrote to the error stream."""
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        command = [sys.executable, "-m", "engine", *map(str, arguments)]
        done = subprocess.run(
            command, env=self.variables | variables, capture_output=True, text=True, check=False
        )
        if done.returncode:
            sys.exit(f"{' '.join(command[3:])} failed: {done.stderr}")
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, done.stderr


def compare(label, alone, among, *arguments, runs=RUNS):
    pairs = [(alone.run(*arguments)[0], among.run(*arguments)[0]) for _ in range(runs)]
    one, many = map(statistics.median, zip(*pairs, strict=True))
    text = f"{label}: {one:.2f} s alone, {many:.2f} s on the roster, {many / one:.2f} times"
    return verdict(text, many / one <= ALONE_TARGET_TIMES)


def verdict(text, passed):
    print(f"{text}: {'pass' if passed else 'FAIL'}", flush=True)
    return passed


def main(size=1000):
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (OPEN_FILES, most_files))
    with TemporaryDirectory() as folder, FakeIntervals() as intervals:
        alone, tenth, whole = (Project(folder, intervals, n) for n in (1, size // 10, size))
        passed = [compare("status, first run", alone, whole, "status", *ONE, runs=1)]
        small, large = (project.run("doctor")[0] for project in (tenth, whole))
        text = f"doctor: {small:.1f} s for {size // 10}, {large:.1f} s for {size}"
        passed.append(verdict(text, large <= 10 * small))
        passed.append(compare("plan, first run", alone, whole, "plan", *ONE, runs=1))
        passed += [compare(name, alone, whole, name, *ONE) for name in ("status", "deliver")]
        whole.run("backup", backup := Path(folder, "all.json"))
        seconds, _ = whole.run("restore", backup, MICROCYCLE_HOME=str(Path(folder, "new")))
        print(f"restore with at most {OPEN_FILES} open files: {seconds:.1f} s")
        (whole.folder / "config/athletes/copy.yaml").write_text("id: rider0000", "utf-8")
        _, warnings = whole.run("status", *ONE)
        passed.append(verdict("a duplicate id is caught", "copy.yaml has the id" in warnings))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:2])))
