"""How often the referee is right about simulated games. Run `python -m benchmarks.accuracy --help`."""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import astuple, replace
from functools import partial

from teatable.simulator.bubble_tea.rates import HABITS
from teatable.simulator.play.reader import Noise

from .refereed_game import RefereedGame

NOISE = Noise(missed=0.06, partial=0.02, stray=0.02, damaged=0.01, faults_a_minute=0.3, restarts_a_minute=0.2)
TRIALS = {
    "legal": HABITS,
    "mistakes": HABITS.with_mistakes(0.03),
    "forgetful": replace(HABITS, forgotten=0.02),
    # Two swapped cards can leave no trace at all, so they are measured apart.
    "fumbles": replace(HABITS.with_fumbles(0.05), swapped_cards=0),
    "swapped-cards": replace(HABITS, swapped_cards=0.02),
}
LAYOUTS = ("counter", "market")
FAILURES = (
    "wrong final scores",
    "false warnings",
    "questions",
    "missed errors",
    "unsure",
    "wrong and not unsure",
    "put right in an asked check",
    "wrong after Worth a check",
)


def play(trial: str, layout: str, seed: int, noise: float = 1) -> Counter[str]:
    return RefereedGame(layout, seed, TRIALS[trial], Noise(*(noise * rate for rate in astuple(NOISE)))).play()


def main() -> None:
    parser = argparse.ArgumentParser(description="Referee seeded, simulated games, and count what goes wrong.")
    parser.add_argument("--games", type=int, default=1000, help="for each trial on each layout")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--trial", choices=TRIALS, action="append")
    parser.add_argument("--layout", choices=LAYOUTS, action="append")
    parser.add_argument("--noise", type=float, default=1, help="multiplies each of the reader's fault rates")
    parser.add_argument("--seeds", action="store_true", help="list the first seeds behind each count")
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.games)
    with ProcessPoolExecutor() as pool:
        for trial in options.trial or TRIALS:
            for layout in options.layout or LAYOUTS:
                played = pool.map(partial(play, trial, layout, noise=options.noise), seeds, chunksize=5)
                games = dict(zip(seeds, played, strict=True))
                total = sum(games.values(), Counter[str]())
                made = f"{total['errors made']} errors made, {total['touches forgotten']} touches forgotten"
                print(f"{trial}, {layout}: {total['games']} simulated games, {made}")
                for name in FAILURES:
                    behind = [seed for seed, counts in games.items() if counts[name]][:12] if options.seeds else []
                    print(f"  {name:38}{total[name]:6}", *behind, flush=True)


if __name__ == "__main__":
    main()
