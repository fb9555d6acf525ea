"""The owner's box of one game, kept in the store, and the copies that are made before a file replaces it."""

import re
from collections.abc import Mapping
from pathlib import Path

from ..box.box import Box, BoxColumns, BoxError
from ..box.changes import inherit_tags
from ..box.files import parse_box, write_box
from ..store.errors import explained
from ..store.store import Store


class Shelf:
    def __init__(self, store: Store, game: str, games: Mapping[str, BoxColumns]) -> None:
        self.store = store
        self.game = game
        self.games = games
        self.columns = games[game]

    def box(self) -> Box:
        """It has no pieces until the owner enters or imports some."""
        text = self.store.box(self.game)
        return parse_box(text.encode(), self.games) if text else Box(self.game, ())

    def save(self, box: Box) -> None:
        self.store.save_box(self.game, self._text(box))

    def merged(self, given: Box) -> Box:
        """The box that importing this one would leave."""
        try:
            return inherit_tags(given, self.box(), self.columns)
        except BoxError:
            # An import is the way out of a stored box that cannot be read.
            return given

    def take_in(self, given: Box, keep_tags: bool = True) -> list[str]:
        """Replace the box, and say what became of the old one."""
        box, old = self.merged(given) if keep_tags else given, self.store.box(self.game)
        said = []
        if kept := len(box.tags) - len(given.tags):
            said.append(f"Kept your tags on {kept} matching {'piece' if kept == 1 else 'pieces'}.")
        if old and old != self._text(box) and self.store.path:
            path = self.store.path.with_name(f"{self.game}-box-{max(self._numbered(), default=0) + 1}.csv")
            with explained(path):
                path.write_text(old, encoding="utf-8")
            said.append(f"The box as it was is kept as {path}.")
        self.save(box)
        return said

    def backups(self) -> list[Path]:
        """The oldest first."""
        return [path for _, path in sorted(self._numbered().items())]

    def _numbered(self) -> dict[int, Path]:
        """The numbers have gaps where the owner has deleted a backup."""
        paths = self.store.path.parent.glob(f"{self.game}-box-*.csv") if self.store.path else ()
        return {int(found[1]): path for path in paths if (found := re.search(r"-box-([0-9]+)$", path.stem))}

    def _text(self, box: Box) -> str:
        return write_box(box, self.games) if box.pieces else ""


def counted(box: Box) -> str:
    return f"{len(box.pieces)} {'piece' if len(box.pieces) == 1 else 'pieces'}, {len(box.tags)} with a tag"
