"""The book's attack options, defense options and holds, as techniques."""

from gmtracker.rules.technique import Default, Effect, Technique

_SKILL, _ST, _DX, _HT, _GRAPPLING = (Default(base) for base in ("skill", "st", "dx", "ht", "grappling"))
_BEST_OF_THREE = (_ST, _DX, _GRAPPLING)
_FALL = Effect(my_posture="lying")
_EFFORT = Effect(fp=1)
_STRAIN = Effect(my_injury="1")

# fmt: off
ATTACK_OPTIONS = (
    Technique("telegraphic", "Telegraphic", "attack", "+4 to hit; defended at +2", "MA113",
              needs=("melee", "not-deceptive"), excludes=("feint",), to_hit=4, his_defense=2, plain_criticals=True),
    Technique("rapid-strike", "Rapid Strike", "attack", "Two attacks at -6", "B370",
              needs=("melee", "full-attack"), to_hit=-6, master_to_hit=-3, strikes=2, once_a_turn=True),
    Technique("flurry-of-blows", "Flurry of Blows", "attack", "Rapid Strike at -3, for 1 FP an attack", "B357",
              needs=("melee", "full-attack", "has-fp"), excludes=("rapid-strike", "mighty-blows"),
              to_hit=-3, master_to_hit=-1, strikes=2, once_a_turn=True, declared=_EFFORT, fumble=_STRAIN),
    Technique("mighty-blows", "Mighty Blows", "attack", "+2 damage or +1 a die, for 1 FP", "B357",
              needs=("melee", "plain-attack", "has-fp"), damage=2, damage_per_die=1, declared=_EFFORT, fumble=_STRAIN),
    Technique("dual-weapon-attack", "Dual-Weapon Attack", "attack", "One attack with each hand, at -4", "B417",
              needs=("two-hands",), excludes=("rapid-strike", "flurry-of-blows", "off-hand"),
              defaults=(Default("skill", -4),), cap=0, strikes=2, two_weapons=True, his_defense=-1),
    Technique("off-hand", "Off hand", "attack", "-4 without Ambidexterity", "B14",
              defaults=(Default("skill", -4),), cap=0, known_as="Off-Hand Weapon Training", off_hand=True,
              aliases=("Off-Hand Training",)),
    Technique("wild-swing", "Wild Swing", "attack", "At a foe to the side or behind: -5, at most 9", "B388",
              needs=("melee",), to_hit=-5, skill_cap=9, location="random"),
    Technique("chinks", "Chinks in armor", "attack", "-8 at the torso or -10 elsewhere, against half DR", "B400",
              needs=("pointed",), location="chinks"),
    Technique("stop-thrust", "Stop thrust", "attack", "+1 damage for each 2 yards that the foe came", "B366",
              needs=("melee", "thrust", "waiting"), damage_per_two_yards=1),
    Technique("unseen", "Unseen", "attack", "Defended at -4; a parry or block needs Hearing-2 first", "B394",
              his_defense=-4),
    Technique("braced", "Braced", "attack", "+1 to an aimed shot", "B364", needs=("ranged", "aiming"), to_hit=1),
    Technique("pop-up", "Pop-up", "attack", "-2, from cover and back", "B390", needs=("ranged",), to_hit=-2),
    Technique("feint", "Feint", "contest", "Its margin lowers defenses next turn", "B365",
              needs=("melee",), defaults=(_SKILL,), cap=4, resisted_by=(Default("melee"), _DX), must_succeed=True,
              success=Effect(bond="feint")),
    Technique("disarm", "Disarm", "contest", "After a hit on the weapon: a win knocks it away", "B401",
              needs=("melee", "foe-armed"), defaults=(_SKILL,), resisted_by=(_SKILL, Default("retain-weapon")),
              success=Effect(his_weapon="dropped"), tie=Effect(his_weapon="unready")),
    Technique("retain-weapon", "Retain Weapon", "check", "Stands in for skill against a disarm", "B232",
              defaults=(_SKILL,), cap=4),
)

