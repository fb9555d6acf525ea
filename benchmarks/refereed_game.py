"""One simulated game of Make Your Bubble Tea under the real referee, with players who answer truthfully."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from teatable.games import GAMES
from teatable.rules.bubble_tea.game import Game, Settings
from teatable.rules.bubble_tea.pieces import Order, Tea
from teatable.rules.bubble_tea.scoring import score
from teatable.simulator.bubble_tea.bots import Turn
from teatable.simulator.bubble_tea.players import Players
from teatable.simulator.bubble_tea.rates import Rates
from teatable.simulator.play.driver import Driver
from teatable.simulator.play.reader import Line, LineReader, Noise
from teatable.simulator.play.script import Forgotten, Press, Quirk, Repairing
from teatable.table.commands import Choose, Reply
from teatable.table.offers import answers_to
from teatable.table.seating import seat
from teatable.table.sitting import Sitting
from teatable.tracker.bubble_tea import deal_questions, last_check
from teatable.tracker.bubble_tea.forgotten import SOMETHING_ELSE
from teatable.tracker.bubble_tea.known import Difference
from teatable.tracker.referee import Question

NAMES = ("Ana", "Ben", "Chloé", "Dev")
SCAN_PERIODS_MS = (15, 100, 300)
LONG_EVERY = 5
# How long players take to notice a warning that they did not expect.
NOTICED_AFTER_MS = 1000
MOST_TAPS = 200
MOST_DOUBTS = 100
ENTRY = GAMES["bubble-tea"]
BOX = ENTRY.practice_box()


def _scoring_faces(game: Game, seat: int, unknown: Collection[str] = ()) -> Counter[Tea | Order | str]:
    """A player's made teas and Orders as they look. An unknown card looks like no other."""
    cards, area = game.deck.cards, game.areas[seat]
    teas = (card if card in unknown else cards[card].tea for card in area.made)
    return Counter([*teas, *(card if card in unknown else cards[card].order for card in area.orders)])


