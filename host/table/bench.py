"""The bench at which phones tag the box: it stores each step, and lends the reader to one phone at a time."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256

from pydantic import ValidationError

from ..box.box import Box, BoxColumns, BoxError
from ..box.changes import without_tags
from ..box.files import parse_box, read_box, write_box
from ..box.kinds import Kind
from ..store.errors import StoreError
from .commands import RefusedError, StaleError
from .desk import DESKS, Desk, Tap
from .shelf import Shelf, counted
from .table import Table
from .tagging import Tagging

MAX_DESKS = 16


@dataclass(frozen=True)
class Sight:
    """What one phone is shown."""

    work: Tagging
    has_reader: bool
    reader_taken: bool
    # Names the box as it is, for the steps that replace it whole.
    edition: str
    has_backup: bool
    touches: int


class Bench:
    """Safe to use from any thread. A step that is refused changes nothing, and its desk says why."""

    def __init__(self, table: Table, games: Mapping[str, BoxColumns], kinds: Sequence[Kind]) -> None:
        self.changes = 0
        self._table, self._kinds = table, kinds
        self._shelf = Shelf(table.store, table.game.name, games)
        self._practice = table.box if table.box.invented else None
        self.box = self._shelf.box()
        self._holder = ""
        self._touches = 0
        self._setting = f"desks:{table.game.name}"
        try:
            self._desks = DESKS.validate_json(table.store.setting(self._setting) or "{}")
        except ValidationError:
            self._desks = {}

    def sight(self, phone: str) -> Sight:
        with self._table.lock:
            work = self._work(phone)
            # After a restart, with no game to disturb, tagging goes on where it stopped.
            if work.desk.listens and self._reader_free() and self._table.snapshot().summary.phase == "idle":
                self._borrow(phone)
            mine = self._holds(phone)
            taken = self._table.reader_lent and not mine
            return Sight(work, mine, taken, self._edition(), bool(self._shelf.backups()), self._touches)

    def tap(self, tap: Tap) -> None:
        phone = tap.phone
        with self._table.lock:
            match tap.do:
                case "listen":
                    self._step(phone, lambda work: None)
                case "leave":
                    self._keep(phone, self._parked(self._work(phone).desk))
                case "empty":
                    self._replace(phone, tap.word, lambda: Box(self.box.game, ()), keep_tags=False)
                case "back":
                    self._replace(phone, tap.word, self._last_backup, keep_tags=False)
                case _:
                    self._step(phone, lambda work: work.tap(tap))
            desk = self._desks[phone]
            # The reader is kept between screens, or a touch that comes a moment early would be a move in the game.
            if tap.do == "leave" and self._holds(phone):
                self._table.take_back_reader()
            elif desk.listens and (tap.do == "listen" or (tap.do == "go" and self._reader_free())):
                self._borrow(phone)
            # What already lies on the counter will not be touched again.
            ready = desk.screen == "handful" or (desk.screen == "kind" and tap.do in ("save", "go"))
            if ready and self._holds(phone) and not desk.refused and tap.do in ("save", "go", "listen"):
                self._adopt(phone)

    def upload(self, phone: str, edition: str, data: bytes, tags: bool) -> None:
        def given() -> Box:
            box = parse_box(data, self._shelf.games)
            if box.game != self.box.game:
                raise BoxError(f"That is a box of {box.game}, and this table plays {self._table.game.title}.")
            return box if tags else without_tags(box)

        with self._table.lock:
            self._replace(phone, edition, given, keep_tags=True)

    def download(self, tags: bool) -> str:
        return write_box(self.box, self._shelf.games, tags=tags)

    def _work(self, phone: str) -> Tagging:
        return Tagging(self._shelf.columns, self._kinds, self.box, self._desks.get(phone, Desk()))

    def _parked(self, desk: Desk) -> Desk:
        """A half-entered piece waits for its owner. Anything else begins afresh."""
        return replace(desk, said="", refused=False) if desk.screen == "form" else Desk()

    def _step(self, phone: str, step: Callable[[Tagging], None]) -> None:
        work = self._work(phone)
        before = work.desk = replace(work.desk, said="", refused=False)
        try:
            step(work)
            stickers = [self._table.sticker_for(piece, uid, work.box) for uid, piece in work.restuck.items()]
            if work.box != self.box:
                self._shelf.save(work.box)
                self._use(work.box)
            for sticker in filter(None, stickers):
                self._table.replace_sticker(sticker)
            desk = work.desk
            if stickers and self._table.running and not desk.refused:
                news = "The game in progress knows it too." if all(stickers) else "It counts from the next game."
                desk = replace(desk, said=f"{desk.said} {news}".strip())
        except (RefusedError, BoxError, StoreError) as error:
            desk = replace(before, said=str(error), refused=True)
        self._keep(phone, desk)

    def _replace(self, phone: str, edition: str, given: Callable[[], Box], keep_tags: bool) -> None:
        def step(work: Tagging) -> None:
            if edition != self._edition():
                raise StaleError("Another phone has just changed the box, so nothing was done. Look, and try again.")
            said = self._shelf.take_in(given(), keep_tags)
            work.box = self._shelf.box()
            self._use(work.box)
            said += ["The game in progress keeps the box that it began with."] * self._table.running
            work.desk = Desk(said=" ".join([f"Your box now has {counted(work.box)}.", *said]))

        self._step(phone, step)

    def _last_backup(self) -> Box:
        if not (backups := self._shelf.backups()):
            raise RefusedError("There is no earlier box.")
        return read_box(backups[-1], self._shelf.games)

    def _use(self, box: Box) -> None:
        self.box = box
        self._table.box = box if box.pieces else self._practice or box
        self._tell_phones()

    def _keep(self, phone: str, desk: Desk) -> None:
        others = [(other, one) for other, one in self._desks.items() if other != phone]
        self._desks = dict([*others, (phone, desk)][-MAX_DESKS:])
        try:
            self._table.store.save_setting(self._setting, DESKS.dump_json(self._desks).decode())
        except StoreError as error:
            self._desks[phone] = replace(desk, said=str(error), refused=True)

    def _tell_phones(self) -> None:
        self.changes += 1
        self._table.changed()

    def _reader_free(self) -> bool:
        return not (self._table.reader_lent and self._work(self._holder).desk.listens)

    def _edition(self) -> str:
        return sha256(self.download(tags=True).encode()).hexdigest()[:16]

    def _holds(self, phone: str) -> bool:
        return self._table.reader_lent and self._holder == phone

    def _borrow(self, phone: str) -> None:
        self._holder = phone
        self.changes += 1
        self._table.lend_reader(partial(self._touched, phone))

    def _touched(self, phone: str, uids: Sequence[str]) -> None:
        if self._work(phone).desk.listens:
            self._touches += 1
            self._step(phone, lambda work: work.touch(uids))
            self._tell_phones()

    def _adopt(self, phone: str) -> None:
        if lying := [uid for uid in self._table.on_counter() if uid not in self.box.tags]:
            self._touched(phone, lying)
