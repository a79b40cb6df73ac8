<?xml version="1.0" encoding="UTF-8"?>
<!-- Names the jars of Neo4j Community (GPLv3). They are downloaded, never shipped. -->
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>microcycle</groupId>
  <artifactId>neo4j-server</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <dependencies>
    <dependency>
      <groupId>org.neo4j</groupId>
      <artifactId>neo4j</artifactId>
      <version>5.26.30</version>
    </dependency>
  </dependencies>
</project>
