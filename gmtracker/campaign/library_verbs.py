"""The orders that follow `library`."""

from functools import partial

from gmtracker.campaign.campaign import Campaign
from gmtracker.campaign.errand import Errand, path_of
from gmtracker.campaign.folder import scan
from gmtracker.campaign.library import caption, sheet_to_keep
from gmtracker.campaign.orders import MOST_LISTED, Order, until
from gmtracker.campaign.shelf import listed
from gmtracker.encounter.language.verb import Reply
from gmtracker.encounter.language.words import Words, unquoted
from gmtracker.rules.value import Refusal


def _find(campaign: Campaign, words: Words) -> Reply:
    found = campaign.library.search(words.rest())
    shown = found[:MOST_LISTED]
    rows = [{"id": c.id, "name": c.name, "sm": c.sm, "folder": c.folder, "tags": list(c.tags)} for c in shown]
    more = [f"... and {len(found) - MOST_LISTED:,} more."] * (len(found) > MOST_LISTED)
    lines = [*(f"{caption(c)}, SM {c.sm:+d}, HP {c.hp}" for c in shown), *more]
    return Reply("\n".join(lines) or "Nothing in the library fits.", {"creatures": rows, "count": len(found)})


def _import(campaign: Campaign, words: Words) -> Errand:
    path = path_of(words.rest(), "which file or folder")

    def run() -> Reply:
        haul = scan([path])
        if haul is None or not haul.creatures:
            raise Refusal(haul.failed[0] if haul and haul.failed else f"{path} holds no creature.")
        return campaign.library.take(haul)

    return Errand(f"Import {path} to the library", run)


def _take_from(campaign: Campaign, words: Words) -> Errand:
    path = path_of(words.rest(), "which campaign")
    return Errand(f"Take the library of {path.name}", partial(campaign.library.take_from, path))


def _save(campaign: Campaign, words: Words) -> Errand:
    sheets = [sheet_to_keep(words.encounter.combatants[who]) for who in words.who()]
    folder = unquoted(words.rest()) if words.take("to") else ""
    label = f"Save {listed(dict.fromkeys(sheet.name for sheet in sheets))} to the library"
    return Errand(label, partial(campaign.library.save, sheets, folder))


def _move(campaign: Campaign, words: Words) -> Errand:
    creature, folder = campaign.library.pick(until(words, "to")), unquoted(words.rest())
    return Errand(
        f"Move {creature.name} to {folder or 'the top'}", partial(campaign.library.move, [creature.id], folder)
    )


def _tag(campaign: Campaign, words: Words) -> Errand:
    creature, tags = campaign.library.pick(until(words, "with")), words.rest()
    label = f"Tag {creature.name} with {tags or 'nothing'}"
    return Errand(label, partial(campaign.library.tag, [creature.id], map(unquoted, tags.split(","))))


def _discard(campaign: Campaign, words: Words) -> Errand:
    creature = campaign.library.pick(unquoted(words.rest()))
    return Errand(f"Remove {caption(creature)} from the library", partial(campaign.library.remove, [creature.id]))


def _export_library(campaign: Campaign, words: Words) -> Errand:
    path = path_of(words.rest())
    return Errand(f"Write the library to {path}", partial(campaign.library.export, path))


ORDERS = (
    Order("find [WORDS]", "Search names, traits, tags and SM", _find),
    Order("import PATH", "Read a file or a whole folder", _import),
    Order("from CAMPAIGN", "Take another campaign's creatures and groups", _take_from),
    Order("save NAME [to FOLDER]", "Keep combatants' sheets", _save),
    Order("move CREATURE to FOLDER", "Put a creature in a folder", _move),
    Order("tag CREATURE with TAGS", "Replace its tags, which commas part", _tag),
    Order("remove CREATURE", "Take a creature out of the library", _discard),
    Order("export FILE", "Write the library as a CSV roster", _export_library),
)
