"""What any release wrote, every later release opens. If this fails, add a migration."""

import shutil
from contextlib import closing

import pytest

from engine.app.kinds import stored_kinds
from engine.app.wiring import open_context
from engine.store.formats import CURRENT
from engine.store.sqlite import SqliteStore
from tests.store.make_fixtures import FORMATS


def values(store):
    return [document.read_as(stored_kinds()[document.kind]) for document in store.export()]


@pytest.mark.parametrize("version", range(1, CURRENT.version + 1))
def test_an_old_store_opens_and_its_backup_restores_the_same(any_store_env, cli, tmp_path, version):
    folder = FORMATS / str(version)
    with closing(SqliteStore(shutil.copy(folder / "microcycle.db", tmp_path))) as store:
        opened = values(store)

    assert cli("restore", folder / "backup.json", "--json").json["documents"] == len(opened)
    with open_context() as context:
        assert values(context.store) == opened
    week = cli("status", "--athlete", "alex", "--json").json
    assert [session["sport"] for session in week["sessions"]] == ["ride", "strength", "ride"]
