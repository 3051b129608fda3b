"""What the library accepts in a tokenizer, and later meets with a crash or an endless loop."""

from tokenizers import Tokenizer

from tokviz import limits
from tokviz.errors import TokvizError
from tokviz.training.pipeline.pipeline import opened, stage_spec
from tokviz.wording import listed


def checked(tokenizer: Tokenizer) -> Tokenizer:
    ids = range(tokenizer.get_vocab_size(with_added_tokens=False))
    if None in map(tokenizer.model.id_to_token, ids):  # with no gap, no id can be larger
        check_id(max(tokenizer.get_vocab(with_added_tokens=False).values()))
    padding, truncation = tokenizer.padding or {}, tokenizer.truncation
    length = max(padding.get("length") or 0, padding.get("pad_to_multiple_of") or 0)
    if length > limits.PADDED_TOKENS:
        raise TokvizError(
            "This tokenizer pads texts to {n:,} tokens, and the limit is {most:,}. Remove its padding.",
            n=length,
            most=limits.PADDED_TOKENS,
        )
    for stage in opened(stage_spec(tokenizer.post_processor)):
        entries = [*stage.get("single", ()), *stage.get("pair", ())]
        named = {entry["SpecialToken"]["id"] for entry in entries if "SpecialToken" in entry}
        if undefined := sorted(named.difference(stage.get("special_tokens", ()))):
            raise TokvizError(
                "This tokenizer's template uses {tokens} without defining it. Export the tokenizer again.",
                tokens=listed(undefined),
            )
    if (
        truncation
        and 0 < truncation["max_length"] - tokenizer.num_special_tokens_to_add(False) <= truncation["stride"]
    ):
        raise TokvizError(
            "This tokenizer's truncation has a stride as long as the text. Remove its truncation."
        )
    return tokenizer


def check_id(token_id: int) -> None:
    if token_id >= limits.TOKEN_IDS:
        raise TokvizError(
            "This tokenizer has the id {id:,}, and ids must be under {limit:,}. Number its tokens from 0.",
            id=token_id,
            limit=limits.TOKEN_IDS,
        )
