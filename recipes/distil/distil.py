"""Fine-tunes a chat model on what `dowser export --format sft --out DIR` wrote, and converts it to GGUF.

It writes the LoRA to OUT/adapter, the model as it was to OUT/NAME-base.gguf, and the student to OUT/NAME-distilled.gguf.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import torch
from datasets import Dataset
from peft import LoraConfig, PeftModel
from transformers import AutoModelForCausalLM, AutoTokenizer, set_seed
from trl import SFTConfig, SFTTrainer

SFT_FORMAT = 1
NO_LOSS = -100
# The engines turn thinking off, and a template that needs an empty block for that writes its own.
THINKING = re.compile(r"^\s*<think>.*?</think>\s*", re.DOTALL)


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("data", type=Path, help="the exported folder")
    parser.add_argument("--model", default="Qwen/Qwen3-0.6B", help="the student: a Hugging Face name or a folder")
    parser.add_argument("--llama-cpp", type=Path, default=Path("llama.cpp"), help="a clone, for its converter")
    parser.add_argument("--out", type=Path, default=Path("distilled"), help="the folder to write")
    parser.add_argument("--epochs", type=float, default=3, help="passes over the data")
    parser.add_argument("--learning-rate", type=float, default=2e-4, help="at the start; it falls to zero")
    parser.add_argument("--batch", type=int, default=4, help="replies for each update")
    parser.add_argument("--rank", type=int, default=16, help="of the LoRA")
    parser.add_argument("--max-tokens", type=int, default=8192, help="a longer prompt and reply is left out")
    parser.add_argument("--bf16", action="store_true", help="compute in 16 bits; by default only a CUDA GPU does")
    parser.add_argument("--seed", type=int, default=1, help="of the LoRA's first weights and the data's order")
    arguments = parser.parse_args()
    arguments.converter = arguments.llama_cpp / "convert_hf_to_gguf.py"
    for needed in (arguments.data / "train.jsonl", arguments.converter):
        if not needed.is_file():
            parser.error(f"There is no {needed}.")
    return arguments


def read_examples(path):
    if not path.exists():
        return []
    with path.open(encoding="utf-8-sig") as lines:
        examples = [json.loads(line) for line in lines if line.strip()]
    if any(example.get("version") != SFT_FORMAT for example in examples):
        sys.exit(f"{path} is not version {SFT_FORMAT} of Dowser's training data.")
    return examples


def rows_of(example, tokenizer):
    """A row for each reply, after the very prompt that an engine would build. Only the reply has a loss.

    One row for a whole conversation would not do: Qwen3's template writes a turn anew once it is in the past.
    """
    messages = example["messages"]
    for at, message in enumerate(messages):
        if message["role"] != "assistant" or at in example["unparsed"]:
            continue
        text = tokenizer.apply_chat_template(
            messages[:at], add_generation_prompt=True, enable_thinking=False, tokenize=False
        )
        prompt = tokenizer.encode(text, add_special_tokens=False)
        reply = tokenizer.encode(THINKING.sub("", message["content"]) + tokenizer.eos_token, add_special_tokens=False)
        yield {"input_ids": prompt + reply, "labels": [NO_LOSS] * len(prompt) + reply}


def read_dataset(path, tokenizer, max_tokens):
    rows = [row for example in read_examples(path) for row in rows_of(example, tokenizer)]
    # Cutting a row short would cut off its reply.
    kept = [row for row in rows if len(row["input_ids"]) <= max_tokens]
    print(f"{path}: {len(kept)} replies, and {len(rows) - len(kept)} left out as too long.", file=sys.stderr)
    return Dataset.from_list(kept) if kept else None


def train(arguments, tokenizer):
    training = read_dataset(arguments.data / "train.jsonl", tokenizer, arguments.max_tokens)
    validation = read_dataset(arguments.data / "validation.jsonl", tokenizer, arguments.max_tokens)
    if training is None:
        sys.exit("There is nothing to train on.")

    has_cuda = torch.cuda.is_available()
    bf16 = arguments.bf16 or (has_cuda and torch.cuda.is_bf16_supported(including_emulation=False))
    set_seed(arguments.seed)
    trainer = SFTTrainer(
        model=AutoModelForCausalLM.from_pretrained(arguments.model, dtype=torch.bfloat16 if bf16 else torch.float32),
        processing_class=tokenizer,
        train_dataset=training,
        eval_dataset=validation,
        peft_config=LoraConfig(
            task_type="CAUSAL_LM", target_modules="all-linear", r=arguments.rank, lora_alpha=2 * arguments.rank
        ),
        args=SFTConfig(
            output_dir=str(arguments.out / "adapter"),
            num_train_epochs=arguments.epochs,
            learning_rate=arguments.learning_rate,
            per_device_train_batch_size=1,
            per_device_eval_batch_size=1,
            gradient_accumulation_steps=arguments.batch,
            gradient_checkpointing=has_cuda,
            bf16=bf16,
            use_cpu=not (has_cuda or torch.backends.mps.is_available()),
            max_length=None,
            eval_strategy="no" if validation is None else "epoch",
            eval_on_start=validation is not None,
            logging_strategy="epoch",
            save_strategy="no",
            report_to="none",
            seed=arguments.seed,
        ),
    )
    trainer.train()
    trainer.save_model()
    trainer.save_state()


def write_gguf(model, tokenizer, converter, path):
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        model.save_pretrained(folder)
        tokenizer.save_pretrained(folder)
        options = ["--outtype", "q8_0", "--model-name", path.stem, "--outfile", path]
        subprocess.run([sys.executable, converter, folder, *options], check=True)
    print(path)


def main():
    arguments = parse_arguments()
    tokenizer = AutoTokenizer.from_pretrained(arguments.model)
    train(arguments, tokenizer)

    # Both files are made the same way, so that only the training tells them apart. In 16 bits, merging
    # would round away much of a small update.
    name = Path(arguments.model).name
    model = AutoModelForCausalLM.from_pretrained(arguments.model, dtype=torch.float32)
    write_gguf(model, tokenizer, arguments.converter, arguments.out / f"{name}-base.gguf")
    student = PeftModel.from_pretrained(model, arguments.out / "adapter").merge_and_unload()
    write_gguf(student, tokenizer, arguments.converter, arguments.out / f"{name}-distilled.gguf")


if __name__ == "__main__":
    main()
