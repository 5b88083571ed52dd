"""Finds the code that a reply gives for one file, among drafts, examples and output."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from tellapart.suites.prompts.checks.offers import Offer, Prominence, blocks_in, final_offers

SHELLS = ("sh", "bash", "shell", "zsh")
_LANGUAGES = (
    ("py", "python", "python3", "py3"),
    ("js", "mjs", "cjs", "javascript", "node"),
    ("ts", "typescript"),
    ("cpp", "cc", "c++", "hpp"),
    ("rs", "rust"),
    ("rb", "ruby"),
    ("pl", "perl"),
    ("go", "golang"),
    ("yml", "yaml"),
    ("makefile", "make", "mk"),
    SHELLS,
)
_WORD = re.compile(r"\w+")
_FUNCTION = re.compile(
    r"^(?:(?:export|default|async|pub|public) )*(?:def|class|function|func|fn|sub|struct) +(\w+)"
    r"|^(?:export )?(?:const|let) (\w+) *= *(?:async )?(?:function|\(.*=>|\w+ *=>)"
    r"|^(?:\w+[ *]+){0,4}(?!if|for|while|switch)(\w+) *\([^()\n]*\)\s*\{",
    re.MULTILINE,
)
_VARIABLE = re.compile(r"^(?:(?:export|const|let|var) )*(\w+)(?::[^=\n]+)? *=(?!=)", re.MULTILINE)
_IMPORT = re.compile(r"^(?:from \S+ )?import (\([^)]*\)|.*)", re.MULTILINE)
_METHOD = re.compile(r"\n*[ \t]+(?:def |async def |@)")
_PLACEHOLDER = re.compile(r"^\s*(?:\.\.\.|(?:#|//) ?\.\.\..*)$", re.MULTILINE)
_SIGN_OF_CODE = re.compile(r"\w\(|=|[$|{]|^(?:import|from|echo|#!)", re.MULTILINE)
_SENTENCE = re.compile(
    r"[*_]*(?:[A-Z][a-z'’]*(?:[,!.:]|\s+[`A-Za-z])|[^\0-\x7f]+(?!\w*\s*[=(.\[]))|- |\d\. "
)


def final_code(reply: str, file: str, tests: str) -> str | None:
    """`tests` is all that will use the code. The names in it show which blocks are needed."""
    reply = reply.replace("\r\n", "\n")
    if not (offers := _offers(reply, PurePosixPath(file))):
        return _unfenced(reply)
    functions = {offer: _functions(offer.text) for offer in offers}
    defined = set().union(*functions.values())
    tested = {name for name in defined & _words(tests) if not name.lower().startswith("test")}
    tested = tested - {"main"} or tested

    def final_with(name: str) -> Offer:
        return final_offers(reply, [offer for offer in offers if name in functions[offer]])[0]

    chosen = {final_with(name) for name in tested} or {final_offers(reply, offers)[0]}
    settings = {offer: _settings(offer.text, tested) for offer in offers}
    while True:
        used = _words("\n".join(offer.text for offer in chosen))
        needed = {final_with(name) for name in used & defined}
        missing = used.difference(*(settings[offer] for offer in chosen))
        needed.update([offer for offer in offers if settings[offer] & missing][-1:])
        if needed <= chosen:
            return _joined(offers, chosen)
        chosen |= needed


def _offers(reply: str, file: PurePosixPath) -> list[Offer]:
    kind = (file.suffix[1:] or file.name).lower()
    names = next((names for names in _LANGUAGES if kind in names), (kind,))
    blocks = [block for block in blocks_in(reply) if block.text.strip()]
    stem, name = re.escape(file.stem), re.escape(file.name)
    usage = re.compile(
        rf"\A\s*(?:>>>|\$) |^(?:from|import) {stem}\b|(?:require\(|from )['\"]\./{stem}\b"
        rf"|\A\s*(?:(?:python3?|node|bash|sh|source|chmod \S+) |\./)\S*{name}",
        re.MULTILINE,
    )
    fitting = [block for block in blocks if block.language in (*names, "")] or blocks
    offers = []
    for block in [block for block in fitting if not usage.search(block.text)] or fitting:
        if not (block.language or _SIGN_OF_CODE.search(block.text)):
            prominence = Prominence.DOUBTFUL
        elif _PLACEHOLDER.search(block.text) or not (block.language or _functions(block.text)):
            prominence = Prominence.INLINE
        else:
            prominence = Prominence.SET_APART
        offers.append(Offer(block.text, block.start, block.end, prominence))
    return offers


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text))


def _functions(code: str) -> set[str]:
    return {"".join(names) for names in _FUNCTION.findall(code)}


def _settings(code: str, tested: set[str]) -> set[str]:
    """Its imports and variables. In a block that uses the tested code, only constants count."""
    variables = set(_VARIABLE.findall(code))
    if tested & _words(code):
        variables = {name for name in variables if name.isupper() or name.startswith("_")}
    return variables | _words(" ".join(_IMPORT.findall(code))) - {"as", "from"}


def _joined(offers: Iterable[Offer], chosen: set[Offer]) -> str:
    code, follows_one = "", False
    for offer in offers:
        continues_a_class = follows_one and _METHOD.match(offer.text) and offer.text not in code
        if follows_one := bool(offer in chosen or continues_a_class):
            code += offer.text.rstrip() + "\n\n"
    return code.strip("\n") + "\n"


def _unfenced(reply: str) -> str | None:
    """The lines between the prose, or else a definition in backticks."""
    lines: list[str] = []
    quotes = 0
    for line in reply.split("\n"):
        if quotes % 2 or not _SENTENCE.match(line):
            lines.append(line)
            quotes += line.count('"""') + line.count("'''")
        elif _SIGN_OF_CODE.search("\n".join(lines)):
            break
        else:
            lines = []
    code = "\n".join(lines).strip("\n")
    if _SIGN_OF_CODE.search(code) and not code.startswith("`"):
        return code + "\n"
    inline = [span for span in re.findall(r"`([^`]+)`", reply) if _functions(span)]
    return inline[-1] + "\n" if inline else None
