"""Slips of the finger: a letter missed, added or changed, or two in the wrong order."""

from collections.abc import Iterable


def meant(typed: str, words: Iterable[str]) -> list[str]:
    """The words that are one slip away, or two if what was typed is long. The nearest come first."""
    if len(typed) < 3 or typed.isdigit():
        return []
    most, letters = 1 + (len(typed) > 6), set(typed)
    lengths = range(len(typed) - most, len(typed) + most + 1)
    # A slip brings in one letter at most, which rules out nearly every word cheaply.
    likely = (word for word in words if len(word) in lengths and len(letters.difference(word)) <= most)
    found = [word for word in likely if _within(most, typed, word)]
    return sorted(found, key=lambda word: (word != typed, not _within(1, typed, word), word))


def _within(slips: int, one: str, other: str) -> bool:
    if one == other or not slips or abs(len(one) - len(other)) > slips:
        return one == other
    while one[:1] == other[:1]:
        one, other = one[1:], other[1:]
    rests = [(one[1:], other[1:]), (one[1:], other), (one, other[1:])]
    if one[:2] == other[:2][::-1]:
        rests.append((one[2:], other[2:]))
    return any(_within(slips - 1, *rest) for rest in rests)
