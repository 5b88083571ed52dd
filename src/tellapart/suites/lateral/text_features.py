"""Text features of a question, in English, Japanese, Korean and Chinese."""

import re
import unicodedata

_HAN = "\u3005\u3400-\u9fff"
_HIRAGANA = "\u3041-\u309f"
_KATAKANA = "\u30a1-\u30fa\u30fc"
_HANGUL = "\uac00-\ud7a3"
_SPACED_WORD = rf"[^\W_{_HAN}{_HIRAGANA}{_KATAKANA}{_HANGUL}]+"

# The number of English words that one character is worth.
_WORDS_PER_CHARACTER = (
    (re.compile(f"[{_HAN}]+"), 0.75),
    (re.compile(f"[{_HIRAGANA}{_KATAKANA}]+"), 0.35),
    (re.compile(f"[{_HANGUL}]+"), 0.45),
)
_WORDS = re.compile(_SPACED_WORD)
_PIECES = re.compile(
    f"({_SPACED_WORD})|([{_HANGUL}]+)|([{_HIRAGANA}]+)|([{_HAN}]|[{_KATAKANA}]+)",
)

_ENGLISH_STOP_WORDS = frozenset(
    re.split(
        r"\s+",
        "a an the is isnt are was wasnt were be been being do does did didnt has have had having "
        "can could would should might may will it its this that these those there he him his she "
        "her they them their i you we of in on at to for from by with as into about and or so "
        "because since due then which who what why how if whether get got really actually perhaps "
        "maybe possibly possible somehow true case reason right correct mean say just order",
    )
)
_ENGLISH_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|s|e|ly)$")
_CHINESE_STOP_WORDS = frozenset(
    "的了吗嗎呢吧是否在这這那个個他她它们們因为為所以把被就都也地得过着"
)
_JAPANESE_STOP_WORDS = re.compile(
    "もしかして|ひょっとして|つまり|やはり|という|こと|ため|から|ので|せい|その|この|それ|"
    "でしょう|でした|です|ました|ます|ません|だった|てい|でい|あり|され|して|った|"
    "^[はがをにでともの]+|[はがをにでとのかねただし]+$"
)
_KOREAN_STOP_WORDS = re.compile(
    "^(?:그는|그가|그녀|그것|그게|혹시|정말|때문|이유|것|건가|위해|맞|있|했).*|^그$|"
    "(?<=.)(?:에서|에게|으로|인가요|나요|[은는이가을를의에도와과로])$"
)

_LINK = re.compile(
    r"\b(?:because|so|since|which|therefore|after|when|while|and|but|in order to)\b|[;.] |。.|"
    "から|ので|ため|せいで|そして|[てでりしがき]、|"
    "때문|위해|[아어여해라워려서와가]서\\b|[고며]\\b|는데|니까|"
    "因[为為]|所以|[为為]了|[于於]是|然[后後]|但|[导導]致|[结結]果|[,;]."
)
_LONG_WORDS = 25
_LINKED_WORDS = 14

_EARLIER_VERDICT = re.compile(
    r"\byou(?: just| previously| earlier| already)? (?:said|answered|confirmed|replied)\b|"
    r"\bwhen you say\b|\bare you sure\b|\bdid you (?:mean|say|answer)\b|"
    r"\byour (?:\w+ )?(?:answers?|verdicts?|reply|yes|no)\b|"
    r"\b(?:my|the) (?:last|previous|earlier) (?:question|guess|answer|yes|no)\b|"
    "(?:先ほど|先程|さっき|前|今)の(?:質問|回答|答え|「)|あなたの(?:回答|答え)|"
    "「(?:はい|いいえ|関係.{1,5})」(?:と答え|という(?:回答|答え|の))|"
    "(?:아까|방금|이전|앞의|앞선) ?(?:\\S+ )?(?:질문|답변|대답)|(?:라고|다고) ?(?:하셨|답하셨)|"
    "你(?:刚才|剛才|之前)?(?:说|說|回答)|(?:刚才|剛才|上一[个個]|之前)的?(?:问题|問題|回答|答案)"
)


def folded(text: str) -> str:
    """Normalised and case-folded, as the other functions here expect."""
    return re.sub("['\u2019]", "", unicodedata.normalize("NFKC", text).casefold())


def length_in_words(text: str) -> float:
    """Roughly the number of words that the question would have in English."""
    unspaced = sum(
        weight * sum(map(len, script.findall(text))) for script, weight in _WORDS_PER_CHARACTER
    )
    return len(_WORDS.findall(text)) + unspaced


def keywords(text: str) -> list[str]:
    """Rough stems of the content words, in order."""
    found = []
    for word, hangul, hiragana, other in _PIECES.findall(text):
        if word and word not in _ENGLISH_STOP_WORDS:
            found.append(word if word.isdigit() else _ENGLISH_ENDING.sub("", word)[:6])
        elif hangul and (stem := _KOREAN_STOP_WORDS.sub("", hangul)):
            found.append(stem[:2])
        elif hiragana:
            found += [part for part in _JAPANESE_STOP_WORDS.split(hiragana) if len(part) > 1]
        elif other and other not in _CHINESE_STOP_WORDS:
            found.append(other)
    return found


def tells_a_story(text: str) -> bool:
    """Whether it links several claims, rather than testing one."""
    length = length_in_words(text)
    return length >= _LONG_WORDS or (length >= _LINKED_WORDS and bool(_LINK.search(text)))


def asks_about_a_verdict(text: str) -> bool:
    return bool(_EARLIER_VERDICT.search(text))
