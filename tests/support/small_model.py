"""Runs a small chat model on the CPU: a request's JSON on each line in, the reply's on each out.

It needs torch and transformers, which the project does not, so it runs in a Python of its own.
"""

import json
import sys

import torch
from transformers import pipeline

torch.set_num_threads(1)
generate = pipeline("text-generation", model=sys.argv[1], device="cpu")
for line in sys.stdin:
    request = json.loads(line)
    names = ", ".join(tool["function"]["name"] for tool in request["tools"])
    messages = [{"role": m["role"], "content": m["content"] or ""} for m in request["messages"]]
    messages[0]["content"] += (
        f"\nThe tools are: {names}."  # its chat template has no place for them
    )
    [answer] = generate(messages, max_new_tokens=24, do_sample=False, return_full_text=False)
    print(json.dumps(answer["generated_text"]), flush=True)
