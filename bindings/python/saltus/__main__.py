"""`python -m saltus` is the `saltus` command."""

from .command import main

if __name__ == "__main__":
    main()
