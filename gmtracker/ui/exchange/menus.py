"""The exchange panel's menus. Each choice shows what it would make of the roll and the odds."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtWidgets import QMenu

from gmtracker.encounter.actions import Action, MakeAttack, Reload, Set, SetWeapon, Several, Study
from gmtracker.encounter.attacking import takes_maneuver
from gmtracker.encounter.preview import Offer, defense_offers, odds_in
from gmtracker.encounter.scene import attempt_of, fighter
from gmtracker.encounter.turns import takes_turns
from gmtracker.rules.maneuvers import MANEUVERS
from gmtracker.rules.options import BOOK
from gmtracker.rules.rolls import chance, percent
from gmtracker.rules.score import Score
from gmtracker.ui import theme
from gmtracker.ui.exchange.draft import Draft
from gmtracker.ui.exchange.figures import Changes, Figures
from gmtracker.ui.maneuver_letters import give_letters
from gmtracker.ui.popup import add_item, make_exclusive
lazy from gmtracker.forecast.advice import best_among

ARCS = {
    "front": "Front",
    "side": "Side",
    "shield-side": "Shield side",
    "weapon-side": "Weapon side",
    "runaround": "Runaround",
    "behind": "Behind",
}
DECEPTIVE_LISTED = 6
NAMES_A_MENU = 24
MAX_LISTED = 20
MAX_ADVICE = 6


def odds_words(defense: Score, lands: float, hit: bool) -> str:
    return f"works {percent(chance(defense.value))}" if hit else f"lands {percent(lands)}"


def _parted[T](menu: QMenu, things: Sequence[tuple[str, T]], add: Callable[[QMenu, str, T], object]) -> None:
    """A choice of one, each after its title. Too many for a screen go in submenus, which are filled as they open."""

    def fill(into: QMenu, those: Sequence[tuple[str, T]]) -> None:
        if into.isEmpty():
            for title, thing in those:
                add(into, title, thing)
            make_exclusive(into)

    if len(things) <= NAMES_A_MENU:
        fill(menu, things)
        return
    for at in range(0, len(things), NAMES_A_MENU):
        those = things[at : at + NAMES_A_MENU]
        part = menu.addMenu(theme.literal(f"{theme.elided(those[0][0], 12)} to {theme.elided(those[-1][0], 12)}"))
        part.aboutToShow.connect(partial(fill, part, those))


def _plan_items(menu: QMenu, figures: Figures, choices: Iterable[tuple[str, Changes]]) -> None:
    def add(into: QMenu, title: str, changes: Changes) -> None:
        odds, why, chosen = figures.tried(changes)
        add_item(into, title, partial(figures.draft.change_plan, **changes), chosen, theme.elided(why, 22) or odds, why)

    _parted(menu, list(choices), add)


def combatants(menu: QMenu, draft: Draft, choose: Callable[[int], object], *, acting: bool) -> None:
    order, chosen = draft.desk.encounter.in_order(), (draft.attacker,) if acting else draft.targets

    def add(into: QMenu, name: str, who: int) -> None:
        add_item(into, theme.elided(name, 20), partial(choose, who), who in chosen)

    listed = [one for one in order if (takes_turns(one) if acting else one.id != draft.attacker)]
    _parted(menu, [(one.name, one.id) for one in listed], add)


def weapons(menu: QMenu, figures: Figures) -> None:
    _plan_items(menu, figures, figures.weapons())
    scene, exchange = figures.subject()
    if any(row.two_weapons for row in attempt_of(scene, exchange).rows):
        attacks = scene.combatants[exchange.attacker].sheet.attacks
        _plan_items(menu.addMenu("In the other hand"), figures, ((a.label, {"second_weapon": a}) for a in attacks))


def _take_maneuver(draft: Draft, key: str) -> None:
    """Maneuvers that need a target, or that do something at once, do it here."""
    scene, exchange = draft.subject()
    who = scene.combatants[exchange.attacker]
    unreached = (roll := draft.waiting) and not takes_maneuver(roll, who.stance.declared, MANEUVERS[key])
    action: Action = Set((who.id,), "maneuver", key)
    if key == "aim" or key == "evaluate":
        weapon = exchange.plan.weapon
        aimed = weapon.name if key == "aim" and weapon and weapon.range else ""
        action = Study(who.id, exchange.target, "aim" if key == "aim" else "evaluate", weapon=aimed)
    elif key == "ready" and exchange.plan.weapon:
        weapon = exchange.plan.weapon
        if fighter(scene, who.id).weapon_state(weapon) in ("dropped", "unready"):
            action = Several((action, SetWeapon((who.id,), "ready", weapon.name)), f"{who.name} readies {weapon.name}")
        elif weapon.name in dict(who.fired):
            action = Several((action, Reload((who.id,), weapon.name)), f"{who.name} reloads")
    if draft.desk.do(action) and unreached:
        draft.desk.say("The attack that is under way goes on as it was declared. To change it, undo it.", "warning")


def maneuvers(menu: QMenu, draft: Draft) -> None:
    scene, exchange = draft.subject()
    current = scene.combatants[exchange.attacker].stance.maneuver
    for key, maneuver in MANEUVERS.items():
        add_item(menu, maneuver.name, partial(_take_maneuver, draft, key), key == current, maneuver.summary)
    make_exclusive(menu)
    give_letters(menu)


def locations(menu: QMenu, figures: Figures) -> None:
    _plan_items(menu, figures, figures.locations())


def deceptive(menu: QMenu, figures: Figures) -> None:
    titles = ("Not deceptive", *(f"{level}: defenses at {-level}" for level in range(1, DECEPTIVE_LISTED + 1)))
    _plan_items(menu, figures, ((title, {"deceptive": level}) for level, title in enumerate(titles)))


def arcs(menu: QMenu, figures: Figures) -> None:
    _plan_items(menu, figures, ((title, {"arc": arc}) for arc, title in ARCS.items()))


def _figures(offer: Offer, hit: bool) -> str:
    if not offer.score:
        return ""
    verb = "wins" if offer.row.use == "contest" else "lands"
    odds = odds_words(offer.score, offer.lands, hit) if offer.row.use == "defense" else f"{verb} {percent(offer.lands)}"
    return "; ".join(filter(None, (f"{offer.score.value}, {odds}", offer.besides)))


def _offers(
    menu: QMenu, offers: list[Offer], chosen: tuple[str, ...], toggle: Callable[[str], object], hit: bool = False
) -> None:
    """What is legal comes first. The rest is one step away, with its reason, for a GM who overrules."""
    book, barred = QMenu("The book's options", menu), QMenu("Not allowed now", menu)
    crowded = sum(not offer.why for offer in offers) > MAX_LISTED
    for offer in offers:
        row = offer.row
        where = menu
        if row.key not in chosen and offer.why:
            where = barred
        elif row.key not in chosen and crowded and BOOK.get(row.key) is row:
            where = book
        aside = offer.why.removeprefix(row.name).strip() or _figures(offer, hit)
        tip = " ".join(filter(None, (row.summary, row.source and f"({row.source})")))
        add_item(where, row.name, partial(toggle, row.key), row.key in chosen, aside, tip)
    menu.addSeparator()
    for further in (book, barred):
        if not further.isEmpty():
            further.setToolTipsVisible(True)
            menu.addMenu(further)


def attack_options(menu: QMenu, figures: Figures) -> None:
    _, exchange = figures.subject()
    _offers(menu, figures.offers(), exchange.plan.techniques, figures.draft.toggle_technique)


def defense_options(menu: QMenu, draft: Draft) -> None:
    scene, exchange = draft.subject()
    seen = odds_in(scene, exchange)
    parries = [way for way in seen.defenses if way.option.weapon and way.option.score]
    for way in parries if len(parries) > 1 else ():
        option = way.option
        assert option.weapon
        assert option.score
        choose = partial(draft.change_guard, defense="parry", weapon=option.weapon.name)
        figures = f"{option.score.value}, {odds_words(option.score, way.lands, draft.has_hit)}"
        add_item(menu, option.label, choose, option == seen.chosen, option.why or figures)
    menu.addSeparator()
    _offers(
        menu, defense_offers(scene, exchange), exchange.guard.techniques, draft.toggle_defense_option, draft.has_hit
    )


def advice(menu: QMenu, figures: Figures, take: Callable[[MakeAttack], object], key: str) -> None:
    ranked = figures.advice()
    pick = best_among(figures.draft.desk.encounter, ranked)
    if not pick:
        menu.addAction("No attack with dice is allowed now").setEnabled(False)
        return
    for title, listed in (
        (f"The best, weighing the risk of All-Out{theme.literal(key)}", [pick]),
        ("By injury to expect", ranked[:MAX_ADVICE]),
        ("By chance to put down", sorted(ranked, key=lambda way: -way.down)[:MAX_ADVICE]),
    ):
        menu.addSeparator()
        menu.addAction(title).setEnabled(False)
        for way in listed:
            odds = f"{way.skill}, lands {percent(way.lands)}, {way.injury:.1f} injury, down {percent(way.down)}"
            add_item(menu, way.label, partial(take, way.action), aside=f"{odds}  ")
