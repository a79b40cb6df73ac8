import json
import re
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from tests.fixtures.requirements import unavailable

ROOT = Path(__file__).parents[2]
ONE_OFFS = {"secrets", "migrate", "cli"}


@pytest.fixture(scope="module")
def services(tmp_path_factory):
    """The services as Compose resolves them, in a fresh folder with no .env."""
    for command in (["docker-compose"], ["docker", "compose"]):
        found = shutil.which(command[0])
        if found and not subprocess.run([*command, "version"], capture_output=True).returncode:
            break
    else:
        unavailable("Neither docker-compose nor docker compose is installed")
    folder = tmp_path_factory.mktemp("compose")
    shutil.copy(ROOT / "docker-compose.yml", folder)
    arguments = [*command, "--profile", "cli", "config", "--format", "json"]
    result = subprocess.run(arguments, cwd=folder, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)["services"]


def test_only_the_ui_is_published_and_only_on_loopback(services):
    ports = [(name, p["host_ip"]) for name, s in services.items() for p in s.get("ports", ())]
    assert ports == [("api-server", "127.0.0.1")]


def test_every_lasting_service_has_a_health_check_and_restarts(services):
    for name in services.keys() - ONE_OFFS:
        assert services[name]["healthcheck"]["test"], name
        assert services[name]["restart"] == "unless-stopped", name


def test_every_image_is_pinned_to_a_release(services):
    images = [service["image"] for service in services.values() if "image" in service]
    images += re.findall(r"^FROM (\S+)", (ROOT / "Dockerfile").read_text(), re.MULTILINE)
    assert len(images) == 4
    assert all(re.fullmatch(r"\w+:\d+(\.\d+)+-[a-z-]+", image) for image in images), images


def test_no_password_is_written_in_the_file(services):
    names = {name for service in services.values() for name in service.get("environment", ())}
    secret = {name for name in names if re.search("PASSWORD|AUTH|KEY|SECRET_|_CONN", name)}
    assert secret == {"POSTGRES_PASSWORD_FILE", "NEO4J_AUTH_FILE"}


def test_each_database_keeps_its_data_in_a_volume(services):
    for name in ("postgres", "redis", "neo4j"):
        assert name in {v["source"] for v in services[name]["volumes"] if v["type"] == "volume"}


def test_nothing_ties_the_worker_to_one_copy(services):
    assert not services["worker"].keys() & {"container_name", "hostname", "ports"}


def test_secrets_are_random_and_survive_a_restart(tmp_path):
    def make(folder):
        folder.mkdir(exist_ok=True)
        subprocess.run([sys.executable, ROOT / "deploy/make_secrets.py", folder], check=True)
        return {path.name: path.read_text() for path in folder.iterdir()}

    first, other = make(tmp_path / "one"), make(tmp_path / "other")
    assert make(tmp_path / "one") == first
    assert len({*first.values(), *other.values()}) == 2 * len(first)


def test_the_entrypoint_is_executable():
    assert (ROOT / "deploy/node.py").stat().st_mode & stat.S_IXOTH
