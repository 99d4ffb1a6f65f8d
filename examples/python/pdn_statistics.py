"""Statistics over a PDN file: python pdn_statistics.py games.pdn"""

import sys
from collections import Counter, defaultdict

import saltus

results: Counter[str] = Counter()
by_first_move: defaultdict[str, Counter[str]] = defaultdict(Counter)
plies = captured = 0

for game in saltus.read_games(sys.argv[1], strict=False):
    results[game.result] += 1
    board = game.board()
    for move in game.mainline_moves():
        captured += len(board.captures(move))
        board.push(move)
    plies += board.ply()
    if board.move_stack and "FEN" not in game.headers:
        by_first_move[board.move_stack[0]][game.result] += 1

games = results.total()
if not games:
    sys.exit(f"{sys.argv[1]} has no games")
print(f"{games} games, with {plies / games:.1f} plies and {captured / games:.1f} captures each")
print(f"{'first move':<10} {'games':>6} {'1-0':>6} {'draw':>6} {'0-1':>6}")
rows = sorted(by_first_move.items(), key=lambda row: -row[1].total())
for move, ends in [*rows, ("all", results)]:
    print(f"{move:<10} {ends.total():>6} {ends['1-0']:>6} {ends['1/2-1/2']:>6} {ends['0-1']:>6}")
