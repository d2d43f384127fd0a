"""The quick-entry verbs that need the campaign. Most are a noun and an order: `library find orc`."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from gmtracker.campaign import encounter_verbs, library_verbs, party_verbs
from gmtracker.campaign.add_verb import add
from gmtracker.campaign.campaign import Campaign
from gmtracker.campaign.errand import Errand, path_of
from gmtracker.campaign.orders import MOST_LISTED, Order, trailing
from gmtracker.campaign.shelf import Named, starting
from gmtracker.encounter.language.verb import Reply, Verb
from gmtracker.encounter.language.words import Words
from gmtracker.rules.value import Refusal, one_of


def _sample(campaign: Campaign, words: Words) -> Errand:
    name = one_of("sample", words.rest() or "fight", ("fight", "duel"))
    return Errand(f"Open the sample {name} as a new encounter", partial(campaign.encounters.sample, name))


def _undo(campaign: Campaign, words: Words) -> Errand:
    return Errand(f"Undo: {campaign.undo_label or 'nothing'}", campaign.undo)


def _redo(campaign: Campaign, words: Words) -> Errand:
    return Errand(f"Redo: {campaign.redo_label or 'nothing'}", campaign.redo)


def _export(campaign: Campaign, words: Words) -> Errand:
    text, flags = trailing(words, "players", "all", "no-working", "roster")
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
    Order("export FILE [players] [all] [no-working] [roster]",
          "Write the log, or the roster; the ending picks the format", _export),
    Order("sample [fight|duel]", "Open a sample as a new encounter", _sample),
)
# The first order of each noun is what the noun does by itself.
NOUNS = {
    "library": library_verbs.ORDERS,
    "party": party_verbs.PARTY,
    "group": party_verbs.GROUP,
    "encounter": encounter_verbs.ORDERS,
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
    """One for each order, so a noun comes several times."""
    plain = [Verb(order.name, order.usage, order.help, partial(order.parse, campaign)) for order in PLAIN]
    orders = [(noun, order) for noun in NOUNS for order in NOUNS[noun]]
    return (*plain, *(Verb(noun, f"{noun} {o.usage}", o.help, partial(_noun, noun, campaign)) for noun, o in orders))


def by_first_word(verbs: Iterable[Verb]) -> tuple[Verb, ...]:
    """For reading and completing a line: each noun once, with its orders as a choice."""
    usages = {noun: f"{noun} {'|'.join(order.name for order in orders)}" for noun, orders in NOUNS.items()}
    return tuple({verb.name: verb._replace(usage=usages.get(verb.name, verb.usage)) for verb in verbs}.values())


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
    return [head + thing.name for thing in shelves.get(slot, tuple)()[:MOST_LISTED]]


def sources(campaign: Campaign, line: str) -> Iterable[str]:
    """What `add` can name besides a file, as far as the line has got."""
    typed = "".join(line.split(maxsplit=1)[1:])
    things: list[Named] = [*campaign.party.all(), *campaign.groups.all(), *campaign.library.starting(typed)]
    return (thing.name for thing in things)
