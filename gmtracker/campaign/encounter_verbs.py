"""The orders that follow `encounter`."""

from functools import partial

from gmtracker.campaign.campaign import Campaign
from gmtracker.campaign.errand import Errand
from gmtracker.campaign.orders import Order, listing, trailing
from gmtracker.campaign.shelf import pick
from gmtracker.encounter.language.verb import Reply
from gmtracker.encounter.language.words import Words, as_title, unquoted


def _encounters(campaign: Campaign, words: Words) -> Reply:
    summaries, current = campaign.encounters.all(), campaign.encounter.id
    rows = [
        {"name": s.name, "status": s.status, "round": s.round, "size": s.size, "open": s.id == current}
        for s in summaries
    ]
    lines = (f"{s.name}: {s.status}, {s.size} in it{' (open)' * (s.id == current)}" for s in summaries)
    return listing("encounters", rows, lines, "")


def _new(campaign: Campaign, words: Words) -> Errand:
    name, flags = trailing(words, "empty", read=as_title)
    label = f"New encounter{f' {name}' * bool(name)}{', with the party' * (not flags)}"
    return Errand(label, partial(campaign.encounters.new, name, party=not flags))


def _on_encounter(method: str, campaign: Campaign, words: Words) -> Errand:
    typed = unquoted(words.rest())
    chosen = pick(typed, campaign.encounters.all(), "encounter") if typed or method == "open" else campaign.encounter
    return Errand(f"{method.title()} {chosen.name}", partial(getattr(campaign.encounters, method), chosen.id))


def _rename(campaign: Campaign, words: Words) -> Errand:
    name, encounter = as_title(words.rest()), campaign.encounter
    return Errand(f"Rename {encounter.name} to {name}", partial(campaign.encounters.rename, encounter.id, name))


ORDERS = (
    Order("list", "The campaign's encounters", _encounters),
    Order("new [TITLE] [empty]", "Begin one, with the party unless it is to be empty", _new),
    Order("open ENCOUNTER", "Go to one, and pause this", partial(_on_encounter, "open")),
    Order("duplicate [ENCOUNTER]", "Prepare a fresh copy", partial(_on_encounter, "duplicate")),
    Order("rename TITLE", "Rename this one", _rename),
    Order("delete [ENCOUNTER]", "Delete one; undo brings it back", partial(_on_encounter, "delete")),
)
