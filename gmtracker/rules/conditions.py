"""Conditions: the book's (B428) as rows, and the shape of any other."""

from typing import NamedTuple

from gmtracker.rules.value import Value

# What a condition can change. "rolls" is every attribute and skill roll; "defense" is all three defenses.
STATS = (
    *("sm", "st", "dx", "iq", "ht", "db", "dr", "move", "attack", "unarmed", "damage"),
    *("rolls", "defense", "dodge", "parry", "block", "feint"),
)


class Condition(Value, frozen=True):
    """`turns` counts the bearer's turns that are still to start; it ends with the last of them."""

    name: str
    turns: int | None = None
    modifiers: tuple[tuple[str, int], ...] = ()
    until_turn: bool = False  # ends as the bearer's next turn starts
    tries: int = 0  # failed rolls to recover from surprise
    exhausted: bool = False  # it came of low FP, and ends when FP is above 0
    called: str = ""  # the GM's word for it, where that is one of `SYNONYMS`

    @property
    def label(self) -> str:
        return self.called or self.name


class ConditionRule(NamedTuple):
    summary: str
    modifiers: tuple[tuple[str, int], ...] = ()
    acts: bool = True
    stunned: bool = False  # defends as stunned
    helpless: bool = False  # no defense at all
    out: bool = False  # the turn passes over him
    pain: bool = False  # pain thresholds scale its modifiers
    falls: bool = False
    immobile: bool = False
    retreats: bool = True
    fp_a_turn: int = 0
    lasts: str = ""  # "turn": until the next turn starts; "next": through it
    by_rules: bool = False  # not offered in menus, since the rules put it on


def _mind(dx: int, iq: int) -> tuple[tuple[str, int], ...]:
    return (("dx", dx), ("iq", iq))


def _gone(summary: str, *, falls: bool = True) -> ConditionRule:
    return ConditionRule(summary, acts=False, helpless=True, out=True, falls=falls, immobile=True)


def _incapacitated(summary: str, *, falls: bool = False, fp_a_turn: int = 0) -> ConditionRule:
    return ConditionRule(f"{summary} (B428)", acts=False, stunned=True, falls=falls, fp_a_turn=fp_a_turn)


