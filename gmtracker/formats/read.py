"""The one way in for creatures from outside. A format is told by its content, and imported only when it is met."""

import locale
import re
import stat
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace
lazy from charset_normalizer import from_bytes

from gmtracker.formats.reading import NotACreature, Reading, check_count
from gmtracker.rules.value import Refusal
lazy from gmtracker.formats.gca import read_gca
lazy from gmtracker.formats.gcs.reader import read_gcs
lazy from gmtracker.formats.igroup import read_igroup
lazy from gmtracker.formats.roster import read_roster
lazy from gmtracker.formats.roster_layout import find_header
lazy from gmtracker.formats.sheet_json import from_json
lazy from gmtracker.formats.statblock.reader import read_blocks

MAX_BYTES = 32_000_000
MAX_VALUES = 2_000_000
SUFFIXES = (".gcs", ".gca5", ".igroup", ".json", ".jsonl", ".csv", ".tsv", ".txt", ".md")

_UNICODE = ("utf_8", "utf_16", "utf_32")
# What a chat program or an exporter puts above JSON.
_FENCED = re.compile(r"(?:\s{0,20}(?:```|//).{0,200}\n){1,5}(?=\s{0,20}[{\[])")
_ACCENTED = re.compile(r"[A-Za-z]{0,20}[^\W\x00-\x7f]\w{0,20}")
_JSON = re.compile(r'\{\s*["}]|\[\s*[\[{\]]')


class Decoded(NamedTuple):
    text: str
    code_page: str  # "" for Unicode


def read_file(path: Path | str) -> list[Reading]:
    """Every creature in the file, and at least one. A refusal begins with the file's name."""
    path = Path(path)
    try:
        text, code_page = text_of(path)
    except Refusal as refusal:
        raise type(refusal)(f"{path.name or path}: {refusal}") from None
    first, *others = read_text(text, path.name)
    if code_page and (doubtful := _ACCENTED.search(text)):
        notice = (
            f"{path.name} does not say how its letters are encoded, and is read in code page {code_page}. "
            f"If {doubtful[0]!r} is garbled, save the file as UTF-8 (in a spreadsheet, CSV UTF-8) and import that."
        )
        first = replace(first, assumptions=(notice, *first.assumptions))
    return [first, *others]


def read_text(text: str, name: str = "") -> list[Reading]:
    """`name` is that of the file, if the text came from one. It also names a creature that has no name."""
    try:
        if len(text) > MAX_BYTES:
            raise Refusal(f"The text is longer than the limit of {MAX_BYTES:,} characters.")
        # A clipboard can hold half of a character, which could be neither shown nor saved.
        text = text if text.isascii() else text.encode(errors="replace").decode()
        return _read(text.lstrip("\ufeff").strip("\r\n\x1a"), Path(name).stem, Path(name).suffix.lower())
    except Refusal as refusal:
        raise type(refusal)(f"{name}: {refusal}" if name else str(refusal)) from None


def text_of(path: Path) -> Decoded:
    """A refusal gives the cause, and leaves naming the file to the caller."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise Refusal("It is a folder, not a file." if path.is_dir() else "It is not an ordinary file.")
        if status.st_size > MAX_BYTES:
            raise Refusal(f"It is {status.st_size / 1e6:,.1f} MB, and the limit is {MAX_BYTES / 1e6:g} MB.")
        content = path.read_bytes()
    except OSError as error:
        raise Refusal(f"It cannot be opened: {error.strerror}.") from None
    except ValueError:
        raise Refusal("That is not a possible file name.") from None
    if path.suffix.lower() == ".gca4":
        raise Refusal("GCA 4 files cannot be read. GCA 5 can open it and save it as .gca5.")
    # A few names are too little to tell code pages apart by, so it is the one that this computer's programs save in.
    own = locale.getencoding().lower()
    encodings = [*_UNICODE, own if re.fullmatch(r"cp\d{3,4}", own) else "cp1252"]
    # Sampling almost nothing makes it take the first encoding that fits: stat blocks look like noise to its heuristics.
    decoded = from_bytes(content, cp_isolation=encodings, steps=1, chunk_size=1, preemptive_behaviour=False).best()
    if decoded is None or "\0" in str(decoded):
        raise Refusal("It holds bytes that are not text. Save a spreadsheet as CSV UTF-8; from a PDF, copy and paste.")
    return Decoded(str(decoded), "" if decoded.encoding in _UNICODE else decoded.encoding.removeprefix("cp"))


def _read(text: str, stem: str, suffix: str) -> list[Reading]:
    if fenced := _FENCED.match(text):
        text = text[fenced.end() :].rstrip().removesuffix("```")
    start = text.lstrip()[:2_000]
    if not start:
        raise NotACreature("It is empty.")
    if _JSON.match(start) or (start[0] == "{" and suffix in (".json", ".jsonl", ".gcs")):
        return _read_json(text, stem)
    if start[0] == "<" and "<gurpsactorgrouplist" in start.lower():
        return read_igroup(text)
    if start[0] == "<" and "<gca5" in start:
        return read_gca(text.lstrip(), stem)
    if start[0] == "<" and (suffix == ".gcs" or "<character" in start):
        raise Refusal("It is in the XML format that GCS used until 2020. Open it in GCS 4.37, and save it again.")
    if start.startswith("<?xml"):
        raise NotACreature("This XML is not a GCA 5 character.")
    if suffix in (".gcs", ".gca5", ".igroup", ".json", ".jsonl"):
        raise Refusal(f"It is damaged, or is not a {suffix} file: it begins with {start[:20]!r}.")

    if header := find_header(text, sure=suffix in (".csv", ".tsv")):
        return read_roster(text, header)
    if readings := read_blocks(text, stem):
        return readings
    if suffix in (".csv", ".tsv"):
        raise Refusal("No row of column names was found. A roster needs a Name column, and others such as ST or HP.")
    raise NotACreature("No creature was found. A stat block gives scores such as ST 12; DX 11; IQ 10; HT 11.")


def _read_json(text: str, stem: str) -> list[Reading]:
    documents = _documents(text)
    check_count(len(documents))
    if not documents or not all(isinstance(document, dict) for document in documents):
        raise NotACreature("This JSON is not a sheet or a list of sheets.")
    readings = []
    for number, document in enumerate(documents, 1):
        try:
            readings.append(_read_document(document, stem))
        except Refusal as refusal:
            raise type(refusal)(f"Sheet {number}: {refusal}" if len(documents) > 1 else str(refusal)) from None
    return readings


def _read_document(document: dict[str, Any], stem: str) -> Reading:
    if "version" in document and ("name" not in document or "locations" in document):
        return read_gcs(document, stem)
    return from_json(document)


def _documents(text: str) -> list[Any]:
    """One object, an array of them, or one on each line."""
    if len(text) > MAX_VALUES and text.count(",") + text.count("{") + text.count("[") > MAX_VALUES:
        raise Refusal(f"Its JSON holds more than {MAX_VALUES:,} values, which is the limit for one file.")
    try:
        documents = msgspec.json.Decoder().decode_lines(text)
    except RecursionError:
        raise Refusal("Its JSON is nested far more deeply than any sheet.") from None
    except msgspec.DecodeError as error:
        cause = str(error).removeprefix("JSON is malformed: ")
        if at := re.search(r"\(byte (\d+)\)", cause):
            line = text.encode()[: int(at[1])].count(b"\n") + 1
            cause = cause.replace(at[0], f"on line {line}")
        raise Refusal(f"Its JSON is damaged: {cause}.") from None
    return documents[0] if len(documents) == 1 and isinstance(documents[0], list) else documents
