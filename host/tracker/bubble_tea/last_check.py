"""The players compare the final areas with the table, and put right what differs, one tap at a time.

A forgotten touch can leave another legal turn behind, which only a look at the table reveals.
"""

from collections.abc import Sequence

from ...rules.bubble_tea.pieces import Piece
from ...rules.bubble_tea.places import Place, Zone, place_of
from ..referee import Choice, Question
from .close_calls import close_calls
from .forgotten import NONE_OF_THESE, SOMETHING_ELSE
from .guesses import certain, putting
from .known import Comparison, Correction, Difference, Known
from .log import FORGOT, Checked, Compare, Corrected, Logged
from .words import face_name, piece_name

TOPICS = ("check", "differs", "which")
MATCH = "match"
DIFFER = "differ"

_ZONES = {
    Difference.TEA_MISSING: Zone.MADE,
    Difference.TEA_EXTRA: Zone.MADE,
    Difference.ORDER_MISSING: Zone.ORDERS,
    Difference.ORDER_EXTRA: Zone.ORDERS,
}
# Where a card goes that is shown but should not be.
_INSTEAD = {Difference.TEA_EXTRA: Zone.TEAS, Difference.ORDER_EXTRA: Zone.DISCARDS}
_WORDS = {
    Difference.TEA_EXTRA: ("A tea that was not made", "Which tea has {} not made?"),
    Difference.TEA_MISSING: ("A made tea is missing", "Which made tea of {}'s is missing?"),
    Difference.ORDER_EXTRA: ("An Order too many", "Which Order does {} not have?"),
    Difference.ORDER_MISSING: ("An Order is missing", "Which Order of {}'s is missing?"),
}


def opening(known: Known, players: Sequence[str], forgetful: bool) -> Question:
    game = known.game
    text = "Do each player's made teas and Orders match the table?"
    if forgetful:
        text = f"Some touches were missed. {text}"
    elif names := [f"{players[seat]}'s" for seat in close_calls(known)]:
        text = f"One missed touch could have changed {' or '.join(names)} score. {text}"
    differ = (Choice(f"{DIFFER}:{seat}", f"{name}'s differ") for seat, name in enumerate(players))
    return Question(f"check:{game.turn}", game.turn, game.seat, text, (Choice(MATCH, "They match"), *differ))


def following(known: Known, comparison: Comparison, players: Sequence[str]) -> Question:
    seat, difference, turn = comparison.seat, comparison.difference, known.game.turn
    if difference:
        answers = [Choice(card, label) for label, card in _cards(known, seat, difference).items()]
        text = _WORDS[difference][1].format(players[seat])
        return Question(f"which:{turn}", turn, seat, text, (*answers, NONE_OF_THESE))
    answers = [Choice(one, label) for one, (label, _) in _WORDS.items() if _cards(known, seat, one)]
    text = f"What is wrong with {players[seat]}'s cards on the phone?"
    return Question(f"differs:{turn}", turn, seat, text, (*answers, Choice(MATCH, "Nothing more")))


def answered(known: Known, topic: str, answer: str) -> tuple[Logged, ...]:
    comparison = known.comparison
    if topic == "check":
        seat = answer.partition(":")[2]
        return (Checked(),) if answer == MATCH else (FORGOT, Compare(Comparison(int(seat))))
    if comparison is None or answer == MATCH:
        return (Compare(None),)
    if comparison.difference is None:
        return (Compare(Comparison(comparison.seat, Difference(answer))),)
    moves = () if answer == SOMETHING_ELSE else _mending(known, comparison.seat, comparison.difference, answer)
    return *moves, Compare(Comparison(comparison.seat))


def _mending(known: Known, seat: int, difference: Difference, card: Piece) -> tuple[Logged, ...]:
    zone = _INSTEAD.get(difference, _ZONES[difference])
    place = Place(zone, 0 if zone is Zone.DISCARDS else seat)
    note = Corrected(Correction(known.game.turn, seat, piece=card, place=place))
    return *putting(known, card, place), *certain(known, card), note


def _cards(known: Known, seat: int, difference: Difference) -> dict[str, Piece]:
    """A card for each face that the players may name, with their own unmade teas first."""
    game, zone = known.game, _ZONES[difference]
    here, area = Place(zone, seat), game.areas[seat]
    if difference in _INSTEAD:
        return {piece_name(known, card, full=True): card for card in (area.made if zone is Zone.MADE else area.orders)}

    def name(card: Piece) -> str:
        return face_name(game.deck, card, zone, full=True)

    def unlikeliness(card: Piece) -> tuple[bool, bool, str]:
        # Of cards that share the face, one that scores nowhere is the one that went astray.
        scores = place_of(game, card).zone in (Zone.MADE, Zone.ORDERS)
        return scores, card not in area.teas or zone is Zone.ORDERS, name(card)

    faces: dict[str, Piece] = {}
    for card in sorted((card for card in game.deck.cards if place_of(game, card) != here), key=unlikeliness):
        faces.setdefault(name(card), card)
    return dict(sorted(faces.items(), key=lambda face: unlikeliness(face[1])[1:]))
