"""Sheets and portraits, each stored once under the digest of its content and read only when asked for."""

from collections.abc import Iterable
from hashlib import blake2b
from typing import NamedTuple

from msgspec import json
from msgspec.structs import replace
from sqlalchemy import bindparam, select

from gmtracker.rules.sheet import Sheet
from gmtracker.store.database import Database
from gmtracker.store.encoding import decoder, encode
from gmtracker.store.problems import Damaged
from gmtracker.store.tables import portraits, sheets

_AT_ONCE = 500
_READ = (
    select(sheets, portraits.c.picture)
    .outerjoin(portraits, portraits.c.digest == sheets.c.portrait)
    .where(sheets.c.digest.in_(bindparam("digests", expanding=True)))
)
_KEEP_SHEET = sheets.insert().prefix_with("OR IGNORE")
_KEEP_PORTRAIT = portraits.insert().prefix_with("OR IGNORE")


class Packed(NamedTuple):
    """A sheet as its rows in the file."""

    digest: str
    body: str
    portrait: str
    picture: bytes | None


def _digest(content: bytes) -> str:
    return blake2b(content, digest_size=16).hexdigest()


def _packed(body: str, picture: bytes | None) -> Packed:
    portrait = _digest(picture) if picture else ""
    return Packed(_digest(f"{body}{portrait}".encode()), body, portrait, picture)


def pack(sheet: Sheet) -> Packed:
    """Needs no campaign, so it can be done on any thread."""
    # Written as it reads back (1.0 for 1), so that a sheet from the file gets the digest that it is stored under.
    plain = decoder(Sheet)(encode(replace(sheet, portrait=b""), Sheet))
    return _packed(json.encode(plain).decode(), sheet.portrait)


class Sheets:
    """Equal sheets are handed out as one object, which is what the rules cache their numbers on."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._by_digest: dict[str, Sheet] = {}
        self._digests: dict[Sheet, str] = {}
        self._unsaved: dict[str, Packed] = {}

    def __getitem__(self, digest: str) -> Sheet:
        if digest not in self._by_digest:
            self.load([digest])
        return self._by_digest[digest]

    def load(self, digests: Iterable[str]) -> None:
        lacking = {digest for digest in digests if digest not in self._by_digest}
        for packed in self.packed(lacking) if lacking else ():
            self._hold(packed.digest, replace(decoder(Sheet)(packed.body), portrait=packed.picture or b""))

    def packed(self, digests: set[str]) -> list[Packed]:
        found = [self._unsaved[digest] for digest in digests if digest in self._unsaved]
        stored = [digest for digest in digests if digest not in self._unsaved]
        for start in range(0, len(stored), _AT_ONCE):
            rows = self._database.read(_READ, digests=stored[start : start + _AT_ONCE])
            found += [_packed(row.body, row.picture) for row in rows]
        if {packed.digest for packed in found} != digests:
            raise Damaged(self._database.path)
        return found

    def _hold(self, digest: str, sheet: Sheet) -> None:
        first = self._digests.setdefault(sheet, digest)
        self._by_digest[digest] = self._by_digest.get(first, sheet)

    def digest(self, sheet: Sheet) -> str:
        """A sheet that is new to the campaign is saved with the step."""
        if sheet not in self._digests:
            self._hold(self.keep(pack(sheet)), sheet)
        return self._digests[sheet]

    def shared(self, sheet: Sheet) -> Sheet:
        return self[self.digest(sheet)]

    def keep(self, packed: Packed) -> str:
        self._unsaved[packed.digest] = packed
        return packed.digest

    def write(self) -> None:
        unsaved = self._unsaved.values()
        self._database.write(
            _KEEP_SHEET, [{"digest": p.digest, "body": p.body, "portrait": p.portrait} for p in unsaved]
        )
        self._database.write(
            _KEEP_PORTRAIT, [{"digest": p.portrait, "picture": p.picture} for p in unsaved if p.picture]
        )

    def settle(self, *, saved: bool) -> None:
        """After a transaction. What it did not save is forgotten, so that it is not taken for saved later."""
        if not saved:
            for digest in self._unsaved:
                if (sheet := self._by_digest.pop(digest, None)) and self._digests.get(sheet) == digest:
                    del self._digests[sheet]
        self._unsaved = {}
