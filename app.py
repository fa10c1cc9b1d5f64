"""Run the app with `python app.py`, or give `app:server` to a threaded WSGI server with one process."""

import sys

from grace_dash.cli import main
from grace_dash.ui.server import build

if __name__ == "__main__":
    sys.exit(main(["serve", *sys.argv[1:]]))

app = build()
server = app.server
