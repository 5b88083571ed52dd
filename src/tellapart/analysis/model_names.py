"""Whether two names, as different providers spell them, refer to the same model."""

import re
from collections.abc import Sequence

from tellapart.core.players import AGENT, PlayerInfo
from tellapart.models.agents import CLIS
from tellapart.models.settings import EFFORTS

_SNAPSHOT = re.compile(r"[-@_](20\d\d-?\d\d-?\d\d|\d\d-(?:\d\d|20\d\d)|\d{4}|00\d)(?=$|[-:.])")
# Parts that do not change the model: a file format, a region, a router's tier, a context size.
_PACKAGING = re.compile(
    r"\.gguf$|[-_.:](?:gguf|mlx|ud|i?q\d(?:_[a-z0-9]{1,2})*|b?fp?(?:8|16|32)|latest|preview)\b"
    r"|:(?:free|nitro|floor|thinking|online|exacto)$|[-:]cloud$|\[\w+\]$|-v\d:\d$"
    r"|^(?:[a-z]+\.)+(?=[a-z])"
)
_QUANTISATION = re.compile(r"(?<=[-_.:])i?q\d(?![^\W_])", re.IGNORECASE)
_SIZES = {"lite", "mini", "nano", "pro"}


def other_models(info: PlayerInfo, versions: Sequence[str]) -> list[str]:
    """The reported versions that are not the model that was asked for."""
    if info.harness.removesuffix(f" {AGENT}") not in ("api", *CLIS):
        return []
    answered = {name for version in versions for name in version.split(", ")}
    return sorted(name for name in answered if not _answers_for(name, info.model))


def _answers_for(answered: str, asked: str) -> bool:
    (words, numbers, snapshot), (own_words, own_numbers, own_snapshot) = map(
        _parts, (asked, answered)
    )
    if snapshot and own_snapshot and snapshot[-4:] != own_snapshot[-4:]:
        return False
    if len({each.lower() for each in _QUANTISATION.findall(f"{asked} {answered}")}) > 1:
        return False
    if not numbers:  # An alias, such as opus or gemini-flash-latest, stands for any version.
        return words <= own_words and not (own_words - words) & _SIZES
    return (words, numbers) == (own_words, own_numbers)


def _parts(name: str) -> tuple[set[str], list[str], str]:
    """Its words, numbers and snapshot date. Providers reorder the words, but never the numbers."""
    name = _PACKAGING.sub("", re.split(r"[/\\]", name.lower().rstrip("/\\"))[-1])
    snapshot = "".join(_SNAPSHOT.findall(name)).replace("-", "")
    name = re.sub(r"(?<=\d)[-.]0(?![^-])", "", _SNAPSHOT.sub("", name))  # 4.0 is 4.
    return set(re.findall(r"[^\W\d_]+", name)), re.findall(r"\d+", name), snapshot


# Endings that do not change the model: an effort, a snapshot's date, a router's tier.
_SUFFIXES = re.compile(
    rf"(@({'|'.join(EFFORTS)})|[-@]20\d\d-?\d\d-?\d\d|[-:]latest|:(free|nitro|floor|thinking))+$"
)


def is_same_model(a: str, b: str) -> bool:
    """Ignores the provider's prefix, and how a version number is spelled."""
    shorter, longer = sorted(map(_plain, (a, b)), key=len)
    return longer == shorter or longer.endswith(f":{shorter}")


def _plain(name: str) -> str:
    last = name.lower().replace("\\", "/").rstrip("/").rpartition("/")[2]
    return _SUFFIXES.sub("", last).replace(".", "-")
