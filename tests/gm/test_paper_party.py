"""Six heroes of level 10 are typed in as they are on paper, and played with mouse and keys.

Every expected number is worked from the SRD in the comment beside it.
"""

from tracker.gm.fight.creature_panel import CreaturePanel
from tracker.model.campaign import Outcome

# Name, race, class, the six scores; armor, melee, ranged, feats, items, skills, alignment.
HEROES = {
    "Dor|dwarf|fighter 10|18|13|16|10|12|6|+1 full plate, +1 heavy steel shield"
    "|+1 flaming dwarven waraxe|composite longbow|Power Attack, Cleave, Iron Will, "
    "Weapon Focus (dwarven waraxe), Weapon Specialization (dwarven waraxe), "
    "Greater Weapon Focus (dwarven waraxe), Improved Critical (dwarven waraxe)"
    "|belt of giant strength +4, cloak of resistance +2|climb 8|LN": {"hp": "94"},
    "Pip|halfling|rogue 10|10|20|12|14|10|10|+1 mithral chain shirt|+1 rapier|shortbow"
    "|Weapon Finesse, Dodge|ring of protection +2, gloves of dexterity +2, "
    "2 potions of cure light wounds|tumble 20|CG": {"qualities": "crippling strike"},
    "Ansa|human|cleric 10|14|10|14|10|20|14|+1 full plate, heavy shield|heavy mace|light crossbow"
    "|Extra Turning, Combat Casting|cloak of resistance +2, periapt of wisdom +2"
    "|concentration 15|NG": {
        "prepared": "2 bless, flame strike, prayer",
        "domains": "sun, healing",
    },
    "Ila|elf|wizard 10|8|16|12|21|12|10||quarterstaff|longbow|Spell Focus (evocation)"
    "|headband of intellect +2, bracers of armor +3, wand of magic missile (CL 9, 20 charges)"
    "|concentration 14|N": {"prepared": "fireball, haste", "qualities": "specialist (evocation)"},
    "Fen|half-elf|druid 10|10|12|14|10|20|12|+1 hide|scimitar|sling|Natural Spell"
    "|periapt of wisdom +2|concentration 15|N": {"prepared": "barkskin, call lightning"},
    "Kay|human|paladin 10|18|10|14|10|12|16|+1 full plate, heavy shield|+1 lance or longsword|"
    "|Mounted Combat, Ride-By Attack, Spirited Charge"
    "|amulet of natural armor +1, cloak of charisma +2|ride 13|LG": {"prepared": "bless"},
}
FOLDS = {"hp": "Numbers · dashed: worked out", "qualities": "Special"}


def enter_hero(gm, paper, more):
    """Returns the melee line that the editor showed."""
    gm.key("Ctrl+Shift+C")
    dialog = gm.dialog()
    editor = dialog.editor
    for index, text in enumerate(paper.split("|")):
        gm.type(text)
        gm.key("Tab", *["Space"] * (index == 8))
    for key, text in more.items():
        if not editor.fields[key].isVisible():
            gm.click(gm.button(FOLDS.get(key, "Magic"), editor))
        if not editor.fields[key].hasFocus():
            gm.click(editor.fields[key])
        gm.type(text)
    melee = editor.attacks["melee"].text()
    gm.click(gm.button("Add", dialog))
    gm.activate()
    return melee


def enter_the_party(gm):
    lines = []
    for paper, more in HEROES.items():
        with gm.budget(25):
            lines.append(enter_hero(gm, paper, more))
    # 10 + 6 + 1 + 2 for the feats, and 6 + 1 + 2. Pip: 7 + 6 + 1 + 1 for size.
    assert "+19/+14 (1d10+9/19-20/×3 plus 1d6 fire)" in lines[0]
    assert "+15/+10 (1d4+1/18-20)" in lines[1]
    gm.script("""
        show Dor => hp=94 ac=23 fort=12 ref=6 will=8 speed=20  # AC 10 + 9 + 3 + 1
        show Pip => hp=47 ac=24 flat_footed=24 fort=5 ref=14 will=4  # 10 + 5 + 6 + 1 + 2
        show Ansa => hp=68 ac=21 fort=11 ref=5 will=15  # Will 7 + 6 + 2
        show Ila => hp=36 ac=16 fort=4 ref=6 will=8
        show Fen => hp=68 ac=15 fort=9 ref=4 will=13
        show Kay => hp=79 ac=22 fort=13 ref=7 will=8  # Each save has Charisma's 4.
    """)
    for paper in HEROES:
        gm.script(f"show {paper.partition('|')[0]} => not_applied#=0")


def set_the_scene(gm):
    places = {"Dor": "E5", "Pip": "M3", "Ansa": "E8", "Ila": "A5", "Fen": "A9", "Kay": "B14"}
    for count, (name, square) in enumerate(places.items()):
        gm.script(f"{name} place {square}\n{name} init {20 - count}")
    gm.script("""
        add wolf name=Fang side=party at=A11 init=5
        add "heavy warhorse" name=Steed side=party at=C14 init=15
        add "hill giant" name=Giant at=J5 init=4
        add Wight at=E11 init=3
        add Ogre at=P14 init=1 hp=90
    """)
    for animal, role, master in ("Fang", "Companion", "Fen"), ("Steed", "Mount", "Kay"):
        gm.right_click(animal)
        gm.choose("GM", "Make a companion of", role)
        gm.click(master)
    gm.command("Kay mount Steed")
    gm.activate()
    # Four more Hit Dice, +6 natural armor, +2 Strength and +10 feet.
    gm.script("show Steed => hp=60 ac=20 str=20 speed=60\nshow Fang => bab=6 str=16")


