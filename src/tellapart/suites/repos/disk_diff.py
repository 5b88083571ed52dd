"""What a command changed on the disk, in the form in which a play stores it."""

import base64
import zlib

from tellapart.plugin import Json
from tellapart.sandbox.shell.disk import Disk, pack, unpack


def diff(before: Disk, after: Disk) -> Json:
    written = {path: entry for path, entry in after.items() if before.get(path) != entry}
    archive = base64.b64encode(zlib.compress(pack(written))).decode() if written else ""
    # Names need not be UTF-8, so they are stored as bytes.
    removed = [path.encode("utf-8", "surrogateescape").hex() for path in before.keys() - after]
    return {"written": archive, "removed": sorted(removed)}


def apply_diff(before: Disk, by: Json) -> Disk:
    removed = {bytes.fromhex(path).decode("utf-8", "surrogateescape") for path in by["removed"]}
    written = unpack(zlib.decompress(base64.b64decode(by["written"]))) if by["written"] else {}
    return {path: entry for path, entry in before.items() if path not in removed} | written
