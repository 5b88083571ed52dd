"""Estimates a game's calls and tokens. Each call resends the history, so input is quadratic."""

from collections.abc import Sequence

from tellapart.plugin import PLAYER, Estimate, Message, rough_tokens
from tellapart.suites.lateral import game, host, judge
from tellapart.suites.lateral.cases import Puzzle
from tellapart.suites.lateral.prompting import QUESTION_PREFIX

# Assumed: most games are solved in 20 turns, and the rest run to the limit.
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
    prefixed = _QUESTION_TOKENS + rough_tokens(QUESTION_PREFIX)

    def conversation(
        opening: Sequence[Message],
        tokens_in: float,
        tokens_out: float,
        share: float = 1,
        cold: bool = False,
    ) -> Estimate:
        prompt = sum(rough_tokens(message.text) for message in opening) + tokens_in
        calls = sum(weight * share * turns for weight, turns in lengths.items())
        resent = sum(
            weight * share * turns * max(share * turns - 1, 0) / 2
            for weight, turns in lengths.items()
        )
        return Estimate(
            calls + cold,
            (calls + cold) * prompt + resent * (tokens_in + tokens_out + _FRAMING_TOKENS),
            calls * tokens_out + cold * _GUESS_TOKENS,
        )

    solver_opening = game.opening(puzzle, max_turns)
    return {
        PLAYER: conversation(solver_opening, _VERDICT_TOKENS, _QUESTION_TOKENS, cold=cold_guess),
        game.HOST: conversation(host.opening(puzzle), prefixed, _VERDICT_TOKENS),
        game.JUDGE: conversation(
            judge.opening(puzzle), prefixed, _CREDITS_TOKENS, _SHARE_YES, cold_guess
        ),
    }
