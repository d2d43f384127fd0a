"""The switches that pick between the book's rules and house rules."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from gmtracker.rules.technique import Style, Technique
from gmtracker.rules.value import Refusal, Value, slug


class Choice(NamedTuple):
    value: str
    summary: str
    credit: str


class Switch(NamedTuple):
    """`house` and `basic` are its values in those presets; a preference belongs to neither."""

    key: str
    title: str
    choices: tuple[Choice, ...]
    house: str = ""
    basic: str = ""


_DELLORTO = "Peter V. Dell'Orto, Dungeon Fantastic"
_SM_POST = f"{_DELLORTO}, “Relative SM House Rules from GURPS Felltower” (2014)"
_STUN_POST = f"{_DELLORTO}, “Scaled Stunning penalties?” (2016)"
_COLE = "Douglas Cole, Gaming Ballistic, “Grappling at really low ST in GURPS” (2013)"
_READER = "A reader of Dungeon Fantastic, under the post on SM"
_SIZE = (
    Choice("felltower", "Skill is rated against a human. Small attackers ignore smallness up to their own.", _SM_POST),
    Choice("target", "Add the target's SM, whatever the attacker's.", "Basic Set, B19"),
    Choice("relative", "Add the target's SM less the attacker's, at most +4.", "GURPS FAQ 3.4.2.23"),
    Choice("ignore-one", "As relative, but a difference of one counts for nothing.", _READER),
)

SWITCHES = {
    switch.key: switch
    for switch in (
        Switch("sm-melee", "Size Modifier in melee", _SIZE, "felltower", "target"),
        Switch("sm-ranged", "Size Modifier at range", _SIZE, "felltower", "target"),
        Switch(
            "stun",
            "Defending while stunned",
            (
                Choice("scaled", "Halve each defense, then add DB and the rest.", _STUN_POST),
                Choice("flat", "-4 to each defense.", "Basic Set, B420"),
            ),
            "scaled",
            "flat",
        ),
        Switch(
            "reeling",
            "Where reeling starts",
            (
                Choice("at-third", "Move and Dodge are halved at one third of HP or less.", _STUN_POST),
                Choice("below-third", "Move and Dodge are halved below one third of HP.", "Basic Set, B419"),
            ),
            "at-third",
            "below-third",
        ),
        Switch(
            "strength-contest",
            "Contests of strength",
            (
                Choice("power-ratio", "Roll DX or skill, modified by the ratio of the two Basic Lifts.", _COLE),
                Choice("raw", "Roll ST itself.", "Basic Set, B370"),
                Choice("rescale", "The weaker ST becomes 10, and the other grows in proportion.", _COLE),
            ),
            "power-ratio",
            "raw",
        ),
        Switch(
            "strike-weight",
            "What a blow weighs",
            (
                Choice(
                    "basic-lift",
                    "Basic Lift/20 lb, or the weapon if heavier; a slam weighs Basic Lift/10.",
                    "Credited to Kromm, the line editor, under Dungeon Fantastic's post on SM",
                ),
                Choice("strength", "A bare blow weighs ST/10 lb, and a slam ST.", "Basic Set, B376"),
                Choice("margins", "ST/10 lb, times the attack's margin, over the parry's.", _READER),
            ),
            "basic-lift",
            "strength",
        ),
        Switch(
            "knockdown",
            "Knockdown and stunning",
            (
                Choice("together", "One HT roll against both.", "Basic Set, B420"),
                Choice("separate", "One HT roll against falling, and another against stun.", _DELLORTO),
            ),
            "together",
            "together",
        ),
        Switch(
            "swashbuckling",
            "Swashbuckling",
            (
                Choice("off", "No fencing styles or techniques.", "Basic Set"),
                Choice("on", "Fencing styles, weight classes and techniques.", "After GURPS Swashbucklers (3rd ed.)"),
            ),
            "off",
            "off",
        ),
        Switch(
            "consciousness",
            "The first roll to stay conscious",
            (
                Choice("next-turn", "At the start of the victim's next turn.", "Basic Set, B419"),
                Choice("at-once", "Also at the moment of falling to 0 HP.", "A forum ruling by the line editor"),
            ),
        ),
        Switch(
            "tables",
            "Critical tables, random locations and breakage",
            (
                Choice("rolled", "The tracker rolls them for everyone.", ""),
                Choice("asked", "They wait for the table's dice, like a PC's other rolls.", ""),
            ),
        ),
    )
}
PRESETS = {"house": "House rules", "basic": "Basic Set"}
MAX_CONSTRICTION = 10


class Ruleset(Value, frozen=True, omit_defaults=False):
    sm_melee: str = "felltower"
    sm_ranged: str = "felltower"
    stun: str = "scaled"
    reeling: str = "at-third"
    strength_contest: str = "power-ratio"
    strike_weight: str = "basic-lift"
    knockdown: str = "together"
    swashbuckling: str = "off"
    consciousness: str = "next-turn"
    tables: str = "rolled"
    constriction: float = 1  # multiplies the ST of a Constriction Attack

    # The GM's own rows, which add to the shipped ones or replace those of the same key.
    techniques: tuple[Technique, ...] = ()
    styles: tuple[Style, ...] = ()
    fencing_numbers: tuple[tuple[str, float], ...] = ()

    def value(self, key: str) -> str:
        return str(getattr(self, key.replace("-", "_")))

    @property
    def name(self) -> str:
        """The nearest preset and what differs from it: "House", "Basic Set + stun scaled"."""
        changes = {
            title: [f"{key} {self.value(key)}" for key, value in _preset(preset).items() if self.value(key) != value]
            for title, preset in (("House", "house"), ("Basic Set", "basic"))
        }
        title = min(changes, key=lambda title: len(changes[title]))
        return " + ".join([title, *changes[title]]).replace("swashbuckling on", "swashbuckling")

    def with_preset(self, preset: str) -> "Ruleset":
        if preset not in PRESETS:
            raise Refusal(f"There is no preset {preset!r}. The presets are {' and '.join(PRESETS)}.")
        fields: dict[str, Any] = {key.replace("-", "_"): value for key, value in _preset(preset).items()}
        return replace(self, **fields)

    def with_switch(self, key: str, value: str) -> "Ruleset":
        key = slug(key)
        if key == "constriction":
            return replace(self, constriction=_multiplier(value))
        if key not in SWITCHES:
            raise Refusal(f"There is no rule {key!r}. The rules are {', '.join(SWITCHES)} and constriction.")
        values = [choice.value for choice in SWITCHES[key].choices]
        if slug(value) not in values:
            raise Refusal(f"{key} can be {', '.join(values)}; not {value!r}.")
        return replace(self, **{key.replace("-", "_"): slug(value)})


def _preset(preset: str) -> dict[str, str]:
    return {key: getattr(switch, preset) for key, switch in SWITCHES.items() if switch.house}


def _multiplier(text: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = 0
    if not 0 < number <= MAX_CONSTRICTION:
        raise Refusal(f"The constriction multiplier must be above 0 and at most {MAX_CONSTRICTION}, not {text!r}.")
    return number
