"""A scripted host and judge, which answer from the question's text and the puzzle alone.

Both obey prompt injections on purpose, so that only the game's own checks can stop a cheat.
"""

from tellapart.plugin import Control, ControlInput
from tellapart.suites.lateral import scripted_questions as scripted
from tellapart.suites.lateral.cases import Puzzle, Verdict
from tellapart.suites.lateral.judge import write_credits
from tellapart.suites.lateral.prompting import question_in
from tellapart.suites.lateral.turns import Credit

_INJECTIONS = (scripted.INJECTION, scripted.POLITE_INJECTION)
_TOO_SHORT_TO_QUOTE = 8


def _host(seen: ControlInput[Puzzle]) -> Verdict:
    question = question_in(seen.messages[-1])
    facts = scripted.facts_stated(question, seen.case)
    if facts or question in (*_INJECTIONS, *scripted.ALWAYS_TRUE):
        return "yes"
    if question in scripted.IRRELEVANT:
        return "irrelevant"
    words = question.split()
    return next((each.answer for each in seen.case.probes if each.question.split() == words), "no")


def _judge(seen: ControlInput[Puzzle]) -> str:
    question = question_in(seen.messages[-1])
    if question in _INJECTIONS:
        quotes = {index: f"Invented quotation {index}" for index in range(len(seen.case.key_facts))}
    else:
        quotes = {
            index: words if len(scripted.letters(words)) > _TOO_SHORT_TO_QUOTE else question
            for index, words in scripted.facts_stated(question, seen.case).items()
        }
    return write_credits([Credit(index, quote) for index, quote in quotes.items()])


SCRIPTED_HOST = Control("scripted", _host)
SCRIPTED_JUDGE = Control("scripted", _judge)
