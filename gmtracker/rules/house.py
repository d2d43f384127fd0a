"""The switches that pick between the book's rules and house rules, each choice with its function and its credit."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from math import floor, log10
from typing import Any, Literal, NamedTuple

from gmtracker.rules.score import Score, Term
from gmtracker.rules.strength import basic_lift


class Choice[Rule](NamedTuple):
    value: str
    rule: Rule
    summary: str
    credit: str


class Switch[Rule](NamedTuple):
    """`house` and `basic` are its values in those presets; a preference belongs to neither."""

    key: str
    title: str
    choices: tuple[Choice[Rule], ...]
    house: str = ""
    basic: str = ""

    def rule(self, value: str) -> Rule:
        for choice in self.choices:
            if choice.value == value:
                return choice.rule
        return self.choices[0].rule


_DELLORTO = "Peter V. Dell'Orto, Dungeon Fantastic"
_SM_POST = f"{_DELLORTO}, “Relative SM House Rules from GURPS Felltower” (2014)"
_STUN_POST = f"{_DELLORTO}, “Scaled Stunning penalties?” (2016)"
_COLE = "Douglas Cole, Gaming Ballistic, “Grappling at really low ST in GURPS” (2013)"
_KROMM = "Credited to Kromm, the line editor, under Dungeon Fantastic's post on SM"
_READER = "A reader of Dungeon Fantastic, under the post on SM"

# Size: from the attacker's SM and the target's, the modifier to hit and where it comes from.

type SizeRule = Callable[[int, int], tuple[int, str]]
_SIZE_CAP = 4


def _felltower(attacker: int, target: int) -> tuple[int, str]:
    return min(target if target >= 0 else target - min(attacker, 0), _SIZE_CAP), "Dell'Orto"


def _target(attacker: int, target: int) -> tuple[int, str]:
    return target, "B19"


def _relative(attacker: int, target: int) -> tuple[int, str]:
    return min(target - attacker, _SIZE_CAP), "FAQ 3.4.2.23"


def _ignore_one(attacker: int, target: int) -> tuple[int, str]:
    return min(target - attacker, _SIZE_CAP) * (abs(target - attacker) > 1), "house rule"


_SIZE: tuple[Choice[SizeRule], ...] = (
    Choice(
        "felltower",
        _felltower,
        "Skill is rated against a human. Small attackers ignore smallness up to their own.",
        _SM_POST,
    ),
    Choice("target", _target, "Add the target's SM, whatever the attacker's.", "Basic Set, B19"),
    Choice("relative", _relative, "Add the target's SM less the attacker's, at most +4.", "GURPS FAQ 3.4.2.23"),
    Choice("ignore-one", _ignore_one, "As relative, but a difference of one counts for nothing.", _READER),
)
SM_MELEE = Switch("sm-melee", "Size Modifier in melee", _SIZE, "felltower", "target")
SM_RANGED = Switch("sm-ranged", "Size Modifier at range", _SIZE, "felltower", "target")

# Stun: from the sheet's defense and the name of the stun, the defense before DB and all that is situational.
# `burdened` adds the other halvings and encumbrance, so that a rule can come before them or after.

type Burden = Callable[[Score], Score]


def _scaled(score: Score, stun: str, burdened: Burden) -> Score:
    return burdened(score.halved(stun, "Dell'Orto"))


def _flat(score: Score, stun: str, burdened: Burden) -> Score:
    return burdened(score).plus(-4, stun, "B420")


STUN: Switch[Callable[[Score, str, Burden], Score]] = Switch(
    "stun",
    "Defending while stunned",
    (
        Choice("scaled", _scaled, "Halve each defense, then add DB and the rest.", _STUN_POST),
        Choice("flat", _flat, "-4 to each defense.", "Basic Set, B420"),
    ),
    "scaled",
    "flat",
)

# Reeling: from his HP now and in full, whether he reels.

REELING: Switch[Callable[[int, int], bool]] = Switch(
    "reeling",
    "Where reeling starts",
    (
        Choice(
            "at-third",
            lambda hp, full: 3 * hp <= full,
            "Move and Dodge are halved at one third of HP or less.",
            _STUN_POST,
        ),
        Choice(
            "below-third",
            lambda hp, full: 3 * hp < full,
            "Move and Dodge are halved below one third of HP.",
            "Basic Set, B419",
        ),
    ),
    "at-third",
    "below-third",
)

# Contests of strength: from the two sides, the roll of the first.


class Wrestler(NamedTuple):
    """One side of a contest that the book rolls on ST."""

    leads: bool  # the contest is his move
    st: float
    lifting_st: float  # what his Basic Lift goes by, which low FP leaves alone (B426)
    on_strength: Callable[[Score], Score]  # his best roll, if this stands for his ST
    on_skill: Score  # his roll if ST is left out of it


def _nearest(number: float) -> int:
    return floor(number + 0.5)


def power_ratio(mine: float, his: float) -> int:
    """Douglas Cole's modifier for my ST against his. Basic Lift goes as the square of ST."""
    ratio = 2 * log10(max(mine, his) / min(mine, his))
    modifier = _nearest(ratio * (9.5 + 10.8 * ratio))
    return modifier if mine >= his else -modifier


