"""The connection to Neo4j: brief retries, and errors that say what to do and hold no secret."""

from collections.abc import Callable
from typing import Any, TypeVar

import tenacity
from neo4j import READ_ACCESS, GraphDatabase, Session, Transaction
from neo4j.exceptions import (
    AuthError,
    ConfigurationError,
    DriverError,
    IncompleteCommit,
    Neo4jError,
)
from pydantic import SecretStr

from engine.errors import InputError, MicrocycleError, TransientError
from engine.store.documents import StoreError

T = TypeVar("T")
Rows = list[list[Any]]

_CONNECT_TIMEOUT_S = 10
_TRANSACTION_TIMEOUT_S = 300
_WORTH_RETRYING = (
    "Statement.EntityNotFound",  # deleted while it was being read
    "Schema.EquivalentSchemaRuleAlreadyExists",  # two first starts at once
    "Transaction.TransactionTimedOut",
    "Transaction.LockClientStopped",
    "Transaction.Terminated",
)
_ADVICE = {
    "Database.DatabaseNotFound": "Check NEO4J_DATABASE.",
    "Statement.SyntaxError": "Microcycle needs Neo4j 5.26 or newer.",
    "Security.CredentialsExpired": "Change the user's password, then set NEO4J_PASSWORD.",
    "Security.Forbidden": "The user must be allowed to write, and to create indexes.",
    "Schema.ConstraintValidationFailed": (
        "Another application's constraint is in the way: give Microcycle a database of its own."
    ),
}


class _UnknownOutcomeError(TransientError):
    """The connection broke during a commit, so repeating it could write twice."""


class Bolt:
    def __init__(self, uri: str, username: str, password: SecretStr, database: str | None) -> None:
        self._database = database
        try:
            if not uri.lower().startswith(("bolt", "neo4j")):
                raise ValueError("the address of the server's web page")
            self._driver = GraphDatabase.driver(
                uri,
                auth=(username, password.get_secret_value()),
                connection_timeout=_CONNECT_TIMEOUT_S,
                connection_acquisition_timeout=_CONNECT_TIMEOUT_S,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        except (ConfigurationError, ValueError):
            # Not echoed, since people put passwords in it.
            raise InputError(
                "NEO4J_URI is not an address such as bolt://localhost:7687, with bolt:// or "
                "neo4j:// in front. The login goes in NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from None
        self.name = f"Neo4j at {uri.partition('?')[0]}"

    def read(self, statement: str, parse: Callable[[Rows], T], **parameters: Any) -> T:
        """One round trip. `parse` may raise TransientError to have it repeated."""

        def attempt(session: Session) -> T:
            return parse(session.run(statement, parameters).values())

        return self._run(attempt, default_access_mode=READ_ACCESS)

    def write(self, work: Callable[[Transaction], T]) -> T:
        """One transaction, which commits unless `work` raises."""

        def attempt(session: Session) -> T:
            with session.begin_transaction(timeout=_TRANSACTION_TIMEOUT_S) as transaction:
                return work(transaction)

        return self._run(attempt)

    def close(self) -> None:
        self._driver.close()

    # Enough to replace a dead connection. Riding out an outage is the scheduler's job.
    @tenacity.retry(
        retry=tenacity.retry_if_exception_type(TransientError)
        & tenacity.retry_if_not_exception_type(_UnknownOutcomeError),
        stop=tenacity.stop_after_attempt(4) | tenacity.stop_after_delay(_CONNECT_TIMEOUT_S),
        wait=tenacity.wait_exponential(multiplier=0.02, exp_base=4),
        reraise=True,
    )
    def _run(self, attempt: Callable[[Session], T], **options: Any) -> T:
        try:
            with self._driver.session(
                database=self._database,
                bookmark_manager=self._driver.execute_query_bookmark_manager,
                fetch_size=-1,
                **options,
            ) as session:
                return attempt(session)
        except (DriverError, Neo4jError) as error:
            raise _explain(error, self.name) from None


def _explain(error: DriverError | Neo4jError, name: str) -> MicrocycleError:
    if isinstance(error, IncompleteCommit):
        return _UnknownOutcomeError(
            f"{name} went away during a write, which it kept whole or not at all. "
            "Try again when it is back."
        )
    if isinstance(error, DriverError):
        return TransientError(
            f"{name} cannot be reached. Start it (`make neo4j`) or check NEO4J_URI, then try again."
        )
    code = ".".join((error.code or "").split(".")[2:])
    if isinstance(error, AuthError) or code == "Security.AuthenticationRateLimit":
        return StoreError(f"{name} refused the login. Check NEO4J_USERNAME and NEO4J_PASSWORD.")
    if error.is_retryable() or code.startswith(_WORTH_RETRYING):
        return TransientError(f"{name} is busy or restarting ({code}). Try again shortly.")
    reason = (error.message or code).splitlines()[0][:300]
    return StoreError(f"{name} refused a request ({reason}). {_ADVICE.get(code, 'See its log.')}")
