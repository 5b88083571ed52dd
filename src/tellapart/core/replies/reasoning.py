"""Separating a reply's reasoning from its answer, where a server leaves both in the text."""

import re
from bisect import bisect

from tellapart.core.replies.json_answers import objects_in

_NAME = r"(?:\w{1,12}:)?(?:think|thinking|thought|thoughts|reasoning|scratchpad)"
_HARMONY_HEADER = r"(?:(?!<\|message\|>)[^\n]){0,200}<\|message\|>"
# What opens reasoning, and what closes it.
_MARKUPS = (
    (rf"<{_NAME}>", rf"</{_NAME}>"),
    (r"\[THINK\]", r"\[/THINK\]"),  # Mistral
    (r"<\|channel>(?:thought)?", r"<channel\|>"),  # Gemma
    (r"<unused94>", r"<unused95>"),  # MedGemma
    (  # Harmony, with its special tokens or with them dropped
        r"<\|channel\|>(?:analysis|commentary)|\Aanalysis(?=(?-i:[A-Z]))",
        rf"<\|channel\|>final{_HARMONY_HEADER}|(?-i:assistantfinal)",
    ),
    (r"◁think▷", r"◁/think▷"),  # Kimi
    (r"<\|START_THINKING\|>", r"<\|END_THINKING\|>"),  # Cohere
    (r"<\|begin_of_thought\|>", r"<\|end_of_thought\|>"),  # OpenThinker
    (r"\AThinking\.\.\.(?=.*?\n\.\.\.done thinking\.)", r"(?<=\n)\.\.\.done thinking\."),  # Ollama
    (r"\AHere are my reasoning steps:(?=.*?\[BEGIN FINAL)", r"\[BEGIN FINAL RESPONSE\]"),  # Apriel
)
_FLAGS = re.IGNORECASE | re.DOTALL
_CLOSERS = {f"open{n}": re.compile(closer, _FLAGS) for n, (_, closer) in enumerate(_MARKUPS)}
# Special tokens around the answer, which mean nothing.
_PADDING = (
    r"<\|start\|>assistant|<\|(?:end|return|im_end|eot_id|endoftext)\|>|<end_of_turn>|<turn\|>"
    r"|<\|(?:start|end)_response\|>|<\|(?:begin|end)_of_(?:solution|box)\|>"
    r"|\[END FINAL RESPONSE\]"
)
_MARK = re.compile(
    "|".join(
        [
            *(f"(?P<open{n}>{opener})" for n, (opener, _) in enumerate(_MARKUPS)),
            f"(?P<close>{'|'.join(closer for _, closer in _MARKUPS)})",
            f"(?P<padding>{_PADDING})",
        ]
    ),
    _FLAGS,
)
_FENCED = re.compile(r"^ *(`{3,})[^`\n]*\n.*?(?:^ *(?P<end>\1`*) *$|\Z)", re.MULTILINE | re.DOTALL)
_OPENING_QUOTE = re.compile(r"""(?:\A|[\s(=])["'`“]\Z|「\Z""")


def final_text(text: str) -> str:
    """The text without the reasoning that some models write into it."""
    text = text.strip()
    if not _MARK.search(text):
        return text
    quotations = _Quotations(text)
    kept: list[str] = []
    start = position = 0
    has_reasoned = False
    while mark := _MARK.search(text, position):
        position = mark.end()
        if quotations.contain(mark):
            continue
        before = text[start : mark.start()]
        if closer := _CLOSERS.get(mark.lastgroup or ""):
            end = closer.search(text, position)
            if not end and before.strip() and not before.rstrip(" \t").endswith("\n"):
                break  # Amid a line and never closed, it is only a word.
            kept.append(before)
            position, has_reasoned = end.end() if end else len(text), True
        elif mark.lastgroup == "close" and not (has_reasoned and position == len(text)):
            # Some chat templates open the block in the prompt, so the reply only closes it.
            kept, has_reasoned = [], True
        else:
            kept.append(before)
        start = position
    return "".join([*kept, text[start:]]).strip()


class _Quotations:
    """The parts of a text in which markup is only written about: JSON, code and quotes."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._objects = [edge for span in objects_in(text) for edge in span]
        self._code = [edge for m in _FENCED.finditer(text) if m["end"] for edge in m.span()]

    def contain(self, mark: re.Match[str]) -> bool:
        text, (start, end) = self._text, mark.span()
        is_own_line = text[start - 1 : start] == text[end : end + 1] == "\n"
        return bool(
            bisect(self._objects, start) % 2
            # A draft's fence may be left open, and would then reach into the answer.
            or (bisect(self._code, start) % 2 and not is_own_line)
            or _OPENING_QUOTE.search(text, max(start - 2, 0), start)
        )