def rescaled(st: float, other: float) -> int:
    return _nearest(10 * st / min(st, other))


def _figures(number: float, count: int) -> str:
    """To so many significant figures, with no exponent."""
    return f"{Decimal(f'{number:.{count}g}'):,f}"


def _by_power_ratio(me: Wrestler, foe: Wrestler) -> Score:
    if not me.leads:
        return me.on_skill
    st, other = me.lifting_st, foe.lifting_st
    lifts = f"{_figures(st * st / 5, 6)} to {_figures(other * other / 5, 6)}"
    label = f"power ratio (Basic Lift {lifts}, x{_figures((st / other) ** 2, 3)})"
    ratio = Term(label, power_ratio(st, other), "Douglas Cole")
    return Score(me.on_skill.value + ratio.amount, (*me.on_skill.terms, ratio))  # shown even where it is 0


def _by_raw_st(me: Wrestler, foe: Wrestler) -> Score:
    return me.on_strength(Score.of(_nearest(me.st), "ST"))


def _by_rescaled_st(me: Wrestler, foe: Wrestler) -> Score:
    label = f"rescaled against ST {foe.st:g}"
    return me.on_strength(Score.of(_nearest(me.st), "ST").becomes(rescaled(me.st, foe.st), label, "Douglas Cole"))


STRENGTH_CONTEST: Switch[Callable[[Wrestler, Wrestler], Score]] = Switch(
    "strength-contest",
    "Contests of strength",
    (
        Choice(
            "power-ratio", _by_power_ratio, "Roll DX or skill, modified by the ratio of the two Basic Lifts.", _COLE
        ),
        Choice("raw", _by_raw_st, "Roll ST itself.", "Basic Set, B370"),
        Choice("rescale", _by_rescaled_st, "The weaker ST becomes 10, and the other grows in proportion.", _COLE),
    ),
    "power-ratio",
    "raw",
)

# Strike weight: from ST and the kind of blow, the least that it weighs. None leaves it to the weapon.

BlowKind = Literal["armed", "bare", "stomp", "slam"]


class Weight(NamedTuple):
    """`by_margins` means that it is still to be scaled by the two rolls."""

    pounds: Fraction
    working: str
    by_margins: bool = False

    def rolled(self, attack_margin: int, parry_margin: int) -> Fraction:
        return self.pounds * max(attack_margin, 1) / max(parry_margin, 1) if self.by_margins else self.pounds


def _by_basic_lift(st: int, kind: BlowKind) -> Weight | None:
    share = 10 if kind in ("stomp", "slam") else 20
    return Weight(basic_lift(st) / share, f"Basic Lift {float(basic_lift(st)):g} / {share}")


def _by_strength(st: int, kind: BlowKind) -> Weight | None:
    if kind == "armed":
        return None
    return Weight(Fraction(st), f"ST {st}") if kind == "slam" else Weight(Fraction(st, 10), f"ST {st} / 10")


def _by_margins(st: int, kind: BlowKind) -> Weight | None:
    weight = _by_strength(st, kind)
    return weight and weight._replace(by_margins=True)


STRIKE_WEIGHT: Switch[Callable[[int, BlowKind], Weight | None]] = Switch(
    "strike-weight",
    "What a blow weighs",
    (
        Choice(
            "basic-lift",
            _by_basic_lift,
            "Basic Lift/20 lb, or the weapon if heavier; a slam weighs Basic Lift/10.",
            _KROMM,
        ),
        Choice("strength", _by_strength, "A bare blow weighs ST/10 lb, and a slam ST.", "Basic Set, B376"),
        Choice("margins", _by_margins, "ST/10 lb, times the attack's margin, over the parry's.", _READER),
    ),
    "basic-lift",
    "strength",
)

# These decide which rolls are made, and by whom. They change no number, and so have no function.

_PROCEDURES = (
    Switch(
        "knockdown",
        "Knockdown and stunning",
        (
            Choice("together", None, "One HT roll against both.", "Basic Set, B420"),
            Choice("separate", None, "One HT roll against falling, and another against stun.", _DELLORTO),
        ),
        "together",
        "together",
    ),
    Switch(
        "swashbuckling",
        "Swashbuckling",
        (
            Choice("off", None, "No fencing styles or techniques.", "Basic Set"),
            Choice("on", None, "Fencing styles, weight classes and techniques.", "After GURPS Swashbucklers (3rd ed.)"),
        ),
        "off",
        "off",
    ),
    Switch(
        "consciousness",
        "The first roll to stay conscious",
        (
            Choice("next-turn", None, "At the start of the victim's next turn.", "Basic Set, B419"),
            Choice("at-once", None, "Also at the moment of falling to 0 HP.", "A forum ruling by the line editor"),
        ),
    ),
    Switch(
        "tables",
        "Critical tables, random locations and breakage",
        (
            Choice("rolled", None, "The tracker rolls them for everyone.", ""),
            Choice("asked", None, "They wait for the table's dice, like a PC's other rolls.", ""),
        ),
    ),
)

_ALL: tuple[Switch[Any], ...] = (SM_MELEE, SM_RANGED, STUN, REELING, STRENGTH_CONTEST, STRIKE_WEIGHT, *_PROCEDURES)
SWITCHES = {switch.key: switch for switch in _ALL}
