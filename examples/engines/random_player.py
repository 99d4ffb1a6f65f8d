"""A UGI engine that plays at random. saltus tells it the legal moves."""

import random
import subprocess
import sys

command = ["saltus", "ugi", *sys.argv[1:], "--hash", "0"]
rules = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def legal_moves(position: str) -> list[str]:
    assert rules.stdin and rules.stdout
    # A crowded Phutball board can have billions.
    print(position, "moves 4096", sep="\n", file=rules.stdin, flush=True)
    return rules.stdout.readline().split()[1:]


position = "position startpos"
for line in sys.stdin:
    match line.split():
        case ["ugi"]:
            print("id name random", "ugiok", sep="\n")
        case ["isready"]:
            print("readyok")
        case ["position", *_]:
            position = line.strip()
        case ["go", *_]:
            print("bestmove", random.choice(legal_moves(position)))
        case ["quit"]:
            break
    sys.stdout.flush()
