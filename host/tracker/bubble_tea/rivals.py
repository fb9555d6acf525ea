"""Notes the other legal turns that a settling turn's touches would fit."""

from dataclasses import replace

from ...rules.bubble_tea.places import place_of
from ...rules.tuples import without
from ..acts import piece_of
from . import costs
from .bill import bill
from .forgotten import account_id, accounts_with_forgotten
from .judge import Account
from .known import Doubt, Known, Rival, Slip
from .log import FUMBLED, Logged, MaybeSpent, SetDoubt, apply_all
from .story import Chapter
from .verdict import Verdict


def doubt_about(chapter: Chapter) -> tuple[Logged, ...]:
    telling, scene, account = chapter.verdict.telling, chapter.verdict.scene, chapter.verdict.account
    if account is None or telling.spent_by_hand or scene.overruled or "spent" in scene.answers:
        return ()
    return *_other_teas(chapter, account), *_orders_in_a_swap(telling.known, account)


def _other_teas(chapter: Chapter, account: Account) -> tuple[Logged, ...]:
    telling, scene = chapter.verdict.telling, chapter.verdict.scene
    rivals: dict[str, Rival] = {}
    accounts = [
        (other.telling.known, other.account, _slip_behind(other, behind))
        for behind, other in chapter.others
        if other.account and not other.faults and other.telling.column == telling.column
    ]
    # What looked like a slide, or like part of the column, may have been a payment that lacks one touch.
    handful = sorted(map(piece_of, telling.absorbed)) if len(telling.absorbed) > 1 and telling.untouched else ()
    spent = telling.slid + telling.spent or tuple(one for one in handful if one in telling.game.area.spendable)
    paying = replace(telling, spent=spent)
    forgetting = accounts_with_forgotten(paying, 2 if scene.did_that else 1) if paying.spent else []
    # Forgetting both the tea and a piece of its payment is too far-fetched to ask about.
    tea_touched = account.bill.tea is not None and account.bill.tea == telling.touched_tea
    forgetting = [one for one in forgetting if one.bill.tea and not (one.added and tea_touched)]
    believed = apply_all(telling.known, account.moves)
    # If what is believed takes a slip of the hand too, a forgotten touch needs no precedent.
    needs = None if account.cost >= costs.FUMBLE else Slip.FORGOTTEN_TOUCH
    for known, other, slip in (*accounts, *((telling.known, one, needs) for one in forgetting)):
        if other.bill.tea != account.bill.tea and (key := account_id(known, other)) not in rivals:
            rivals[key] = _rival(believed, known, other, slip)
    game = telling.game
    doubt = Doubt(game.turn, game.seat, account.bill.tea, tuple(rivals.values()), tea_touched=tea_touched)
    return (SetDoubt(doubt),) if rivals else ()


def _orders_in_a_swap(before: Known, account: Account) -> tuple[Logged, ...]:
    """If an Order went into a 2-for-1 with no touch, a pearl that was discarded for the limit takes its place."""
    known, believed = apply_all(before, account.notes), account.bill
    spent = believed.payment + believed.discard
    kept = without(known.game.area.orders, spent) if believed.tea else ()
    bills = {order: bill(known, believed.tea, (*spent, order)) for order in kept}
    orders = [order for order, one in bills.items() if not one.distance and len(one.discard) > len(believed.discard)]
    return (MaybeSpent(tuple(orders)),) if orders else ()


def _slip_behind(rival: Verdict, behind: float) -> Slip | None:
    if rival.telling.slid or (rival.account and FUMBLED in rival.account.notes):
        return Slip.FUMBLE
    return Slip.FORGOTTEN_TOUCH if behind > costs.HABIT else None


def _rival(believed: Known, before: Known, other: Account, slip: Slip | None) -> Rival:
    there = apply_all(before, other.moves).game
    pieces = dict.fromkeys((*before.game.area.spendable, *there.area.made))
    places = [(piece, place_of(believed.game, piece), place_of(there, piece)) for piece in pieces]
    return Rival(other.bill.tea, tuple(one for one in places if one[1] != one[2]), slip, other.added)
