"""What a file may hold at most. docs/files.md states the same numbers."""

MEGABYTE = 1_000_000

MAX_FILE_BYTES = 50 * MEGABYTE
MAX_YAML_CHARACTERS = 5_000_000  # YAML parses far more slowly than the other formats.
MAX_ALIAS_GROWTH = 10_000_000  # Characters that aliases may add to a file.
MAX_UNPACKED_BYTES = 100 * MEGABYTE
MAX_SHEET_CELLS = 5_000_000  # From A1 to the last filled row and column.
