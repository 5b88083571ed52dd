"""Plays one game. The conversation is append-only, so that providers can cache its prefix."""

from dataclasses import asdict

from tellapart.plugin import NO_REPLY, Json, Message, Player, Usage, failure_of, final_text
from tellapart.suites.deduction.doorman import PROMPT, Doorman
from tellapart.suites.deduction.games import Game


async def play_game(game: Game, player: Player) -> Json:
    doorman, usages, failure = Doorman(game), [], None
    messages = [Message("system", PROMPT), Message("user", doorman.opening())]
    while not doorman.is_over:
        reply = await player.ask(messages, cache=True)
        usages.append(reply.usage)
        if failure := failure_of(reply):
            break
        words = final_text(reply.text)
        messages += [
            Message("assistant", words or NO_REPLY),
            Message("user", doorman.respond(words)),
        ]
    return {
        "rule": game.rule,
        "earlier": game.earlier,
        "rounds": [[game.queue[guest - 1] for guest in each] for each in doorman.rounds],
        "guess": doorman.guess and doorman.guess.text,
        "replies": len(usages),
        "slips": doorman.slips,
        "failure": failure,
        "usage": asdict(Usage.total(usages)),
    }
