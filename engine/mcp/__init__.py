"""The training log as an MCP server."""