DEFENSE_OPTIONS = (
    Technique("retreat", "Retreat", "defense", "+3 Dodge, +1 Parry or Block (+3 for fencers and boxers)", "B377",
              needs=("melee", "can-retreat"), dodge=3, parry=1, block=1, nimble_parry=3, once_a_turn=True,
              declared=Effect(bond="retreat")),
    Technique("dodge-and-drop", "Dodge and drop", "defense", "+3 Dodge against fire; ends prone", "B377",
              needs=("ranged", "upright"), only="dodge", dodge=3,
              declared=Effect(bond="dodge-and-drop", my_posture="lying")),
    Technique("acrobatic", "Acrobatic dodge", "defense", "Roll Acrobatics first: +2, or -2", "B375",
              needs=("acrobat",), only="dodge", once_a_turn=True, first="acrobatics-roll"),
    Technique("acrobatics-roll", "Acrobatics", "check", "", "B375",
              defaults=(Default("acrobatics"), Default("dx", -6)), success=Effect(bonus=2), failure=Effect(bonus=-2)),
    Technique("feverish", "Feverish Defense", "defense", "+2, for 1 FP", "B357",
              needs=("has-fp",), dodge=2, parry=2, block=2, declared=_EFFORT, fumble=_STRAIN),
    Technique("off-hand-parry", "Off-hand parry", "defense", "-2, but not with a main-gauche", "B376",
              only="parry", parry=-2, off_hand=True),
    Technique("parried-limb", "Wound the parried limb", "check", "A weapon that parries flesh may cut it", "B376",
              defaults=(_SKILL,), success=Effect(his_injury="weapon")),
    Technique("keep-feet", "Keep footing", "check", "", "B371", defaults=(_DX,), failure=_FALL),
    Technique("knockback", "Stay up after knockback", "check", "", "B378",
              defaults=(_DX, Default("acrobatics"), Default("judo")), failure=_FALL),
)

HOLDS = (
    Technique("grapple", "Grapple", "attack", "Takes hold of a part; no damage", "B370",
              defaults=(_DX, _GRAPPLING), bare=True, location="halved", per_sm=1, per_hand=2, deals="",
              excludes=("slam",), success=Effect(bond="grapple")),
    Technique("slam", "Slam", "attack", "Both take damage from HP and speed; the loser may fall", "B371",
              defaults=(_DX, Default("brawling"), Default("sumo wrestling")), bare=True, deals="slam"),
    Technique("break-free", "Break free", "contest", "ST against the holder's", "B371",
              needs=("held", "rested"), defaults=(_ST,), resisted_by=(_ST,), bare=True, strength=True, escapes=True,
              postured=False, per_hand=2, success=Effect(frees="me")),
    Technique("takedown", "Takedown", "contest", "The loser falls and loses any grip", "B370",
              needs=("foe-upright",), defaults=_BEST_OF_THREE, resisted_by=_BEST_OF_THREE, bare=True, strength=True,
              hold="any", success=Effect(his_posture="lying", frees="me"),
              failure=Effect(my_posture="lying", frees="him")),
    Technique("pin", "Pin", "contest", "A foe who is down becomes helpless", "B370",
              needs=("foe-down",), defaults=(_ST,), resisted_by=(_ST,), bare=True, strength=True, regular=True,
              postured=False, hold="torso", per_sm=3, more_hands=3, success=Effect(bond="pin")),
    Technique("choke", "Choke", "contest", "Crushing by the margin, then suffocation", "B370",
              needs=("larger-for-torso",), defaults=(_ST,), resisted_by=(_ST, _HT), bare=True, strength=True,
              postured=False, hold="neck", one_hand=-5, per_hand=2, torso=-5,
              success=Effect(his_injury="margin", bond="choke")),
    Technique("constrict", "Constrict", "contest", "Crushing by the margin", "B43",
              needs=("constrictor", "not-smaller"), defaults=(_ST,), resisted_by=(_ST, _HT), bare=True, strength=True,
              postured=False, hold="any", success=Effect(his_injury="margin")),
    Technique("neck-snap", "Neck snap", "contest", "ST-4; swing crushing to the neck", "B404",
              needs=("two-handed-hold",), defaults=(Default("st", -4),), cap=3, resisted_by=(_ST, _HT), bare=True,
              strength=True, postured=False, hold="neck", rigid_dr_only=True, success=Effect(his_injury="sw cr nkb")),
    Technique("wrench", "Wrench limb", "contest", "ST-4; swing crushing to the limb", "B404",
              needs=("two-handed-hold",), defaults=(Default("st", -4),), cap=3, resisted_by=(_ST, _HT), bare=True,
              strength=True, postured=False, hold="limb", rigid_dr_only=True, success=Effect(his_injury="sw cr nkb")),
    Technique("arm-lock", "Arm lock", "contest", "Crushing by the margin; +4 against escape", "B403",
              defaults=(_ST, Default("arm lock")), resisted_by=(_ST, _HT), bare=True, strength=True, postured=False,
              hold="arm", rigid_dr_only=True, declared=Effect(bond="arm-lock"), success=Effect(his_injury="margin")),
)
# fmt: on

BOOK = {row.key: row for row in (*ATTACK_OPTIONS, *DEFENSE_OPTIONS, *HOLDS)}
