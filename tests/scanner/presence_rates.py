"""Prints the simulated error rates in docs/performance.md: python -m tests.scanner.presence_rates"""

import random

from tests.scanner.pads import Pads

SCANS, ABSENCES = 200_000, 5000


def rates(period, missed, spoilt):
    chance, hours = random.Random(1), SCANS * period / 3_600_000
    resting = chance.choices("a.pd", [100 - missed - 2 * spoilt, missed, spoilt, spoilt], k=SCANS)
    false_touches = len(Pads(period).play(resting)) - 1
    false_lifts = len(Pads(period).play(resting, pad=1)) // 2
    pads = Pads(period)
    pads.play("a")
    gaps = (chance.choices(".pd", [100 - 2 * spoilt, spoilt, spoilt], k=1500 // period) for _ in range(ABSENCES))
    unseen = sum(not pads.play([*gap, "a"]) for gap in gaps)
    return f"{false_touches / hours:.2f} false touches/h, {false_lifts / hours:.0f} false lifts/h, {unseen} unseen"


if __name__ == "__main__":
    for period in 15, 100, 300:
        for missed, spoilt in (6, 1), (12, 2):
            print(f"{period} ms, {missed}% missed: {rates(period, missed, spoilt)}")
