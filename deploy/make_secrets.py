"""Fills a folder with the cluster's secrets, and never replaces one that exists."""

import secrets
import sys
from base64 import urlsafe_b64encode
from pathlib import Path

PASSWORDS = ("admin", "api", "jwt", "neo4j", "postgres", "redis")


def make_secrets(folder: Path) -> None:
    for name in PASSWORDS:
        _create(folder / name, secrets.token_hex(32))
    _create(folder / "fernet", urlsafe_b64encode(secrets.token_bytes(32)).decode())
    _create(folder / "neo4j_auth", f"neo4j/{(folder / 'neo4j').read_text()}")
    _create(folder / "redis.conf", f"requirepass {(folder / 'redis').read_text()}\n")


def _create(path: Path, text: str) -> None:
    """Readable by all, as each image has its own user: it is the volume that is private."""
    if not path.exists():
        draft = path.with_name(f"{path.name}.new")
        draft.write_text(text)
        draft.chmod(0o644)
        draft.replace(path)


if __name__ == "__main__":
    make_secrets(Path(sys.argv[1]))
