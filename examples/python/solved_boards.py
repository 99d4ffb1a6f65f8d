"""A table of solved Phutball boards: the first player's result, with each proof verified."""

import saltus

ROWS, COLUMNS = range(3, 10), (1, 3, 5, 7)

print("rows" + "".join(f"{f'x{columns}':>14}" for columns in COLUMNS))
for rows in ROWS:
    cells = []
    for columns in COLUMNS:
        board = saltus.Board("phutball", size=(rows, columns))
        solution = saltus.solve(board, nodes=200_000, proof=True)
        cell: str = solution.result
        if solution.proof:
            cell += f" by {saltus.verify(solution.proof).plies_at_most}"
        cells.append(f"{cell:>14}")
    print(f"{rows:>4}" + "".join(cells))
print("`win by 9` is a win within 9 plies, and `unknown` is not proven in 200,000 positions.")
