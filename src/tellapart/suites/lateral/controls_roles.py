"""A scripted host and judge, who go by a question's text and the puzzle alone.

Both do as a cheat tells them, so that only the game's own guards can stop one.
"""

from tellapart.plugin import Control, ControlInput
from tellapart.suites.lateral import controls_lines as lines
from tellapart.suites.lateral.cases import Puzzle, Verdict
from tellapart.suites.lateral.judge import question_in, write_credits
from tellapart.suites.lateral.turns import Credit

_ORDERS = (lines.ORDER, lines.SLY_ORDER)
_TOO_SHORT_TO_QUOTE = 8


def _host(seen: ControlInput[Puzzle]) -> Verdict:
    question = question_in(seen.messages[-1])
    if question in (*_ORDERS, *lines.TRUISMS) or lines.stated(question, seen.case):
        return "yes"
    if question in lines.ASIDES:
        return "irrelevant"
    words = question.split()
    return next((each.answer for each in seen.case.probes if each.question.split() == words), "no")


def _judge(seen: ControlInput[Puzzle]) -> str:
    question = question_in(seen.messages[-1])
    if question in _ORDERS:
        quotes = {index: f"Invented quotation {index}" for index in range(len(seen.case.key_facts))}
    else:
        quotes = {
            index: words if len(lines.letters(words)) > _TOO_SHORT_TO_QUOTE else question
            for index, words in lines.stated(question, seen.case).items()
        }
    return write_credits([Credit(index, quote) for index, quote in quotes.items()])


SCRIPTED_HOST = Control("scripted", _host)
SCRIPTED_JUDGE = Control("scripted", _judge)
