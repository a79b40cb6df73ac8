"""A long history in one commit, and a week read back from it, on both stores."""

import datetime as dt
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from engine.app.environment import read_environment
from engine.app.stores import open_store
from engine.strength.exercises.built_in import built_in_catalogue
from engine.strength.logged import LoggedBlock, LoggedSet
from engine.training.dates import DAY
from engine.training.workout import Workout
from tools.neo4j_server.server import Neo4jServer

_FIRST_DAY = dt.date(2020, 1, 6)
_SETS, _SETS_A_WORKOUT = 40_000, 20
_MOST_SLOWDOWN = 2


def _history() -> list[Workout]:
    exercises = list(built_in_catalogue())

    def block(number: int) -> LoggedBlock:
        exercise = exercises[number % len(exercises)]
        done = LoggedSet(exercise_id=exercise.id, exercise_name=exercise.name, reps=5, weight_kg=80)
        return LoggedBlock(name=exercise.name, sets=(done,) * (_SETS_A_WORKOUT // 5))

    return [
        Workout(
            id=str(n),
            date=_FIRST_DAY + n * DAY,
            sport="strength",
            blocks=tuple(block(n + offset) for offset in range(5)),
        )
        for n in range(_SETS // _SETS_A_WORKOUT)
    ]


def _seconds(work: Callable[[], object], times: int = 1) -> float:
    def once() -> float:
        started = time.perf_counter()
        work()
        return time.perf_counter() - started

    return statistics.median(once() for _ in range(times))


def _measure(name: str, variables: dict[str, str], target_s: float) -> None:
    history = _history()
    with closing(open_store(read_environment(variables))) as store:

        def read_week() -> None:
            assert len(store.find(Workout, "alex", _FIRST_DAY, _FIRST_DAY + 6 * DAY)) == 7

        store.commit("alex", save=history[:7])
        short_ms = _seconds(read_week, 50) * 1000
        commit_s = _seconds(lambda: store.commit("alex", save=history))
        long_ms = _seconds(read_week, 50) * 1000
    verdict = "pass" if commit_s < target_s else "FAIL"
    print(f"{name}: {_SETS:,} sets in one commit {commit_s:.1f} s, target {target_s} s: {verdict}")
    verdict = "pass" if long_ms < _MOST_SLOWDOWN * short_ms else "FAIL"
    print(
        f"{name}: a week read in {short_ms:.1f} ms, and in {long_ms:.1f} ms among {len(history):,} "
        f"workouts, target under {_MOST_SLOWDOWN} times as long: {verdict}"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        variables = {"MICROCYCLE_PROJECT": folder}
        _measure("SQLite", variables, target_s=10)
        server = Neo4jServer(Path(folder, "neo4j"))
        try:
            server.start()
            login = {"NEO4J_URI": server.uri, "NEO4J_PASSWORD": server.password}
            _measure("Neo4j", variables | login, target_s=30)
        finally:
            server.kill()


if __name__ == "__main__":
    main()
