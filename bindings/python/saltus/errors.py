"""The exceptions. Other bad input raises ValueError, TypeError, OSError or MemoryError."""


class InvalidMoveError(ValueError):
    """The text is not written like a move."""


class IllegalMoveError(ValueError):
    """The rules forbid the move, or the action, here."""


class AmbiguousMoveError(ValueError):
    """The text fits several legal moves."""


class RecordError(ValueError):
    """A recorded game cannot be read or replayed."""


class RecordWarning(UserWarning):
    """A recorded game was skipped, or there is a doubt about it."""


class ProofError(ValueError):
    """The verifier does not accept a proof."""
