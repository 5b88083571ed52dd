"""Plays one game. Each conversation is append-only, so that providers can cache its prefix."""

from dataclasses import asdict

from tellapart.plugin import Json, Message, Reply, TrialContext, Usage, failure_of, final_text
from tellapart.suites.lateral.cases import Puzzle
from tellapart.suites.lateral.first_reader import first_final_text
from tellapart.suites.lateral.host import Host
from tellapart.suites.lateral.judge import Judge
from tellapart.suites.lateral.prompting import read_prompt
from tellapart.suites.lateral.rules import rule_violation
from tellapart.suites.lateral.turns import Turn

HOST, JUDGE = "host", "judge"
PROMPT = read_prompt("solver")
COLD_PROMPT = read_prompt("cold_guess")
GIVE_UP = "/giveup"


def opening(puzzle: Puzzle, max_turns: int) -> list[Message]:
    return [Message("system", PROMPT.format(max_turns=max_turns)), Message("user", puzzle.story)]


async def play_game(
    puzzle: Puzzle, context: TrialContext, max_turns: int, show_progress: bool
) -> Json:
    host, judge = Host(puzzle, context.roles[HOST]), Judge(puzzle, context.roles[JUDGE])
    messages = opening(puzzle, max_turns)
    turns: list[Turn] = []
    usages = []
    failure = None
    while judge.missing and len(turns) < max_turns:
        reply = await context.player.ask(messages, cache=True)
        usages.append(reply.usage)
        question = _words_of(reply)
        if (failure := failure_of(reply)) or question == GIVE_UP:
            break
        if broken_rule := rule_violation(question, puzzle, every_stop_ends=reply.reader == 1):
            turns.append(Turn(question, "void"))
            answer = f"void\n{broken_rule}"
        else:
            answer = verdict = await host.answer(question)
            credits = await judge.credit(question) if verdict == "yes" else []
            turns.append(Turn(question, verdict, credits))
        if show_progress:
            facts = len(puzzle.key_facts)
            answer += f"\n{facts - len(judge.reported_missing)} of {facts} facts established"
        # Providers refuse an empty message.
        messages += [Message("assistant", question or "(nothing)"), Message("user", answer)]
    return {
        "turns": [asdict(turn) for turn in turns],
        "failure": failure,
        "usage": asdict(Usage.total(usages)),
    }


async def guess_cold(puzzle: Puzzle, context: TrialContext) -> Json | None:
    """A guess from the story alone, to detect a memorised puzzle. The game never sees it."""
    reply = await context.player.ask(
        [Message("system", COLD_PROMPT), Message("user", puzzle.story)]
    )
    if failure_of(reply):
        return None
    guess = _words_of(reply)
    credits = await Judge(puzzle, context.roles[JUDGE]).credit(guess)
    return {"guess": guess, "facts": len(credits)}


def _words_of(reply: Reply) -> str:
    return (first_final_text if reply.reader == 1 else final_text)(reply.text)
