import pytest

from tellapart.core.errors import InputError
from tellapart.files.reader import read_records


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def read(save):
    """The fields of each record in a file with this name and content."""

    def read(name, content, columns=()):
        return [record.fields for record in read_records(save(name, content), columns=columns)]

    return read


@pytest.fixture
def refusal(read):
    def refusal(name, content, columns=()):
        with pytest.raises(InputError) as caught:
            read(name, content, columns)
        assert name in str(caught.value)
        return str(caught.value)

    return refusal
