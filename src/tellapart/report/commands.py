"""Commands for the user to copy, quoted for this system's shell."""

import os
import shlex
import subprocess
from collections.abc import Sequence


def command_line(words: Sequence[str]) -> str:
    if os.name == "nt":
        # list2cmdline quotes only for spaces, and both shells there have other special characters.
        is_plain = [all(c.isalnum() or c in "-_.:/" for c in word) for word in words]
        quoted = (subprocess.list2cmdline([word]) for word in words)
        return " ".join(
            word if plain or word.startswith('"') else f'"{word}"'
            for word, plain in zip(quoted, is_plain, strict=True)
        )
    return shlex.join(words)
