"""Built-in submissions: the reference, and the bots that serve as controls."""

from pathlib import Path

_BEAM_WIDTH = "4 + Math.round(difficulty ** 2 / 2)"


def source(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def bot(name: str) -> dict[str, str]:
    """The files of the bot that bots.js exports under this name."""
    entry = f'import {{ {name} }} from "./bots.js";\nexport const createBot = {name};\n'
    return {"bot.js": entry, "bots.js": source("bots.js"), "rules.js": source("rules.js")}


def house_bot(name: str) -> dict[str, str]:
    """The files of the bot that house-bots.js exports under this name."""
    entry = f'import {{ {name} }} from "./house-bots.js";\nexport const createHouseBot = {name};\n'
    return {"house.js": entry, "house-bots.js": source("house-bots.js")}


def house_reference(difficulty: int, search: int = 1) -> dict[str, str]:
    """The files of level 6's reference player, with a beam `search` times as wide."""
    entry = (
        'import { reference } from "./house-reference.js";\n'
        f"export const createHouseBot = (rules) => reference(rules, {difficulty});\n"
    )
    modules = {name: source(name) for name in ("house-reference.js", "house-bots.js")}
    if search != 1:  # Not a parameter of the program, whose text is in the keys of stored games.
        program = modules["house-reference.js"]
        modules["house-reference.js"] = program.replace(_BEAM_WIDTH, f"{search} * ({_BEAM_WIDTH})")
    return {"house.js": entry, **modules}
