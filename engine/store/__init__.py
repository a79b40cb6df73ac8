"""Where plans and history are kept: SQLite or Neo4j behind one protocol."""
