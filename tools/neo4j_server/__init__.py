"""Neo4j Community without Docker, run from the jars its makers publish for Maven."""
