"""Names the fonts of each script. Left to choose, the PNG renderer may take a serif or none."""

from itertools import groupby
from xml.etree.ElementTree import Element, SubElement

import regex

# Those of macOS, Windows and Linux.
LATIN = (
    "'Helvetica Neue', 'Segoe UI', 'Noto Sans', 'Liberation Sans', Arial, 'DejaVu Sans', "
    "FreeSans, 'Noto Sans CJK JP', sans-serif"
)
_JAPANESE = "'Hiragino Sans', 'Yu Gothic', Meiryo, 'Noto Sans CJK JP', 'Noto Sans JP', IPAGothic"
_KOREAN = "'Apple SD Gothic Neo', 'Malgun Gothic', 'Noto Sans CJK KR', 'Noto Sans KR', NanumGothic"
_SCRIPTS = (
    (regex.compile(r"\p{Hangul}"), f"{_KOREAN}, {LATIN}"),
    (regex.compile(r"[\p{Han}\u3000-\u30ff\uff00-\uffef]"), f"{_JAPANESE}, {LATIN}"),
)


def fonts_for(character: str) -> str:
    if character.isascii():
        return LATIN
    return next((fonts for script, fonts in _SCRIPTS if script.match(character)), LATIN)


def name_fonts(root: Element) -> None:
    """Splits each text that is not all Latin into runs of one script."""
    for element in list(root.iter("text")):
        runs = [(fonts, "".join(run)) for fonts, run in groupby(element.text or "", fonts_for)]
        if first := next((fonts for fonts, _ in runs if fonts != LATIN), None):
            # The renderer replaces a font that lacks any character of the line, so Latin follows.
            element.text = None
            element.set("font-family", first)
            for fonts, run in runs:
                own = {} if fonts in (LATIN, first) else {"font-family": fonts}
                SubElement(element, "tspan", own).text = run
