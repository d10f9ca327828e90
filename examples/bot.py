#!/usr/bin/env python3
"""A bot for two players that knows no rule: it asks `sternhalma engine` for the legal moves.

sternhalma match --engine 'python3 examples/bot.py' --engine 'sternhalma engine' --nodes 100
"""

import random
import subprocess
import sys

rules = subprocess.Popen(
    ["sternhalma", "engine"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
)


def query(question: str) -> list[str]:
    """The words of the engine's response."""
    print("query", question, file=rules.stdin, flush=True)
    lines = (line.split() for line in rules.stdout or [])
    return next(words[1:] for words in lines if words[0] == "response")


def merit(move: str, goes_down: bool) -> tuple[int, int, float]:
    """The rows that a move advances, then how far back it starts, then chance."""
    if move == "pass":
        return (-99, 0, 0)
    rows = [ord(hole[0]) if goes_down else -ord(hole[0]) for hole in move.split("-")]
    return (rows[-1] - rows[0], -rows[0], random.random())


random.seed(1)
for line in sys.stdin:
    match line.split():
        case ["ugi"]:
            print("id name Python example", "ugiok", sep="\n", flush=True)
        case ["isready"]:
            print("readyok", flush=True)
        case ["setoption" | "position", *_]:
            print(line.strip(), file=rules.stdin)
        case ["go", *_]:
            is_red = query("p1turn") == ["true"]
            best = max(query("moves"), key=lambda move: merit(move, is_red))
            print("bestmove", best, flush=True)
        case ["quit"]:
            break
rules.communicate("quit\n")
