"""What a game is likely to cost. Each call resends the conversation: input grows as a square."""

from collections.abc import Sequence

from tellapart.plugin import PLAYER, Estimate, Message, rough_tokens
from tellapart.suites.lateral import game, host, judge
from tellapart.suites.lateral.cases import Puzzle
from tellapart.suites.lateral.prompting import FENCE

# Assumed: most games are solved in a score of turns, and the rest run to the limit.
_TURNS_TO_SOLVE = 20
_SHARE_SOLVED = 0.85
_SHARE_YES = 0.4
_QUESTION_TOKENS = 35
_VERDICT_TOKENS = 2
_CREDITS_TOKENS = 20
_GUESS_TOKENS = 150
_FRAMING_TOKENS = 8


def estimate_game(puzzle: Puzzle, max_turns: int, cold_guess: bool) -> dict[str, Estimate]:
    lengths = {_SHARE_SOLVED: min(_TURNS_TO_SOLVE, max_turns), 1 - _SHARE_SOLVED: max_turns}
    fenced = _QUESTION_TOKENS + rough_tokens(FENCE)

    def talk(
        opening: Sequence[Message], heard: float, said: float, share: float = 1, cold: bool = False
    ) -> Estimate:
        prompt = sum(rough_tokens(message.text) for message in opening) + heard
        calls = sum(odds * share * turns for odds, turns in lengths.items())
        resent = sum(
            odds * share * turns * max(share * turns - 1, 0) / 2 for odds, turns in lengths.items()
        )
        return Estimate(
            calls + cold,
            (calls + cold) * prompt + resent * (heard + said + _FRAMING_TOKENS),
            calls * said + cold * _GUESS_TOKENS,
        )

    solver_opening = game.opening(puzzle, max_turns)
    return {
        PLAYER: talk(solver_opening, _VERDICT_TOKENS, _QUESTION_TOKENS, cold=cold_guess),
        game.HOST: talk(host.opening(puzzle), fenced, _VERDICT_TOKENS),
        game.JUDGE: talk(judge.opening(puzzle), fenced, _CREDITS_TOKENS, _SHARE_YES, cold_guess),
    }
