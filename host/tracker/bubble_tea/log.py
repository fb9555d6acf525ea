"""The moves of a game's log: those of the rules, and the referee's own notes. Fields are never renamed."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from ...rules.bubble_tea.moves import Deal, Discard, EndTurn, Make, Take, force
from ...rules.bubble_tea.pieces import Piece
from ...rules.bubble_tea.places import Place, Zone, exchange, place_of, put
from .known import Comparison, Correction, Doubt, Faces, Known, Pair, Slip


@dataclass(frozen=True)
class Put:
    piece: Piece
    place: Place
    kind: Literal["put"] = "put"


@dataclass(frozen=True)
class Exchange:
    """Each of two pieces was really in the other's place. Guesses stay with the places."""

    piece: Piece
    other: Piece
    kind: Literal["exchange"] = "exchange"


@dataclass(frozen=True)
class Guess:
    """The piece only stands in for one of the candidates. With no other candidate, it is certain."""

    piece: Piece
    candidates: tuple[Piece, ...] = ()
    kind: Literal["guess"] = "guess"


@dataclass(frozen=True)
class SetFaces:
    """Says how well the faces of this card's pair are known, after turning both over if `flip` is set."""

    card: Piece
    faces: Faces
    flip: bool = False
    kind: Literal["faces"] = "faces"


@dataclass(frozen=True)
class SetDoubt:
    """A doubt with no rivals withdraws that turn's doubt."""

    doubt: Doubt
    kind: Literal["doubt"] = "doubt"


@dataclass(frozen=True)
class MaybeSpent:
    orders: tuple[Piece, ...]
    kind: Literal["maybe-spent"] = "maybe-spent"


@dataclass(frozen=True)
class Slipped:
    slip: Slip
    kind: Literal["slip"] = "slip"


@dataclass(frozen=True)
class Checked:
    kind: Literal["checked"] = "checked"


@dataclass(frozen=True)
class Compare:
    comparison: Comparison | None
    kind: Literal["compare"] = "compare"


@dataclass(frozen=True)
class Corrected:
    correction: Correction
    kind: Literal["corrected"] = "corrected"


@dataclass(frozen=True)
class CountSets:
    """How often the players say that a manual Order is fulfilled."""

    card: Piece
    sets: int
    kind: Literal["count-sets"] = "count-sets"


Note: TypeAlias = (
    Put | Exchange | Guess | SetFaces | SetDoubt | MaybeSpent | Slipped | Checked | Compare | Corrected | CountSets
)
Logged: TypeAlias = Annotated[Take | Make | Discard | Deal | EndTurn | Note, Field(discriminator="kind")]

FORGOT = Slipped(Slip.FORGOTTEN_TOUCH)
FUMBLED = Slipped(Slip.FUMBLE)

_FLIPPED = {
    Zone.COLUMN_TEA: Zone.COLUMN_ORDER,
    Zone.COLUMN_ORDER: Zone.COLUMN_TEA,
    Zone.TEAS: Zone.ORDERS,
    Zone.ORDERS: Zone.TEAS,
}


def apply_all(known: Known, moves: Iterable[Logged]) -> Known:
    for move in moves:
        known = apply(known, move)
    return known


def apply(known: Known, move: Logged) -> Known:
    game = known.game
    match move:
        case Take() | EndTurn():
            return replace(known, game=force(game, move))
        case Make():
            return _used(replace(_faces(known, move.tea, Faces.SURE), game=force(game, move)), move.tea, *move.payment)
        case Discard():
            return _used(replace(known, game=force(game, move)), *move.pieces)
        case Deal():
            pairs = [pair for pair in known.pairs if not {pair.tea, pair.order} & {move.tea, move.order}]
            pairs.append(Pair(game.turn, move.column, move.tea, move.order, Faces.SURE))
            dealt = force(game, move)
            return replace(
                known,
                game=dealt,
                pairs=tuple(pairs),
                bag_refilled=game.turn if len(game.bag) < len(move.pearls) else known.bag_refilled,
                pile_refilled=game.turn if len(dealt.pile) > len(game.pile) else known.pile_refilled,
            )
        case Put():
            return _used(replace(known, game=put(game, move.piece, move.place)), move.piece)
        case Exchange():
            return _exchange(known, move.piece, move.other)
        case Guess():
            return replace(known, guesses=_guessed(known.guesses, move))
        case SetFaces():
            return _faces(_flip(known, move.card) if move.flip else known, move.card, move.faces)
        case SetDoubt():
            others = tuple(doubt for doubt in known.doubts if doubt.turn != move.doubt.turn)
            return replace(known, doubts=(*others, move.doubt) if move.doubt.rivals else others)
        case MaybeSpent():
            return replace(known, maybe_spent=known.maybe_spent.union(move.orders))
        case Slipped():
            return replace(known, slips_seen=known.slips_seen | {move.slip})
        case Checked():
            return replace(known, checked=True, doubts=())
        case Compare():
            return replace(known, comparison=move.comparison)
        case Corrected():
            return replace(known, corrections=(*known.corrections, move.correction))
        case CountSets():
            return replace(known, game=replace(game, manual_sets=(*game.manual_sets, (move.card, move.sets))))


def _used(known: Known, *pieces: Piece) -> Known:
    """A tea that is used now was not made earlier."""
    if not known.doubts:
        return known
    doubts = [replace(one, rivals=tuple(r for r in one.rivals if r.tea not in pieces)) for one in known.doubts]
    return replace(known, doubts=tuple(doubt for doubt in doubts if doubt.rivals))


def _guessed(guesses: Mapping[Piece, frozenset[Piece]], guess: Guess) -> dict[Piece, frozenset[Piece]]:
    if set(guess.candidates) - {guess.piece}:
        return {**guesses, guess.piece: frozenset((guess.piece, *guess.candidates))}
    narrowed = {piece: others - {guess.piece} for piece, others in guesses.items() if piece != guess.piece}
    return {piece: others for piece, others in narrowed.items() if len(others) > 1}


def _exchange(known: Known, one: Piece, other: Piece) -> Known:
    def renamed(piece: Piece) -> Piece:
        return other if piece == one else one if piece == other else piece

    pairs = tuple(replace(pair, tea=renamed(pair.tea), order=renamed(pair.order)) for pair in known.pairs)
    guesses = {renamed(piece): candidates | {renamed(piece)} for piece, candidates in known.guesses.items()}
    return replace(known, game=exchange(known.game, one, other), pairs=pairs, guesses=guesses)


def _faces(known: Known, card: Piece, faces: Faces) -> Known:
    pair = known.pair_of(card)
    return replace(known, pairs=tuple(replace(one, faces=faces) if one is pair else one for one in known.pairs))


def _flip(known: Known, card: Piece) -> Known:
    pair, game = known.pair_of(card), known.game
    if pair is None:
        return known
    for one, place in [(one, place_of(game, one)) for one in (pair.tea, pair.order)]:
        game = put(game, one, Place(_FLIPPED.get(place.zone, place.zone), place.number))
    flipped = replace(pair, tea=pair.order, order=pair.tea)
    return replace(known, game=game, pairs=tuple(flipped if one is pair else one for one in known.pairs))
