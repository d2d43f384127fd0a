"""The orders that follow `party` and `group`."""

from functools import partial

from gmtracker.campaign.campaign import Campaign
from gmtracker.campaign.errand import Errand
from gmtracker.campaign.orders import Order, listing, trailing, until
from gmtracker.campaign.shelf import listed, pick
from gmtracker.encounter.language.verb import Reply
from gmtracker.encounter.language.words import Words, commas_apart, unquoted
from gmtracker.rules.value import Refusal


def _party(campaign: Campaign, words: Words) -> Reply:
    members = campaign.party.all()
    rows = [{"name": m.name, "hp": m.hp, "fp": m.fp, "dead": m.dead} for m in members]
    lines = (
        f"{m.name}: HP {m.hp}/{m.sheet.hp}"
        + f", FP {m.fp}/{m.sheet.fp}" * (m.fp is not None)
        + "".join(f", {part.name.lower()} crippled" for part in m.crippled)
        + f", {m.fate}" * bool(m.fate)
        for m in members
    )
    return listing("party", rows, lines, "The party is empty. Whoever is added as a pc joins it.")


def _members(verb: str, method: str, campaign: Campaign, words: Words) -> Errand:
    typed = [unquoted(name) for name in commas_apart(words.rest())]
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
    return listing("groups", rows, lines, "There are no groups. Make one with: group save NAME")


def _save_group(campaign: Campaign, words: Words) -> Errand:
    name = until(words, "with")
    others = tuple(one.id for one in words.encounter.in_order() if one.side != "pc")
    who = words.who() if words else words.selected or others
    return Errand(f"Save {len(who)} as the group {name}", partial(campaign.groups.save, name, who))


def _add_group(campaign: Campaign, words: Words) -> Errand:
    typed, flags = trailing(words, "reserve", "hidden", "colours")
    group = pick(typed, campaign.groups.all(), "group")
    return Errand(f"Add {group.name}", partial(campaign.groups.add_to_fight, group.id, **dict.fromkeys(flags, True)))


def _remove_group(campaign: Campaign, words: Words) -> Errand:
    group = pick(unquoted(words.rest()), campaign.groups.all(), "group")
    return Errand(f"Remove the group {group.name}", partial(campaign.groups.remove, group.id))


PARTY = (
    Order("list", "Everyone's HP, FP and crippled parts", _party),
    Order("add [MEMBER]", "Bring members into the encounter", partial(_members, "Add", "add_to_fight")),
    Order("rest [MEMBER]", "Back to full HP and FP, with crippled parts mended", partial(_members, "Rest", "rest")),
    Order("remove MEMBER", "Take someone out of the party", partial(_members, "Take out", "remove")),
)
GROUP = (
    Order("list", "The saved groups", _groups),
    Order("save TITLE [with NAME]", "Save those named, or else the selected, or else all but the PCs", _save_group),
    Order("add GROUP [reserve] [hidden] [colours]", "Add a group whole", _add_group),
    Order("remove GROUP", "Forget a group", _remove_group),
)
