"""A process that races others on the store its environment names: `python -m` it with a name."""

import datetime as dt
import itertools
import json
import sys

from engine.app.environment import read_environment
from engine.app.stores import open_store
from engine.errors import ConflictError
from engine.training.session import Status
from tests.store.samples import ride_plan

ROUNDS = 12


def _race(store, name):
    won = {"created": [], "settled": [], "leased": []}
    now = dt.datetime.now(dt.UTC)
    for plan_id in map(str, range(ROUNDS)):
        if _commits(store, ride_plan(plan_id), None):
            won["created"].append(plan_id)
        if _commits(store, ride_plan(plan_id, name=name, status="skipped"), Status.DRAFT):
            won["settled"].append(plan_id)
        if store.acquire_lease(plan_id, name, now, now + dt.timedelta(hours=1)):
            won["leased"].append(plan_id)
    print(json.dumps(won))


def _commits(store, plan, expected):
    try:
        store.commit("alex", save=[plan], expect={plan.id: expected})
    except ConflictError:
        return False
    return True


def _rewrite_for_ever(store):
    for version in itertools.count():
        store.commit("alex", save=[ride_plan(str(n), tss=version) for n in range(ROUNDS)])
        print(version, flush=True)


if __name__ == "__main__":
    print("ready", flush=True)
    sys.stdin.readline()
    opened = open_store(read_environment())
    _rewrite_for_ever(opened) if sys.argv[1] == "rewriter" else _race(opened, sys.argv[1])
