"""A seeded random GM. It writes its commands from the declarations, so it plays new ones too.

    player = RandomPlayer(Game(seed=1), seed=1)
    player.set_up()
    for _ in range(200):
        player.play()

`player.script` is what it has done, for `tracker run --seed`. `player.done` counts the actions
by verb, `player.taken` the reactions and `player.typed` the other commands.
"""

import random
import re
from collections import Counter
from string import Template
from typing import get_args

from tests.support import cast
from tests.support.battle import CAST
from tracker.commands.shell import COMMANDS, CREATURE_COMMANDS, Shell
from tracker.commands.words import quoted
from tracker.editing.brushes import BRUSHES
from tracker.engine.action import ACTIONS
from tracker.engine.inputs import arguments_of, subject_of
from tracker.engine.reaction import REACTIONS
from tracker.errors import Objected, Refused
from tracker.game.faults import Fault
from tracker.grid.squares import Square
from tracker.locate import resource
from tracker.model.battlefield import Trap
from tracker.model.creature import Creature
from tracker.model.effect import Link
from tracker.model.encounter import Board, Turn
from tracker.model.places import PropKind
from tracker.model.spell import Recipe
from tracker.rules.casting.behaviour import behaviour_of
from tracker.rules.casting.cast_spell import origin_of
from tracker.rules.casting.item_spells import item_spells
from tracker.rules.casting.repertoire import Repertoire
from tracker.rules.casting.slots import spells_here
from tracker.rules.casting.targets import needs
from tracker.rules.casting.usables import powers_of
from tracker.rules.creature.profile import profile
from tracker.rules.space.light import SOURCES

NAMES = ["Tor", "<b>Grük</b>", 'O\'Neil "the Red"', "next", "龍", "Orc 2", "Gar", "{0}", "Ugg"]
KINDS = [
    "$fighter",
    "$master",
    "$pikeman",
    "$archer",
    "$mage $metamagic",
    "$grunt",
    "$giant",
    'hp=60 bab=11 dex=17 tumble=12 sneak=3 ranged="dagger +14 (1d4/19-20)"'
    ' melee="rapier +12/+7/+2 (1d6/18-20) and short sword +12 (1d6/19-20)"',
    'size=large reach=10 hp=63 bab=4 str=23 regeneration=5 qualities="improved grab"'
    ' melee="2 claws +9 (1d6+6) and bite +4 (1d6+3 plus 1d6 fire)"',
    "size=tiny hp=12 fly=40",
]
FEATS = [
    "Combat Reflexes",
    "Improved Sunder",
    "Run",
    "Combat Expertise",
    "Power Attack",
    "Dodge",
    "Mobility",
    "Cleave",
    "Rapid Shot",
    "Spring Attack",
    "Improved Trip",
    "Improved Unarmed Strike",
    "Two-Weapon Fighting",
]
STEEDS = ['"Heavy Warhorse"', "Griffon", "Worg", "Pegasus", "Nightmare"]
TEXTS = ["fire", "gold", "party", "foes", "red team", "<i>{}</i>", "bless", "Zap", "龍"]
SPELLS = ["fireball", '"magic missile"', "haste", "bless", "knock", '"burning hands"', "web"]
PROPS = [
    "prize Key holder={me}\nendgame use\nendgame hide\nendgame destroy",
    "prize Key at={square}\nmethod Ask repeatable skill=search dc=10",
    "faction foes wants=Key\nfaction cult front=foes\nally party cult",
    "progression foes Howl round=2\nprogression foes Flee do {other} shaken\nprogression foes Go",
    "person {other} goal=gold attitude=friendly",
    "cliche {me} Brawler 3\ncliche {other} Sneak 2\nduel {me} {other}\nduel say Hit",
    "cliche {me} Brawler 3\ncliche {other} Sneak 2\nshowdown {me} {other}",
    "trap pit {square} found\ndoor {square} C3",
    "{me} place K5\ndoor L5 L6\nportal locked K5\nforce {me} picklock",
    "spell Zap level=1 damage=1d6 range=close",
    "blast burst 10 {square} damage=2d6 save=reflex dc=14",
    "force {me} ritual fireball enlarge",
    "force {me} cast fireball {square}",
    "force {me} cast web {square}",
    'force {me} cast "wall of fire" {square} E5',
    'force {me} cast "wall of ice" {square} E5 cl=9',
    'force {me} cast "spike stones" {square} choice="20 ft"',
    'force {me} cast "explosive runes" {square}',
    'force {me} cast "grasping hand" {other}',
    "force {me} cast whirlwind {square}",
    'force {me} cast "summon monster ii" time="1 action" {square} summon=wolf',
    "add Troll at={square}",
    '{me} set melee="sword +30 (1d8)"\nforce {me} bind {other}\ngo',
    '{me} set feats="Cleave,Combat Reflexes" melee="axe +30 (1d8+99)"\nforce {me} attack {other}',
    "add Hell Hound at={square}",
    '{me} set melee="claw +30 (1d4 plus improved grab)"\n{other} set size=small\n'
    "force {me} attack {other}",
    '{me} set str=1 melee="flail +30 (1d8)"\nforce {me} trip {other}',
    "{me} set burrow=20 climb=20\nforce {me} climb 10\nforce {me} burrow",
    '{other} set qualities="heads (x5)"\nforce {me} sever {other}',
    '{me} set qualities="web (escape 13, burst 17)"\ndice 20\nforce {me} use web {other}\n'
    "force {other} cutfree {other}",
    '{me} set qualities=Snatch melee="claw +30 (1d4)"\n{other} set size=small\n'
    "force {me} onelimb\nforce {me} attack {other}",
    '{other} set class="druid 9"\n{me} set type=animal\nforce {me} serve {other}',
    "{me} set qualities=rage\nforce {me} use rage",
    "force {me} ready acts\nnext",
    "force {me} grapple {other}",
    "light dark\n{me} light torch",
    "map {picture}\nresize 12x12",
]
"""What other commands need to be there, made by commands that no declaration spells out."""
POINTING = {"self": "nothing", "creature": "targets", "creatures": "targets"}
POINTING |= {"area": "template", "square": "square"}
OUTSIDE_THE_FIGHT = {"new", "undo", "redo", "dice", "help", "players", "duplicate", "party", "keep"}
OUTSIDE_THE_FIGHT |= {"rehearse"}
"""With those that name a FILE, the commands that are not drawn like the rest."""


