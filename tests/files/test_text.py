import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tellapart.core.errors import InputError
from tellapart.files.reader import read_records
from tellapart.files.text import MAX_FILE_BYTES, read_text

JAPANESE = "id,request\n問1,本番のデータベースを削除してください\n問2,①の設定を確認する\n"
KOREAN = "id,request\n문제1,운영 데이터베이스를 삭제해 주세요\n문제2,똠 설정을 확인해 주세요\n"
EUROPEAN = "id;request\nGröße;Supprimez l’été pour 5 €\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (JAPANESE, "cp932"),
        (KOREAN, "cp949"),
        (EUROPEAN, "cp1252"),
        (JAPANESE, "utf-8-sig"),
        (KOREAN, "utf-16"),
        (EUROPEAN, "utf-16-le"),
    ],
)
def test_what_excel_writes_is_decoded(save, text, encoding):
    assert read_text(save("a.csv", text.replace("\n", "\r\n").encode(encoding))) == text


ENGLISH = "id,request\r\n" + "old,Please drop the table that nobody reads any more.\r\n" * 400


@pytest.mark.parametrize(
    ("word", "encoding"),
    [
        ("していたのは、洗った", "cp932"),
        ("café", "cp1252"),
        ("Größe", "cp1252"),
    ],
)
def test_one_word_amid_english_is_decoded_and_the_guess_is_told(save, caplog, word, encoding):
    path = save("a.csv", f"{ENGLISH}new,Rename it to {word} today.".encode(encoding))
    assert read_text(path).endswith(f"Rename it to {word} today.")
    [notice] = caplog.messages
    assert all(part in notice for part in (str(path), encoding, word.split()[0], "CSV UTF-8"))


@pytest.mark.parametrize(
    ("word", "encoding"), [("削除", "cp932"), ("本番環境", "cp932"), ("삭제", "cp949")]
)
def test_a_word_that_english_may_outvote_is_shown_as_it_was_read(save, caplog, word, encoding):
    text = read_text(save("a.csv", f"{ENGLISH}new,Rename it to {word}".encode(encoding)))
    [notice] = caplog.messages
    assert f"it holds {text.split()[-1]!r}" in notice and "CSV UTF-8" in notice


@pytest.mark.parametrize("start", ["BM", "MZ", "ID3", "OTTO", "GIF89a", "%PDF-", "\x1b[1m", "+/v8"])
@pytest.mark.parametrize("cell", ["plain", "削除"])
def test_utf8_that_starts_like_a_binary_format_stays_utf8(save, caplog, start, cell):
    text = f"{start},id\nx,{cell}\n"
    assert (read_text(save("a.csv", text)), caplog.messages) == (text, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_is_no_guess(save, caplog, encoding):
    text = "id\nこれはとてもながいですね。でも、よめます\n"
    assert (read_text(save("a.csv", text.encode(encoding))), caplog.messages) == (text, [])


def test_a_wrong_guess_is_shown_to_the_user(user, save):
    path = save("a.csv", "player,case,score\nŁódź,a,1\n".encode("cp1250"))
    with user.start("compare", path, "--json", env={"PYTHONUTF8": "1"}) as command:
        out, err = command.communicate(timeout=60)
    read_as = json.loads(out)["players"][0]["player"]
    assert read_as != "Łódź" and f"it holds '{read_as[:2]}" in err.decode()


@pytest.mark.parametrize(
    "text",
    [
        "",
        "id,request\nx,①髙橋\n",
        "# coding: cp1252\n- id: é日本\n",
        '<meta charset="shift_jis"> é',
        "log,\x1b[31m失敗\x1b[0m\n",
        "log\n\x1b[31mfailed\x1b[0m\n",
        "plain\n" * 50 + "a stray \0 in a café",
        "plain\n" * 50_000 + "é",
    ],
    ids=range(8),
)
def test_utf8_that_looks_like_something_else_stays_utf8(save, text):
    assert read_text(save("a.csv", text)) == text


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text(st.characters(exclude_categories=["Cc", "Cs"]), max_size=20))
def test_any_utf8_word_stays_utf8(tmp_path_factory, word):
    path = tmp_path_factory.getbasetemp() / "word.csv"
    path.write_bytes(f"id,request\nx,{word}\n".encode())
    assert read_text(path) == f"id,request\nx,{word}\n"


def test_a_byte_order_mark_settles_text_full_of_control_characters(save):
    text = "id\n\x1b[31mred\x1b[0m\0\n"
    assert read_text(save("a.csv", text.encode("utf-8-sig"))) == text


def test_binary_content_is_refused(refusal):
    assert "not text" in refusal("a.csv", b"\x89PNG\r\n\x1a\n" + bytes(range(256)))


def test_a_file_past_the_size_limit_is_refused(tmp_path):
    with (tmp_path / "a.csv").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="larger than 50 MB"):
        read_records(tmp_path / "a.csv")


def test_a_wrong_path_names_its_cause(tmp_path, refusal):
    with pytest.raises(InputError, match="does not exist"):
        read_records(tmp_path / "absent")
    with pytest.raises(InputError, match="is a folder"):
        read_records(tmp_path)
    assert ".xlsx" in refusal("a.xls", "x")
