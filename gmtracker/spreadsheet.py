"""A spreadsheet would run a cell that begins like a formula. An apostrophe in front keeps it text."""

_SIGNS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")  # and their full-width forms


def guarded(text: str) -> str:
    """One that looks guarded already is guarded again, so that `unguarded` gives back any text as it was."""
    return f"'{text}" if _is_risky(text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _is_risky(cell) else cell


def _is_risky(text: str) -> bool:
    return text.lstrip("'").lstrip().startswith(_SIGNS)
