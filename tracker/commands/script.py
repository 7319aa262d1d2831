"""`tracker run`: commands from a file, with no window."""

import json
from collections.abc import Iterable
from typing import TextIO

from tracker.commands.shell import Shell
from tracker.errors import Refused, WouldLose
from tracker.game.update import Update

_FORCE = " To go ahead, begin the command with “force”."


def run_script(shell: Shell, lines: Iterable[str], out: TextIO, *, as_json: bool) -> str:
    """Returns what stopped a plain script, with its line number, or nothing when it finished."""
    log: list[str] = []

    def note(update: Update) -> None:
        if not update.undone:
            log.extend(entry.text for entry in update.log)

    shell.game.listeners.append(note)
    for number, line in enumerate(lines, 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        log.clear()
        try:
            reply = shell.run(line.strip())
        except Refused as refusal:
            error = str(refusal) + _FORCE * isinstance(refusal, WouldLose)
            if not as_json:
                return f"line {number}: {error}"
            print(json.dumps({"ok": False, "error": error}), file=out, flush=True)
            continue
        if as_json:
            fields = {"ok": True, "log": log, "offers": shell.offers(), **reply.fields}
            print(json.dumps(fields), file=out, flush=True)
        elif log or reply.text:
            print(*log, *filter(None, [reply.text]), sep="\n", file=out, flush=True)
    return ""