@dataclass
class RefereedGame:
    """The seed picks the deal, the number of players, the game's length and the scan period."""

    layout: str
    seed: int
    rates: Rates
    noise: Noise
    counts: Counter[str] = field(default_factory=Counter)

    def __post_init__(self) -> None:
        names, long = NAMES[: 2 + self.seed // 3 % 3], self.seed % LONG_EVERY == LONG_EVERY - 1
        self.players = Players(BOX, self.layout, len(names), self.seed, settings=Settings(long=long), rates=self.rates)
        self.sitting = Sitting(ENTRY.refereed, seat(ENTRY.refereed, BOX, self.layout, names, {"long": long}))
        self._asked: set[str] = set()
        self._forgotten: set[tuple[int, str]] = set()
        self._rethought: set[int] = set()
        self._cards_put_right = 0
        self._seen_at: dict[tuple[str, int], int] = {}

    def play(self) -> Counter[str]:
        for _ in self.steps():
            pass
        return self.counts

    def steps(self) -> Iterator[object]:
        sitting, driver = self.sitting, Driver(self.players.script())
        reader = LineReader(driver, self.players.layout, self.seed, self.noise, SCAN_PERIODS_MS[self.seed % 3])
        for event in reader:
            sitting.wait_until(reader.now_ms)
            match event:
                case Line():
                    if facts := sitting.scanner.hear(event.data.rstrip(), event.ms):
                        sitting.see(facts)
                case Press() if any(step.id == event.button for step in sitting.reading.steps()):
                    sitting.obey(Choose(0, event.button))
                case Repairing():
                    self.counts["errors made"] += 1
                    caught = {(fault.code, fault.turn, fault.seat) for fault in sitting.reading.faults}
                    mistake = event.mistake
                    self.counts["missed errors"] += (mistake.code, mistake.turn, mistake.seat) not in caught
                case Quirk(name="other_column"):
                    self._rethought.add(event.turn)
                case Forgotten():
                    self.counts["touches forgotten"] += 1
                    self._forgotten.add((event.turn, event.piece))
            if sitting.reading.faults or sitting.reading.questions:
                self._use_phone(reader.now_ms)
            yield event
        self._finish(reader.now_ms)

    def _finish(self, now_ms: int) -> None:
        sitting = self.sitting
        for tap in range(1, MOST_TAPS):
            sitting.close()
            self._use_phone(now_ms + tap * NOTICED_AFTER_MS)
        wrong, unsure = self._outcome()
        planted = {(mistake.code, mistake.turn) for mistake in self.players.mistakes}
        unplanted = sum((fault.code, fault.turn) not in planted for fault in sitting.history.now.raised)
        self.counts.update(
            {
                "games": 1,
                "wrong final scores": wrong,
                "unsure": unsure,
                "wrong and not unsure": wrong and not unsure,
                "false warnings": unplanted,
                "questions": len(self._asked),
                "put right in an asked check": self._cards_put_right > 0,
            }
        )
        self._look_over_doubts(now_ms)
        self.counts["wrong after Worth a check"] += self._outcome()[0]

    def _look_over_doubts(self, now_ms: int) -> None:
        """Nobody is asked to do this, so no goal may rest on it."""
        sitting = self.sitting
        for _ in range(MOST_DOUBTS):
            doubt = next(iter(sitting.reading.doubts), None)
            if doubt and not sitting.reading.questions and (answer := self._truthful_answer(doubt)):
                sitting.obey(Reply(doubt.id, answer))
            self._use_phone(now_ms)

    def _outcome(self) -> tuple[bool, bool]:
        """Whether the result is wrong, and whether it says that it may be."""
        reading, truth = self.sitting.reading, self.players.game
        scores = [standing.score for standing in self.sitting.referee.standings(reading.shown)]
        unfinished = reading.phase != "over"
        wrong = unfinished or scores != [score(truth, seat).total for seat in range(len(truth.areas))]
        return wrong, unfinished or reading.unsure

    def _use_phone(self, now_ms: int) -> None:
        """Players answer questions, and wave away warnings about errors that they did not make."""
        reading = self.sitting.reading
        if self.counts["taps"] > MOST_TAPS:
            return
        for question in reading.questions:
            self._asked.add(question.id)
            if (answer := self._truthful_answer(question)) is not None:
                self.counts["taps"] += 1
                self.sitting.obey(Reply(question.id, answer))
                return
        planted = {mistake.turn for mistake in self.players.mistakes}
        for fault in reading.faults[:1]:
            seen_at = self._seen_at.setdefault((fault.code, fault.turn), now_ms)
            # After a change of mind, the warning itself says to play on.
            plays_on = fault.code == "second-column" and fault.turn in self._rethought and not fault.forgettable
            if fault.turn not in planted and not plays_on and now_ms - seen_at >= NOTICED_AFTER_MS:
                self.counts["taps"] += 1
                self.sitting.obey(Choose(0, next(answers_to(fault)).id))

    def _truthful_answer(self, question: Question) -> str | None:
        """None if no answer on offer is true."""
        topic, _, *rest = question.id.split(":")
        if question.turn >= len(self.players.turns):
            return None
        turn, deck = self.players.turns[question.turn], self.players.game.deck
        offered = [answer.id for answer in question.answers]
        if topic in last_check.TOPICS:
            true = self._comparing(topic, question)
        elif topic == "column":
            true = [str(turn.take.column)] if turn.take else []
        elif topic in deal_questions.TOPICS:
            pairs = (*self.sitting.history.now.settled.pairs, *self.sitting.reading.shown.pairs)
            pair = next(one for one in pairs if (one.turn, one.column) == (question.turn, int(rest[0])))
            deals = [deal for deal in turn.deals if {pair.tea, pair.order} & {deal.tea, deal.order}]
            deals = deals or [deal for deal in turn.deals if deal.column == pair.column] or list(turn.deals)
            true = [deal_questions.FLIP for deal in deals if deal.order == pair.tea]
            true += [deal_questions.face_id(deck.cards[getattr(deal, topic)], topic) for deal in deals]
            true.append(SOMETHING_ELSE)
        else:
            untouched = [piece for piece in turn.spent if (turn.number, piece) in self._forgotten]
            true = [one for pieces in (untouched, turn.spent) for one in offered if self._tells(one, turn, pieces)]
            true.append(SOMETHING_ELSE)
        return next((answer for answer in true if answer in offered), None)

    def _comparing(self, topic: str, question: Question) -> list[str]:
        """The true answers in the last check, found by comparing the faces on the page with those on the table."""
        shown, truth = self.sitting.reading.shown, self.players.game
        seen = [_scoring_faces(shown.game, seat, shown.unknown) for seat in range(len(truth.areas))]
        real = [_scoring_faces(truth, seat) for seat in range(len(truth.areas))]
        if topic == "check":
            differ = (f"{last_check.DIFFER}:{seat}" for seat, one in enumerate(seen) if one != real[seat])
            return [*differ, last_check.MATCH]
        extra, missing = seen[question.seat] - real[question.seat], real[question.seat] - seen[question.seat]
        area, cards = shown.game.areas[question.seat], truth.deck.cards
        wrong = {
            Difference.TEA_EXTRA: [card for card in area.made if extra.keys() & {card, cards[card].tea}],
            Difference.ORDER_EXTRA: [card for card in area.orders if extra.keys() & {card, cards[card].order}],
            Difference.TEA_MISSING: [card for card in cards if cards[card].tea in missing],
            Difference.ORDER_MISSING: [card for card in cards if cards[card].order in missing],
        }
        if topic == "differs":
            return [difference for difference, named in wrong.items() if named] + [last_check.MATCH]
        self._cards_put_right += 1
        return [*wrong[shown.comparison.difference], SOMETHING_ELSE]

    def _tells(self, answer: str, turn: Turn, pieces: Sequence[str]) -> bool:
        """Whether an answer names the tea that was made, and only what looks like one of these pieces."""
        guesses, deck = self.sitting.history.now.settled.guesses, self.players.game.deck
        tea, *added = answer.split("+")
        made = deck.cards[turn.make.tea].tea if turn.make else None
        looks = {deck.pearls.get(piece, piece) for piece in pieces}
        named = deck.cards[tea].tea if tea in deck.cards else None
        return (
            answer != SOMETHING_ELSE
            and named == made
            and all(looks.intersection(guesses.get(one, (one,))) for one in added)
        )
