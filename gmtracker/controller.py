"""The one door for every change. A click, a key and a typed line all end here; there is no Qt behind it."""

import os
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import Self

from gmtracker.campaign.campaign import Campaign
from gmtracker.campaign.draft import check_open
from gmtracker.campaign.errand import Errand
from gmtracker.campaign.session import CHANGED_ELSEWHERE, Change
from gmtracker.encounter.actions import Action, EditSheet, SetRules, Several
from gmtracker.encounter.engine import apply
from gmtracker.encounter.language.verb import Reply, Verb
from gmtracker.encounter.language.words import Shown, Words
from gmtracker.rules.dice import Dice
from gmtracker.rules.value import Refusal
from gmtracker.store.problems import FileProblem
from gmtracker.store.store import Store
lazy from gmtracker.campaign import creation
lazy from gmtracker.campaign.verbs import by_first_word, names_for, sources, verbs_of
lazy from gmtracker.encounter.language.completion import complete
lazy from gmtracker.encounter.language.table import VERBS, parse

__all__ = ["Change", "Controller", "FileProblem"]

_PREVIEWED = 3  # log entries


class Controller(Campaign):
    """Each change is one step, committed before subscribers hear of it. A `Refusal` means that nothing changed."""

    @classmethod
    def open(cls, path: Path | str, *, seed: int | None = None, sample: bool = False, create: bool = True) -> Self:
        """A missing campaign is made, with the bestiary in its library, and with `sample` the sample fight too."""
        path = Path(path).absolute()
        if create and not os.path.lexists(path):
            creation.create(path, sample=sample)
        return cls(Store(path), Dice(seed))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def do(self, action: Action, *, typed: bool = False) -> Reply:
        """A `typed` line is a step even if it changes nothing, so that `undo` after it takes back nothing else."""
        if isinstance(action, Errand):
            return action.run()
        seen = self.encounter
        with self.session.step() as draft:
            # Most actions make sense after another program's steps, but these carry whole values that would undo them.
            replacing = isinstance(action, EditSheet | SetRules | Several)
            if draft.encounter is not seen and (replacing or draft.encounter.id != seen.id):
                raise Refusal(CHANGED_ELSEWHERE)
            draft.counts = typed
            draft.apply(action)
        return draft.reply

    @cached_property
    def verbs(self) -> tuple[Verb, ...]:
        return (*VERBS, *verbs_of(self))

    @cached_property
    def _grammar(self) -> tuple[Verb, ...]:
        return by_first_word(self.verbs)

    def _parse(self, line: str, selected: Iterable[int], shown: Shown) -> Action | Reply:
        try:
            line.encode()
        except UnicodeError:
            raise Refusal("That line is not UTF-8 text.") from None
        present = tuple(who for who in selected if who in self.encounter.combatants)
        return parse(Words(line, self.encounter, present, shown), self._grammar)

    def run(self, line: str, selected: Iterable[int] = (), shown: Shown = Shown()) -> Reply:
        """Carry out a quick-entry line, in which `.` stands for the selected combatants."""
        seen, moved = self.encounter, False
        with suppress(FileProblem):  # a question can still be answered, and a step will meet the problem itself
            moved = self.refresh()
        meant = self._parse(line, selected if self.encounter.id == seen.id else (), Shown() if moved else shown)
        if isinstance(meant, Reply):
            return meant
        unseen_history = isinstance(meant, Errand) and meant.run in (self.undo, self.redo)
        if moved and (unseen_history or self.encounter.id != seen.id):
            raise Refusal(CHANGED_ELSEWHERE)
        return self.do(meant, typed=True)

    def preview(self, line: str, selected: Iterable[int] = (), shown: Shown = Shown()) -> str:
        """What the line would do as far as that needs no dice, or why it would be refused. Changes nothing."""
        if not line.strip():
            return ""
        try:
            meant = self._parse(line, selected, shown)
            if isinstance(meant, Reply | Errand):
                return meant.text if isinstance(meant, Reply) else meant.label
            check_open(self.encounter)
            outcome = apply(self.encounter, meant, Dice(0))
        except Refusal as refusal:
            return str(refusal)
        certain = [entry.text for entry in takewhile(lambda entry: not entry.dice, outcome.entries[:_PREVIEWED])]
        return "; ".join(certain) + "; ..." * (len(certain) < len(outcome.entries)) if certain else outcome.label

    def complete(self, line: str) -> list[str]:
        """Whole lines that finish the last word."""
        own = names_for(self, line)
        return (
            complete(line, self._grammar, self.encounter, {"SOURCE": lambda: sources(self, line)})
            if own is None
            else own
        )
