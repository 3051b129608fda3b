"""The pretrained tokenizers that the app offers by a label. To offer another, add its row."""

from typing import NamedTuple

from tokviz.wording import N_

APACHE = "Apache License 2.0", "https://www.apache.org/licenses/LICENSE-2.0"
MIT = "MIT License", "https://opensource.org/license/mit"
CC_BY_SA = "CC BY-SA 4.0", "https://creativecommons.org/licenses/by-sa/4.0/"


class Listed(NamedTuple):
    name: str  # on the hub
    makers: str
    licence: tuple[str, str] | None = None  # if its repository states one that lets a site copy it


# None is gated. Where the makers' own repository is, these are well-known copies of it.
LLMS = {
    "GPT-4o (gpt-oss)": Listed("openai/gpt-oss-20b", "OpenAI", APACHE),
    "Llama 2": Listed("unsloth/llama-2-7b-chat", "Meta"),
    "Llama 3": Listed("NousResearch/Meta-Llama-3-8B-Instruct", "Meta"),
    "Qwen3": Listed("Qwen/Qwen3-0.6B", "Alibaba Cloud", APACHE),
    "DeepSeek-V3": Listed("deepseek-ai/DeepSeek-V3", "DeepSeek"),
    "Mistral": Listed("unsloth/mistral-7b-instruct-v0.3", "Mistral AI", APACHE),
    "SmolLM2": Listed("HuggingFaceTB/SmolLM2-135M-Instruct", "Hugging Face", APACHE),
}
SHORT_LIST: dict[str, Listed] = {
    **LLMS,
    "GPT-4 (cl100k)": Listed("Xenova/gpt-4", "OpenAI"),
    "GPT-2": Listed("openai-community/gpt2", "OpenAI", MIT),
    N_("BERT cased"): Listed("google-bert/bert-base-cased", "Google", APACHE),
    N_("BERT uncased"): Listed("google-bert/bert-base-uncased", "Google", APACHE),
    N_("BERT multilingual"): Listed("google-bert/bert-base-multilingual-cased", "Google", APACHE),
    N_("BERT Korean (KLUE)"): Listed("klue/bert-base", "KLUE", CC_BY_SA),
    "RoBERTa": Listed("FacebookAI/roberta-base", "Facebook", MIT),
    "XLM-R": Listed("FacebookAI/xlm-roberta-base", "Facebook", MIT),
    "T5": Listed("google-t5/t5-small", "Google", APACHE),
}
GATED = {"Gemma 3": Listed("google/gemma-3-1b-it", "Google")}  # for those who have accepted its licence
NAMED = SHORT_LIST | GATED


def on_the_hub(label_or_name: str) -> str:
    return NAMED[label_or_name].name if label_or_name in NAMED else label_or_name.strip()
