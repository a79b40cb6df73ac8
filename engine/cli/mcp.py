"""`microcycle mcp`: the training log as tools for an assistant."""

from engine.cli.common import AthleteOption
from engine.errors import MicrocycleError


def mcp(athlete: AthleteOption = None) -> None:
    """Serve the training log to an MCP client, on standard input and output."""
    try:
        from engine.mcp.server import build_server
    except ImportError as error:
        if (error.name or "").partition(".")[0] != "mcp":
            raise
        raise MicrocycleError(
            "`microcycle mcp` needs version 2 of the MCP SDK, which is an optional extra. "
            "Install it from the checkout with: pip install '.[mcp]'"
        ) from None
    build_server(athlete).run("stdio")
