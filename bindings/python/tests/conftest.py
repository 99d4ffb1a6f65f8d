from pathlib import Path

import pytest

import saltus


@pytest.fixture
def root() -> Path:
    """The checkout."""
    return Path(__file__).parents[3]


@pytest.fixture
def crowded(root: Path) -> saltus.Board:
    """A Phutball position with more moves than are listed at once."""
    return saltus.Board("phutball", (root / "examples/phutball/men50.txt").read_text())
