"""The `saltus` command, whose code is in the native module."""

import signal
import sys
from pathlib import Path
from typing import NoReturn

from . import _native


def itself() -> tuple[str, list[str]]:
    """The program and the arguments that start this same command, from any folder."""
    home = str(Path(__file__).parent.parent)
    code = f"import sys; sys.path.append({home!r}); from saltus.command import main; main()"
    return sys.executable, ["-I", "-S", "-c", code]


def main() -> NoReturn:
    """Obeys `sys.argv`, and exits."""
    # Python's handler only takes a note, which the command would never read.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    program, arguments = itself()
    sys.exit(_native.run_command(sys.argv[1:], [program, *arguments]))
