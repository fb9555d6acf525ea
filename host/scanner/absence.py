"""How long a pad has really been watched without hearing a tag."""

from dataclasses import dataclass

# Two lost lines in a row at 300 ms a scan still count as watching. A longer silence is a sleeping host or the like.
LONGEST_STEP_MS = 1100
# A pad that is always slower than that must still let its tags go.
SLOW_MISSES = 3


@dataclass(slots=True)
class Absence:
    """The evidence, since its last sighting, that a tag has left one pad."""

    looked_at: int | None = None  # The last sighting or miss; None when the pad has been blind since.
    away_ms: int = 0
    misses: int = 0
    slow_misses: int = 0
    first_missed_at: int = 0

    def seen(self, at_ms: int) -> None:
        self.looked_at = at_ms
        self.away_ms = self.misses = self.slow_misses = 0

    def missed(self, at_ms: int) -> None:
        """An `ok` scan did not have the tag."""
        self.away_ms = self.away_by(at_ms)
        self.first_missed_at = self.first_missed_at if self.misses else at_ms
        self.misses += 1
        self.slow_misses += self.looked_at is not None and at_ms - self.looked_at > LONGEST_STEP_MS
        self.looked_at = at_ms

    def blind(self) -> None:
        self.looked_at = None

    def away_by(self, at_ms: int) -> int:
        step = 0 if self.looked_at is None else at_ms - self.looked_at
        return self.away_ms + (step if 0 <= step <= LONGEST_STEP_MS else 0)

    def reaches(self, away_ms: int, misses: int) -> bool:
        return (self.away_ms >= away_ms and self.misses >= misses) or self.slow_misses >= SLOW_MISSES
