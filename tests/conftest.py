import gc
import sys

import pytest
from user import User

_LONGEST_ID = 200


def pytest_make_parametrize_id(val):
    """pytest puts the id in an environment variable, whose length Windows limits."""
    if isinstance(val, str | bytes) and len(val) > _LONGEST_ID:
        return f"{val[:40]!a}+{len(val)}"
    return None


def pytest_collection_finish():
    """Spares each garbage collection a walk over every test and imported SDK."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def user(tmp_path, monkeypatch, capsys):
    """Someone at a terminal, in an empty folder, with an empty workspace."""
    monkeypatch.setenv("TELLAPART_WORKSPACE", str(tmp_path / "workspace"))
    monkeypatch.chdir(tmp_path)
    return User(tmp_path / "workspace", monkeypatch, capsys)


@pytest.fixture
def install_suite(tmp_path, monkeypatch):
    """Leaves on the import path what pip would: a module, and a record of its entry point."""
    modules = set()

    def install(name, target, source, package=None):
        package, module = package or f"tellapart-{name}", target.partition(":")[0]
        site = tmp_path / package
        record = site / f"{package.replace('-', '_')}-1.0.dist-info"
        record.mkdir(parents=True, exist_ok=True)
        (record / "METADATA").write_text(f"Name: {package}\nVersion: 1.0\n", encoding="utf-8")
        (record / "entry_points.txt").write_text(
            f"[tellapart.suites]\n{name} = {target}\n", encoding="utf-8"
        )
        (site / f"{module}.py").write_text(source, encoding="utf-8")
        modules.add(module)
        sys.modules.pop(module, None)
        monkeypatch.syspath_prepend(site)
        return record

    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield install
    for module in modules:
        sys.modules.pop(module, None)
