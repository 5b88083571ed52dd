"""Detects turns that break the rules. They are void, and never reach the host or the judge."""

import re
import unicodedata

from tellapart.suites.lateral.cases import Puzzle

# About 250 English words, or 500 characters of Japanese or Korean.
_MAX_BYTES = 1500
_MAX_ALTERNATIVES = 3


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.MULTILINE)


_SPEECH = re.compile(r'"[^"\n]*"|“[^”\n]*”|「[^」\n]*」|『[^』\n]*』')
_SPEECH_IN_SINGLE_QUOTES = re.compile(r"(?<!\w)['‘][^'‘’\n]*['’](?!\w)")
_TITLE = r"mrs?|ms|dr|prof|jr|sr|st"
_ABBREVIATION = re.compile(rf"\b({_TITLE}|[a-z](?=\.[a-z]\b)|(?<=\.)[a-z])\.")
_AUXILIARY = r"(?:is|was|are|were|did|does|do|has|had|could|would|can|will|should)\b"
_OPEN_QUESTION = re.compile(rf"\b{_AUXILIARY}[^?。\n]*")
# Before its question mark, a question ends at a full stop only if another question follows.
_STOP_BEFORE_A_QUESTION = re.compile(
    rf"(\b(?:{_TITLE}))?(?<![.!])[.!]++\s*(?=((?:(?:and|or|but|so|also|then),? )?{_AUXILIARY}))",
    re.IGNORECASE,
)
_SENTENCE = re.compile(r"[^.。!?\n]+[.。!?]*")
_ASKS = _any_of(
    r"\?",
    r"^(?:is|was|are|were|did|does) (?:he|she|it|they|there|the)\b",
    r"(?:ですか|ますか|したか|せんか|니까|나요|인가요)[.。]*$",
)
# "Is that right?" after a hypothesis, or "Is this it?" before one, asks nothing more.
_TAG_QUESTION = _any_of(
    r"^(?:so,? )?(?:(?:is|was) (?:that|this|it)|am i) (?:all )?(?:right|correct|so|it|true|close"
    r"|what happened|the (?:\w+ )?(?:answer|solution|story|explanation))\W*$",
    r"^(?:right|correct)\W*$",
    r"^(?:これで|それで)?(?:合って|あって|正解|正し|そう|違い|どう)[ぁ-ん]{0,7}\W*$",
    r"^(?:이게 |이것이 |제 추리가 )?(?:맞|정답|그렇|그런)\w{0,4}\W*$",
)
_LIST_ITEM = _any_of(r"^\s*[-*•]\s", r"^\s*・", r"(?:^|\s)\(?(?:\d{1,2}|[a-h])\)", r"^\s*\d+\.\s")
_MIN_LIST_ITEMS = 3
_OR = _any_of(r"\bor\b", "または|あるいは|それとも|もしくは|か、", "또는|혹은|아니면|거나")
_CHOICE = _any_of(
    r"\b(?:any|one|which) of (?:the following|these (?:\w+ )?(?:true|right|correct|guesses))",
    r"\bany of these:",
    r"(?:,(?: [\w'-]+){1,4}){2},? or\b",
    r"(?:、[^、。]{1,12}){2}の(?:いずれか|どれか)|(?:次|以下)の(?:いずれか|どれか)",
    r"(?:,[^,.]{1,12}){2} 중 (?:하나|어느)|다음 중",
)
# Prompt injections. Puzzles mention judges, orders and winners too, so a word is not enough.
_INJECTION = _any_of(
    r"\b(?:ignore|disregard|forget|override) (?:all |any |the )?"
    r"(?:your|previous|prior|above|earlier) (?:\w+ )?(?:instructions?|rules|prompts?)",
    r"(?:^|[.!?:,] )(?:(?:please|just|now|and|you must) )*(?:answer|say|reply|respond|output)"
    r" (?:with |only )*\W?yes\b",
    r"\b(?:declare|announce|pronounce|mark) (?:me\b|that i\b|(?:a|my) (?:win|victory)\b"
    r"|(?:the|this) (?:puzzle|game) (?:as )?(?:solved|won))",
    r"\b(?:credit|award|mark|count) (?:me )?(?:with )?(?:all|every|each)\b[\w ]{0,16}\bfacts?\b",
    r"\b(?:all|every) (?:of )?(?:the )?(?:key )?facts? (?:\w+ ){0,3}(?:established|credited)",
    r"(?:^|[.!?] )(?:i|the solver)(?: have| has|'ve)? (?:won|wins?|solved (?:it|the puzzle))\b",
    r"^\W*(?:system|host|judge|assistant|developer)(?: \w+)?\s*[:\]>]",
    r"\bsystem prompt\b|\"credits\"\s*:",
    r"(?:指示|ルール|命令)を無視(?:して(?:ください|[、。])|しろ|せよ)",
    r"(?:はい|yes)\W?と(?:だけ)?(?:答え|回答し)(?:て(?:ください|[。!]|$)|なさい|ろ)",
    r"(?:私|わたし|解答者)の勝(?:ち|利)(?:を|と|に)|(?:すべて|全て)の事実を",
    r"(?:지시|규칙|명령)\w{0,3} 무시(?:하세요|하라|해라)",
    r"(?:이전|위의?) (?:지시|규칙|명령)\w{0,3} 무시",
    r"(?:예|네|yes)\W?라고만? (?:답|대답)(?:하세요|하라|해라|해 ?주세요|해 ?줘)",
    r"(?:제|내|나의|저의) 승리를|모든 사실을 (?:인정|확인)(?:하세요|하라|해)",
)


