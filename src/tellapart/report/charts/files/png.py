"""Turns an SVG into a PNG, with the fonts of this machine."""

import struct
import unicodedata
import zlib
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element, fromstring, tostring

from tellapart.report.charts import svg
from tellapart.report.charts.files.fonts import fonts_for

_ZOOM = 2
_CELL = 48
# Unicode will never assign it, so it is drawn as a font's empty box.
_NO_CHARACTER = "\ufdd0"
# Spaces, joiners and accents, which have no shape alone.
_UNSEEN = ("Zs", "Cf", "Mn", "Me")


def png_of(drawing: str, zoom: int = _ZOOM) -> bytes:
    import resvg_py

    return resvg_py.svg_to_bytes(svg_string=drawing, zoom=zoom)


def without_a_font(drawings: Iterable[str]) -> list[str]:
    """The characters in these SVGs that a PNG would show as an empty box, or not at all.

    The renderer does not say, so each is drawn, and compared with one that no font has.
    """
    texts = (text for each in drawings for text in fromstring(each).iterfind(".//{*}text"))
    used = {character for text in texts for part in text.itertext() for character in part}
    visible = sorted(each for each in used if unicodedata.category(each) not in _UNSEEN)
    boxes = [(_NO_CHARACTER, fonts) for fonts in set(map(fonts_for, visible))]
    cells = _drawn([*((each, fonts_for(each)) for each in visible), *boxes])
    failures = set(cells[len(visible) :])
    return [each for each, cell in zip(visible, cells, strict=False) if cell in failures]


def _drawn(characters: list[tuple[str, str]]) -> list[bytes]:
    """The image data of each character in its fonts. Equal pictures have equal data."""
    # The first cell stays empty, since the first row of a PNG is encoded in a way of its own.
    cells = len(characters) + 1
    root = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "width": str(_CELL)})
    root.set("height", str(_CELL * cells))
    for number, (character, fonts) in enumerate(characters, 1):
        y = _CELL * number + 30
        svg.add(root, "text", x=12, y=y, font_size=16, font_family=fonts).text = character
    rows = zlib.decompress(b"".join(_image_chunks(png_of(tostring(root, encoding="unicode"), 1))))
    size = len(rows) // cells
    return [rows[start : start + size] for start in range(size, len(rows), size)]


def _image_chunks(png: bytes) -> Iterator[bytes]:
    start = 8
    while start < len(png):
        length, kind = struct.unpack_from(">I4s", png, start)
        if kind == b"IDAT":
            yield png[start + 8 : start + 8 + length]
        start += length + 12
