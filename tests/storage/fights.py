"""Small encounters to store. Run as a module, it holds one until it is killed."""

import sys
from pathlib import Path

from msgspec.structs import replace

from tracker.model.creature import Creature
from tracker.model.encounter import Board
from tracker.model.history import Entry, Step
from tracker.model.sheet import Sheet, sheet_id
from tracker.storage.working_copy import WorkingCopy

NAMES = ["<b>Grük</b>", 'O\'Neil "the Red"', "next", "龍"]
PICTURE = bytes(range(256)) * 40


def travel(copy, forward):
    step, make = copy.journey(forward) or (None, lambda: None)
    make()
    return step


def undo(copy):
    return travel(copy, forward=False)


def redo(copy):
    return travel(copy, forward=True)


def creature(id, name="Orc"):
    return [Creature(id=id, name=name), Sheet(id=sheet_id(id), of=id, name=name)]


def new_fight(folder=None):
    cast = [record for n, name in enumerate(NAMES, 1) for record in creature(f"c{n}", name)]
    return WorkingCopy.new([Board(), *cast], folder)


def change(copy, title, put=(), remove=(), log=()):
    now = copy.records()
    changes = {record.id: (now.get(record.id), record) for record in put}
    step = Step(title, changes | {id: (now[id], None) for id in remove}, tuple(map(Entry, log)))
    copy.commit(step)
    return step


def wound(copy):
    """Each step takes a hit point, so the records tell which step they belong to."""
    victim = copy.records()["c1"]
    hp = victim.hp - 1
    return change(copy, f"Wound to {hp}", [replace(victim, hp=hp)], log=[f"{hp} left"])


def set_portrait(copy, picture):
    key = copy.put_picture(picture) if picture else ""
    change(copy, "Portrait", [replace(copy.records()["c2.sheet"], portrait=key)])
    return key


def whole_story(copy):
    """All that can be learnt from a copy: its state now, and at every step of its history."""
    story = [copy.position, copy.records(), copy.log()]
    while step := undo(copy):
        story.append(step)
    while step := redo(copy):
        pictures = [key for record in copy.records().values() for key in record.pictures()]
        story.append((step, copy.records(), list(map(copy.picture, pictures))))
    return story


if __name__ == "__main__":
    held = new_fight(Path(sys.argv[1]))
    wound(held)
    print("ready", flush=True)
    sys.stdin.read()
