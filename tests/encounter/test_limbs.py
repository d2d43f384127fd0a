"""What a lost shield, arm, leg or eye takes away (B420-421), and what ends a hold or an Aim."""

import pytest

from tests.encounter.table import BOW, PUNCH, SWORD, armed, play, weapon

BASH = weapon("Shield", 14, "1d cr", weight=15)
KNIGHT = armed(SWORD, BASH, db=2, block=11, hp=20)
KNIFE = weapon("Knife", 12, "1d imp", weight=1)
RIFLE = weapon("Rifle", 12, "4d pi", range="500", acc=4, shots=5, reload=3, two_handed=True)
PISTOL = weapon("Pistol", 12, "2d pi", range="150", acc=2, shots=5, reload=3)
GRAB = "attack Ann Bob grapple hit vs none"


def fight(script, ann=armed(SWORD), bob=armed(SWORD)):
    __tracebackhide__ = True
    return play(script, Ann=ann, Bob=bob, Cy=armed(SWORD))


def maim(part, who="Ann"):
    return f"hit {who} 11 cut {part} / skip / clear {who} shock / heal {who} 99"


@pytest.mark.parametrize("verb", ["drop", "break"])
def test_a_shield_that_is_lost_neither_blocks_nor_shields(verb):
    fight(
        f"""
        show Ann => dodge 10; parry 12; block 13
        {verb} Ann shield => Ann.dodge 8; Ann.parry 10; Ann.block null
        ready Ann shield => Ann.block 13
        """,
        KNIGHT,
    )


@pytest.mark.parametrize("how", ["with sword", "with bow range 2", "with sword technique unseen"])
def test_a_shield_that_is_lost_does_not_cover_its_arm(how):
    fight(
        f"""
        odds Bob Ann {how} at left-arm => skill 10
        drop Ann shield / odds Bob Ann {how} at left-arm => skill 12
        odds Bob Ann {how} at left-hand => skill 10
        """,
        KNIGHT,
        armed(SWORD, BOW),
    )


@pytest.mark.parametrize(("mishap", "why"), [(maim("left-arm"), "crippled"), ("mark Ann shield-unready", "unready")])
def test_a_shield_that_cannot_block_cannot_bash(mishap, why):
    fight(f"{mishap} / attack Ann Bob with shield => refused {why}", KNIGHT)


def test_with_the_weapon_arm_crippled_he_fights_with_the_other_in_place_of_his_shield():
    fight(
        f"""
        {maim("right-arm")} => Ann is Sword dropped; Ann.block 13
        attack Ann Bob with knife => refused Knife is unready
        ready Ann sword / odds Ann Bob with sword => skill 10; Ann.parry 10; Ann.block null
        odds Ann Bob with sword off-hand => skill 10
        odds Ann Bob with sword feint => skill 10
        odds Bob Ann feint => defense 10
        defend Ann parry off-hand => waits Ann defense 10
        """,
        KNIGHT | {"attacks": [SWORD, KNIFE]},
    )


def test_ambidexterity_and_bare_hands_lose_nothing_to_the_off_hand():
    script = f"{maim('right-arm')} / ready Ann sword / odds Ann Bob with {{}} => skill {{}}"
    fight(script.format("sword", "14; Ann.parry 10"), armed(SWORD, hp=20, traits=["Ambidexterity"]))
    fight(script.format("punch", 12), armed(SWORD, PUNCH, hp=20))


@pytest.mark.parametrize(
    ("side", "lost", "kept"), [("right", "parry", "Ann.block 11"), ("left", "block", "Ann.parry 10")]
)
def test_a_locked_arm_cannot_use_what_it_holds(side, lost, kept):
    fight(
        f"""
        attack Bob Ann arm-lock at {side}-arm / roll 16 / roll 5 => Ann.{lost} null; {kept}
        release Bob => Ann.parry 12; Ann.block 13
        """,
        KNIGHT | {"attacks": [SWORD]},
    )


def test_a_kick_takes_one_sound_leg():
    fight(
        f"""
        {maim("left-leg")} / odds Ann Bob => skill 8
        {maim("right-leg")} / attack Ann Bob => refused no sound leg
        """,
        armed(weapon("Kick", 12, "1d cr"), hp=20),
    )


def test_the_second_eye_blinds():
    fight(
        """
        hit Ann 1 pi right-eye / skip / clear Ann shock / odds Ann Bob => skill 13
        hit Ann 1 pi left-eye / skip / clear Ann shock / odds Ann Bob => skill 4; Ann.dodge 4; Ann is blind
        odds Ann Bob feint => skill 4
        clear Ann crippled / odds Ann Bob => skill 14
        """,
        armed(SWORD, hp=20),
    )


