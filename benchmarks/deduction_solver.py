"""Print how often the deduction suite's reference solver wins, for docs/evidence.md."""

import argparse
import time
from itertools import count

from tellapart.suites.deduction.games import STARTS, draw_game, solver_wins
from tellapart.suites.deduction.ladder import DEFAULT_TOP, LEVELS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20, help="kept games a level")
    parser.add_argument("--starts", type=int, default=3, help="new random starts a game")
    parser.add_argument(
        "levels", type=int, nargs="*", default=[n for n in LEVELS if n <= DEFAULT_TOP]
    )
    arguments = parser.parse_args()
    print("| Level | Draws won | Draws kept | CPU s a kept game | Kept games won again |")
    print("|---|---|---|---|---|")
    for level in arguments.levels:
        kept, won, started = [], 0, time.process_time()
        for draws in count(1):
            game = draw_game(level, f"benchmark {level} {draws}")
            won += (won_first := solver_wins(game, STARTS[0]))
            if won_first and all(solver_wins(game, start) for start in STARTS[1:]):
                kept.append(game)
            if len(kept) == arguments.games:
                break
        seconds = (time.process_time() - started) / len(kept)
        again = [solver_wins(game, f"new {n}") for game in kept for n in range(arguments.starts)]
        shares = f"{won / draws:.0%} | {len(kept) / draws:.0%}"
        print(f"| {level} | {shares} | {seconds:.1f} | {sum(again) / len(again):.0%} |", flush=True)


if __name__ == "__main__":
    main()
