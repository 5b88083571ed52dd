import pytest

from tellapart.core.errors import InputError
from tellapart.sandbox.runtimes import find_browser


def test_the_users_choice_comes_first_and_must_exist(tmp_path, monkeypatch):
    chosen = tmp_path / "my browser.exe"
    monkeypatch.setenv("TELLAPART_BROWSER", str(chosen))
    with pytest.raises(InputError, match="TELLAPART_BROWSER"):
        find_browser()
    chosen.touch(mode=0o755)
    assert find_browser() == chosen


def test_a_browser_is_found_where_windows_installs_it(tmp_path, monkeypatch):
    edge = tmp_path / "Microsoft/Edge/Application/msedge.exe"
    edge.parent.mkdir(parents=True)
    edge.touch()
    monkeypatch.delenv("TELLAPART_BROWSER", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("PROGRAMFILES", str(tmp_path))
    assert find_browser() == edge
