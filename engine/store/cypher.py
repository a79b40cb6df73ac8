"""Every statement sent to Neo4j. Data travels only as parameters.

The database may be shared, so each statement starts from a label that begins with `Microcycle`,
never from `Person` or `Exercise`. Index hints keep reads from scanning while statistics are stale.
"""

from engine.store.graph_schema import OWNERSHIP_TYPES, REFERENCES

SCHEMA = {
    "microcycle_store": "CONSTRAINT {} FOR (n:MicrocycleStore) REQUIRE n.name IS UNIQUE",
    "microcycle_lease": "CONSTRAINT {} FOR (n:MicrocycleLease) REQUIRE n.name IS UNIQUE",
    "microcycle_key": (
        "CONSTRAINT {} FOR (n:MicrocycleRoot) REQUIRE (n._owner, n._kind, n._id) IS UNIQUE"
    ),
    "microcycle_date": "INDEX {} FOR (n:MicrocycleRoot) ON (n._owner, n._kind, n.date)",
    "microcycle_kind": "INDEX {} FOR (n:MicrocycleRoot) ON (n._kind)",
    "microcycle_plan": "INDEX {} FOR (n:MicrocycleRoot) ON (n._owner, n.plan_id)",
    "microcycle_part": "INDEX {} FOR (n:MicrocyclePart) ON (n._revision)",
}
AWAIT_INDEX = "CALL db.awaitIndex($name)"

READ_FORMAT = "MATCH (store:MicrocycleStore) RETURN store.format"
CREATE_STORE = """
MERGE (store:MicrocycleStore {name: 'store'})
ON CREATE SET store:Microcycle, store.format = $format, store.writes = 0"""
SET_FORMAT = "MATCH (store:MicrocycleStore) SET store.format = $format"

# Neo4j reads without locks, so a writer locks before it checks anything: an athlete's own node for
# their records, and the store's node for what belongs to nobody.
LOCK_SHARED = "MATCH (store:MicrocycleStore) SET store.writes = store.writes + 1"
LOCK_ATHLETES = f"""
CALL () {{
  UNWIND $owners AS owner
  MERGE (person:MicrocycleRoot {{_owner: owner, _kind: 'Athlete', _id: owner}})
  ON CREATE SET person:Microcycle:Person, person.id = owner
  SET person._locked = true REMOVE person._locked
}} {READ_FORMAT}"""
SELECT_OWNERS = """
MATCH (root:MicrocycleRoot {_kind: 'Athlete'})
USING INDEX SEEK root:MicrocycleRoot(_kind) RETURN root._owner"""

_BY_KEY = """
MATCH (root:MicrocycleRoot {_owner: key[0], _kind: key[1], _id: key[2]})
USING INDEX SEEK root:MicrocycleRoot(_owner, _kind, _id)"""
_PARTS = """
MATCH (part:MicrocyclePart {_revision: root._revision})
USING INDEX SEEK part:MicrocyclePart(_revision)"""
_DOCUMENTS = f"""
WITH root WHERE root._fields IS NOT NULL
RETURN properties(root), COLLECT {{ {_PARTS} RETURN properties(part) }}"""

SELECT_OWNED = f"MATCH (root:MicrocycleRoot) WHERE root._owner IN $owners {_DOCUMENTS}"
SELECT_ONE = f"WITH $key AS key {_BY_KEY} {_DOCUMENTS}"
SELECT_KIND = f"""
MATCH (root:MicrocycleRoot {{_kind: $kind}})
USING INDEX SEEK root:MicrocycleRoot(_kind) {_DOCUMENTS}"""
SELECT_DATED = f"""
MATCH (root:MicrocycleRoot {{_owner: $owner, _kind: $kind}})
USING INDEX SEEK root:MicrocycleRoot(_owner, _kind, date)
WHERE $first <= root.date <= $last {_DOCUMENTS}"""
SELECT_STATUSES = f"""
UNWIND $keys AS key {_BY_KEY}
WHERE root._fields IS NOT NULL
RETURN root._kind, root._id, root.status"""
SELECT_EDITIONS = f"""
UNWIND $keys AS key {_BY_KEY}
RETURN root._id, root._built_in, root._fields IS NOT NULL"""
SELECT_KEYS = """
MATCH (root:MicrocycleRoot) WHERE root._owner IN $owners
RETURN root._owner, root._kind, root._id"""

DELETE_PARTS = f"UNWIND $keys AS key {_BY_KEY} WITH root {_PARTS} DETACH DELETE part"
DELETE_ROOTS = f"UNWIND $keys AS key {_BY_KEY} DETACH DELETE root"

_FROM_ROOT = "|".join([*(link.relationship for link in REFERENCES.values()), "EXECUTED_FROM"])
UNLINK_ROOTS = f"""
UNWIND $keys AS key {_BY_KEY}
CALL (root) {{ MATCH (root)-[link:{_FROM_ROOT}]->(:MicrocycleRoot) DELETE link }}
CALL (root) {{ MATCH (root)<-[link:{"|".join(OWNERSHIP_TYPES)}]-(:MicrocycleRoot) DELETE link }}"""

# A root is updated in place, so that a concurrent reader never finds it missing.
MERGE_ROOTS = """
UNWIND $roots AS row
MERGE (root:MicrocycleRoot {_owner: row.key[0], _kind: row.key[1], _id: row.key[2]})
ON CREATE SET root:Microcycle:$(row.label), root = row.properties
FOREACH (_ IN CASE WHEN row.replace THEN [1] ELSE [] END | SET root = row.properties)
RETURN collect(elementId(root))"""
CREATE_PARTS = """
UNWIND $parts AS row
CREATE (part:Microcycle:MicrocyclePart:$(row[0])) SET part = row[1]
RETURN collect(elementId(part))"""
CREATE_EDGES = """
UNWIND $edges AS row
MATCH (start) WHERE elementId(start) = row[0]
WITH row, start MATCH (end) WHERE elementId(end) = row[2]
CREATE (start)-[:$(row[1])]->(end)"""

# Run for a plan whenever it or its workout is saved, in whichever order that happens.
LINK_WORKOUTS = f"""
UNWIND $keys AS key {_BY_KEY}
WITH root AS plan
MATCH (workout:MicrocycleRoot {{_owner: plan._owner, plan_id: plan._id}})
USING INDEX SEEK workout:MicrocycleRoot(_owner, plan_id)
WHERE workout._kind = 'Workout'
MERGE (workout)-[:EXECUTED_FROM]->(plan)
WITH plan, workout
MATCH (workout)-[:HAS_BLOCK]->()-[:CONTAINS]->(done)-[:HAS_SET_REF]->(ref)
WITH plan, done, ref
MATCH (plan)-[:HAS_PLANNED_BLOCK]->(block)-[:CONTAINS_PLANNED]->(planned)
WHERE block._position = ref.block AND planned._position = ref.set
MERGE (done)-[:DEVIATED_FROM]->(planned)"""

ACQUIRE_LEASE = """
MERGE (lease:MicrocycleLease {name: $name})
SET lease._locked = true REMOVE lease._locked
WITH lease WHERE lease.holder IS NULL OR lease.holder = $holder OR lease.until <= $now
SET lease:Microcycle, lease.holder = $holder, lease.until = $until
RETURN true"""
RELEASE_LEASE = """
MATCH (lease:MicrocycleLease {name: $name})
SET lease._locked = true REMOVE lease._locked
WITH lease WHERE lease.holder = $holder DELETE lease"""
