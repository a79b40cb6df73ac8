"""One Neo4j process on loopback: Bolt only, a generated password, no usage reports."""

import os
import secrets
import socket
import subprocess
import time
from pathlib import Path

from engine.errors import MicrocycleError
from tools.neo4j_server.jars import neo4j_jars

_START_TIMEOUT_S = 240
_STOP_TIMEOUT_S = 60
_JAVA_OPTIONS = (
    "--add-opens=java.base/java.nio=ALL-UNNAMED",
    "--add-opens=java.base/java.io=ALL-UNNAMED",
    "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
    "-Xmx1g",
    # A small server that is often restarted gains more from a quick start than from a hot JIT.
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
)
_SETTINGS = """\
server.default_listen_address=127.0.0.1
server.bolt.enabled=true
server.bolt.listen_address=127.0.0.1:{port}
server.bolt.advertised_address=127.0.0.1:{port}
server.bolt.telemetry.enabled=false
server.http.enabled=false
server.https.enabled=false
server.memory.pagecache.size=128m
dbms.security.auth_enabled=true
dbms.usage_report.enabled=false
db.tx_log.preallocate=false
db.tx_log.rotation.retention_policy=keep_none
"""


class Neo4jServer:
    """Keeps its data and its password in `folder`. Port 0 lets the system choose."""

    username = "neo4j"

    def __init__(self, folder: Path, port: int = 0) -> None:
        self._java = ["java", *_JAVA_OPTIONS, "-cp", str(neo4j_jars() / "*")]
        self._folder = folder
        self._process: subprocess.Popen[bytes] | None = None
        self._port = _free_port(port)
        self.uri = f"bolt://127.0.0.1:{self._port}"
        self.log = folder / "console.log"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "conf").mkdir(exist_ok=True)
        (folder / "conf" / "neo4j.conf").write_text(_SETTINGS.format(port=self._port))
        self.password = self._password()

    def start(self) -> None:
        """Returns once the server answers. Does nothing when it is running."""
        if self._process and self._process.poll() is None:
            return
        folders = [f"--home-dir={self._folder}", f"--config-dir={self._folder / 'conf'}"]
        with self.log.open("wb") as log:
            self._process = subprocess.Popen(
                [*self._java, "org.neo4j.server.CommunityEntryPoint", *folders, "--console-mode"],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + _START_TIMEOUT_S
        while b"Started." not in self.log.read_bytes():
            if self._process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise MicrocycleError(f"Neo4j did not start. {self.log} says why.")
            time.sleep(0.1)

    def stop(self) -> None:
        if self._process:
            self._process.terminate()
            try:
                self._process.wait(_STOP_TIMEOUT_S)
            except subprocess.TimeoutExpired:
                self.kill()

    def kill(self) -> None:
        """Stop it as a power cut would."""
        if self._process:
            self._process.kill()
            self._process.wait()

    def restart(self) -> None:
        """Same address, same password, same data."""
        self.kill()
        self.start()

    def wait(self) -> None:
        if self._process:
            self._process.wait()

    def _password(self) -> str:
        path = self._folder / "password"
        if not path.exists():
            password = secrets.token_hex(16)
            self._set_initial_password(password)
            write_private(path, password)
        return path.read_text().strip()

    def _set_initial_password(self, password: str) -> None:
        # Java reads @files itself, which keeps the password out of the process list.
        arguments = self._folder / "arguments"
        write_private(arguments, f"org.neo4j.cli.AdminTool dbms set-initial-password {password}")
        try:
            result = subprocess.run(
                [*self._java, f"@{arguments}"],
                env=os.environ
                | {"NEO4J_HOME": str(self._folder), "NEO4J_CONF": str(self._folder / "conf")},
                capture_output=True,
                text=True,
            )
        finally:
            arguments.unlink()
        if result.returncode:
            reason = result.stderr.replace(password, "***")[:600]
            raise MicrocycleError(f"Neo4j's password could not be set.\n{reason}")


def write_private(path: Path, text: str) -> None:
    path.touch(mode=0o600)
    path.write_text(text)


def _free_port(port: int) -> int:
    try:
        with socket.create_server(("127.0.0.1", port)) as probe:
            return int(probe.getsockname()[1])
    except (OSError, OverflowError):
        raise MicrocycleError(
            f"Port {port} is not free. Stop what uses it, or choose another: "
            "python -m tools.neo4j_server --port 7688"
        ) from None
