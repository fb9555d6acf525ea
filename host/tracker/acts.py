"""Events, tidied into what hands did: who shared a scan with whom, and what was only lifted and put back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from .events import ByHand, Event, Fix, Lay, Lift, Meet, Touch


@dataclass(eq=False)
class Act:
    event: Event
    # The indexes of the events that it was made from.
    sources: list[int]
    # For a touch: the touches that shared a scan with it.
    mates: list["Act"] = field(default_factory=list, repr=False)


def acts_of(events: Sequence[Event]) -> list[Act]:
    acts: list[Act] = []
    stays: dict[str, Act] = {}
    laid: dict[str, Act] = {}
    lifted: dict[str, Act] = {}
    arrivals = {(event.piece, event.at_ms) for event in events if isinstance(event, Touch)}
    for index, event in enumerate(events):
        act = Act(event, [index])
        match event:
            case Meet():
                _introduce([stays[piece] for piece in event.pieces if piece in stays], index)
                continue
            case Touch():
                stays[event.piece] = act
                laid.pop(event.piece, None)
                lifted.pop(event.piece, None)
                arrivals.discard((event.piece, event.at_ms))
                # A piece that arrives in this same scan must not be mistaken for its own earlier stay.
                here = [piece for piece in (event.piece, *event.beside) if (piece, event.at_ms) not in arrivals]
                _introduce([stays[piece] for piece in here if piece in stays], None)
            case Lift():
                lifted[event.piece] = act
            case Lay():
                if event.piece in lifted:
                    acts.remove(lifted.pop(event.piece))
                if (first := laid.get(event.piece)) and isinstance(first.event, Lay):
                    # The piece arrived when it was first seen, and lies where it was last seen.
                    first.event = Lay(event.piece, event.pad, first.event.at_ms)
                    first.sources[1:] = [index]
                    continue
                laid[event.piece] = act
        acts.insert(_place_in_time(acts, event), act)
    return acts


def sources_of(acts: Iterable[Act]) -> tuple[int, ...]:
    return tuple(sorted({index for act in acts for index in act.sources}))


def together(act: Act, pieces: Iterable[str]) -> frozenset[Act]:
    """The touch, with all touches of those pieces that shared a scan with it or with one another."""
    wanted, group = set(pieces), [act]
    for member in group:
        group += [mate for mate in member.mates if mate not in group and piece_of(mate) in wanted]
    return frozenset(group)


def piece_of(act: Act) -> str:
    return getattr(act.event, "piece", "")


def time_of(act: Act) -> int:
    return getattr(act.event, "at_ms", 0)


def _introduce(touches: list[Act], source: int | None) -> None:
    for touch in touches if len(touches) > 1 else ():
        touch.mates += [other for other in touches if other is not touch and other not in touch.mates]
        if source is not None:
            touch.sources.append(source)


def _place_in_time(acts: list[Act], event: Event) -> int:
    """The market pads need several scans to be sure, so their news comes later than the counter's."""
    place = len(acts)
    while place and isinstance(event, Lay | Lift):
        earlier = acts[place - 1].event
        if isinstance(earlier, ByHand | Fix):
            break
        if isinstance(earlier, Touch | Lay | Lift) and (earlier.at_ms <= event.at_ms or earlier.piece == event.piece):
            break
        place -= 1
    return place
