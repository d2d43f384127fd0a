"""A portrait that a file carries as base64."""

import base64

from gmtracker.rules.sheet import MAX_PORTRAIT
from gmtracker.rules.value import Refusal

# PNG, JPEG, WebP, GIF and BMP.
_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"RIFF", b"GIF8", b"BM")


def read_portrait(encoded: str, assumptions: list[str]) -> bytes:
    """A damaged picture is no reason to lose the character."""
    try:
        picture = base64.b64decode(encoded)
    except ValueError:
        picture = b""
    if len(picture) > MAX_PORTRAIT:
        raise Refusal(f"Its portrait is {len(picture) / 1e6:.1f} MB, and the limit is {MAX_PORTRAIT / 1e6:g} MB.")
    if encoded.strip() and not picture.startswith(_SIGNATURES):
        assumptions.append("Its portrait is damaged or of an unknown kind, and was left out.")
        return b""
    return picture
