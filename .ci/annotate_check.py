"""Usage: annotate_check.py SALTUS TINSLEY_PDN"""

import json
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from pdn_check import expect, read_back, saltus

LIMITS = ("--nodes", "20000", "--hash", "4")

# A draw, a loss to a shot, and the game with an illegal move.
DRAW, SHOT, FAULTY = 1, 8, 541


def annotate(number: int, graph: Path) -> str:
    flags = ("--game", str(number), "--svg", str(graph), "--json")
    run = saltus("annotate", sys.argv[2], *flags, *LIMITS)
    expect(f"game {number}: exit status", run.returncode, int(number == FAULTY))
    ElementTree.parse(graph)
    game = json.loads(run.stdout)["games"][0]
    if number == SHOT:
        # Black's 14th move allows the shot. Whether it is ? or ?? rests on an estimate.
        errors = [move["ply"] for move in game["moves"] if move["mark"] in ("?", "??")]
        expect("the losing move is marked", errors, [27])
    return str(game["record"])


def main() -> None:
    third = json.loads(saltus("annotate", sys.argv[2], "--game", "3", "--json").stdout)["games"][0]
    expect("under defaults, game 3 turned at", third["turning_point"]["move"], "32-27")
    with tempfile.TemporaryDirectory() as folder:
        games = [annotate(number, Path(folder) / "graph.svg") for number in (DRAW, SHOT, FAULTY)]
    written = "".join(games)
    expect("pdn check", saltus("pdn", "check", "-", text=written).stdout, "3 games, 3 legal\n")
    expect("annotated again", saltus("annotate", "-", *LIMITS, text=games[1]).stdout, games[1])
    lines = read_back("annotated games", written, 3)
    expect("plies read by pydraughts", [len(line) for line in lines], [56, 30, 122])
    print("3 games annotated, and read back by pydraughts")


if __name__ == "__main__":
    main()
