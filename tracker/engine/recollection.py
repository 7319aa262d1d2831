"""Answers to queries, filed under the state of the table that they were given in.

A replay, an undo and a plan that is tried and taken back all return to states seen before.
"""

from typing import Any

from tracker.model.record import Id

STATES_KEPT = 300
_VERSIONS_KEPT = 32

Answers = dict[object, Any]


class Recollection:
    """Each version of a record has a bit, and a state is the bits of the versions that stand.

    The version that a record had before its first write has none. So two states have the same
    number only if all their records are equal.
    """

    def __init__(self) -> None:
        self._start()

    def _start(self) -> None:
        self._state, self._next_bit = 0, 1
        self._answers: dict[int, Answers] = {}
        self._versions: dict[Id, tuple[list[object], list[int]]] = {}
        """The one that stands, then earlier ones, with their bits."""

    def after(self, id: Id, before: object, record: object) -> Answers:
        """What is known of the state that a write leads to."""
        if len(self._answers) >= STATES_KEPT:
            self._start()
        if id not in self._versions:
            self._versions[id] = [before], [0]
        versions, bits = self._versions[id]
        if record in versions:
            index = versions.index(record)
            self._state ^= bits[0] ^ (bit := bits[index])
            del versions[index], bits[index]
        else:
            self._state ^= bits[0] ^ (bit := self._next_bit)
            self._next_bit <<= 1
            del versions[_VERSIONS_KEPT:], bits[_VERSIONS_KEPT:]
        versions.insert(0, record)
        bits.insert(0, bit)
        return self._answers.setdefault(self._state, {})

    def at_first(self) -> Answers:
        """What is known of the state before any write."""
        return self._answers.setdefault(0, {})
