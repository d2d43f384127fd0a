"""The quick-entry verbs that need the campaign. Most are a noun and an order: `library find orc`."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from gmtracker.campaign.add_verb import add
from gmtracker.campaign.campaign import Campaign
from gmtracker.campaign.errand import Errand, path_of
from gmtracker.campaign.folder import scan
from gmtracker.campaign.library import caption
from gmtracker.campaign.shelf import Named, listed, pick, starting
from gmtracker.encounter.language.verb import Reply, Verb
from gmtracker.encounter.language.words import Words, unquoted
from gmtracker.rules.value import Refusal, one_of

Parse = Callable[[Campaign, Words], Errand | Reply]
_FOUND = 20  # creatures that a search lists


class Order(NamedTuple):
    usage: str
    help: str
    parse: Parse

    @property
    def name(self) -> str:
        return self.usage.split()[0]


def _until(words: Words, keyword: str) -> str:
    """Take the words up to a keyword that is not in quotes, and that too."""
    before = []
    while words and not words.take(keyword):
        before.append(words.word(""))
    return " ".join(before)


def _trailing(words: Words, *keywords: str) -> tuple[str, set[str]]:
    """The rest of the line as it was typed, apart from any of these words at its end."""
    text, found = words.rest(), set()
    while (parts := text.rsplit(maxsplit=1)) and parts[-1].casefold() in keywords:
        found.add(parts.pop().casefold())
        text = "".join(parts)
    return unquoted(text), found


def _listing(key: str, rows: Sequence[dict[str, object]], lines: Iterable[str], empty: str) -> Reply:
    return Reply("\n".join(lines) or empty, {key: rows})


# The library


def _find(campaign: Campaign, words: Words) -> Reply:
    found = campaign.library.search(words.rest())
    shown = found[:_FOUND]
    rows = [{"id": c.id, "name": c.name, "sm": c.sm, "folder": c.folder, "tags": list(c.tags)} for c in shown]
    more = [f"... and {len(found) - _FOUND:,} more."] * (len(found) > _FOUND)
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
    sheets = [words.encounter.combatants[who].sheet for who in words.who()]
    folder = unquoted(words.rest()) if words.take("to") else ""
    label = f"Save {listed(dict.fromkeys(sheet.name for sheet in sheets))} to the library"
    return Errand(label, partial(campaign.library.save, sheets, folder))


def _move(campaign: Campaign, words: Words) -> Errand:
    creature, folder = campaign.library.pick(_until(words, "to")), unquoted(words.rest())
    return Errand(
        f"Move {creature.name} to {folder or 'the top'}", partial(campaign.library.move, [creature.id], folder)
    )


def _tag(campaign: Campaign, words: Words) -> Errand:
    creature, tags = campaign.library.pick(_until(words, "with")), words.rest()
    label = f"Tag {creature.name} with {tags or 'nothing'}"
    return Errand(label, partial(campaign.library.tag, [creature.id], map(unquoted, tags.split(","))))


def _discard(campaign: Campaign, words: Words) -> Errand:
    creature = campaign.library.pick(unquoted(words.rest()))
    return Errand(f"Remove {caption(creature)} from the library", partial(campaign.library.remove, [creature.id]))


def _export_library(campaign: Campaign, words: Words) -> Errand:
    path = path_of(words.rest())
    return Errand(f"Write the library to {path}", partial(campaign.library.export, path))


# The party and groups


def _party(campaign: Campaign, words: Words) -> Reply:
    members = campaign.party.all()
    rows = [{"name": m.name, "hp": m.hp, "fp": m.fp, "dead": m.dead} for m in members]
    lines = (
        f"{m.name}: HP {m.hp}/{m.sheet.hp}"
        + f", FP {m.fp}/{m.sheet.fp}" * (m.fp is not None)
        + "".join(f", {part.name.lower()} crippled" for part in m.crippled)
        + ", dead" * m.dead
        for m in members
    )
    return _listing("party", rows, lines, "The party is empty. Whoever is added as a pc joins it.")


def _members(verb: str, method: str, campaign: Campaign, words: Words) -> Errand:
    typed = [unquoted(name) for name in re.findall(r'(?:"[^"]*"|[^,])+', words.rest())]
    members = [pick(name, campaign.party.all(), "member of the party") for name in typed]
    if not members and method == "remove":
        raise Refusal("Say who.")
    ids = [member.id for member in members] or None
    label = f"{verb} {listed(member.name for member in members) or 'the party'}"
    return Errand(label, partial(getattr(campaign.party, method), ids))


def _groups(campaign: Campaign, words: Words) -> Reply:
    groups = campaign.groups.all()
    rows = [{"name": group.name, "size": sum(slot.copies for slot in group.slots)} for group in groups]
    lines = (f"{group.name}: {', '.join(f'{s.name} ×{s.copies}' for s in group.slots)}" for group in groups)
    return _listing("groups", rows, lines, "There are no groups. Make one with: group save NAME")


def _save_group(campaign: Campaign, words: Words) -> Errand:
    name = _until(words, "with")
    others = tuple(one.id for one in words.encounter.in_order() if one.side != "pc")
    who = words.who() if words else words.selected or others
    return Errand(f"Save {len(who)} as the group {name}", partial(campaign.groups.save, name, who))


def _add_group(campaign: Campaign, words: Words) -> Errand:
    typed, flags = _trailing(words, "reserve", "hidden", "colours")
    group = pick(typed, campaign.groups.all(), "group")
    return Errand(f"Add {group.name}", partial(campaign.groups.add_to_fight, group.id, **dict.fromkeys(flags, True)))


def _remove_group(campaign: Campaign, words: Words) -> Errand:
    group = pick(unquoted(words.rest()), campaign.groups.all(), "group")
    return Errand(f"Remove the group {group.name}", partial(campaign.groups.remove, group.id))


# Encounters


def _encounters(campaign: Campaign, words: Words) -> Reply:
    summaries, current = campaign.encounters.all(), campaign.encounter.id
    rows = [
        {"name": s.name, "status": s.status, "round": s.round, "size": s.size, "open": s.id == current}
        for s in summaries
    ]
    lines = (f"{s.name}: {s.status}, {s.size} in it{' (open)' * (s.id == current)}" for s in summaries)
    return _listing("encounters", rows, lines, "")


def _new(campaign: Campaign, words: Words) -> Errand:
    name, flags = _trailing(words, "empty")
    label = f"New encounter{f' {name}' * bool(name)}{', with the party' * (not flags)}"
    return Errand(label, partial(campaign.encounters.new, name, party=not flags))


def _on_encounter(method: str, campaign: Campaign, words: Words) -> Errand:
    typed = unquoted(words.rest())
    chosen = pick(typed, campaign.encounters.all(), "encounter") if typed or method == "open" else campaign.encounter
    return Errand(f"{method.title()} {chosen.name}", partial(getattr(campaign.encounters, method), chosen.id))


def _rename(campaign: Campaign, words: Words) -> Errand:
    name, encounter = unquoted(words.rest()), campaign.encounter
    return Errand(f"Rename {encounter.name} to {name}", partial(campaign.encounters.rename, encounter.id, name))


def _sample(campaign: Campaign, words: Words) -> Errand:
    name = one_of("sample", words.rest() or "fight", ("fight", "duel"))
    return Errand(f"Open the sample {name} as a new encounter", partial(campaign.encounters.sample, name))


# History and files


def _undo(campaign: Campaign, words: Words) -> Errand:
    return Errand(f"Undo: {campaign.undo_label or 'nothing'}", campaign.undo)


def _redo(campaign: Campaign, words: Words) -> Errand:
    return Errand(f"Redo: {campaign.redo_label or 'nothing'}", campaign.redo)


def _export(campaign: Campaign, words: Words) -> Errand:
    text, flags = _trailing(words, "players", "all", "no-working", "roster")
    path = path_of(text)
    if flags == {"roster"}:
        return Errand(f"Write the roster to {path}", partial(campaign.export_roster, path))
    if "roster" in flags:
        raise Refusal("A roster is the GM's own, and of one encounter: it takes no other option.")
    players, whole, working = "players" in flags, "all" in flags, "no-working" not in flags
    label = f"Write the {'campaign' if whole else 'encounter'}'s log to {path}{', for the players' * players}"
    return Errand(label, partial(campaign.export, path, players=players, working=working, whole=whole))


def _to_new_file(verb: str, method: str, campaign: Campaign, words: Words) -> Errand:
    path = path_of(words.rest())
    if os.path.lexists(path):
        raise Refusal(f"{path} exists already. Choose another name.")
    return Errand(f"{verb} {path}", partial(getattr(campaign, method), path))


# fmt: off
PLAIN = (
    Order("add SOURCE [xN] [as NAME] [pc|ally|foe] [colours] [reserve] [hidden]",
          "Add from a file, the party, the library or the groups; by default as a foe", add),
    Order("undo", "Take back the last step", _undo),
    Order("redo", "Make the undone step again", _redo),
    Order("export FILE [players] [all] [no-working] [roster]", "Write the log, or the roster; the ending picks the format",
          _export),
    Order("sample [fight|duel]", "Open a sample as a new encounter", _sample),
)
# The first order of each noun is what the noun does by itself.
NOUNS = {
    "library": (
        Order("find [WORDS]", "Search names, traits, tags and SM", _find),
        Order("import PATH", "Read a file or a whole folder", _import),
        Order("from CAMPAIGN", "Take another campaign's creatures and groups", _take_from),
        Order("save NAME [to FOLDER]", "Keep combatants' sheets", _save),
        Order("move CREATURE to FOLDER", "Put a creature in a folder", _move),
        Order("tag CREATURE with TAGS", "Replace its tags, which commas part", _tag),
        Order("remove CREATURE", "Take a creature out of the library", _discard),
        Order("export FILE", "Write the library as a CSV roster", _export_library),
    ),
    "party": (
        Order("list", "Everyone's HP, FP and crippled parts", _party),
        Order("add [MEMBER]", "Bring members into the encounter", partial(_members, "Add", "add_to_fight")),
        Order("rest [MEMBER]", "Back to full HP and FP, with crippled parts mended", partial(_members, "Rest", "rest")),
        Order("remove MEMBER", "Take someone out of the party", partial(_members, "Take out", "remove")),
    ),
    "group": (
        Order("list", "The saved groups", _groups),
        Order("save TITLE [with NAME]", "Save those named, or else the selected, or else all but the PCs", _save_group),
        Order("add GROUP [reserve] [hidden] [colours]", "Add a group whole", _add_group),
        Order("remove GROUP", "Forget a group", _remove_group),
    ),
    "encounter": (
        Order("list", "The campaign's encounters", _encounters),
        Order("new [TITLE] [empty]", "Begin one, with the party unless it is to be empty", _new),
        Order("open ENCOUNTER", "Go to one, and pause this", partial(_on_encounter, "open")),
        Order("duplicate [ENCOUNTER]", "Prepare a fresh copy", partial(_on_encounter, "duplicate")),
        Order("rename TITLE", "Rename this one", _rename),
        Order("delete [ENCOUNTER]", "Delete one; undo brings it back", partial(_on_encounter, "delete")),
    ),
    "campaign": (
        Order("copy FILE", "Save a copy", partial(_to_new_file, "Save a copy as", "save_copy")),
        Order("continue FILE", "Carry on in another file", partial(_to_new_file, "Carry on in", "carry_on")),
    ),
}
# fmt: on


def _noun(noun: str, campaign: Campaign, words: Words) -> Errand | Reply:
    orders = {order.name: order for order in NOUNS[noun]}
    name = one_of(f"{noun} command", words.word(""), orders) if words else next(iter(orders))
    return orders[name].parse(campaign, words)


def verbs_of(campaign: Campaign) -> tuple[Verb, ...]:
    plain = [Verb(order.name, order.usage, order.help, partial(order.parse, campaign)) for order in PLAIN]
    nouns = [
        Verb(
            noun,
            f"{noun} {'|'.join(order.name for order in orders)} ...",
            "; ".join(f"{order.usage}: {order.help[0].lower()}{order.help[1:]}" for order in orders),
            partial(_noun, noun, campaign),
        )
        for noun, orders in NOUNS.items()
    ]
    return (*plain, *nouns)


def names_for(campaign: Campaign, line: str) -> list[str] | None:
    """Completions for a line that ends in something of the campaign's, whose name needs no quotes; or None."""
    noun, name, typed = [*line.split(maxsplit=2), "", "", ""][:3]
    order = next((order for order in NOUNS.get(noun.lower(), ()) if order.name == name.lower()), None)
    if order is None or not (typed or line[-1].isspace()):
        return None
    head, slot = line[: len(line) - len(typed)], [*order.usage.split(), ""][1].strip("[]")
    shelves: dict[str, Callable[[], Sequence[Named]]] = {
        "CREATURE": lambda: campaign.library.named(typed) if typed else campaign.library.all(),
        "MEMBER": lambda: starting(typed, campaign.party.all()),
        "GROUP": lambda: starting(typed, campaign.groups.all()),
        "ENCOUNTER": lambda: starting(typed, campaign.encounters.all()),
        "NAME": lambda: starting(typed, campaign.encounter.in_order()),
    }
    return [head + thing.name for thing in shelves.get(slot, tuple)()[:_FOUND]]


def sources(campaign: Campaign) -> Iterable[str]:
    """What `add` can name, besides a file."""
    return (thing.name for shelf in (campaign.party, campaign.groups, campaign.library) for thing in shelf.all())
