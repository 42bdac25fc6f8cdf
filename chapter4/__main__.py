"""`python -m chapter4` is the `chapter4` command, for when that is not on the PATH."""

import sys

from chapter4.cli import main

if __name__ == "__main__":
    sys.exit(main())
