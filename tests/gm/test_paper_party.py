"""Six heroes of level 10 are typed in as they are on paper, and played."""

from tracker.gm.fight.creature_panel import CreaturePanel

# Name, race, class, the six scores; armor, melee, ranged, feats, items, skills, alignment; spells.
HEROES = [
    "Dor|dwarf|fighter 10|18|13|16|10|12|6|+1 full plate, heavy shield|+1 dwarven waraxe|longbow"
    "|Power Attack, Cleave, Weapon Focus (dwarven waraxe)|belt of giant strength +4|climb 8|LN|",
    "Pip|halfling|rogue 10|10|20|12|14|10|10|+1 mithral chain shirt|+1 rapier|shortbow"
    "|Weapon Finesse, Dodge|ring of protection +2, 2 potions of cure light wounds|tumble 18|CG|",
    "Ansa|human|cleric 10|14|10|14|10|20|14|+1 full plate|heavy mace|light crossbow"
    "|Extra Turning, Combat Casting|cloak of resistance +2|concentration 15|NG"
    "|2 bless, flame strike",
    "Ila|elf|wizard 10|8|16|12|21|12|10||quarterstaff||Spell Focus (evocation), Empower Spell"
    "|wand of magic missile (CL 9, 20 charges)|concentration 14|N|2 fireball, haste, cone of cold",
    "Fen|half-elf|druid 10|10|12|14|10|20|12|hide|scimitar|sling|Natural Spell"
    "|periapt of wisdom +2|concentration 15|N|barkskin, call lightning",
    "Kay|human|paladin 10|18|10|14|10|12|16|+1 full plate, heavy shield|+1 lance or longsword|"
    "|Mounted Combat, Ride-By Attack, Spirited Charge|amulet of natural armor +1|ride 13|LG|bless",
]


def enter_hero(gm, paper):
    *texts, spells = paper.split("|")
    gm.key("Ctrl+Shift+C")
    editor = gm.dialog().editor
    for index, text in enumerate(texts):
        gm.type(text)
        gm.key("Tab", *["Space"] * (index == 8))
    if spells:
        gm.key("Space")
        gm.type(spells)
        gm.key("Tab")
    assert not editor.problem.text()
    gm.enter()
    gm.activate()


def test_the_party_is_entered_and_plays_a_round(gm):
    for paper in HEROES:
        with gm.budget(25):
            enter_hero(gm, paper)
    # Dor: 10 + 9 + 2 + 1, and 10 + 6 + 1 + 1 to hit. Kay's saves add her Charisma.
    gm.script("""
        show Dor => ac=22 str=22 speed=20 hp=89 not_applied#=0
        show Pip => ac=23 size=small ref=13 not_applied#=0
        show Ansa => will=14 not_applied#=0
        show Ila => spells_left+=Fireball not_applied#=0
        show Fen => wis=22 not_applied#=0
        show Kay => ac=22 fort=12 will=7 not_applied#=0
    """)
    places = zip(
        ("Dor", "Pip", "Ansa", "Ila", "Fen", "Kay"),
        ["E5", "H5", "E8", "A5", "A9", "B14"],
        strict=True,
    )
    for count, (name, square) in enumerate(places):
        gm.script(f"{name} place {square}\n{name} init {20 - count}")
    gm.script("""
        add "heavy warhorse" name=Steed side=party at=C14 qualities="special mount of Kay"
        add "hill giant" name=Giant at=F5 init=4 hp=400
        add Wight at=E11 init=3
        add Ogre at=P14 init=1 hp=200
        react all never
        rolls party rolled
    """)

    def play(*lines, dice=""):
        for line in lines:
            before = len(gm.game.copy.log())
            gm.script(f"dice clear\ndice {dice}" if dice else "dice clear")
            gm.command(line)
            while gm.game.question:
                gm.key("Return")
            assert len(gm.game.copy.log()) > before, (line, gm.notice)
            gm.activate()

    play("Kay mount Steed", "start alert")
    gm.script("odds Dor Giant => attack=20 damage=7")
    play("Dor attack Giant", "next", dice="10 5")
    gm.script("show Giant => hp=388")
    play("Pip attack Giant", "next", dice="10 3 15")
    gm.script("show Giant => hp=369")
    play('Ansa use "turn undead"', "next", dice="10 7")
    gm.script("show Wight => conditions+=dead")
    play("Ila use wand Giant", "next", dice="10")
    gm.script("show Giant => hp=354")
    play('Fen use "wild shape" choice="brown bear"', "next")
    gm.script("show Fen => str=27")
    play("Kay charge Ogre", dice="10 12")
    gm.script("show Ogre => hp=173")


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
