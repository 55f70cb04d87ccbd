#!/usr/bin/env python
"""The `meeplerules` command, run from a checkout."""

from meeplerules.cli import main

if __name__ == "__main__":
    main()
