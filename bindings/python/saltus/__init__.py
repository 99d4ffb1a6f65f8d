"""An engine for games of jumps: Phutball, English checkers and the k-peg game.

>>> import saltus
>>> board = saltus.Board("checkers")
>>> board.push("11-15")
>>> saltus.Engine().search(board, nodes=5000).move in board.legal_moves
True
"""

from collections.abc import Sequence

from . import _native
from ._native import (
    Analysis,
    BatchEnv,
    Board,
    Engine,
    LegalMoves,
    Reduction,
    Tables,
    count_jumps,
    find_games,
    jump_graph,
    match,
    openings,
    perft,
    reduce_pebbles,
    reduce_sat,
    review,
    self_play,
    solve,
    solve_pebbles,
    verify,
    win_in_one,
)
from .agents import env, ugi
from .arrays import Samples, Step
from .errors import (
    AmbiguousMoveError,
    IllegalMoveError,
    InvalidMoveError,
    ProofError,
    RecordError,
    RecordWarning,
)
from .records import Line, Ply, Record, read_games
from .results import (
    Decision,
    Found,
    JumpCounts,
    JumpGraph,
    MatchResult,
    Mistake,
    Outcome,
    Probe,
    Progress,
    Report,
    Review,
    Solution,
    Tally,
    Variation,
    Verified,
)

__all__ = [
    "AmbiguousMoveError",
    "Analysis",
    "BatchEnv",
    "Board",
    "Decision",
    "Engine",
    "Found",
    "IllegalMoveError",
    "InvalidMoveError",
    "JumpCounts",
    "JumpGraph",
    "LegalMoves",
    "Line",
    "MatchResult",
    "Mistake",
    "Outcome",
    "Ply",
    "Probe",
    "Progress",
    "ProofError",
    "Record",
    "RecordError",
    "RecordWarning",
    "Reduction",
    "Report",
    "Review",
    "Samples",
    "Solution",
    "Step",
    "Tables",
    "Tally",
    "Variation",
    "Verified",
    "count_jumps",
    "env",
    "find_games",
    "jump_graph",
    "match",
    "openings",
    "perft",
    "read_games",
    "reduce_pebbles",
    "reduce_sat",
    "review",
    "self_play",
    "solve",
    "solve_pebbles",
    "ugi",
    "verify",
    "win_in_one",
]
__version__ = _native.VERSION

Sequence.register(LegalMoves)
