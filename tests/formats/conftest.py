"""Small invented files in each format."""

import pytest


def _weapon(kind="w", usage="Swung", level=14, damage="1d+2 cut", skill="Broadsword", calc=None, **fields):
    return {
        "id": f"{kind}1",
        "usage": usage,
        "defaults": [{"type": "dx", "modifier": -5}, {"type": "skill", "name": skill}],
        "calc": {"level": level, "damage": damage, **(calc or {})},
        **fields,
    }


def _item(name, pounds=0, **fields):
    calc = {"extended_weight": f"{pounds} lb"}
    return {"id": "e1", "description": name, "quantity": 1, "equipped": True, "calc": calc, **fields}


def _character(scores=None, calc=None, locations=None, **fields):
    values = {"st": 10, "dx": 12, "iq": 10, "ht": 11, "will": 10, "per": 10, "basic_speed": 5.75, "basic_move": 5}
    values |= {"hp": {"value": 10, "current": 10}, "fp": {"value": 11, "current": 11}} | (scores or {})
    torso = {"id": "torso", "table_name": "Torso", "slots": 16, "calc": {"dr": {"all": 0}}}
    return {
        "version": 5,
        "profile": {"name": "Sentry"},
        "settings": {"body_type": {"name": "Lump", "roll": "3d", "locations": locations or [torso]}},
        "attributes": [
            {"attr_id": key, "calc": value if isinstance(value, dict) else {"value": value}}
            for key, value in values.items()
            if value is not None
        ],
        "calc": {"thrust": "1d-2", "swing": "1d", "basic_lift": "20 lb", "move": [5], "dodge": [8], **(calc or {})},
        **fields,
    }


class Gcs:
    weapon, item, character = map(staticmethod, (_weapon, _item, _character))


@pytest.fixture(scope="session")
def gcs():
    return Gcs


@pytest.fixture(scope="session")
def gca():
    scores = {"ST": 12, "DX": 12, "IQ": 10, "HT": 12, "Hit Points": 14, "Fatigue Points": 12, "Basic Speed": 6.25}
    scores |= {"Dodge": 10, "Size Modifier": -1, "Encumbrance Penalty": 1, "Striking ST": 14, "Lifting ST": 15}
    attributes = "".join(f"<trait><name>{name}</name><score>{n}</score></trait>" for name, n in scores.items())
    return rf"""<?xml version="1.0" encoding="utf-8"?>
<gca5 xmlns="gca5"><character><name>Éowa</name><bodytype>Humanoid</bodytype><currentloadout>War</currentloadout>
<notes>{{\rtf1\ansi{{\fonttbl{{\f0 Arial;}}}}\pard Caf\'e9 owner\par Owes \{{much\}}}}</notes>
<body><bodyitem><name>Torso</name><dr>1</dr></bodyitem></body>
<loadouts><loadout><name>War</name><items><item idkey="7"/></items><body>
  <bodyitem><name>Torso</name><dr>4/2[note]*</dr></bodyitem><bodyitem><name>Skull</name><dr>5</dr></bodyitem>
  <bodyitem><name>Arms</name><dr>3</dr></bodyitem></body></loadout></loadouts>
<basicdamages><basicdamage><st>14</st><thbase>1</thbase><thadd>0</thadd><swbase>2</swbase></basicdamage></basicdamages>
<traits><attributes>{attributes}
  <trait><name>Punch</name><attackmodes><attackmode><name>Punch</name><chardamage>1d-1</chardamage>
    <chardamtype>cr</chardamtype><charskillscore>12</charskillscore><charparryscore>9</charparryscore></attackmode>
  </attackmodes></trait></attributes>
<advantages>
  <trait><name>Fit</name><level>2</level><calcs><cost>5/15</cost><levelnames>,Very Fit</levelnames></calcs></trait>
  <trait><name>Hard to Kill</name><level>1</level><hide>yes</hide><calcs><cost>2/4</cost></calcs></trait>
  <trait><name>Injury Tolerance</name><level>1</level><modifiers><modifier><name>No Neck</name></modifier></modifiers>
    <attackmodes><attackmode><chardamage>0d</chardamage></attackmode></attackmodes></trait></advantages>
<skills><trait><name>Guns</name><nameext>Pistol</nameext><level>13</level></trait></skills>
<spells><trait><name>Light</name><level>12</level><ref><castingcost>1</castingcost></ref></trait></spells>
<equipment>
  <trait idkey="7"><name>Shield</name><armordata><chardb>2</chardb></armordata><attackmodes><attackmode>
    <chardamage>1d</chardamage><chardamtype>cr</chardamtype><charskillscore>12</charskillscore>
    <charparryscore>No</charparryscore><charblockscore>11</charblockscore></attackmode></attackmodes></trait>
  <trait><name>Pistol</name><count>2</count><weight>5</weight><attackmodes><attackmode><chardamage>2d</chardamage>
    <chararmordivisor>2</chararmordivisor><chardamtype>pi</chardamtype><charskillscore>13</charskillscore>
    <charrangehalfdam>100</charrangehalfdam><charrangemax>900</charrangemax><charshots>6(3i)</charshots>
    <charparryscore>9</charparryscore></attackmode></attackmodes></trait></equipment></traits></character></gca5>"""


@pytest.fixture(scope="session")
def igroup():
    return """<GURPSActorGroupList schemaVer="5">
<GroupFolder name="Groups">
<GroupFolder name="Hills">
<ActorGroup name="Raiders">
<Actor name="Grub "the Loud" & Co" default_attack="1" state="[StunPhys, Prone]" type="Enemy">
<HP>14</HP>
<Injury>3</Injury>
<Speed>5.25</Speed>
<Will></Will>
<DR>4/2*+1(1)</DR>
<CR></CR>
<HtK>2</HtK>
<IT>no brain; damage reduction 3</IT>
<Vuln>cr *2</Vuln>
<Fast Talk>12</Fast Talk>
<Notes>first <line>
second line</Notes>
<Attack name="Scimitar" skill="13" damage="1d+3 cut" unbalanced="false" />
<Attack name="Axe" skill="12" damage="sw+2" unbalanced="true" />
</Actor>
</ActorGroup>
</GroupFolder>
<ActorGroup name="Friends">
<Actor name="Dog" default_attack="0" state="[]" type="Ally">
<Name>Biscuit</Name>
<Shield_DB>0</Shield_DB>
</Actor>
</ActorGroup>
</GroupFolder>
</GURPSActorGroupList>
"""


@pytest.fixture(scope="session")
def roster():
    return (
        "Name,Strength,DX,IQ,HT,Hit Points,Basic Speed,SM,Dodge,Parry,DR,Weapon,Skill,Damage,Traits,Count,Lair\n"
        'Orc Brute,13,11,9,12,15,5.75,0,8,9,4/2*,Axe,13,2d+1 cutting,"HPT, Fit",3,Cave\n'
        "Émile,10,13,12,10,10,6.25,-1,9,N/A,1,Rapier,15,1d-1 imp,,,\n"
    )
