"""Run the app with `python app.py`, or give `app:server` to a WSGI server."""

from grace_dash.ui.app import create_app

app = create_app()
server = app.server
