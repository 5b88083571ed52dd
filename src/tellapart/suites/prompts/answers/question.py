"""What a prompt asks, which tells a reply's answer from its other statements."""

import re

from tellapart.suites.prompts.answers.markup import canonical, pattern, plain, sentence_spans
from tellapart.suites.prompts.answers.words import stem, stems

_QUESTION_MARK = pattern(r"\?|か。")
_ASKS = pattern(r"\b(?:what|which|who|how|calculate|find)\b|[何誰]|무엇|얼마|몇")
_QUOTATION = pattern(r": ['\"].*")
_NAME = re.compile(r"(?<=[\w,] )[A-Z]\w*")
_SMALL_LETTER = re.compile("[a-zà-ž]")
_FORMAT = pattern(
    r"(?<![a-z])(?:re)?format|\bISO\b|YYYY|\bH?H:MM|形式|형식"
    r"|\d\d[- ]?(?:hour (?:time|clock)|時間表記|시간제)"
)
_NOT = pattern(r"\b(?:not|except|cannot)\b|n't|ない|아닌|않")
_UNIT = pattern(r"how many (?:more |total )?(\w+)|\bin (\w+s)\b|何([一-鿿]+)|몇 ?(\w+)")
_MONEY = pattern(r"how much|cost|price|dollars")
_PERCENT = pattern(r"percent|in %|何 ?(?:%|パーセント)|몇 ?(?:%|퍼센트)")


class Question:
    def __init__(self, prompt: str) -> None:
        self.prompt = text = plain(prompt).text
        sentences = [text[start:end] for start, end in sentence_spans(text)]
        self.sentences = [canonical(each) for each in sentences]
        asking = [*filter(_ASKS.search, sentences), *filter(_QUESTION_MARK.search, sentences)]
        self.text = _QUOTATION.sub("", asking[-1] if asking else "".join(sentences[:1]))
        self.familiar = {*stems(self.text), *stems(_NAME.sub("", text))}
        # A name or a figure in a passage may be the answer's rival. Without capitals, any word may.
        self.no_rivals = {*stems(self.text), *filter(_SMALL_LETTER.match, self.familiar)}
        self.asks_for_a_format = bool(_FORMAT.search(text))
        self.is_negative = bool(_NOT.search(self.text))
        self.asks_for_percent = bool(_PERCENT.search(self.text))
        self.units = {stem("".join(unit)) for unit in _UNIT.findall(self.text)}
        if not self.units and _MONEY.search(self.text):
            self.units = {*"$€£¥₩", "dolla"}
        # The thing that is asked for counts most: "capital" in "What is the capital of France?"
        self._weights = dict.fromkeys(stems(self.text), 1)
        word = _ASKS.search(self.text)
        focus = (
            stems(self.text[word.end() :])[:1]
            if word and word[0].lower() in ("what", "which", "who")
            else []
        )
        self._weights |= dict.fromkeys(focus, 3)

    def restated_in(self, text: str) -> float:
        """The share of its words that the text repeats."""
        shared = sum(self._weights.get(each, 0) for each in set(stems(text)))
        return shared / (sum(self._weights.values()) or 1)
