"""`python -m grace_dash` is the `grace-dash` command."""

from grace_dash.cli import launch

if __name__ == "__main__":
    launch()