def test_an_eye_that_is_given_no_side_is_the_one_that_he_has_left():
    fight(
        """
        hit Ann 1 pi eye / skip / clear Ann shock => Ann is eye crippled; Ann is not blind
        hit Ann 1 pi eye / skip / clear Ann shock => Ann is other eye crippled; Ann is blind
        clear Ann other eye => Ann is eye crippled; Ann is not blind
        """,
        armed(SWORD, hp=20),
    )


def test_a_feint_is_not_resisted_with_a_weapon_that_is_lost():
    fight("odds Ann Bob feint => defense 14\nbreak Bob / odds Ann Bob feint => defense 10")


def test_a_knockdown_drops_the_weapon_that_a_disarm_left_unready():
    fight(
        """
        attack Bob Ann disarm / roll 10 / roll 10 => Ann is Sword unready
        hurt Ann 7 / roll 13 => Ann is Sword dropped
        """,
        armed(SWORD, KNIFE),
    )


@pytest.mark.parametrize(
    ("event", "aim"),
    [
        ("drop Ann sword", "is"),
        ("drop Ann bow", "is not"),
        ("ready Ann sword", "is not"),
        ("hurt Ann 11 / pass / fail", "is not Sword dropped; Ann is Bow dropped; Ann is not"),
    ],
)
def test_an_aim_goes_with_the_weapon_that_is_aimed(event, aim):
    fight(f"aim Ann Bob / {event} => Ann {aim} aims at Bob (1)", armed(SWORD, BOW, hp=20))


def test_turns_of_reloading_count_for_one_weapon_and_are_his_maneuver():
    fight(
        """
        attack Ann Bob with rifle roll 16 / attack Ann Bob with pistol roll 16 all-out-attack determined
        reload Ann rifle => Ann.dodge null
        next / next / next / next / reload Ann rifle / reload Ann pistol => logs 1 of 3; Ann is Ready
        reload Ann rifle / reload Ann rifle / ready Ann pistol / reload Ann pistol => logs 1 of 3
        reload Ann => logs 2 of 3
        """,
        armed(RIFLE, PISTOL),
    )


def test_reloading_at_0_hp_is_not_doing_nothing():
    fight(
        """
        attack Ann Bob roll 16 / set Ann hp 0 / next / next / next / next
        set Ann maneuver do-nothing => waits nothing
        reload Ann => waits Ann consciousness 10
        """,
        armed(RIFLE),
    )


def test_one_shot_serves_one_of_two_waiting_attacks():
    fight("attack Ann Bob / attack Ann Cy / roll 16 => waits nothing", armed(RIFLE | {"shots": 1}))


def test_a_spell_takes_someone_who_can_act():
    fight(
        """
        mark Ann stunned / check Ann fireball => refused cannot act
        check Ann will => waits Ann skill 10
        """,
        {"spells": [{"name": "Fireball", "level": 14}]},
    )


@pytest.mark.parametrize(
    "event",
    [
        "attack Ann Bob grapple at left-leg hit vs none",
        "attack Ann Bob arm-lock roll 18 defense 3",
        f"{maim('right-arm')} / {maim('left-arm')}",
        "mark Ann paralysis",
        "set Ann posture lying / attack Cy Ann pin / roll 5 / roll 18",
        "attack Cy Ann takedown / roll 3 / roll 18",
    ],
)
def test_a_choke_ends_with_the_grip_on_the_neck(event):
    fight(
        f"""
        attack Ann Bob choke / roll 9 / roll 10 => Bob is choked by Ann
        {event} => Bob is not choked by Ann; Bob is not held by Ann (neck)
        """,
        armed(SWORD, hp=20),
    )


def test_a_holder_with_one_sound_hand_keeps_his_grip():
    fight(f"{GRAB} / {maim('right-arm')} => Bob is held by Ann (torso)", armed(SWORD, hp=20))


LOCK = "attack Bob Ann arm-lock at right-arm / roll 16 / roll 5"
DAGGER = weapon("Main-Gauche", 14, "1d imp", weight=1.25)


@pytest.mark.parametrize("event", [maim("right-arm"), "hurt Ann 11 / fail", "drop Ann"])
def test_the_weapon_in_a_locked_arm_can_still_be_dropped(event):
    fight(f"{LOCK} / {event} / release Bob => Ann is Sword dropped", armed(SWORD, hp=20))


