"""Stays on the counter: one sighting starts one, and only a real absence ends it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from .absence import Absence
from .facts import Fact, Met, Touched

# Fast scans settle it in a second. Four misses in a row are too common to be believed, however slow the scans.
LEFT_MS, LEFT_MISSES = 1000, 5
# With few clean scans the clock decides: a piece that was away for 1.5 s has more than that between two sightings.
# The margin keeps four misses at 300 ms, which make exactly 1.5 s, from passing through jitter.
GONE_MS, GONE_MISSES = 1550, 2
MAX_STAYS = 256


@dataclass(slots=True)
class _Stay:
    absence: Absence = field(default_factory=Absence)
    met: set[str] = field(default_factory=set)  # Itself included.


class Counter:
    def __init__(self, staying: Iterable[str] = ()) -> None:
        uids = list(staying)
        self.stays = {uid: _Stay(met=set(uids)) for uid in uids}
        self.changes = 0

    def repeat(self, uids: tuple[str, ...], at_ms: int) -> bool:
        """Take in an `ok` scan if all it can change is when each tag was last seen."""
        if len(uids) != len(self.stays):
            return False
        for uid in uids:
            stay = self.stays.get(uid)
            if stay is None or stay.absence.misses or len(stay.met) != len(uids):
                return False
        for stay in self.stays.values():
            stay.absence.looked_at = at_ms
        return True

    def scan(self, uids: tuple[str, ...], complete: bool, at_ms: int) -> list[Fact]:
        self._end_stays(uids, complete, at_ms)
        staying = {uid for uid in uids if uid in self.stays}
        first_meeting = any(not staying <= self.stays[uid].met for uid in staying)
        facts: list[Fact] = []
        for uid in uids:
            if uid not in staying and len(self.stays) < MAX_STAYS:
                self.stays[uid] = _Stay()
                self.changes += 1
                facts.append(Touched(uid, at_ms, tuple(other for other in uids if other != uid)))
        present = [uid for uid in uids if uid in self.stays]
        for uid in present:
            self.stays[uid].absence.seen(at_ms)
            self.stays[uid].met.update(present)
        if first_meeting:
            facts.append(Met(uids, at_ms))
        return facts

    def blind(self) -> None:
        for stay in self.stays.values():
            stay.absence.blind()

    def _end_stays(self, uids: tuple[str, ...], complete: bool, at_ms: int) -> None:
        for uid, stay in list(self.stays.items()):
            absence = stay.absence
            if uid in uids:  # It is back, and only now is the whole gap known.
                if _had_left(absence, at_ms):
                    self._end(uid)
            elif complete:
                absence.missed(at_ms)
                if absence.reaches(LEFT_MS, LEFT_MISSES) or absence.reaches(GONE_MS, GONE_MISSES):
                    self._end(uid)

    def _end(self, uid: str) -> None:
        del self.stays[uid]
        for stay in self.stays.values():
            stay.met.discard(uid)
        self.changes += 1


def _had_left(absence: Absence, back_at_ms: int) -> bool:
    if absence.misses >= GONE_MISSES and absence.away_by(back_at_ms) >= GONE_MS:
        return True
    # An outage stops the clock, but need not be paid for in full by a piece that was missed so often around it.
    return absence.reaches(GONE_MS // 2, LEFT_MISSES) and back_at_ms - absence.first_missed_at >= GONE_MS