def roll(gm, *dice):
    for each in dice:
        gm.enter(str(each))


def use(gm, key, *path):
    gm.key(key)
    gm.choose(*path)


def cast(gm, spell, where):
    gm.key("V")
    gm.enter(spell)
    gm.activate()
    gm.click(where)


def pass_to(gm, name):
    for _ in range(12):
        gm.key("N")
        if gm.game.fight.creature(gm.desk.current).name == name:
            return
    raise AssertionError(f"{name}’s turn never came")


def has_logged(gm, text):
    return any(text in entry.text for entry in gm.game.copy.log())


def first_round(gm):
    gm.key("N")
    gm.drag("Dor", "Giant")
    roll(gm, 12, 6, 3)
    assert has_logged(gm, "12 + 21 = 33 against AC 20, for 18")  # A charge, and 6 + 9 + 3 fire.
    gm.key("N")
    gm.drag("Pip", "L5")
    gm.double_click("Giant")
    roll(gm, 10, 3, 17)
    assert has_logged(gm, "10 + 17 = 27 against AC 20, for 21")  # Flanking, with 5d6.
    gm.script("show Giant => hp=63 str=23")
    gm.key("N")
    use(gm, "Shift+V", "Turn undead")
    roll(gm, 10, 7)
    gm.script("show Wight => conditions+=dead")  # She has over twice its 4 Hit Dice.
    gm.key("N")
    cast(gm, "fireball", "Q15")
    gm.script("dice 20 1")
    gm.key("Return")
    assert has_logged(gm, "against DC 20")  # 10 + 3 + 6 + 1
    gm.script("show Ogre => hp=70")
    gm.key("N")
    use(gm, "Shift+V", "Wild shape", "Brown bear")
    gm.script("odds Fen Giant => attack=14 damage=8")  # 7 + 8 - 1
    gm.key("N")
    use(gm, "Shift+V", "Declare smite")
    gm.drag("Kay", "Ogre")
    roll(gm, 10, 12)
    # 15 + 2 + 4 for the smite. The lance is in one hand: 3d8 + 3 * (4 + 1 + 10).
    assert has_logged(gm, "10 + 21 = 31") and has_logged(gm, "for 57")
    pass_to(gm, "Giant")
    gm.script("dice 19 9")
    gm.double_click("Dor")
    gm.key("Return")
    assert has_logged(gm, "19 + 15 = 34 against AC 25, for 18")  # 23 + 4 against giants - 2


def second_round(gm):
    pass_to(gm, "Ansa")
    gm.drag("Ansa", "H5")
    cast(gm, "cure serious", "Dor")
    roll(gm, 4)
    assert has_logged(gm, "in place of prayer")
    gm.script("show Dor => hp=91")  # 76 + 4 + 11, by the Healing domain.
    gm.key("N")
    use(gm, "Shift+I", "Wand")
    gm.click("Giant")
    roll(gm, 15)
    gm.script("show Giant => hp=43\nshow Ila => carries~19")


def test_the_party_is_entered_and_plays_a_fight_its_end_and_a_camp(gm):
    enter_the_party(gm)
    set_the_scene(gm)
    first_round(gm)
    second_round(gm)
    gm.key("Ctrl+Shift+E")
    gm.dialog()
    gm.key("Space", "Return")
    gm.dialog()
    gm.enter()
    gm.activate()
    # The giant surrenders: 300 * 10 * (2 ^ -1.5 + 2 ^ -3.5) / 6. The animals take no share.
    assert gm.game.fight.one(Outcome).xp == {paper.partition("|")[0]: 221 for paper in HEROES}
    gm.script("Pip damage 25\nshow Ila => spells_left-=fireball")
    gm.key("Ctrl+Shift+D")
    gm.dialog()
    gm.enter("1")
    gm.script("""
        show Pip => hp=32
        show Fen => str=10
        show Ila => spells_left+=fireball carries~19
    """)


def test_names_complete_as_they_are_typed(gm):
    gm.key("Ctrl+Shift+C")
    editor = gm.dialog().editor
    assert [key for key, field in editor.fields.items() if field.isVisible()] == [
        *("name", "race", "class", "str", "dex", "con", "int", "wis", "cha")
    ]
    gm.click(gm.button("Equipment and feats", editor))
    editor.fields["feats"].setFocus()
    gm.type("power at, whirl")
    gm.key("Return")
    gm.type(", My Own Feat")
    assert editor.fields["feats"].text() == "Power Attack, Whirlwind Attack, My Own Feat"
    gm.key("Tab")
    gm.type("2 potion of haS")
    gm.key("Tab")
    assert editor.fields["items"].text() == "2 potion of haste"
    assert editor.fields["skills"].hasFocus()


def test_a_new_level_takes_three_inputs(gm):
    gm.script('add Tor side=party at=E5 class="fighter 5"\nstart alert')
    with gm.budget(3):
        gm.key("Ctrl+E")
        gm.click(gm.window.panels.open(CreaturePanel).numbers.level_up)
        gm.choose("Fighter 6")
    gm.script("show Tor => bab=6\nundo\nshow Tor => bab=5")
