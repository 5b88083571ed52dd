"""Parses numbers as spreadsheets write them: 0,5 or 1.234,5 or 1,234.5 or 50%."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

_GROUPED = r"[-+]?[1-9]\d{{0,2}}(?:{mark}\d{{3}})+"
_EXPONENT = r"(?:[eE][-+]?\d{1,3})?"
_DECIMAL_COMMA = re.compile(
    rf"[-+]?\d*,\d+{_EXPONENT}|{_GROUPED.format(mark='[. ]')},\d+|{_GROUPED.format(mark='[.]')}",
)
_THOUSANDS = re.compile(_GROUPED.format(mark="[, '’]") + r"(?:\.\d+)?")
_AMBIGUOUS = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")
_PLAIN = re.compile(r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)")


class Notation:
    """A file's number format. Its unambiguous numbers decide what 1,250 or 1.250 means."""

    def __init__(self, cells: Iterable[str]) -> None:
        numbers = {_digits(cell)[0] for cell in set(cells)}
        clear = [each for each in numbers if not _AMBIGUOUS.fullmatch(each)]
        european = [each for each in clear if _DECIMAL_COMMA.fullmatch(each)]
        self._has_decimal_comma = bool(european)
        self._groups_with = {
            ".": any("." in each for each in european),
            ",": not european and any("," in each and _THOUSANDS.fullmatch(each) for each in clear),
        }

    def plain(self, text: str) -> str:
        """A number as Python writes it. Other text is left as it is, for the caller to refuse."""
        digits, is_percent = _digits(text)
        if ambiguous := _AMBIGUOUS.fullmatch(digits):
            digits = self._disambiguated(digits, ambiguous[1])
        elif _DECIMAL_COMMA.fullmatch(digits):
            digits = re.sub("[. ]", "", digits).replace(",", ".")
        elif _THOUSANDS.fullmatch(digits):
            digits = re.sub("[, '’]", "", digits)
        if not is_percent:
            return digits
        return str(Decimal(f"{digits}e-2")) if _PLAIN.fullmatch(digits) else text

    def _disambiguated(self, digits: str, mark: str) -> str:
        usual = "," if self._has_decimal_comma else "."
        whole = digits.replace(mark, "")
        if mark == usual:
            return digits.replace(mark, ".")
        if self._groups_with[mark]:
            return whole
        raise ValueError(
            f"{digits} could be {digits.replace(mark, usual)} or {whole}. Write it as one of these."
        )


def _digits(text: str) -> tuple[str, bool]:
    folded = unicodedata.normalize("NFKC", text).strip().replace("\N{MINUS SIGN}", "-")
    return folded.removesuffix("%").rstrip(), folded.endswith("%")
