"""Downloads the server's jars once, into the checkout's .cache folder."""

import hashlib
import re
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

from engine.errors import MicrocycleError

_POM = Path(__file__).with_name("pom.xml")
_CACHE = Path(__file__).resolve().parents[2] / ".cache"
_JARS = _CACHE / f"neo4j-{hashlib.sha256(_POM.read_bytes()).hexdigest()[:8]}"
_COPY = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies"
_OLDEST_JAVA = 17


class UnavailableError(MicrocycleError):
    """This machine lacks what the server needs."""


def neo4j_jars() -> Path:
    """The folder of jars. Several processes may ask at once; one downloads."""
    _require_java()
    _CACHE.mkdir(exist_ok=True)
    with FileLock(_JARS.with_suffix(".lock")):
        if not _JARS.is_dir():
            partial = _JARS.with_suffix(".partial")
            shutil.rmtree(partial, ignore_errors=True)
            _download(partial)
            partial.rename(_JARS)
    return _JARS


def _require_java() -> None:
    version = None
    if shutil.which("java"):
        banner = subprocess.run(["java", "-version"], capture_output=True, text=True).stderr
        version = re.search(r'version "(\d+)', banner)
    if not version or int(version[1]) < _OLDEST_JAVA:
        raise UnavailableError(f"Neo4j needs Java {_OLDEST_JAVA} or 21 on the PATH. Install it.")


def _download(folder: Path) -> None:
    if not (maven := shutil.which("mvn")):
        raise UnavailableError("Downloading Neo4j needs Maven (mvn) on the PATH. Install it.")
    print("Downloading Neo4j Community with Maven. This happens once.", file=sys.stderr)
    options = ["-DincludeScope=runtime", f"-DoutputDirectory={folder}"]
    result = subprocess.run(
        [maven, "--batch-mode", "--quiet", "--file", str(_POM), _COPY, *options],
        capture_output=True,
        text=True,
    )
    if result.returncode:
        output = (result.stdout + result.stderr)[:600]
        raise UnavailableError(f"Maven could not download Neo4j. Check the network.\n{output}")
