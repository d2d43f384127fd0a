"""The words of a note that GCA saved as rich text."""

import re

_TOKEN = re.compile(
    r"\\u(-?\d{1,5}) ?(?:\\'..|[^\\{}])?|\\'([0-9a-f]{2})|\\([a-z]+)-?\d* ?|\\(.)|([{}])|([^\\{}\r\n]+)"
)
_NOT_TEXT = ("fonttbl", "colortbl", "stylesheet", "info", "pict", "*")
_SIGNS = {"par": "\n", "line": "\n", "tab": "\t", "emdash": "—", "endash": "–", "bullet": "•", "~": " "}
_SIGNS |= {"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”", "\\": "\\", "{": "{", "}": "}"}


def plain_text(note: str) -> str:
    if not note.startswith("{\\rtf"):
        return note.strip()
    pieces, hidden = [], [False]
    for code, byte, word, sign, brace, text in _TOKEN.findall(note):
        if brace == "{":
            hidden.append(hidden[-1])
        elif brace:
            del hidden[max(len(hidden) - 1, 1) :]
        elif (word or sign) in _NOT_TEXT:
            hidden[-1] = True
        elif not hidden[-1]:
            escaped = chr(int(code) % 0x10000) if code else bytes.fromhex(byte).decode("cp1252", "replace")
            pieces.append(text or escaped or _SIGNS.get(word or sign, ""))
    # Characters beyond 16 bits are written as two halves.
    return "".join(pieces).encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\0", "").strip()
