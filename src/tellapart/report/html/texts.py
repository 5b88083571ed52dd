"""The texts of cases and trials: each is kept once, and the longest are clipped to fit the page."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from markupsafe import Markup
from pydantic_core import to_json

from tellapart.core.text import escape_controls

# In bytes. The page's texts may take _ROOM, and _ROOM_A_TRIAL more for each trial, up to _MOST.
_ROOM, _ROOM_A_TRIAL, _MOST = 3_000_000, 16_000, 100_000_000
_SHORTEST_CLIP, _LONGEST_TEXT = 1_000, 200_000
_HEAD_SHARE = 0.7
TEXTS_A_PART = 2_000


def as_script_data(value: object) -> Markup:
    # Only "<" can end a script element or change how it is read.
    return Markup(to_json(value).replace(b"<", rb"\u003c").decode())


class Texts(dict[str, int]):
    """`texts[words]` is the position by which the page refers to them. The empty text is 0."""

    def __init__(self) -> None:
        super().__init__({"": 0})
        self._binary: set[int] = set()

    def __missing__(self, words: str) -> int:
        self[words] = position = len(self)
        return position

    def keep_whole(self, base64: str) -> None:
        """For an image or a replay, which clipping would spoil."""
        self._binary.add(self[base64])

    def parts(self, trials: int) -> Iterator[Markup]:
        """JSON lists, which the page parses as it needs them.

        A clipped text is a list of its head, the number of characters left out, and its tail.
        """
        texts: list[object] = list(self)
        sizes = {
            position: _size(words)
            for words, position in self.items()
            if len(words) > _SHORTEST_CLIP and position not in self._binary
        }
        limit = _limit(list(sizes.values()), min(_ROOM + _ROOM_A_TRIAL * trials, _MOST))
        for words, position in self.items():
            is_long = sizes.get(position, 0) > limit
            texts[position] = _clipped(words, limit) if is_long else escape_controls(words)
        for start in range(0, len(texts), TEXTS_A_PART):
            yield as_script_data(texts[start : start + TEXTS_A_PART])


def _size(words: str) -> int:
    """In the page, where one character may take seven bytes. Past the longest, it is no matter."""
    return len(as_script_data(escape_controls(words[: _LONGEST_TEXT + 1])).encode())


def _limit(sizes: Sequence[int], room: int) -> int:
    """The most that one text may take, so that all of them fit."""
    limits = range(_SHORTEST_CLIP, _LONGEST_TEXT + 1, _SHORTEST_CLIP)
    fitting = bisect_right(limits, room, key=lambda most: sum(min(n, most) for n in sizes))
    return limits[max(fitting - 1, 0)]


def _clipped(words: str, limit: int) -> list[object]:
    """The end is kept too, since that is where a reply gives its answer."""
    kept = min(limit, len(words) - 1)
    while True:
        head = int(kept * _HEAD_SHARE)
        start, end = words[:head], words[len(words) - (kept - head) :]
        if (size := _size(start + end)) <= limit:
            return [escape_controls(start), len(words) - kept, escape_controls(end)]
        kept = kept * limit // size
