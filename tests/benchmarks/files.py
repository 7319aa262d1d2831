"""Opening, saving, importing and exporting, and fights on pictures and real maps."""

import json
import random
import time

from PySide6.QtCore import QEventLoop, QRectF, QTimer
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.benchmarks.bench import Bench
from tests.benchmarks.encounters import melee
from tests.benchmarks.fight import fight_on, pan_and_zoom
from tests.benchmarks.timing import NO_STALL, OPENING, Target, resident_megabytes
from tests.support.battle import REAL_DATA
from tracker.grid.squares import Square
from tracker.locate import resource
from tracker.model.encounter import Board


def stat_blocks(folder, count):
    """Published ones if they are beside the checkout, or else the tracker's own."""
    path, published = folder / "blocks.txt", REAL_DATA / "statblocks.jsonl"
    if published.exists():
        rows = published.read_text("utf-8").splitlines()
        blocks = [json.loads(rows[n * len(rows) // count])["text"] for n in range(count)]
    else:
        own = resource("bestiary.txt").read_text("utf-8").split("\n\n")
        blocks = [own[n % len(own)] for n in range(count)]
    path.write_text("\n\n".join(blocks), "utf-8")
    return path


def spell_list():
    published = REAL_DATA / "spells.csv"
    return published if published.exists() else resource("spells", "damage.csv")


def opening(trial):
    """Opening, and resting"""
    with Bench(trial) as bench:
        bench.window.pictures.wait()
        QTest.qWait(1500)  # Until the camera and every motion have stopped.
        start = time.process_time()
        resting = QEventLoop()
        QTimer.singleShot(1000, resting.quit)
        resting.exec()
        spent = 1000 * (time.process_time() - start)
        bench.timings.add("Processor time in a second of rest", spent, Target(1, 1))
        for _ in range(1 + trial.repeats // 12):
            bench.lengthy_command("Open a file", f'open "{trial.file}"', OPENING)
            bench.key("Show it to the players", "F9", NO_STALL)
    return bench.timings


def files(trial):
    """Files"""
    blocks = stat_blocks(trial.folder, min(500, 16 * trial.repeats))
    with Bench(trial) as bench:
        for n in range(1 + trial.repeats // 8):
            bench.lengthy_command("Save", f'save "{trial.folder}/{n}.encounter"')
            bench.lengthy_command("Save a copy", f'snapshot "{trial.folder}/copy {n}.encounter"')
        bench.lengthy_command("Export the map", f'picture "{trial.folder}/map.png"')
        bench.lengthy_command(
            "Export the players’ view", f'picture "{trial.folder}/players.png" players'
        )
        bench.lengthy_command("Import 500 stat blocks", f'import "{blocks}"', Target(2000, 2000))
        bench.lengthy_command("Export the log", f'export "{trial.folder}/log.html" gm')
        bench.lengthy_command("Import a list of spells", f'spells import "{spell_list()}"')
        QApplication.clipboard().setText(stat_blocks(trial.folder, 1).read_text("utf-8"))
        bench.key("Paste a stat block", "Ctrl+V", NO_STALL)
        bench.close_what_is_open()
        bench.lengthy_command("Duplicate the encounter", "duplicate")
        bench.lengthy_key("Next encounter", "Ctrl+Shift+N")
    return bench.timings


def _painted(path, side, seed):
    image, dice = QImage(side, side, QImage.Format.Format_RGB32), random.Random(seed)
    image.fill(0x405030)
    with QPainter(image) as painter:
        for _ in range(side):
            painter.setBrush(QColor(dice.randrange(1 << 24)))
            painter.drawEllipse(QRectF(dice.randrange(side), dice.randrange(side), 120, 90))
    assert image.save(str(path))
    return path


def picture(trial):
    """A fight on a picture 8,000 pixels square"""
    path = _painted(trial.folder / "map.jpg", min(8000, 250 * trial.repeats), trial.seed)
    with Bench(trial) as bench:
        bench.lengthy_command("Import the picture", f'map "{path}" openings=open')
        bench.gm.key("Ctrl+1")
        bench.window.sharing.freeze(False)
        fight_on(bench, trial.repeats // 2)
        pan_and_zoom(bench)
        bench.timings.add("Memory, MB", resident_megabytes(), Target(600, 600))
        bench.timings.add("Memory at its peak, MB", resident_megabytes("VmHWM"))
    return bench.timings


def maps(trial):
    """Fights on real Universal VTT maps, when they are beside the checkout"""
    with Bench(trial) as bench:
        for path in sorted(REAL_DATA.glob("maps/*.dd2vtt"))[: trial.repeats]:
            bench.gm.script("new")
            bench.window.sharing.set_blank(False)
            bench.lengthy_command("Import a map", f'map "{path}" openings=open')
            board = bench.fight.one(Board)
            centre = Square(board.width // 2, board.height // 2)
            bench.gm.script("\n".join([*melee(centre, bench.dice, 3), "fog sight 120"]))
            bench.window.sharing.freeze(False)
            bench.key("Start the fight", "Shift+N", NO_STALL)
            bench.finish()
            fight_on(bench, trial.repeats // 2)
    return bench.timings
