"""Whose final score one forgotten touch could have changed without a trace, at a table that showed no slip.

Nearly half of all legal games fit some such story, so only the likely ones count.
"""

from ...rules.bubble_tea.scoring import score
from .guesses import resolving
from .known import Doubt, Known, Rival, Slip
from .log import apply_all


def close_calls(known: Known) -> list[int]:
    """The seats of those players."""
    seats = {doubt.seat for doubt in known.doubts if any(_is_close(known, doubt, one) for one in doubt.rivals)}
    for seat in range(len(known.game.areas)):
        if any(order.points and order.card in known.maybe_spent for order in score(known.game, seat).orders):
            seats.add(seat)
    return sorted(seats)


def _is_close(known: Known, doubt: Doubt, rival: Rival) -> bool:
    # A plain discard is seldom what is left of a payment: it would have to end on the pearl limit by chance.
    if rival.needs is not Slip.FORGOTTEN_TOUCH or doubt.tea is None or not _still_holds(known, doubt.seat, rival):
        return False
    otherwise = apply_all(known, resolving(known, doubt, rival)).game
    gain = score(otherwise, doubt.seat).total - score(known.game, doubt.seat).total
    # A tea that was touched and paid for gives way only to one that the player would rather have made.
    return gain > 0 if doubt.tea_touched else gain != 0


def _still_holds(known: Known, seat: int, rival: Rival) -> bool:
    """What was seen to be spent later was not spent then. Pearls of one colour are alike."""
    pearls = known.game.deck.pearls
    held = {pearls.get(piece, piece) for piece in known.game.areas[seat].spendable}
    return held.issuperset(pearls.get(piece, piece) for piece in rival.added)
