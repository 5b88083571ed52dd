import os
from pathlib import Path

import pytest

EXPECTED = Path(__file__).with_name("expected")


@pytest.fixture
def golden():
    """Compares text with its file in expected/. With RECORD=1, it writes the file first."""

    def golden(name, text):
        path = EXPECTED / name
        if os.environ.get("RECORD"):
            path.write_bytes(text.encode())
        assert text.splitlines() == path.read_text(encoding="utf-8").splitlines()

    return golden
