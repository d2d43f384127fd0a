"""The campaign file's tables. docs/campaign-file.md explains them."""

from sqlalchemy import Column, Index, Integer, LargeBinary, MetaData, Table, Text

APPLICATION_ID = int.from_bytes(b"GMTr")
FORMAT = 1

metadata = MetaData()

# The present state, one small value a row. A deleted one stays as NULL, so that its id is never given again.
facts = Table(
    "facts",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("owner", Integer, primary_key=True),
    Column("part", Text, primary_key=True),
    Column("value", Text),
    sqlite_with_rowid=False,
)

sheets = Table(
    "sheets",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("body", Text, nullable=False),
    Column("portrait", Text, nullable=False),
)

portraits = Table(
    "portraits",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("picture", LargeBinary, nullable=False),
)

steps = Table(
    "steps",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("label", Text, nullable=False),
    Column("last_entry", Integer, nullable=False),
)

changes = Table(
    "changes",
    metadata,
    Column("step", Integer, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("owner", Integer, primary_key=True),
    Column("part", Text, primary_key=True),
    Column("earlier", Text),
    Column("later", Text),
    Index("changes_of_a_fact", "kind", "owner", "part", "step"),
    sqlite_with_rowid=False,
)

log = Table(
    "log",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("encounter", Integer, nullable=False, index=True),
    Column("step", Integer, nullable=False),
    Column("kind", Text, nullable=False),
    Column("who", Integer, nullable=False),
    Column("whom", Integer, nullable=False),
    Column("words", Text, nullable=False),
    Column("entry", Text, nullable=False),
)

# A row for every commit. Its random stamp tells a file that has moved on from one that was swapped for another.
revisions = Table(
    "revisions",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("stamp", Integer, nullable=False),
    Column("step", Integer, nullable=False),
)

# What the last change up to a step made of a row of `facts`. It is plain SQL, since backups are checked with sqlite3.
VALUE_AT = """(
    SELECT later FROM changes AS last
    WHERE (last.kind, last.owner, last.part) = (facts.kind, facts.owner, facts.part) AND last.step <= {step}
    ORDER BY last.step DESC LIMIT 1
)"""
# Every present value is in the file twice, so one that is garbled shows even if it is still JSON.
AS_RECORDED = "facts.value IS " + VALUE_AT.format(step="(SELECT step FROM revisions ORDER BY number DESC LIMIT 1)")
JSON_COLUMNS = (facts.c.value, sheets.c.body, changes.c.earlier, changes.c.later, log.c.entry)
