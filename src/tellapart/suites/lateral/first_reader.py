"""How version 1 of the reader found a solver's question. Never change it.

Every later call of a stored game is keyed by the questions as they were then read. Read any other
way, the game could not be resumed, or given to a new judge, without paying for it again.
"""

import re

_THOUGHT = r"(?:think|thinking|thought|reasoning)"
_LEADING_THOUGHT = re.compile(rf"\s*<({_THOUGHT})>.*?(?:</\1>|\Z)", re.DOTALL | re.IGNORECASE)
_THOUGHT_END = re.compile(rf"</{_THOUGHT}>(?=[ \t]*(?:[\r\n{{]|```|\Z))", re.IGNORECASE)


def first_final_text(text: str) -> str:
    start = 0
    while thought := _LEADING_THOUGHT.match(text, start):
        start = thought.end()
    if start == 0 and (end := _THOUGHT_END.search(text)):
        start = end.end()
    return text[start:].strip()
