#!/usr/bin/env python3
"""Writes answers-zh.jsonl and answers-en.jsonl: chat assistants' answers, without their code.

usage: answers.py ALPACA_EVAL_CLONE ARENA_HARD_CLONE LLAMA_FACTORY_CLONE CORPORA_DIR
"""
import json
import re
import subprocess
import sys
from pathlib import Path

ALPACA_MODELS = [
    "gpt-4o-2024-05-13",
    "claude-3-5-sonnet-20240620",
    "gemini-pro",
    "Meta-Llama-3.1-70B-Instruct-Turbo",
    "Qwen2-72B-Instruct",
]
MOST_PER_SOURCE = {"zh": 500, "en": 130}


def show(clone, commit, path):
    return subprocess.check_output(["git", "-C", clone, "show", f"{commit}:{path}"]).decode()


def sources(alpaca, arena, factory):
    for index, model in enumerate(ALPACA_MODELS):
        rows = json.loads(show(alpaca, "cd543a149df8", f"results/{model}/model_outputs.json"))
        # Each model answers different questions, so that no subject crosses the folds.
        yield model, [row["output"] for row in rows[index :: len(ALPACA_MODELS)]]
    path = "data/arena-hard-v2.0/model_answer/o3-mini-2025-01-31.jsonl"
    rows = map(json.loads, show(arena, "196f6b826783", path).strip().split("\n"))
    yield "o3-mini", [row["messages"][-1]["content"]["answer"] for row in rows]
    rows = json.loads(show(factory, "ff6d4d12eeb0", "data/alpaca_zh_demo.json"))
    yield "gpt-4", [row["output"] for row in rows]


def language(text):
    han, words = len(re.findall("[一-鿿]", text)), len(re.findall(r"\b[a-z]+\b", text))
    if han >= 100 and han > 2 * words and not re.search("[ぁ-ん]", text):
        return "zh"
    if han == 0 and words >= 60 and len(re.findall(r"\b(?:the|and|of|to)\b", text)) * 20 > words:
        return "en"
    return None


def main(alpaca, arena, factory, folder):
    lines = {"zh": [], "en": []}
    for source, answers in sources(alpaca, arena, factory):
        texts = [re.sub(r"```.*?(```|\Z)", "", text, flags=re.S).strip() for text in answers]
        for name, most in MOST_PER_SOURCE.items():
            for text in [text for text in texts if language(text) == name][:most]:
                lines[name].append(json.dumps({"label": "machine", "source": source, "text": text}))
    for name, rows in lines.items():
        Path(folder, f"answers-{name}.jsonl").write_text("\n".join(rows) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 5 else sys.exit(__doc__)
