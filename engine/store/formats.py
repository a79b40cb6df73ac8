"""The format of stored documents, and the way from each version to the next."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.store.documents import Document, StoreError

Migration = Callable[[list[Document]], list[Document]]


@dataclass(frozen=True)
class Format:
    """Version 1, and one more for each migration. Stores and backups share it."""

    migrations: tuple[Migration, ...] = ()

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def refuse_newer(self, version: int, what: str) -> None:
        if version > self.version:
            raise StoreError(
                f"{what} is in format {version}, and this Microcycle reads up to format "
                f"{self.version}. Nothing was changed. Upgrade Microcycle."
            )

    def upgrade(self, documents: list[Document], version: int) -> list[Document]:
        for migrate in self.migrations[version - 1 :]:
            documents = migrate(documents)
        return documents


def _forget_modelled_power(documents: list[Document]) -> list[Document]:
    """Format 1 took a curve fit of the service's for measured CP and W′. Reconciling reads anew."""
    for document in documents:
        if document.kind == "Account" and isinstance(held := document.data.get("thresholds"), dict):
            held.update(cp=None, w_prime=None)
    return documents


# A new field with a default needs no migration. Renaming, removing or reshaping one does.
CURRENT = Format(migrations=(_forget_modelled_power,))
