"""Lets `python -m meeplerules` stand for the console script."""

from meeplerules.cli import main

if __name__ == "__main__":
    main()
