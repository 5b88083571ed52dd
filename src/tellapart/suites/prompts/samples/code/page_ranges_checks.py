import unittest

from solution import page_ranges  # type: ignore[import-not-found]

EXAMPLES = [
    ([1, 2, 3, 5, 7, 8], "1-3,5,7,8"),
    ([11, 9, 10, 2], "2,9-11"),
    ([4, 5, 5, 6, 4], "4-6"),
    ([3], "3"),
    ([], ""),
]


class Examples(unittest.TestCase):
    def test_each(self) -> None:
        for pages, expected in EXAMPLES:
            given = list(pages)
            self.assertEqual(page_ranges(given), expected, pages)
            self.assertEqual(given, pages, "The list was changed.")


if __name__ == "__main__":
    unittest.main()
