"""Going after a foe that has been forced back."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.engine.reaction import Event, Reaction
from tracker.model.ongoing import Offer
from tracker.model.record import Id


class MayFollow(Event):
    """A subclass says whether the driver can follow, and moves it."""

    driver: Id
    defender: Id
    direction: tuple[int, int]

    def can_follow(self, fight: Fight) -> bool:
        raise NotImplementedError

    def follow(self, fight: Fight) -> None:
        raise NotImplementedError


class Follow(Reaction[MayFollow]):
    """Move 5 feet after a foe that you have driven back.

    Your 5-foot step pays if you still have it; otherwise other foes may get an opportunity.
    """

    verb = "follow"
    title = "Follow"
    cost = "5 feet of movement"
    effect = "move after the foe"
    events = (MayFollow,)
    foes = "offer"

    def offers(self, fight: Fight, event: MayFollow) -> Iterator[Offer]:
        if event.can_follow(fight):
            yield Offer(event.driver, self.verb)

    def take(self, fight: Fight, event: MayFollow, offer: Offer) -> None:
        event.follow(fight)
