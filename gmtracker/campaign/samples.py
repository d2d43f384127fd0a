"""The sample fights, which are scripts in the quick-entry language."""

from gmtracker.campaign.add_line import read_add
from gmtracker.campaign.arrivals import as_read
from gmtracker.campaign.draft import Draft
from gmtracker.campaign.encounters import begin
from gmtracker.encounter.actions import Action
from gmtracker.encounter.language.table import parse
from gmtracker.encounter.language.words import Words
from gmtracker.formats.shipped import SAMPLES, read_shipped
from gmtracker.rules.value import one_of
from gmtracker.store.records import OwnRules

TITLES = {"fight": "Ambush at the ford", "duel": "A duel at dawn"}


def stage(draft: Draft, name: str) -> None:
    """As a new encounter. Its heroes do not join the GM's own party, and a rule that it changes stays in it."""
    name = one_of("sample", name, TITLES)
    begin(draft, TITLES[name], party=False)
    for line in (SAMPLES / f"{name}.txt").read_text(encoding="utf-8").splitlines():
        words = Words(line, draft.encounter)
        if words.take("add"):
            wanted = read_add(words.rest())
            for reading in read_shipped(SAMPLES / wanted.source):
                draft.apply(wanted.shape(as_read(reading)))
        elif words and not line.startswith("#") and isinstance(action := parse(words), Action):
            draft.apply(action)
    draft.keep_out_of_party()
    if draft.encounter.rules != draft.store.settings.rules:
        draft.put(OwnRules(draft.encounter.id))
