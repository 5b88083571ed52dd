"""Whether a reply is an expected text, line for line, with at most a lead-in and a sign-off."""

from tellapart.suites.prompts.answers.markup import canonical, pattern, plain

_LEAD_IN = pattern(
    r"\A(?![^\n]*\b(?:not|wrong|or)\b)[^\n]{0,200}:\s*\n|\A(?:final )?(?:answer|答え|정답): ?"
)
_SIGN_OFF = pattern(r"\n(?:let me know|(?:I )?hope|feel free|would you like)[^\n]{0,200}\Z")
_BULLET = pattern(r"^ ?[-*•] ")
_LONG = 6_000


def is_passage(expected: str, reply: str) -> bool:
    if len(expected) > _LONG:  # `plain` would leave out its middle.
        return canonical(expected) == canonical(reply)
    text = plain(reply).text
    candidates = [text, _SIGN_OFF.sub("", text), _SIGN_OFF.sub("", _LEAD_IN.sub("", text))]
    if "\n" in expected and len(parts := reply.split("```")) == 3:
        candidates.append(plain(parts[1].partition("\n")[2]).text)
    return _lines(plain(expected).text) in map(_lines, candidates)


def _lines(text: str) -> list[str]:
    return [canonical(line) for line in _BULLET.sub("", text).splitlines() if line.strip()]