@pytest.mark.parametrize(("event", "parry"), [(LOCK, 8), (maim("right-arm"), 10)])
def test_the_weapon_in_his_other_hand_stays_ready(event, parry):
    fight(f"{event} => Ann.parry {parry}", armed(SWORD, DAGGER, hp=20))


@pytest.mark.parametrize("last_used", ["sword", "main-gauche"])
@pytest.mark.parametrize(
    ("arm", "lost", "kept"), [("right-arm", "Sword", "Main-Gauche"), ("left-arm", "Main-Gauche", "Sword")]
)
def test_a_crippled_arm_drops_its_own_weapon_of_a_pair(last_used, arm, lost, kept):
    script = (
        f"attack Ann Bob with {last_used} roll 16 / {maim(arm)} => Ann is {lost} dropped; Ann is not {kept} dropped"
    )
    fight(script, armed(SWORD, DAGGER, hp=20))


def test_a_main_gauche_alone_is_in_the_right_hand():
    fight(f"{maim('right-arm')} => Ann is Main-Gauche dropped", armed(DAGGER, hp=20))


def test_no_other_weapon_takes_the_place_of_a_locked_one():
    fight(f"{LOCK} / attack Ann Bob with knife => refused no hand is free", KNIGHT | {"attacks": [SWORD, KNIFE]})
    fight(f"{LOCK} / odds Ann Bob with knife => skill 4", armed(SWORD, KNIFE))


def test_a_lock_moves_to_the_other_arm():
    fight(f"{LOCK} / {LOCK.replace('right', 'left')} => Ann.parry 8; Ann is arm locked by Bob")


def test_two_weapons_take_two_free_arms():
    locked = LOCK.replace("right", "left")
    fight(f"{locked} / attack Ann Bob dual-weapon-attack => refused each hand", armed(SWORD, DAGGER))


def test_a_beast_kicks_with_its_other_legs():
    beast = armed(weapon("Kick", 12, "1d cr"), hp=20, body="Quadruped")
    fight(f"{maim('right-foreleg')} / {maim('left-foreleg')} / attack Ann Bob => waits Ann attack 8", beast)


def test_a_cloak_still_blocks_when_the_shield_is_broken():
    fight("break Ann shield => Ann.block 13", KNIGHT | {"attacks": [BASH, weapon("Heavy Cloak", 12, "")]})


def test_an_aim_helps_only_the_weapon_that_was_aimed():
    fight(
        """
        aim Ann Bob with rifle / odds Ann Bob with pistol => skill 12
        aim Ann Bob / odds Ann Bob with rifle => skill 17
        aim Ann Bob with pistol / odds Ann Bob with pistol => skill 14
        drop Ann rifle / aim Ann Bob with rifle => refused Rifle is dropped
        aim Ann Bob with sword => refused cannot be aimed
        """,
        armed(RIFLE, PISTOL, SWORD),
    )


def test_an_aim_that_names_no_weapon_helps_whichever_is_shot():
    fight(
        f"""
        aim Ann Bob / odds Ann Bob with pistol => skill 14
        odds Ann Bob with rifle => skill 16
        {maim("right-arm")} => Ann is Rifle dropped; Ann is not aims at Bob (1)
        """,
        armed(KNIFE | {"usage": "thrown", "range": "10"}, RIFLE, PISTOL, hp=20),
    )


@pytest.mark.parametrize(
    ("before", "used", "row", "after"),
    [
        ("next", "shield", 15, "Ann is left arm numb; Ann is not Sword dropped"),
        (f"{maim('right-arm')} / ready Ann sword", "sword", 15, "Ann is left arm numb; Ann is Sword dropped"),
        ("mark Ann armored +20 dr", "sword", 5, "Ann.hp 20"),
        ("next", "shield", 8, "Ann.block null"),
    ],
)
def test_a_fumble_goes_by_the_arm_that_struck_and_by_how_he_stands(before, used, row, after):
    fight(f"{before} / attack Ann Bob with {used} / roll 18 / roll {row} => {after}", KNIGHT)


def test_a_committed_kick_costs_the_dodge_though_it_shares_its_name_with_a_punch():
    usages = [weapon("Natural Attacks", 12, "1d cr", usage=usage) for usage in ("Punch", "Kick")]
    script = "attack Ann Bob with kick committed-attack determined roll 15 => Ann.dodge null; Ann.parry 7"
    fight(script, armed(*usages))


def test_a_direct_hit_throws_its_fragments():
    grenade = weapon("Grenade", 12, "4d cr ex [2d]", range="30")
    fight("attack Ann Bob hit damage 4 vs none => logs fragment", armed(grenade))
