"""How many logged sets find their exercise: `python -m benchmarks.exercise_names NAMES.csv`.

The file has the columns `name` and `sets`. `--release DIR` names a checkout of the first release,
to measure beside it, and `--list` prints every match, to be read.
"""

import argparse
import csv
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

from engine.strength.exercises.built_in import built_in_catalogue
from engine.strength.exercises.matching import NameMatcher

TARGET = 0.88
_IN_THE_RELEASE = """
import json, sys
from engine.strength.built_in import built_in_catalogue
found = map(built_in_catalogue().find, json.load(sys.stdin))
json.dump([each and each.name for each in found], sys.stdout)
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", type=Path)
    parser.add_argument("--release", type=Path)
    parser.add_argument("--list", action="store_true")
    options = parser.parse_args()
    sets: Counter[str] = Counter()
    with options.names.open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            sets[row["name"]] += int(row["sets"])
    names = [name for name, _ in sets.most_common()]
    readings = {"now, if every set has a weight": _now(names, True)}
    readings["now, if none has"] = _now(names, False)
    if options.release:
        readings["the release"] = _in_release(names, options.release)
    if options.list:
        for name, *found in zip(names, *readings.values(), strict=True):
            print(sets[name], name, *(each or "-" for each in found), sep="\t")
    print(f"{sets.total():,} sets under {len(names)} names, target {TARGET:.0%}")
    for label, found in readings.items():
        matched = [name for name, each in zip(names, found, strict=True) if each]
        share = sum(sets[name] for name in matched) / sets.total()
        print(f"{label}: {share:.1%} of sets, {len(matched)} names")


def _now(names: list[str], weighted: bool) -> list[str | None]:
    matcher = NameMatcher(built_in_catalogue())
    found = (matcher.match(name, weighted=weighted).exercise for name in names)
    return [each.name if each else None for each in found]


def _in_release(names: list[str], folder: Path) -> list[str | None]:
    command = [sys.executable, "-Ec", _IN_THE_RELEASE]
    reply = subprocess.check_output(command, input=json.dumps(names), text=True, cwd=folder)
    return list(json.loads(reply))


if __name__ == "__main__":
    main()
