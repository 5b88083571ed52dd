"""Finds a reply's final SQL query: in a fence, in backticks or bare."""

import re
from collections.abc import Iterator

from tellapart.suites.prompts.checks.offers import Offer, Prominence, blocks_in, final_offers

_COMMENTS = r"(?:\s|--[^\n]*|/\*(?s:.*?)\*/)*+"
_READING = (
    r"SELECT(?=[\s*(])|VALUES\s*\("
    r"|WITH\s+(?:RECURSIVE\s+)?[^\s(]{1,99}\s*(?:\([^()]{0,999}\)\s*)?AS\s*(?:[A-Z ]{12,17})?\("
)
_WRITING = (
    r"(?:INSERT|REPLACE)\s+(?:OR|INTO)\b|DELETE\s+FROM\b|UPDATE\s+\S+\s+SET\b"
    r"|(?:CREATE|DROP|ALTER)\s+(?:TEMP|TABLE|VIEW|INDEX|UNIQUE|TRIGGER)"
    r"|(?-i:PRAGMA|ATTACH|VACUUM|EXPLAIN)\b"
)
_QUERY = re.compile(rf"{_COMMENTS}(?:{_READING})", re.IGNORECASE)
_STATEMENT = re.compile(rf"{_COMMENTS}(?:{_READING}|{_WRITING})", re.IGNORECASE)
_START = re.compile(rf"(?<![A-Za-z0-9_])(?:{_READING}|{_WRITING})", re.IGNORECASE)
_FROM = re.compile(r"\bFROM\b", re.IGNORECASE)
_TOKEN = re.compile(r"""'[^']*'|"[^"\n]*"|--[^\n]*|/\*.*?\*/|\n\s*|</\w+>|[;()\0]""", re.DOTALL)
_CLAUSE = (
    "FROM|WHERE|GROUP|HAVING|WINDOW|ORDER|LIMIT|OFFSET|UNION|EXCEPT|INTERSECT"
    "|JOIN|INNER|LEFT|RIGHT|FULL|CROSS|NATURAL|ON|USING|AND|OR"
)
_GOES_ON = re.compile(rf"(?:{_CLAUSE}|{_CLAUSE.lower()})\b|[(),]|--(?!-)")
_MAY_GO_ON = re.compile(r"[a-z]|[A-Z_]{2,}\b(?!:)|(?:From|Where|Join|Having|Limit|\w+ By)\b")
_UNFINISHED = re.compile(rf"(?:[,=<>+]|\b(?:SELECT|DISTINCT|ALL|BY|AS|{_CLAUSE}))\s*\Z", re.I)
_SENTENCE_END = re.compile(r"\s*(?:です|になります|입니다)?[.。*]*\Z")
_MOST_STARTS = 500


def final_query(reply: str) -> str | None:
    """Of several ways to write it, the one that the reply gives first."""
    reply = reply.replace("\r\n", "\n")
    offers, prose = [], list(reply)
    for block in blocks_in(reply):
        prose[block.start : block.end] = "\0" * (block.end - block.start)
        if _STATEMENT.match(block.text) or "sql" in block.language:
            prominence = _prominence(block.text, Prominence.SET_APART)
            offers.append(Offer(block.text, block.start, block.end, prominence))
    offers = sorted([*offers, *_in_prose("".join(prose))], key=lambda offer: offer.start)
    if all(offer.prominence == Prominence.DOUBTFUL for offer in offers):
        # A query needs no FROM, but then prose about it must not take its place.
        apart = [offer for offer in offers if reply[offer.start] in "`~" or offer.start == 0]
        offers = [offer for offer in apart if _QUERY.match(offer.text)] or offers
    kept = final_offers(reply, offers)
    return kept[0].text.strip().rstrip("; \n") if kept else None


def _prominence(text: str, of_its_place: Prominence) -> Prominence:
    return of_its_place if _QUERY.match(text) and _FROM.search(text) else Prominence.DOUBTFUL


def _in_prose(prose: str) -> Iterator[Offer]:
    position = 0
    for _ in range(_MOST_STARTS):
        if not (found := _START.search(prose, position)):
            return
        start, position = found.span()
        before = prose[prose.rfind("\n", 0, start) + 1 : start]
        is_apart = not before.strip(" \t`*\0") or before.rstrip(" `*").endswith((":", "：", ">"))
        if before.endswith("`") and (end := prose.find("`", start)) > 0:
            text, start, position = prose[start:end], start - 1, end + 1
            place = Prominence.SET_APART if is_apart else Prominence.INLINE
        else:
            end = _end_of_bare(prose, start)
            text = prose[start:end]
            is_sentence = found[0].istitle() and not re.search(r"FROM|From|;", text)
            if (
                is_sentence
                or text.endswith(":")
                or not (is_apart or found[0].isupper() or ";" in text)
            ):
                continue
            text, position = text[: len(text) - _trailing_prose(text)], end
            if is_apart:
                place = Prominence.SET_APART
            else:
                place = Prominence.INLINE if text.endswith(";") else Prominence.DOUBTFUL
        yield Offer(text, start, position, _prominence(text, place))


def _trailing_prose(text: str) -> int:
    ending = _SENTENCE_END.search(text[-20:])
    return len(ending[0]) if ending else 0


def _end_of_bare(prose: str, start: int) -> int:
    """At its semicolon, or before the first line of prose."""
    depth = 0
    for token in _TOKEN.finditer(prose, start):
        sign, (at, after) = token[0], token.span()
        depth += (sign == "(") - (sign == ")")
        if sign == "\0" or sign.startswith("</"):
            return at
        if sign == ";":
            following = _STATEMENT.match(prose, after)
            if not following or following[0].split()[-1].istitle():
                return after
        elif sign[0] == "\n" and depth <= 0:
            line = prose[max(at - 20, start) : at].rstrip()
            is_adjacent = sign.count("\n") == 1
            goes_on = not line.endswith((":", ".", "。")) and (
                line.endswith(";")
                or _UNFINISHED.search(line)
                or _GOES_ON.match(prose, after)
                or (line.endswith(")") and _QUERY.match(prose, after))
                or (is_adjacent and (sign != "\n" or _MAY_GO_ON.match(prose, after)))
            )
            if not goes_on:
                return at
    return len(prose)