TOTAL_SURPRISE = "totally surprised"
CONDITIONS = {
    "stunned": ConditionRule("Does nothing, defends badly; rolls HT each turn (B420)", acts=False, stunned=True),
    "mentally stunned": ConditionRule("As stunned, but rolls IQ (B420)", acts=False, stunned=True),
    "surprised": ConditionRule("As stunned; rolls IQ, +1 for each failed try (B393)", acts=False, stunned=True),
    TOTAL_SURPRISE: ConditionRule("Frozen: as stunned, with no roll yet (B393)", acts=False, stunned=True),
    "recovering": ConditionRule(
        "Defends as stunned until the next turn (B364)", acts=False, stunned=True, lasts="turn", by_rules=True
    ),
    "unconscious": _gone("No turns and no defenses (B423)"),
    "dead": _gone("No turns and no defenses"),
    "mortally wounded": _gone("Incapacitated; rolls HT every half hour (B423)"),
    "collapsed": _gone("Exhausted, until FP is above 0 (B426)"),
    "fled": _gone("Out of the fight", falls=False),
    "moderate pain": ConditionRule("-2 to DX and IQ (B428)", _mind(-2, -2), pain=True),
    "severe pain": ConditionRule("-4 to DX and IQ (B428)", _mind(-4, -4), pain=True),
    "terrible pain": ConditionRule("-6 to DX and IQ (B428)", _mind(-6, -6), pain=True),
    "nauseated": ConditionRule("-2 to rolls, -1 to defenses (B428)", (("rolls", -2), ("defense", -1))),
    "coughing": ConditionRule("-3 to DX, -1 to IQ (B428)", _mind(-3, -1)),
    "sneezing": ConditionRule("-3 to DX, -1 to IQ (B428)", _mind(-3, -1)),
    "drowsy": ConditionRule("-2 to DX and IQ (B428)", _mind(-2, -2)),
    "euphoria": ConditionRule("-3 to DX and IQ (B428)", _mind(-3, -3)),
    "tipsy": ConditionRule("-1 to DX and IQ (B428)", _mind(-1, -1)),
    "drunk": ConditionRule("-2 to DX and IQ (B428)", _mind(-2, -2)),
    "agony": _incapacitated("Falls; 1 FP a minute. High Pain Threshold can act at -3", falls=True),
    "ecstasy": _incapacitated("Falls; 1 FP a minute", falls=True),
    "daze": _incapacitated("Upright but idle, until struck or shaken"),
    "choking": _incapacitated("1 FP a turn", fp_a_turn=1),
    "seizure": _incapacitated("Falls; 1d FP when it ends", falls=True),
    "hallucinating": ConditionRule("Acts at -2 after a Will roll, or at -5 (B429)", (("rolls", -2),), stunned=True),
    "retching": ConditionRule("-5 to DX and IQ; 1 FP when it ends (B429)", _mind(-5, -5), stunned=True),
    "paralysis": ConditionRule("Cannot move or defend (B429)", acts=False, helpless=True, immobile=True),
    "heart attack": _gone("FP falls to -FP; dead in HT/3 minutes without help (B429)"),
    "blind": ConditionRule("-10 to attack, -4 to defenses (B394)", (("attack", -10), ("defense", -4))),
    "mounted": ConditionRule("Under the swashbuckling rules, Riding limits weapon skill"),
    "off balance": ConditionRule(
        "No actions, -2 to defenses (B556)", (("defense", -2),), acts=False, lasts="turn", by_rules=True
    ),
    "staggered": ConditionRule("Does nothing next turn (B556)", acts=False, lasts="next", by_rules=True),
    "guard down": ConditionRule(
        "-2 to defenses; a foe's Feint and Evaluate count double (B557)",
        (("defense", -2),),
        lasts="turn",
        by_rules=True,
    ),
    "wincing": ConditionRule(
        "-1 to attack and defend (B557)", (("attack", -1), ("defense", -1)), lasts="next", by_rules=True
    ),
    "torn muscle": ConditionRule("Hinders bare blows until it is healed (B557)", by_rules=True),
    "weapon out of reach": ConditionRule("The dropped weapon lies a yard away", by_rules=True),
    "back turned": ConditionRule("The foe is now behind (B557)", lasts="turn", by_rules=True),
    "straining": ConditionRule("Cannot try to escape a pin again yet (B371)", by_rules=True),
    "no retreat": ConditionRule("Cannot retreat until the next turn", retreats=False, lasts="turn", by_rules=True),
    "attack spent": ConditionRule("The next turn is a step only", lasts="next", by_rules=True),
    "shield unready": ConditionRule("No Block until it is readied (B382)", by_rules=True),
    "grappled": ConditionRule(
        "-4 DX, -1 Dodge, -2 Parry and Block, no retreat (B370, MA121)",
        (("dx", -4), ("dodge", -1), ("parry", -2), ("block", -2)),
        retreats=False,
        by_rules=True,
    ),
    "held fast": ConditionRule("Cannot move off without twice the holder's ST (B371)", immobile=True, by_rules=True),
    "weapon arm locked": ConditionRule("Cannot use the weapon in it, or two hands (B403)", by_rules=True),
    "shield arm locked": ConditionRule("Cannot use the shield on it, or two hands (B403)", by_rules=True),
    "pinned": ConditionRule("Helpless until free (B370)", helpless=True, immobile=True, by_rules=True),
    "suffocating": ConditionRule("1 FP a turn (B436)", fp_a_turn=1),
}
OWN = ConditionRule("")
# Those that a roll at the start of each turn can end.
STUNS = ("stunned", "mentally stunned", "surprised")
# Those that leave nobody there to hold.
GONE = ("dead", "fled")
# Those that the end of the fight does not end.
LASTING = (
    "unconscious",
    "mortally wounded",
    "collapsed",
    "heart attack",
    "blind",
    "deafened",
    "scarred",
    "torn muscle",
)

# Other words that GMs use for the book's conditions. A synonym is shown as it was typed, and an abbreviation is not.
SYNONYMS = {
    "dazed": "daze",
    "paralyzed": "paralysis",
    "paralysed": "paralysis",
    "blinded": "blind",
    "nausea": "nauseated",
}
ALIASES = SYNONYMS | {
    "stun": "stunned",
    "mental stun": "mentally stunned",
    "ko": "unconscious",
    "mortal wound": "mortally wounded",
}


def condition_name(text: str) -> str:
    """The book's name for a typed condition, or the GM's own word in lower case."""
    spaced = " ".join(text.casefold().replace("-", " ").split())
    spaced = ALIASES.get(spaced, spaced)
    return spaced if spaced in CONDITIONS else " ".join(text.casefold().split())


def rule_of(name: str) -> ConditionRule:
    return CONDITIONS.get(name, OWN)
