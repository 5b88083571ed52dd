import unittest

from solution import split_bill  # type: ignore[import-not-found]

EXAMPLES = [
    (100, [1, 1, 1], [34, 33, 33]),
    (100, [1, 2], [33, 67]),
    (10, [3, 3, 1], [4, 4, 2]),
    (2, [1, 1, 1, 1], [1, 1, 0, 0]),
    (0, [5, 2], [0, 0]),
    (999, [7], [999]),
]


class Examples(unittest.TestCase):
    def test_each(self) -> None:
        for cents, weights, expected in EXAMPLES:
            self.assertEqual(split_bill(cents, list(weights)), expected, (cents, weights))


if __name__ == "__main__":
    unittest.main()
