"""The server behind `make neo4j`, and what the tests do without one."""

import socket
import stat

import psutil
import pytest

from engine.errors import MicrocycleError
from tests.fixtures.neo4j import NamedServer, run_cypher
from tests.fixtures.requirements import unavailable
from tools.neo4j_server.jars import UnavailableError, neo4j_jars
from tools.neo4j_server.server import Neo4jServer


@pytest.fixture
def server(neo4j_env):
    if isinstance(neo4j_env, NamedServer):
        pytest.skip("The server that MICROCYCLE_TEST_NEO4J_URI names was not set up by us")
    return neo4j_env


def test_it_listens_on_loopback_only_and_reports_to_nobody(server):
    home = f"--home-dir={server.log.parent}"
    (java,) = [child for child in psutil.Process().children() if home in _arguments(child)]
    addresses = [one.laddr for one in java.net_connections() if one.status == "LISTEN"]

    assert [f"bolt://{ip.removeprefix('::ffff:')}:{port}" for ip, port in addresses] == [server.uri]
    reporting = "SHOW SETTING 'dbms.usage_report.enabled' YIELD value"
    assert run_cypher(server, reporting) == [["false"]]


def _arguments(process):
    try:
        return process.cmdline()
    except psutil.Error:
        return []


def test_its_password_is_in_one_private_file(server):
    password_file = server.log.with_name("password")

    assert stat.S_IMODE(password_file.stat().st_mode) == 0o600
    assert password_file.read_text() == server.password
    assert server.password not in server.log.read_text()


def test_a_port_that_is_taken_is_explained(server, tmp_path):
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(MicrocycleError, match="is not free"),
    ):
        Neo4jServer(tmp_path, taken.getsockname()[1])


def test_without_java_it_says_so(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))

    with pytest.raises(UnavailableError, match="needs Java"):
        neo4j_jars()


@pytest.mark.parametrize(("required", "outcome"), [("", pytest.skip), ("1", pytest.fail)])
def test_a_missing_program_skips_unless_everything_is_required(monkeypatch, required, outcome):
    monkeypatch.setenv("MICROCYCLE_TEST_REQUIRE_ALL", required)

    with pytest.raises(BaseException, match="No Java") as raised:
        unavailable("No Java")

    assert raised.type is outcome.Exception
