"""`python -m grace_dash` is the `grace-dash` command."""

import sys

from grace_dash.cli import main

if __name__ == "__main__":
    sys.exit(main())
