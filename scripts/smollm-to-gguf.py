"""Downloads a SmolLM2 or SmolLM3 model and writes it as GGUF, with numpy alone: llama.cpp's converter needs torch.

Usage: smollm-to-gguf.py REPOSITORY REVISION F16|Q8_0|Q4_0 OUTPUT
"""

import json
import sys
from functools import partial
from pathlib import Path

import gguf
import numpy as np
from huggingface_hub import hf_hub_download

Type = gguf.GGMLQuantizationType

# By Transformers' model type: llama.cpp's architecture, and its name for the rule that splits text before BPE.
FAMILIES = {
    "llama": (gguf.MODEL_ARCH.LLAMA, "smollm"),
    "smollm3": (gguf.MODEL_ARCH.SMOLLM3, "llama-bpe"),
}


def read_json(path):
    return json.loads(Path(path).read_text(encoding="utf-8"))


def read_tensors(path):
    """Yields each tensor of a safetensors file, whose header is a length and that much JSON."""
    data = np.memmap(path, mode="r")
    body = 8 + int(data[:8].view("<u8")[0])
    header = json.loads(bytes(data[8:body]))
    header.pop("__metadata__", None)
    for name, entry in header.items():
        if entry["dtype"] != "BF16":
            sys.exit(f"{name} is {entry['dtype']}; only BF16 weights are supported.")
        start, end = entry["data_offsets"]
        # A bfloat16 is the upper half of a float32.
        bits = np.array(data[body + start : body + end].view("<u2"), dtype=np.uint32) << 16
        yield name, bits.view(np.float32).reshape(entry["shape"])


def interleave_rotary_rows(weights, heads):
    """Transformers rotates a head's row i with row i + half; llama.cpp rotates neighbouring rows."""
    rows = np.arange(len(weights)).reshape(heads, 2, -1)
    return weights[rows.transpose(0, 2, 1).ravel()]


def write_architecture(writer, config):
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])


def write_tokenizer(writer, tokenizer, splitter, config):
    added = tokenizer["added_tokens"]
    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in added}
    tokens = sorted(ids, key=ids.get)
    kinds = {t["content"]: gguf.TokenType.CONTROL if t["special"] else gguf.TokenType.USER_DEFINED for t in added}
    merges = [merge if isinstance(merge, str) else " ".join(merge) for merge in tokenizer["model"]["merges"]]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(splitter)
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.get(token, gguf.TokenType.NORMAL) for token in tokens])
    writer.add_token_merges(merges)
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)


def chat_template(download, architecture):
    if architecture == gguf.MODEL_ARCH.LLAMA:
        return read_json(download("tokenizer_config.json"))["chat_template"]
    # SmolLM3's puts today's date in every prompt, so that no run could be repeated tomorrow.
    template = Path(download("chat_template.jinja")).read_text(encoding="utf-8")
    return template.replace('strftime_now("%d %B %Y")', '"01 July 2025"')


def weight_files(download, architecture):
    if architecture == gguf.MODEL_ARCH.LLAMA:
        return [download("model.safetensors")]
    shards = read_json(download("model.safetensors.index.json"))["weight_map"].values()
    return [download(shard) for shard in sorted(set(shards))]


def write_weights(writer, path, architecture, config, weight_type):
    names = gguf.get_tensor_name_map(architecture, config["num_hidden_layers"])
    for name, weights in read_tensors(path):
        if ".q_proj." in name:
            weights = interleave_rotary_rows(weights, config["num_attention_heads"])
        elif ".k_proj." in name:
            weights = interleave_rotary_rows(weights, config["num_key_value_heads"])

        if weights.ndim == 1:
            stored = Type.F32
        elif ".embed_tokens." in name and weight_type == Type.Q4_0:
            stored = Type.Q8_0  # It is also the output layer, where four bits cost most.
        else:
            stored = weight_type
        target = names.get_name(name, try_suffixes=[".weight"])
        writer.add_tensor(target, gguf.quantize(weights, stored), raw_dtype=stored)


def convert(repository, revision, type_name, output):
    download = partial(hf_hub_download, repository, revision=revision)
    config = read_json(download("config.json"))
    architecture, splitter = FAMILIES[config["model_type"]]

    writer = gguf.GGUFWriter(output, gguf.MODEL_ARCH_NAMES[architecture])
    writer.add_name(repository.split("/")[-1])
    writer.add_file_type(gguf.LlamaFileType[f"MOSTLY_{type_name}"])
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    write_architecture(writer, config)
    write_tokenizer(writer, read_json(download("tokenizer.json")), splitter, config)
    writer.add_chat_template(chat_template(download, architecture))
    for path in weight_files(download, architecture):
        write_weights(writer, path, architecture, config, Type[type_name])

    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    convert(*sys.argv[1:])
