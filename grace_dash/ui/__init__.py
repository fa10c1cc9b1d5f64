"""The Dash app: a module per panel, with its layout and its callbacks."""
