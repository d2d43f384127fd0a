"""A number that carries its reasons."""

from collections.abc import Iterable
from functools import cached_property
from typing import Literal

from gmtracker.rules.value import Value


class Term(Value, frozen=True):
    """One step of the working. `amount` is what an `add` adds; for the other steps it is the score they leave."""

    label: str
    amount: int
    source: str = ""
    op: Literal["base", "add", "halve", "limit"] = "add"

    def __str__(self) -> str:
        match self.op:
            case "base":
                return f"{self.label} {self.amount}"
            case "add":
                return f"{self.amount:+d} {self.label}"
            case "halve":
                return f"halved ({self.label}) {self.amount}"
            case "limit":
                return f"{self.label}: {self.amount}"


class Score(Value, frozen=True):
    value: int
    terms: tuple[Term, ...]

    @staticmethod
    def of(value: int, label: str, source: str = "") -> Score:
        return Score(value, (Term(label, value, source, "base"),))

    def plus(self, amount: int, label: str, source: str = "") -> Score:
        return Score(self.value + amount, (*self.terms, Term(label, amount, source))) if amount else self

    def plus_all(self, terms: Iterable[Term]) -> Score:
        value, counted = self.value, self.terms
        for term in terms:
            if term.amount:
                value += term.amount
                counted += (term,)
        return self if counted is self.terms else Score(value, counted)

    def halved(self, label: str, source: str = "") -> Score:
        """Every halving of a score rounds up (B419)."""
        value = -(-self.value // 2)
        return Score(value, (*self.terms, Term(label, value, source, "halve")))

    def becomes(self, value: int, label: str, source: str = "") -> Score:
        return self if value == self.value else Score(value, (*self.terms, Term(label, value, source, "limit")))

    def at_most(self, limit: int, label: str, source: str = "") -> Score:
        return self.becomes(min(self.value, limit), label, source)

    def at_least(self, limit: int, label: str, source: str = "") -> Score:
        return self.becomes(max(self.value, limit), label, source)

    @property
    def unlimited(self) -> int:
        """What a score that nothing halves would be without its limits."""
        return sum(term.amount for term in self.terms if term.op != "limit")

    @cached_property
    def working(self) -> str:
        """Such as "Parry 14, halved (stunned) 7, +3 shield = 10"."""
        steps = ", ".join(map(str, self.terms))
        return steps if len(self.terms) == 1 else f"{steps} = {self.value}"