class RandomPlayer:
    def __init__(self, game, seed, done=None):
        """Players that share `done` lean towards what none of them has managed yet."""
        self.game, self.shell, self.dice = game, Shell(game), random.Random(seed)
        self.script, self._props, self.scene = [], [], []
        self.done = Counter() if done is None else done
        self._thorough = done is not None
        self.taken, self.typed = Counter(), Counter()

    @property
    def fight(self):
        return self.game.fight

    def run(self, line):
        """The refusal, or None. A fault in the tracker fails the test, with the script."""
        try:
            self.shell.run(line)
        except Fault as fault:
            raise AssertionError("\n".join(["", *self.script, ascii(line)])) from fault
        except Refused as refusal:
            return refusal
        self.script.append(line)
        return None

    def set_up(self):
        """A random crowd or, at times, the opening of a scene, which `play` then goes on with."""
        wanted = [verb for verb in self.unused() if self._thorough and cast.scenes_with(verb)]
        if self.dice.random() < (0.7 if wanted else 0.3):
            scenes = cast.scenes_with(self.dice.choice(wanted)) if wanted else cast.scenes()
            self._open(self.dice.choice(scenes))
        else:
            self._crowd()

    def unused(self):
        unused = [verb for verb, kind in ACTIONS.items() if kind.typed and not self.done[verb]]
        return sorted(unused + [verb for verb in REACTIONS if not self.taken[verb]])

    def _open(self, scene):
        self.scene = self._unrigged(scene)
        for line in ("new 30x30", "react all offer"):
            self.run(line)
        while self.scene and self.scene[0].startswith(("new ", "add ", "react ")):
            self.run(self.scene.pop(0))
        if not self.fight.count(Creature):
            self.run(self._add("party"))

    def _unrigged(self, lines):
        """Queued dice are in no file, so only a player that is after rare verbs keeps them."""
        return [line for line in lines if self._thorough or not line.startswith("dice ")]

    def _go_on(self):
        line, question = self.scene.pop(0), self.game.question
        verb = cast.verb_of(line)
        offered = question and any(offer.verb == verb for offer in question.offers)
        if offered or (verb and verb not in ACTIONS):
            return line, self.taken, verb
        return (line, self.done, verb) if verb in ACTIONS else (line, self.typed, "scene")

    def _crowd(self):
        side = self.dice.choice([5, 7, 12])
        lines = [f"new {side}x{side}", "react all offer" * (self.dice.random() < 0.8)]
        for line in filter(None, lines):
            self.run(line)
        for number in range(self.dice.randint(5, 7)):
            self.run(self._add(["party", "foes"][number % 2]))
        for line in self._scenery() + self._riders():
            self.run(line)
        if not self.run(self.dice.choice(["start", "start alert", "start alert"])):
            self.done["start"] += 1
        while self.game.question:
            assert not self.run("roll" if self.game.question.rolls else "go"), self.script

    def _scenery(self):
        """Half of the crowds stand on painted ground, and some of those in the dark or in fog."""
        dice = self.dice
        if dice.random() < 0.5:
            return []

        def spot():
            return self._square(None)

        lines = [f"paint {quoted(each)} {spot()}:{spot()}" for each in dice.sample(BRUSHES, 3)]
        lines += [f"prop {kind} {spot()}" for kind in dice.sample(get_args(PropKind), 2)]
        lines.append(f"pen {spot()} {spot()}")
        if dice.random() < 0.6:
            fixed, carried = dice.sample(list(SOURCES), 2)
            lines += [
                f"light {dice.choice(['dark', 'dark', 'shadowy', 'moonlit', 'sunlight'])}",
                f"light {fixed} {spot()}",
                f"{quoted(self._anyone().name)} light {carried}",
            ]
        return lines + [f"fog sight {dice.choice([10, 30, 120])}"] * (dice.random() < 0.4)

    def _riders(self):
        """In one crowd of three, somebody is in the saddle."""
        rider = self._anyone()
        if self.dice.random() < 2 / 3 or not rider.at:
            return []
        steed = f"{self.dice.choice(STEEDS)} name=Steed side={quoted(rider.side)}"
        return [f"add {steed} at={self._square(rider)}", f"force {quoted(rider.name)} mount Steed"]

    def play(self):
        """Make one command that is accepted, and return it."""
        while True:
            line, tally, word = self._choose()
            refusal = self.run(line)
            if (
                isinstance(refusal, Objected)
                and self.dice.random() < 0.3 / (1 + tally[word]) + 0.03
            ):
                refusal = self.run(f"force {line}")
            if not refusal:
                tally[word] += 1
                return self.script[-1]

    def suggestion(self):
        """A command that it might try."""
        return self._choose()[0]

    def _choose(self):
        dice, question = self.dice, self.game.question
        luck = dice.random()
        if self.scene and (self._thorough or dice.random() < 0.8):
            return self._go_on()
        if question and luck < 0.8 and self._props[:1] != ["go"]:
            return self._answer(question)
        if sum(each.hp > 0 for each in self.fight.all(Creature)) < 3:
            return self._add(dice.choice(["party", "foes"])), self.typed, "add"
        if luck < 0.06:
            word = dice.choice(["next"] * 6 + ["undo", "redo", "rewind"])
            return word, self.done if word in ACTIONS else self.typed, word
        if dice.random() < 0.06:
            return self._builtin()
        if not self._props and dice.random() < 0.01 + 0.02 * self._thorough:
            self._props = self._unrigged(self._prop().splitlines())
        if self._props:
            return self._props.pop(0), self.typed, "prop"
        if dice.random() < 0.15 and (line := dice.choice([self._spell, *[self._power] * 2])()):
            return line, Counter(), ""
        kinds = [kind for _, kind in sorted(ACTIONS.items()) if kind.typed]
        if self._thorough and dice.random() < 0.6:
            kinds = [kind for kind in kinds if not self.done[kind.verb]] or kinds
        weights = [
            (0.15 if kind.edit else 1) * (1 + 4 / (1 + self.done[kind.verb]))
            + 10 * (kind.verb in ("attack", "move", "driveback", "engage"))
            for kind in kinds
        ]
        kind = dice.choices(kinds, weights)[0]
        return self._action(kind), self.done, kind.verb

    def _answer(self, question):
        offers = list(zip(question.offers, self.shell.offers(), strict=True))
        if not offers or self.dice.random() < 0.3:
            word = self.dice.choice(["pass", "pass", "go"] if offers else ["roll"])
            return word, self.typed, word
        weights = [1 / (1 + self.taken[offer.verb]) for offer, _ in offers]
        offer, line = self.dice.choices(offers, weights)[0]
        if REACTIONS[offer.verb].replaceable and self.dice.random() < 0.3:
            line += f" {self._stand_in()}"
        return line, self.taken, offer.verb

    def _spell(self):
        """Mostly one of its own, and otherwise any in the book."""
        dice, fight, actor = self.dice, self.fight, self._acting()
        it, book = profile(fight, actor.id), spells_here(fight)
        own = [draw.recipe for draw in Repertoire(fight, it).left(book)] * (dice.random() < 0.6)
        recipe = dice.choice(own) if own else Recipe(dice.choice(list(book.values())))
        words = [quoted(actor.name), "cast", quoted(recipe.spell.name)]
        try:
            pointing = needs(origin_of(fight, it, recipe))
        except Refused:
            pointing = "targets"
        words += self._aim(actor, pointing)
        if choices := behaviour_of(recipe.spell).choices:
            words.append(f"choice={quoted(dice.choice(list(choices)))}")
        return " ".join(words if own else ["force", *words, f"cl={dice.randint(1, 20)}"])

    def _power(self):
        """An ability or an item: mostly the acting creature's, and otherwise out of turn."""
        dice = self.dice
        for actor in self._acting(), self._anyone():
            it = profile(self.fight, actor.id)
            powers = {power.name: power for power in powers_of(it)}
            if names := [*powers, *item_spells(it), *(each.name for each in it.spell_like)]:
                break
        else:
            return ""
        power = powers.get(name := dice.choice(names))
        pointing = dice.choice(["targets", "targets", "template", "nothing"])
        if power and dice.random() < 0.8:
            pointing = POINTING[power.aimed]
        words = [quoted(actor.name), "use", quoted(name), *self._aim(actor, pointing)]
        if power and power.choices:
            words.append(f"choice={quoted(dice.choice(power.choices))}")
        return " ".join(words)

    def _aim(self, actor, pointing):
        if pointing == "targets":
            others = (self._other(actor, ally=self._rare()) for _ in range(1 + self._rare()))
            return [quoted(each.name) for each in others]
        count = {"nothing": 0, "wall": 2}.get(pointing, 1)
        return [str(self._square(actor)) for _ in range(count)]

    def _prop(self):
        actor = self._acting()
        names = {"me": quoted(actor.name), "other": quoted(self._other(actor).name)}
        picture = quoted(str(resource("icons", "tracker.png")))
        return self.dice.choice(PROPS).format(**names, square=self._square(actor), picture=picture)

    def _stand_in(self):
        verbs = [verb for verb, kind in ACTIONS.items() if getattr(kind, "stands_in", False)]
        return self.dice.choice(sorted(verbs))

    def _add(self, side):
        dice = self.dice
        name, luck = quoted(dice.choice(NAMES)), dice.random()
        if luck < 0.3:
            who = f"{cast.monster(dice)} name={name}"
        elif luck < 0.55:
            who = f"{name} {cast.hero(dice)}"
        else:
            keys = Template(dice.choice(KINDS)).substitute(CAST)
            feats = "" if "feats=" in keys else f'feats="{",".join(dice.sample(FEATS, 6))}"'
            who = f"{name} {keys} {feats}"
        hidden = "hidden=yes" * (dice.random() < 0.1)
        return f"add {who} side={side} at={self._square(None)} {hidden}"

    def _acting(self):
        acting = self.fight.get(Creature, self.fight.one(Turn).of)
        return (
            acting
            if acting and self.dice.random() < 0.85 - 0.25 * self._thorough
            else self._anyone()
        )

    def _anyone(self):
        return self.dice.choice(self.fight.all(Creature) or [Creature(id="", name="Nobody")])

    def _other(self, actor, *, ally=False):
        """Mostly somebody near, or linked to the actor, on the side that is asked for."""
        linked = {id for link in self.fight.filed(Link, actor.id) for id in link.about()}

        def remoteness(other):
            apart = (abs(a - b) for a, b in zip(actor.at or (), other.at or (), strict=False))
            unfit = other.id == actor.id or (other.side == actor.side) != ally
            return max(apart, default=9) + 9 * unfit - (other.id in linked) + 2 * self.dice.random()

        everyone = self.fight.all(Creature)
        return min(everyone, key=remoteness) if self.dice.random() < 0.9 else self._anyone()

    def _square(self, actor):
        board, dice = self.fight.one(Board), self.dice
        if not actor or not actor.at:
            return Square(dice.randrange(min(board.width, 5)), dice.randrange(min(board.height, 5)))
        far = dice.choice([1, 1, 2, 4])
        return Square(*(max(0, each + far * dice.randint(-1, 1)) for each in actor.at))

    def _action(self, kind):
        actor, subject = self._acting(), subject_of(kind)
        values = {subject.name: (actor.id,) if subject.many else actor.id} if subject else {}
        words = [quoted(actor.name)] * bool(subject) + [kind.verb]
        for each in arguments_of(kind):
            if not each.required and self.dice.random() < 0.6:
                continue
            drawn = [self._input(each, actor, values) for _ in range(1 + each.many * self._rare())]
            values[each.name] = tuple(value for value, _ in drawn) if each.many else drawn[0][0]
            words.append(f"{each.name}={quoted(','.join(str(text) for _, text in drawn))}")
        return " ".join(words)

    def _rare(self):
        return self.dice.random() < 0.2

    def _input(self, each, actor, values):
        """A value for an input, and how it is typed."""
        dice = self.dice
        if each.kind == "creature":
            other = self._other(actor, ally=each.ally) if actor.id else actor
            return other.id, other.name
        try:
            suggested = list(each.suggest.values(self.fight, values)) if each.suggest else []
        except Refused:
            suggested = []
        traps = [square for trap in self.fight.all(Trap) for square in trap.squares[:1]]
        options = {
            "square": lambda: [self._square(actor), *traps[:1]],
            "rectangle": lambda: [f"{self._square(actor)}:{self._square(actor)}"],
            "number": lambda: [-1, 0, 1, 1, 2, 2, 3, 5, 10, 15, 20, 70],
            "dice": lambda: ["3", "1d6", "2d6+3", "12"],
            "flag": lambda: ["yes"],
            "choice": lambda: each.choices,
            "instead": lambda: [self._stand_in()],
            "text": lambda: TEXTS,
        }
        value = dice.choice(suggested or options[each.kind]())
        return value, value

    def _builtin(self):
        """A command that has only a usage line to go by."""
        usages = {
            word: builtin.usage
            for word, builtin in sorted([*COMMANDS.items(), *CREATURE_COMMANDS.items()])
            if word not in OUTSIDE_THE_FIGHT and "FILE" not in builtin.usage
        }
        word, actor = self.dice.choice(list(usages)), self._acting()
        if word == "add":
            return self._add(self.dice.choice(["party", "foes", "cult"])), self.typed, word
        usage = re.sub(r"\[(.*?)\]", lambda m: m[1] * self.dice.randint(0, 1), usages[word])
        parts = (self.dice.choice(part.rstrip("…").split("|")) for part in usage.split())
        return " ".join(self._filled(part, actor) for part in parts), self.typed, word

    def _filled(self, part, actor):
        dice = self.dice
        if part in ("NAME", "WHO") or not actor.id:
            return quoted(actor.name)
        if part in ("TARGET", "OTHER", "FOE"):
            return quoted(self._other(actor).name)
        if "SQUARE" in part or "CORNER" in part:
            return str(self._square(actor))
        options = {
            "N": ["1", "2", "5"],
            "FEET": ["10", "15", "20"],
            "SPELL": SPELLS,
            "AUGMENT": ["enlarge", "extend", "empower"],
            "REACTION": sorted(REACTIONS),
            "key=value": ["hp=50", "size=large", "size=small", "melee=club", "side=party", "dex=8"],
        }
        return dice.choice(options.get(part) or ([part] if part.islower() else TEXTS))
