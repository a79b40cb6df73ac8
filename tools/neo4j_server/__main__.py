"""`make neo4j`: runs a Neo4j for this project until Ctrl-C."""

import argparse
import shlex
import signal
import sys

from engine.app.environment import read_environment
from engine.errors import MicrocycleError
from tools.neo4j_server.server import Neo4jServer, write_private


def _serve(port: int) -> None:
    folder = read_environment().home / "neo4j"
    server = Neo4jServer(folder, port)
    login = folder / "login.env"
    write_private(
        login,
        f"\nNEO4J_URI={server.uri}\n"
        f"NEO4J_USERNAME={server.username}\n"
        f"NEO4J_PASSWORD={server.password}\n",
    )
    try:
        server.start()
        print(f"Neo4j is running at {server.uri}, with its data in {folder}. Ctrl-C stops it.")
        print(f"To use it: cat {shlex.quote(str(login))} >> .env", flush=True)
        server.wait()
        raise MicrocycleError(f"Neo4j stopped by itself. {server.log} says why.")
    finally:
        server.stop()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.neo4j_server", description=__doc__)
    parser.add_argument("--port", type=int, default=7687, help="the Bolt port (default: 7687)")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        _serve(parser.parse_args().port)
    except KeyboardInterrupt:
        print("Neo4j has stopped.")
    except MicrocycleError as error:
        sys.exit(f"Error: {error}")


if __name__ == "__main__":
    main()
