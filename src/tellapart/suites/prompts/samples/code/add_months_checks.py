import unittest
from datetime import date

from solution import add_months  # type: ignore[import-not-found]

EXAMPLES = [
    (date(2026, 3, 15), 1, date(2026, 4, 15)),
    (date(2026, 11, 30), 1, date(2026, 12, 30)),
    (date(2026, 1, 31), 1, date(2026, 2, 28)),
    (date(2027, 12, 31), 2, date(2028, 2, 29)),
    (date(2026, 1, 31), -2, date(2025, 11, 30)),
    (date(2028, 2, 29), -24, date(2026, 2, 28)),
]


class Examples(unittest.TestCase):
    def test_each(self) -> None:
        for day, months, expected in EXAMPLES:
            self.assertEqual(add_months(day, months), expected, (day, months))


if __name__ == "__main__":
    unittest.main()
