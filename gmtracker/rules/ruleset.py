"""The rules that a fight is played under: a value for each switch, and the GM's own techniques."""

from typing import Any

from msgspec.structs import replace

from gmtracker.rules.house import SWITCHES
from gmtracker.rules.technique import Style, Technique
from gmtracker.rules.value import Refusal, Value, slug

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

    def with_preset(self, preset: str) -> Ruleset:
        if preset not in PRESETS:
            raise Refusal(f"There is no preset {preset!r}. The presets are {' and '.join(PRESETS)}.")
        fields: dict[str, Any] = {key.replace("-", "_"): value for key, value in _preset(preset).items()}
        return replace(self, **fields)

    def with_switch(self, key: str, value: str) -> Ruleset:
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
