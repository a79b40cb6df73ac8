"""Use cases: load, call the core, save. The CLI, the DAGs and MCP all call these."""
