"""The one shape of every combat option: the book's, the holds, fencing techniques and the GM's own."""

from functools import cached_property
from typing import Literal

from gmtracker.rules.value import Value, slug

# attack: changes an attack roll. defense: changes a defense roll. contest: stands in for the whole exchange.
# check: a roll by one fighter that another row calls for.
Use = Literal["attack", "defense", "contest", "check"]


class Effect(Value, frozen=True, forbid_unknown_fields=True):
    """What follows from a technique. "My" is its user and "his" the foe."""

    my_defense: int = 0  # until my next turn
    his_defense: int = 0
    my_posture: str = ""
    his_posture: str = ""
    my_condition: str = ""
    his_condition: str = ""
    my_weapon: Literal["", "dropped", "unready", "broken"] = ""
    his_weapon: Literal["", "dropped", "unready", "broken"] = ""
    fp: int = 0  # that it costs me
    my_injury: str = ""  # damage, such as "1d-3 cr"
    per_two_yards: bool = False  # `my_injury` is for each 2 yards of the attack's distance
    his_injury: str = ""  # damage; or "margin" for that much crushing, or "weapon" for my weapon's
    bond: str = ""  # a kind of bond that I now have on him
    bond_amount: int = 0
    unbinds: str = ""  # a kind of bond that I no longer have on him
    frees: Literal["", "me", "him"] = ""  # from the other's hold or blade
    i_roll: str = ""  # the key of a check
    he_rolls: str = ""
    i_answer: bool = False  # with an attack of my own, at once
    he_answers: bool = False
    # For a check that is rolled first: what it does to the roll that it comes before.
    bonus: int = 0
    grants: str = ""  # a technique for that roll, or for the foe's answering attack
    ends: bool = False


NOTHING = Effect()


class Default(Value, frozen=True, forbid_unknown_fields=True):
    """`base` is "skill" (the weapon's), "st", "dx", "ht", the name of a skill, or the key of another technique."""

    base: str
    offset: int = 0


class Technique(Value, frozen=True, forbid_unknown_fields=True):
    key: str
    name: str
    use: Use
    summary: str = ""
    source: str = ""
    needs: tuple[str, ...] = ()  # keys of `legality.NEEDS`
    excludes: tuple[str, ...] = ()  # keys of techniques; "*" combines with nothing
    bars: tuple[str, ...] = ()  # keys of the defense options that the foe cannot use against it
    otherwise: str = ""  # the key of its other form, for a weapon or a defense that this one does not suit
    assumed: tuple[str, ...] = ()  # the numbers that are our choice, as `tuning.numbers` names them

    # Its level: the best default, or the sheet's own level up to `cap` above the default's base.
    defaults: tuple[Default, ...] = ()
    cap: int | None = None
    known_as: str = ""  # its name on a sheet, where that differs
    aliases: tuple[str, ...] = ()  # other names that sheets give it
    cinematic: bool = False

    # The attack roll, or my side of a contest.
    to_hit: int = 0
    master_to_hit: int | None = None  # in place of `to_hit`, with Trained by a Master or Weapon Master
    skill_cap: int | None = None
    plain_criticals: bool = False  # criticals are found without `to_hit`; Feint and Evaluate do not count
    location: Literal["", "halved", "offset", "chinks", "random"] = ""
    off_hand: bool = False  # Ambidexterity waives it
    strikes: int = 1  # 0 is one for each target
    attacks_spent: int = 1  # of a maneuver that gives several
    first_at_skill: bool = False
    two_weapons: bool = False
    bare: bool = False  # made with the body, whatever weapon is in hand
    per_sm: int = 0  # to the larger, for each point of difference
    per_hand: int = 0  # for each hand past two
    maneuver: str = ""
    reach: int = 0
    damage: int = 0
    damage_per_die: int = 0  # in place of `damage`, if it gives more
    damage_per_two_yards: int = 0  # of the distance that the foe came
    deals: str | None = None  # damage in place of the weapon's; "" for none, or "slam"
    his_defense: int = 0
    his_engaged_parry: int = 0
    unfamiliar: int = 1  # multiplies the penalty for an unfamiliar style
    cover: str = ""  # what the players are told instead

    # The defense roll.
    only: Literal["", "dodge", "parry", "block"] = ""
    dodge: int = 0
    parry: int = 0
    block: int = 0
    nimble_parry: int | None = None  # in place of `parry` for fencers, boxers and martial artists
    second_weapon_parry: int | None = None
    contested: bool = False  # its level against the attack's margin, in place of the defense
    tie_fails: bool = False
    implied: bool = False  # taken up by itself where the defense named is possible no other way
    per_extra_foe: int = 0
    resist_feint: int = 0
    once_a_turn: bool = False

    # His side of a contest, and what kind of contest it is.
    resisted_by: tuple[Default, ...] = ()
    strength: bool = False
    regular: bool = False
    free: bool = False  # it is not the turn's attack
    must_succeed: bool = False  # as a Feint: my roll must succeed, and his failure adds nothing
    postured: bool = True  # my posture's attack penalty counts
    speed: bool = False  # the lighter weapon has the advantage
    hold: str = ""  # the part that it needs held, or "any"
    escapes: bool = False
    one_hand: int = 0
    torso: int = 0  # for holding the torso instead
    more_hands: int = 0  # to the side with more free hands
    rigid_dr_only: bool = False

    first: str = ""  # the key of a check that is rolled before it
    declared: Effect = NOTHING
    success: Effect = NOTHING
    failure: Effect = NOTHING
    tie: Effect = NOTHING
    triumph: Effect = NOTHING  # in place of `success` on a critical success, if it has anything in it
    fumble: Effect = NOTHING  # likewise for `failure`

    @cached_property
    def names(self) -> frozenset[str]:
        """All that a sheet or a typed line may call it."""
        return frozenset(map(slug, filter(None, (self.key, self.name, self.known_as, *self.aliases))))


class Style(Value, frozen=True, forbid_unknown_fields=True):
    name: str
    skills: tuple[str, ...] = ()
    techniques: tuple[str, ...] = ()
