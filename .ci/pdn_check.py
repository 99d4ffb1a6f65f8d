"""Usage: pdn_check.py SALTUS PUBLIC_PDN_FOLDER"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from draughts import Board
from draughts.PDN import PDNReader

# Each collection's number of games, and the game and ply of each fault.
COLLECTIONS: dict[str, tuple[int, list[tuple[int, int | None]]]] = {
    "tinsley.pdn": (724, [(541, 123)]),
    "goulds.pdn": (262, [(93, None)]),
    "inferno.pdn": (68, []),
    "tricks-traps-and-shots.pdn": (91, []),
}

AWKWARD = r"""
[Event "quotes \" and ] and * stay in tags"]
1. 11-15 {wins 1-0 or * at once (or} 22-18!? $3 {not) 9-13 {either} 2. 15x22
25x18 (2... 26x17 {a) b} 3. 8-11) 3. 8-11 1/2-1/2

[FEN "B:W14,15,22,23,K6:B10"] 1. 10x26 14-9 2. 26-31 *
[FEN "W:WK23:B10,11,18,19,1"] 1. 23x14x7x16x23 1-5 0-1
[FEN "B:W21-32:B1-12"] 1. 9-13 21-17 *
"""

AWKWARD_MOVES = [
    ["11-15", "22-18", "15x22", "25x18", "8-11"],
    ["10x19x26", "14-9", "26-31"],
    ["23x14x7x16x23", "1-5"],
    ["9-13", "21-17"],
]

OTHER = {"B": "W", "W": "B"}

# pydraughts plays slowly, so it replays a sample of each collection.
REPLAYED = 5


def saltus(*args: str, text: str = "") -> subprocess.CompletedProcess[str]:
    command = [sys.argv[1], *args]
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=False)


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        sys.exit(f"{what}: found {found!r}, wanted {wanted!r}")


def replay(fen: str, moves: list[str]) -> str:
    """The final position, by pydraughts' rules."""
    board = Board("english", fen)
    for text in moves:
        squares = [int(square) for square in text.replace("x", "-").split("-")]
        board.push(next(move for move in board.legal_moves() if move.steps_move == squares))
    return str(board.fen)


def read_back(name: str, written: str, count: int) -> list[list[str]]:
    """pydraughts must find every move, and reach the position that saltus does."""
    # Its reader stops after a game with no moves, so the text is cut there. It also takes White to
    # carry the move numbers of a set-up, so it is shown each FEN with the other side to move.
    turned = re.sub(r'(?<=\[FEN ")[BW]', lambda turn: OTHER[turn[0]], written)
    parts = re.split(r"(?<=\]\n\n\*\n\n)", turned)
    games = [game for part in parts if part for game in PDNReader(pdn_text=part).games]
    expect(f"{name}: games read back", len(games), count)
    lines = []
    for number, (game, text) in enumerate(zip(games, written.split("\n\n")[1::2], strict=True), 1):
        fen = game.tags.get("FEN", "startpos")
        # Its reader gives the first move twice whenever a FEN has Black to move.
        moves = game.moves[1:] if fen.startswith("B") else game.moves
        fen = OTHER.get(fen[0], fen[0]) + fen[1:]
        main_line = re.sub(r"\([^()]*\)", "", re.sub(r"\{[^}]*\}", "", text))
        expect(f"{name}: game {number}", moves, re.findall(r"\d+(?:[-x]\d+)+", main_line))
        if number % max(1, count // REPLAYED) == 0:
            flags = ("--file", "-", "--game", str(number), "--json")
            ours = json.loads(saltus("show", "checkers", *flags, text=written).stdout)["position"]
            expect(f"{name}: game {number} replayed", pieces(replay(fen, moves)), pieces(ours))
        lines.append(moves)
    return lines


def pieces(fen: str) -> tuple[str, list[list[str]]]:
    turn, *sides = fen.split(":")
    return turn, [sorted(side[1:].split(",")) for side in sides]


def check_public(folder: Path) -> None:
    for name, (count, faults) in COLLECTIONS.items():
        run = saltus("pdn", "check", str(folder / name), "--json")
        report = json.loads(run.stdout)
        places = [(error["game"], error["ply"]) for error in report["errors"]]
        legal = count - len(faults)
        found = (report["games"], report["ok"], places, run.returncode)
        expect(name, found, (count, legal, faults, int(bool(faults))))
        written = saltus("pdn", "format", str(folder / name)).stdout
        expect(f"{name}: written again", saltus("pdn", "format", "-", text=written).stdout, written)
        read_back(name, written, legal)
        print(f"{name}: {legal} of {count} legal, and read back by pydraughts")
    examples = sorted((folder / "syntax").glob("*.pdn"))
    expect("there are syntax examples", bool(examples), True)
    for path in examples:
        report = json.loads(saltus("pdn", "check", str(path), "--json").stdout)
        broken = [error for error in report["errors"] if error["kind"] == "syntax"]
        expect(path.name, (report["games"] > 0, broken), (True, []))
    print(f"{len(examples)} syntax examples parse")


def check_match() -> None:
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder) / "match"
        saltus("match", "checkers", "--games", "4", "--depth", "2", "--out", str(out))
        written = "".join(path.read_text("utf-8") for path in sorted(out.rglob("*.pdn")))
    read_back("a match", written, 4)


def main() -> None:
    written = saltus("pdn", "format", "-", text=AWKWARD).stdout
    expect("awkward games", read_back("awkward games", written, 4), AWKWARD_MOVES)
    check_match()
    folder = Path(sys.argv[2])
    if folder.is_dir():
        check_public(folder)
    else:
        print(f"skipped the public collections: {folder} is missing")


if __name__ == "__main__":
    main()
