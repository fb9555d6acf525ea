"""A game as a list of moments, built from its log. Undo and redo walk along it.

Recording an entry never reads touches, so a stored game opens the same whatever a later referee would make of them.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, Any, Generic, Literal, TypeAlias

from pydantic import Field

from .events import Answer, ByHand, DidThat, Event, Fix, Overrule
from .referee import Fault, Move, Reading, Referee, State

TAPS = (ByHand, Overrule, DidThat, Answer, Fix)
# Each snapshot compares the present with the turn's start, so recent moments are not read anew.
_READINGS_KEPT = 30


@dataclass(frozen=True)
class Heard:
    """The events of one scan or one tap, and what the referee made of them."""

    events: tuple[Event, ...]
    # As JSON values, in the game's own format.
    moves: tuple[Any, ...]
    kept: tuple[int, ...]
    raised: tuple[Fault, ...]
    turn: int
    # None if players saw no change: undo then passes over it.
    label: str | None
    kind: Literal["heard"] = "heard"


@dataclass(frozen=True)
class Travel:
    """Undo (negative) or redo (positive) by a number of moments."""

    moments: int
    kind: Literal["travel"] = "travel"


Entry: TypeAlias = Annotated[Heard | Travel, Field(discriminator="kind")]


@dataclass(frozen=True)
class Moment(Generic[State]):
    settled: State
    pending: tuple[Event, ...] = ()
    raised: tuple[Fault, ...] = ()
    turn: int = 0
    label: str = ""


class History(Generic[State, Move]):
    def __init__(self, referee: Referee[State, Move]) -> None:
        self.referee = referee
        self.moments = [Moment(referee.start())]
        self.index = 0
        # Whether players can see a change from what was last heard.
        self.changed = False
        self._readings: dict[int, Reading[State, Move]] = {}

    @property
    def now(self) -> Moment[State]:
        return self.moments[self.index]

    def reading(self, offset: int = 0) -> Reading[State, Move]:
        """The reading now, or a number of moments away."""
        index = self.index + offset
        if index not in self._readings:
            moment = self.moments[index]
            self._readings[index] = self.referee.read(moment.settled, moment.pending)
        return self._readings[index]

    def hear(self, events: tuple[Event, ...], label: Callable[[Reading[State, Move]], str | None]) -> Heard:
        """Read and record events. With no label they join the present moment, even if players see a change.

        A tap always makes a moment, because whether it changed anything may depend on hidden cards.
        """
        before, now = self.reading(), self.now
        after = self.referee.read(now.settled, now.pending + events)
        listed = {(fault.code, fault.turn) for fault in now.raised}
        self.changed = isinstance(events[0], TAPS) or _looks(before) != _looks(after)
        heard = Heard(
            events,
            tuple(self.referee.move_format.dump_python(move, mode="json") for move in after.moves),
            after.kept,
            tuple(fault for fault in after.faults if (fault.code, fault.turn) not in listed),
            after.turns,
            label(after) if self.changed else None,
        )
        self.record(heard)
        self._readings[self.index] = after
        return heard

    def record(self, entry: Entry) -> None:
        if isinstance(entry, Travel):
            self.index += entry.moments
            return
        settled, events = self.now.settled, self.now.pending + entry.events
        for move in entry.moves:
            settled = self.referee.apply(settled, self.referee.move_format.validate_python(move))
        pending = tuple(events[index] for index in entry.kept)
        moment = Moment(settled, pending, self.now.raised + entry.raised, entry.turn, entry.label or "")
        if entry.label is None:
            # Putting pieces back after an undo is such an entry, and must leave redo possible.
            self.moments[self.index] = replace(moment, label=self.now.label)
            self._readings.pop(self.index, None)
        else:
            self.index += 1
            self.moments[self.index :] = [moment]
            self._readings = {
                index: one for index, one in self._readings.items() if 0 < self.index - index < _READINGS_KEPT
            }

    def back_to_turn_start(self) -> int:
        """How many moments ago the present turn had not begun."""
        earlier = (index for index in range(self.index, -1, -1) if self.moments[index].turn < self.now.turn)
        return self.index - next(earlier, 0)


def _looks(reading: Reading[Any, Any]) -> object:
    """All that players can see of a reading."""
    return reading.shown, reading.phase, reading.prompt, reading.faults, reading.questions, reading.doubts
