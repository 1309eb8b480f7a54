"""An outside program as an explorer. It reorders scout's files by how many of the title's words each holds.

    dowser run --dataset starter --program "python3 examples/program.py"
"""
import json
import re
import sys


def call(name, *args):
    """Calls the context: one line of JSON out, and one back."""
    print(json.dumps({"call": name, "args": args}), flush=True)
    reply = json.loads(sys.stdin.readline())
    if "error" in reply:
        raise RuntimeError(reply["error"])
    return reply["result"]


issue = json.loads(sys.stdin.readline())["issue"]
words = set(re.findall(r"\w{4,}", issue.splitlines()[0].lower()))
call("note", "Looking for " + ", ".join(sorted(words)))


def count(path):
    text = (call("read", path) or "").lower()
    return sum(word in text for word in words)


paths = [file["path"] for file in call("scout")["files"]]
print(json.dumps({"locations": sorted(paths, key=count, reverse=True)}), flush=True)
