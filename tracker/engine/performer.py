"""Begins, answers and rewinds the open action. Each call runs it again from its start."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.action import Action, action_of, command_of
from tracker.engine.fight import Fight
from tracker.engine.reaction import stance
from tracker.engine.rolling import Cup
from tracker.engine.run import Policy, Run, Wanted
from tracker.engine.tape import Tape
from tracker.errors import Objected, Refused
from tracker.model.codec import record_from, to_data
from tracker.model.creature import Creature
from tracker.model.history import Entry
from tracker.model.ongoing import Answer, Edited, Offer, Ongoing, Question, Rolled, Taken


def pending(fight: Fight) -> Question | None:
    return fight.one(Ongoing).question


class Performer(Struct):
    """The work of one command. The caller commits the table's changes or rolls them back."""

    fight: Fight
    cup: Cup
    ask_for_dice: bool
    log: list[Entry] = []

    def begin(self, action: Action, *, force: bool = False) -> None:
        """Start an action, or make an edit inside the stop if there is one."""
        question = pending(self.fight)
        objections = tuple(dict.fromkeys(action.objections(self.fight)))
        if objections and not force:
            raise Objected(" ".join(objections))
        if objections:
            self.log.append(Entry(f"The GM overrules: {' '.join(objections)}"))
        if question:
            self.answer([Edited(question.key, command_of(action))])
        else:
            self._run(Ongoing(command=command_of(action)), self.policy())

    def policy(self) -> Policy:
        return Policy(self.ask_for_dice)

    def answer(self, answers: Sequence[Answer], policy: Policy | None = None) -> None:
        ongoing = self.fight.one(Ongoing)
        tape = self.fight.tape if self.fight.tape and self.fight.tape.ongoing is ongoing else None
        answered = replace(ongoing, answers=(*ongoing.answers, *answers))
        self._run(answered, policy or self.policy(), tape)

    def rewind(self, wanted: Wanted | None = None) -> None:
        """Go back to the latest offers that went by, or take a wanted one. The dice stand."""
        ongoing = self.fight.one(Ongoing)
        for missed in reversed(ongoing.missed):
            offers = list(filter(None, map(wanted or self._if_asked, missed.window.offers)))
            if offers:
                break
        else:
            raise Refused("That was not on offer at any point of the latest action.")
        key, later = missed.window.key, ongoing.answers[missed.answers :]
        answers = [
            *ongoing.answers[: missed.answers],
            *(each for each in later if isinstance(each, Rolled)),
            *(replace(each, key=key) for each in later if isinstance(each, Edited)),
            *([Taken(key, offers[0])] if wanted else []),
        ]
        self.log.append(Entry("The GM rewinds; the dice stand.", opens=True))
        rewound = replace(ongoing, answers=tuple(answers), logged=missed.logged, cued=0)
        self._run(rewound, self.policy())

    def _if_asked(self, offer: Offer) -> Offer | None:
        fight = self.fight
        actor = fight.get(Creature, offer.actor)
        return offer if actor and stance(fight, actor, offer.verb) == "offer" else None

    def replays_the_same(self) -> bool:
        """Whether today's rules bring the open action to the same question, with everyone as saved.

        Other records may differ, as a later release notes more in them.
        """
        fight, ongoing, mark = self.fight, self.fight.one(Ongoing), self.fight.mark()
        try:
            Performer(fight, Cup(self.cup.luck), True)._run(ongoing, Policy(frozen=True))
            again, asked = (it and it.unworded() for it in (pending(fight), ongoing.question))
            fight.put(ongoing)
            changed = (before or after for before, after in fight.changes_since(mark).values())
            return again == asked and not any(isinstance(each, Creature) for each in changed)
        except Exception:  # A file can hold any command and any answers.
            return False
        finally:
            fight.roll_back(mark)

    def _run(self, ongoing: Ongoing, policy: Policy, tape: Tape | None = None) -> None:
        fight, stretches = self.fight, tape.stretches.copy() if tape else {}
        for id, image in ongoing.images.items():
            fight.write(id, tape.changes[id][0] if tape else record_from(image))
        run = Run(fight, ongoing.answers, self.cup, policy, stretches)
        question = run.perform(action_of(ongoing.command))
        self.log += run.lines_since(ongoing.logged, ongoing.cued)
        if not question and not run.missed:
            fight.remove(ongoing.id)
            return
        changes, images = fight.changes_since(run.start), ongoing.images if tape else {}
        ongoing = replace(
            ongoing,
            answers=tuple(run.answers),
            question=question,
            images={id: images.get(id) or to_data(before) for id, (before, _) in changes.items()},
            logged=len(run.log),
            cued=len(run.cues),
            missed=tuple(run.missed),
        )
        fight.put(ongoing)
        fight.tape = Tape(ongoing, changes, stretches) if question else None
