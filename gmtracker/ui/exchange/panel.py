"""The exchange panel: who attacks whom and how, the odds of it, and the rolls that wait."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QEnterEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QHBoxLayout, QVBoxLayout, QWidget

from gmtracker.campaign.session import Change
from gmtracker.encounter.actions import MakeAttack
from gmtracker.encounter.blows import injury_from
from gmtracker.encounter.preview import Odds, injury_words, odds_in
from gmtracker.encounter.scene import Scene
from gmtracker.encounter.state import Exchange
from gmtracker.rules.body import HUMANOID
from gmtracker.rules.odds import blow_of
from gmtracker.rules.plan import Guard
from gmtracker.rules.rolls import percent
from gmtracker.rules.value import Refusal
from gmtracker.ui import theme
from gmtracker.ui.caption import Caption
from gmtracker.ui.chore import Chore
from gmtracker.ui.desk import Desk
from gmtracker.ui.exchange import menus
from gmtracker.ui.exchange.choices import AttackChoices, weapon_face
from gmtracker.ui.exchange.defenses import DefenseRow
from gmtracker.ui.exchange.draft import Draft
from gmtracker.ui.exchange.figures import Figures, takes_long
from gmtracker.ui.exchange.pill import Face, Pill, line_of
from gmtracker.ui.exchange.rolls import WaitingRolls, total_field, typed_total
from gmtracker.ui.keys import Keys
from gmtracker.ui.sheet.outline import BodyOutline
lazy from gmtracker.forecast.advice import best_among
lazy from gmtracker.ui.exchange.blow import BlowForm

OUTLINE_FROM = 52  # lines of text across
_AHEAD_MS = 250


def _headline(seen: Odds, hit: bool) -> str:
    if seen.resistance:
        return f"{seen.skill.value} against {seen.resistance.value}   ·   wins {percent(seen.lands)}"
    parts = [f"Skill {seen.skill.value}", "has hit" if hit else f"lands {percent(seen.lands)}"]
    if seen.damage:
        parts.append(str(seen.damage) + ("" if seen.injury is None else f", about {seen.injury:.0f} injury"))
    elif seen.attack.deals:
        parts.append(seen.attack.deals)
    if any(way.option.weapon and way.option.score for way in seen.defenses) and seen.attack.melee:
        parts.append(f"{float(seen.weight.pounds):g} lb" if seen.weight else "weight unknown")
    return "   ·   ".join(parts)


def _declares_attack(change: Change, who: int) -> bool:
    """A new one, and not the roll of one that was waiting."""
    attacked = any(entry.kind == "attack" and entry.who == who for entry in change.entries)
    return attacked and {roll.id for roll in change.before.waiting} <= {roll.id for roll in change.after.waiting}


class ExchangePanel(QWidget):
    def __init__(self, desk: Desk, keys: Keys) -> None:
        super().__init__()
        self.desk, self.keys, self.draft = desk, keys, Draft(desk, self.refresh)
        draft = self.draft
        desk.shown = draft.shown
        self.figures = figures = Figures(draft)
        self.ahead = Chore(self, desk)
        self.outline = BodyOutline()
        self.attacker = Pill(
            "Attacker", menu=lambda menu: menus.combatants(menu, draft, draft.pick_attacker, acting=True)
        )
        self.target = Pill("Target", menu=lambda menu: menus.combatants(menu, draft, self._aim_at, acting=False))
        self.weapon = Pill("Weapon", menu=lambda menu: menus.weapons(menu, figures))
        self.choices = AttackChoices(figures)
        self.headline = Caption(bold=True)
        self.working = Caption("muted", scale=0.85)
        self.second_line = Caption("muted", scale=0.85)
        self.defenses = DefenseRow(draft)
        self.go = Pill("Attack", self.attack, primary=True)
        self.go_by_us = Pill("Roll it all", partial(self.attack, by_us=True))
        self.damage = total_field("Damage of a hit already rolled", "it hit for…")
        self.advice = Pill(
            "Advice", menu=lambda menu: menus.advice(menu, figures, self._carry_out, keys.hint("advice"))
        )
        self.blow = Pill("Other blow…", self._open_blow)
        self.rolls: WaitingRolls = WaitingRolls(draft)
        self._lay_out()
        self.setAccessibleName("Exchange")
        self.setFocusProxy(self.attacker)
        self.blow.setToolTip("Any damage on the selected, or an explosion")
        self.damage.setToolTip("Type the damage and press Enter: the defense and all that follows are still rolled")

        self.outline.picked.connect(self._pick_location)
        self.damage.textChanged.connect(self.refresh)
        self.damage.returnPressed.connect(self._hit)
        desk.changed.connect(self._follow)
        desk.selection_changed.connect(self._retarget)
        desk.reopened.connect(self._start_afresh)
        keys.changed.connect(self._name_keys)
        self._name_keys()

    def _name_keys(self) -> None:
        self.rolls.name_keys(self.keys)
        self._attack_tip = f"Make the attack{self.keys.hint('attack')}"
        self.go_by_us.setToolTip(theme.tip(f"The tracker rolls for both sides{self.keys.hint('attack-rolled')}"))
        self.refresh()

    def _lay_out(self) -> None:
        verb = theme.label("attacks", "muted")
        middle = QVBoxLayout()
        middle.setSpacing(3)
        middle.addLayout(line_of((self.attacker, 5), (verb, 0), (self.target, 5), (self.weapon, 7)))
        for widget in (self.choices, self.headline, self.working, self.second_line, self.defenses):
            middle.addWidget(widget)
        self.damage.setSizePolicy(self.go.sizePolicy())
        middle.addLayout(line_of(*((w, 1) for w in (self.go, self.go_by_us, self.damage, self.advice, self.blow))))
        middle.addStretch()
        across = QHBoxLayout(self)
        across.setContentsMargins(theme.GAP, theme.GAP, theme.GAP, theme.GAP)
        across.setSpacing(theme.MARGIN)
        across.addWidget(self.outline)
        across.addLayout(middle, 9)
        across.addWidget(self.rolls, 4)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # The location menu does the outline's job, so it is the first to give up its room.
        self.outline.setVisible(self.width() >= theme.em(OUTLINE_FROM))

    def enterEvent(self, event: QEnterEvent) -> None:
        self._prepare_menus()

    def _prepare_menus(self) -> None:
        """The hand takes longer to reach a menu than its odds take to work out."""
        if self.choices.isEnabled():
            self.ahead.start(self.figures.preparing(menus=True), 1)

    def attack(self, by_us: bool = False) -> None:
        self._make(by_us=by_us)

    def take_advice(self) -> None:
        def take() -> None:
            advice = best_among(self.desk.encounter, self.figures.advice())
            if advice is None:
                raise Refusal("There is no attack to advise: none is allowed now, at this range, with damage to roll.")
            self._carry_out(advice.action)

        self.desk.attempt(take)

    def focus_options(self) -> None:
        (self.weapon if self.weapon.isEnabled() else self.target).setFocus()
        self._prepare_menus()

    def _make(self, **fields: object) -> None:
        self.desk.attempt(lambda: self._carry_out(replace(self.draft.action(), **fields)))

    def _carry_out(self, action: MakeAttack) -> None:
        if self.desk.do(action):
            self.damage.clear()
            self.draft.made(action.attacker)

    def _hit(self) -> None:
        if (total := typed_total(self.damage)) is not None:
            self._make(hit=True, damage_total=total)
            self.desk.show("list")

    def _open_blow(self) -> None:
        if not self.desk.selected:
            self.desk.say("Select those who are hit first.")
            return
        attacker, damage = self.draft.attacker, ""
        if attacker and self.draft.targets and (seen := self._look()) and seen[2].damage and not seen[2].attack.bunched:
            damage = str(seen[2].damage)
        who = tuple(one for one in self.desk.encounter.order if one in self.desk.selected)
        form = BlowForm(self, self.desk, who, 0 if attacker in who else attacker or 0, damage)
        form.open_at(self.blow.mapToGlobal(self.blow.rect().bottomLeft()))

    def _aim_at(self, who: int) -> None:
        self.desk.select((who,))

    def _pick_location(self, name: str) -> None:
        self.desk.attempt(lambda: self.draft.change_plan(location=name))
        self.refresh()

    def _follow(self, change: Change) -> None:
        before, after = change.before, change.after
        if before.id != after.id:
            self.draft.reset()
        elif (before.turn, before.round) != (after.turn, after.round):
            self.draft.new_turn()
        elif (attacker := self.draft.attacker) and _declares_attack(change, attacker):
            self.draft.made(attacker)  # perhaps by a typed hit, which uses up what is chosen here
        self.refresh()

    def _retarget(self) -> None:
        self.draft.new_target()
        self.refresh()

    def _start_afresh(self) -> None:
        self.draft.reset()
        self.refresh()

    def _look(self) -> tuple[Scene, Exchange, Odds] | None:
        try:
            scene, exchange = self.draft.subject()
            return scene, exchange, odds_in(scene, exchange)
        except Refusal as refusal:
            self._tell(str(refusal), "", "")
            return None

    def refresh(self) -> None:
        focused = QApplication.focusWidget()
        self.ahead.stop()
        self.figures.forget()
        self.rolls.refresh()
        looked, waiting = self._look(), self.draft.waiting
        by = looked[1].attacker if looked else self.draft.attacker
        on = (looked[1].target,) if looked and waiting else self.draft.targets
        combatants = self.desk.encounter.combatants
        self.attacker.wear(Face(combatants[by].name if by else "Someone" if looked else "Who?"))
        self.target.wear(Face(f"{len(on)} targets" if len(on) > 1 else combatants[on[0]].name if on else "Whom?"))
        for widget in (self.outline, self.weapon, self.choices):
            widget.setEnabled(bool(looked and by))
        ready = bool(self.draft.attacker and self.draft.targets)
        for control in (self.go, self.advice):
            control.setEnabled(ready)
        # These two would seem to finish the attack that is shown, and make another.
        self.go_by_us.setEnabled(ready and not waiting)
        self.damage.setEnabled(ready and not waiting and bool(looked and looked[2].damage))
        undecided = not waiting or waiting.kind in ("attack", "defense")
        self.defenses.setEnabled(bool(looked and looked[2].defenses and undecided))
        if looked:
            self._show(*looked)
            if by:
                self.ahead.start(
                    self.figures.preparing(menus=self.underMouse() or takes_long(looked[0], by)), _AHEAD_MS
                )
        else:
            self.weapon.wear(Face("Weapon"))
            self.go.wear(Face("Attack", tip=self._attack_tip))
            self.choices.show_nothing()
            self.defenses.show_odds(None, Guard())
            self.outline.set_body(HUMANOID)
            self.outline.set_current("")
        if focused and not focused.isEnabled():  # Qt has passed the keyboard to whatever comes next, such as the log
            self.desk.show("list")

    def _show(self, scene: Scene, exchange: Exchange, seen: Odds) -> None:
        attack, target = seen.attack, scene.combatants[exchange.target]
        self.weapon.wear(weapon_face(scene, exchange, seen))
        self.choices.show_odds(scene, exchange, seen)
        # Once the defense has been made, the odds are those of a second one, which nobody will roll.
        landed = (roll := self.draft.waiting) is not None and roll.kind == "damage"
        self.defenses.show_odds(None if landed else seen, exchange.guard, self.draft.has_hit)
        self.outline.set_body(target.sheet.body, crippled=[part.name for part in target.stance.crippled])
        self.outline.set_current(exchange.location or (attack.location.name if attack.location else ""))
        verb = attack.contest.name if attack.contest else "Attack"
        if self.draft.waiting:
            # What waits may be someone else's attack, from an earlier turn.
            other = self.draft.attacker != exchange.attacker and scene.combatants.get(self.draft.attacker or 0)
            verb = f"By {other.name}" if other else f"{verb} again"
        self.go.wear(Face(verb, tip=self._attack_tip))
        if not exchange.attacker:
            self._tell("A defense by itself", "", "")
            return
        defense = seen.resistance or (seen.chosen and seen.chosen.score)
        second = f"{target.name}: {defense.working}" if defense and not landed else ""
        if exchange.guard != Guard() and not self.draft.waiting and len(self.draft.targets) > 1:
            second = f"This choice of defense holds for all {len(self.draft.targets)} targets"
        if (total := typed_total(self.damage)) is not None and seen.damage:
            blow = blow_of(attack, seen.damage, attack.location or target.sheet.body.torso)
            second = f"If it lands: {injury_words(injury_from(scene, target.id, blow, total))}"
        # The selection outlasts the turn, so the last one's target may be this one's friend.
        friend = not scene.combatants[exchange.attacker].opposes(target)
        trouble = seen.objection or seen.inability or f"{target.name} is on the same side" * friend
        trouble = "" if self.draft.waiting or self.damage.text() else trouble
        self._tell(
            _headline(seen, self.draft.has_hit),
            seen.skill.working,
            trouble or seen.note or second,
            warning=bool(trouble),
        )

    def _tell(self, headline: str, working: str, second: str, *, warning: bool = False) -> None:
        self.headline.show_with_tip(headline, "text" if working else "muted")
        self.working.show_with_tip(working)
        self.second_line.show_with_tip(second, "danger" if warning else "muted")
