from importlib.util import find_spec

import pytest

from tellapart.core.errors import InputError, PlayerStopped
from tellapart.core.messages import Message, Usage
from tellapart.models import open_model

has_extra = bool(find_spec("torch") and find_spec("transformers"))
needs_extra = pytest.mark.skipif(not has_extra, reason="needs the local extra")


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """A random model of two words, with a window of 16 tokens and no token that ends a reply."""
    import tokenizers
    import transformers

    folder = tmp_path_factory.mktemp("tiny")
    words = tokenizers.Tokenizer(tokenizers.models.WordLevel({"a": 0, "b": 1}, unk_token="a"))
    words.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
    template = "{% for message in messages %}{{ message.content }} {% endfor %}"
    tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_object=words, chat_template=template)
    tokenizer.save_pretrained(folder)
    sizes = {"vocab_size": 2, "n_positions": 16, "n_embd": 8, "n_layer": 1, "n_head": 1}
    config = transformers.GPT2Config(**sizes, bos_token_id=None, eos_token_id=None)
    transformers.GPT2LMHeadModel(config).save_pretrained(folder)
    return f"local:{folder}"


@pytest.mark.skipif(has_extra, reason="the local extra is installed")
def test_without_the_extra_the_error_says_how_to_install_it():
    with pytest.raises(InputError, match=r"pip install .*\[local\]"):
        open_model("local:a/b", {})


@needs_extra
@pytest.mark.parametrize(
    ("prompt", "finish", "output"), [(3, "length", 4), (14, "length", 2), (16, "context", 0)]
)
def test_tokens_are_counted_and_limits_are_reported(ask, tiny, prompt, finish, output):
    reply = ask(tiny, max_tokens=4, messages=[Message("user", "b " * prompt)])
    assert (reply.finish, len(reply.text.split())) == (finish, output)
    assert reply.usage == Usage(prompt, 0, output, None, 0.0)


@needs_extra
def test_a_folder_without_a_model_stops_the_player(ask, tmp_path):
    with pytest.raises(PlayerStopped, match="Could not load"):
        ask(f"local:{tmp_path}")