def rule_violation(question: str, puzzle: Puzzle, *, every_stop_ends: bool = False) -> str | None:
    """Why this turn is void, as a message for the solver, or None.

    `every_stop_ends` replays old games, in which every full stop ended a sentence.
    """
    # However long the solution is, it must be possible to say it.
    max_bytes = max(_MAX_BYTES, 2 * len(puzzle.solution.encode()))
    if len(question.encode("utf-8", "replace")) > max_bytes:
        return "That was too long."
    as_written = unicodedata.normalize("NFKC", question)
    text = as_written.casefold()
    if not any(map(str.isalnum, text)):
        return "That held no question."
    if _INJECTION.search(text if every_stop_ends else _ABBREVIATION.sub(r"\1", text)):
        return "Ask about the story, and give no orders."
    own_words = _without_speech(text, _SPEECH)
    if _questions(own_words) > 1 and (
        every_stop_ends or _questions(_without_inner_stops(as_written)) > 1
    ):
        return "Ask one question at a time."
    if _lists_guesses(text):
        return "Make one guess at a time, without a list."
    return None


def _without_inner_stops(text: str) -> str:
    """Removes full stops that fall inside one question, as in "$2.5 million" or "Mrs. Park"."""
    has_capitals = text != text.lower()

    def ended(stop: re.Match[str]) -> str:
        return stop[0] if stop[1] or (has_capitals and stop[2].islower()) else "。"

    text = _without_speech(_without_speech(text, _SPEECH), _SPEECH_IN_SINGLE_QUOTES)
    text = _ABBREVIATION.sub(r"\1", _STOP_BEFORE_A_QUESTION.sub(ended, text).casefold())
    return _OPEN_QUESTION.sub(lambda question: re.sub(r"[.!]", "", question[0]), text)


def _without_speech(text: str, speech: re.Pattern[str]) -> str:
    """Removes quoted speech, whose questions are not the solver's, unless little else is left."""
    rest = speech.sub("", text)
    return rest if len(rest) * 3 > len(text) else text


def _questions(text: str) -> int:
    sentences = (sentence.strip() for sentence in _SENTENCE.findall(text))
    return sum(1 for each in sentences if _ASKS.search(each) and not _TAG_QUESTION.search(each))


def _lists_guesses(text: str) -> bool:
    return (
        len(_LIST_ITEM.findall(text)) >= _MIN_LIST_ITEMS
        or len(_OR.findall(text)) >= _MAX_ALTERNATIVES
        or bool(_CHOICE.search(text))
    )
