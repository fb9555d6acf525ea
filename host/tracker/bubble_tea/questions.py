"""What the referee asks, and what the answers about settled turns change."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from ...rules.bubble_tea.game import Stage
from ...rules.bubble_tea.pieces import Piece
from ..events import Answer
from ..phrases import listed
from ..referee import Choice, Question
from . import costs, deal_questions, last_check
from .close_calls import close_calls
from .forgotten import NO_TEA, NONE_OF_THESE, SOMETHING_ELSE, spending_id
from .guesses import resolving
from .known import Doubt, Known, Rival, Slip
from .log import FORGOT, CountSets, Logged, SetDoubt, apply_all
from .verdict import Verdict, verdicts
from .words import order_name, piece_name, tea_name

# A question's id is its topic, its turn and perhaps more, joined by colons.
ABOUT_SETTLED_TURNS = ("doubt", "also", "sets", *deal_questions.TOPICS, *last_check.TOPICS)


def about_tie(best: Verdict, others: Sequence[tuple[float, Verdict]]) -> Question | None:
    """The question that tells the best verdict from others that are as likely, each given with how far behind it is."""
    tied = [one for behind, one in others if behind < costs.TIE]
    if tied or best.scene.answers.get("spent") == SOMETHING_ELSE:
        # The search keeps only so many verdicts, but the true answer must be on offer.
        tied += [one for one in verdicts(best.telling, best.scene) if abs(one.cost - best.cost) < costs.TIE]
    return _which_column(best, others) or _what_spent(best, tied)


def _which_column(best: Verdict, others: Sequence[tuple[float, Verdict]]) -> Question | None:
    telling, game, start = best.telling, best.telling.game, best.telling.before_take
    if "column" in best.scene.answers or not (start and telling.column_guessed and (telling.drawn or telling.closed)):
        return None
    # A take that nobody saw is never decided by a mere habit.
    rivalled = any(behind < costs.FUMBLE and other.telling.column != telling.column for behind, other in others)
    seen = {*telling.spent, *telling.slid} - telling.revealed
    shown = seen.intersection(start.game.market[telling.column or 0].pieces) or telling.absorbed
    borne_out = (shown or telling.later_draws) and not rivalled
    if borne_out or len(start.game.columns) < 2:
        return None
    answers = tuple(
        Choice(str(n), f"Column {n + 1}, with the {piece_name(start.known, start.game.market[n].pieces[0])}")
        for n in start.game.columns
    )
    text = f"Which column did {best.scene.players[game.seat]} take?"
    return Question(f"column:{game.turn}", game.turn, game.seat, text, answers)


def _what_spent(best: Verdict, tied: Sequence[Verdict]) -> Question | None:
    game, answers = best.telling.game, best.scene.answers
    topic = next((topic for topic in ("spent", "made", "added") if topic not in answers), None)
    settled = answers.get("spent", SOMETHING_ELSE) != SOMETHING_ELSE or answers.get("made") == SOMETHING_ELSE
    if not (topic and tied) or settled or (topic != "spent" and best.scene.overruled):
        return None
    labels = {}
    for verdict in (best, *tied):
        if account := verdict.account:
            known, tea = apply_all(verdict.telling.known, account.notes), account.bill.tea
            added = listed([f"the {piece_name(known, piece, full=True)}" for piece in account.added])
            if topic == "made":
                labels[tea or NO_TEA] = _tea_label(known, tea)
            else:
                key = spending_id(known, tea, account.added + verdict.telling.unseen)
                labels[key] = _tea_label(known, tea) + f", also discarding {added}" * bool(added)
    # After "None of these", even the only tea that is left must be confirmed.
    if len(labels) < (1 if topic == "made" else 2):
        return None
    name, only_the_tea = best.scene.players[game.seat], topic == "made" or not (best.scene.did_that or topic == "added")
    text = f"Which tea did {name} make?" if only_the_tea else f"What did {name} make and discard?"
    choices = (*(Choice(*one) for one in labels.items()), NONE_OF_THESE)
    return Question(f"{topic}:{game.turn}", game.turn, game.seat, text, choices)


def about_settled(known: Known, slips: Collection[Slip], players: Sequence[str]) -> Iterator[Question]:
    """`slips` are the kinds seen at this table. A doubt that one of them could explain is worth a question."""
    pressing = [_about_doubt(known, doubt, players) for doubt in known.doubts if _is_pressing(doubt, slips)]
    about_cards = [*deal_questions.about(known, known.pairs, len(players)), *pressing]
    yield from about_cards
    if known.comparison and not pressing:
        yield last_check.following(known, known.comparison, players)
    # The check waits for those answers, because they change what there is to compare.
    if _awaits_check(known) and Slip.FORGOTTEN_TOUCH in slips and not about_cards:
        yield last_check.opening(known, players, forgetful=True)
    if known.game.stage is Stage.OVER:
        yield from _about_sets(known, players)


def _about_sets(known: Known, players: Sequence[str]) -> Iterator[Question]:
    game, counted = known.game, dict(known.game.manual_sets)
    for seat, area in enumerate(game.areas):
        for card in area.orders:
            order = game.deck.cards[card].order
            if order.manual and card not in counted and card not in known.unknown:
                back = tea_name(game.deck.cards[card].tea, full=True)
                text = f"How often has {players[seat]} fulfilled the {order_name(order)} that backs the {back}?"
                answers = tuple(Choice(str(sets), str(sets)) for sets in range(max(len(area.made), 1) + 1))
                yield Question(f"sets:{game.turn}:{card}", game.turn, seat, text, answers)


def doubts(known: Known, slips: Collection[Slip], players: Sequence[str]) -> Iterator[Question]:
    """What makes a result unsure, but is not worth stopping play for."""
    for doubt in known.doubts:
        if not _is_pressing(doubt, slips) and any(rival.needs is None for rival in doubt.rivals):
            yield _about_doubt(known, doubt, players)
    if _awaits_check(known) and Slip.FORGOTTEN_TOUCH not in slips:
        yield last_check.opening(known, players, forgetful=False)


def _awaits_check(known: Known) -> bool:
    return known.game.stage is Stage.OVER and not (known.checked or known.comparison)


def is_unsure(known: Known) -> bool:
    """Whether the scores rest on a guess, apart from any open question."""
    game = known.game
    if known.checked:
        return False
    unknown_tea = any(card in known.unknown for area in game.areas for card in area.made)
    unchecked = game.stage is Stage.OVER and (Slip.FORGOTTEN_TOUCH in known.slips_seen or bool(close_calls(known)))
    return unknown_tea or unchecked or any(rival.needs is None for doubt in known.doubts for rival in doubt.rivals)


def _is_pressing(doubt: Doubt, slips: Collection[Slip]) -> bool:
    return doubt.narrowed or any((rival.needs or Slip.FORGOTTEN_TOUCH) in slips for rival in doubt.rivals)


def answered(known: Known, answer: Answer) -> tuple[Logged, ...]:
    topic, turn, *rest = answer.question.split(":", 2)
    if topic in last_check.TOPICS:
        return last_check.answered(known, topic, answer.answer)
    if topic in deal_questions.TOPICS:
        return deal_questions.answered(known, answer)
    if topic == "sets":
        return (CountSets(rest[0], int(answer.answer)),)
    doubt = next((doubt for doubt in known.doubts if doubt.turn == int(turn)), None)
    if doubt is None:
        return ()
    if answer.answer == SOMETHING_ELSE:
        # The referee cannot mend that by itself, so the result stays unsure until the last check.
        return *resolving(known, doubt, None), FORGOT
    chosen = tuple(one for one in doubt.rivals if answer.answer in (one.tea or NO_TEA, _rival_id(known, one)))
    if len(chosen) > 1 and not doubt.narrowed:
        return (SetDoubt(replace(doubt, rivals=chosen, narrowed=True)),)
    return resolving(known, doubt, chosen[0] if chosen else None)


def _tea_label(known: Known, tea: Piece | None) -> str:
    return f"The {tea_name(known.game.deck.cards[tea].tea, full=True)}" if tea else "No tea"


def _rival_id(known: Known, rival: Rival) -> str:
    return spending_id(known, rival.tea, rival.added)


def _about_doubt(known: Known, doubt: Doubt, players: Sequence[str]) -> Question:
    name, turn = players[doubt.seat], doubt.turn
    if doubt.narrowed:
        topic, text = "also", f"What did {name} discard in turn {turn} with no touch?"
        answers = [
            Choice(_rival_id(known, rival), listed([piece_name(known, one, True) for one in rival.added]) or "Nothing")
            for rival in doubt.rivals
        ]
    else:
        topic, text = "doubt", f"Which tea did {name} make in turn {turn}? The touches fit more than one answer."
        teas = dict.fromkeys((doubt.tea, *(rival.tea for rival in doubt.rivals)))
        answers = [Choice(tea or NO_TEA, _tea_label(known, tea)) for tea in teas]
    return Question(f"{topic}:{turn}", turn, doubt.seat, text, (*answers, NONE_OF_THESE))
