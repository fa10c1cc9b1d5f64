"""Line icons on a 24-unit grid. They take the colour of the text around them."""

from urllib.parse import quote

from dash import html

_PATHS = {
    "alert": "M12 4 21 20H3zM12 10v4M12 17v.1",
    "bidirected": "M7 8l-4 4 4 4M17 8l4 4-4 4M3 12h3M10.5 12h3M18 12h3",
    "check": "M5 12l5 5L20 7",
    "close": "M6 6l12 12M18 6 6 18",
    "directed": "M4 12h16M15 7l5 5-5 5",
    "down": "M6 9l6 6 6-6",
    "download": "M12 4v11M7 11l5 5 5-5M4 20h16",
    "fit": "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
    "help": "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M9.5 9.5a2.5 2.5 0 1 1 4 2c-1 .6-1.5 1-1.5 2M12 17v.1",
    "history": "M4 12a8 8 0 1 0 2.5-5.8L4 8.5M4 4v4.5h4.5M12 8v4.5l3 1.5",
    "known": "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
    "left": "M15 6l-6 6 6 6",
    "link": "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1",
    "loop": "M19 12a7 7 0 1 1-3-5.7M17 2.5v4.5h-4.5",
    "moon": "M20 14A8 8 0 1 1 10 4a6.5 6.5 0 0 0 10 10",
    "move": "M5 4l14 6-6 3-3 6z",
    "node": "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16M12 9v6M9 12h6",
    "open": "M3 19V5h6l2 3h10v11z",
    "pause": "M8 5v14M16 5v14",
    "play": "M7 4l13 8-13 8z",
    "redo": "M15 5l5 5-5 5M20 10H9a4.5 4.5 0 0 0 0 9h3",
    "right": "M9 6l6 6-6 6",
    "settings": "M4 7h8M16 7h4M14 4v6M4 17h4M12 17h8M10 14v6",
    "share": "M12 15V4M8 8l4-4 4 4M5 13v7h14v-7",
    "star": "M12 3l2.8 6 6.2.8-4.6 4.4 1.2 6.3L12 17.4l-5.6 3.1 1.2-6.3L3 9.8 9.2 9z",
    "stop": "M6 6h12v12H6z",
    "sun": "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8M12 2v2M12 20v2M2 12h2M20 12h2"
    "M5 5l1 1M18 18l1 1M5 19l1-1M18 6l1-1",
    "trash": "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
    "undo": "M9 5l-5 5 5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
    "upload": "M12 16V5M7 9l5-5 5 5M4 20h16",
}


def icon(name: str, size: int = 16) -> html.Span:
    drawing = (
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24' fill='none' stroke='black'"
        f" stroke-width='2' stroke-linecap='round' stroke-linejoin='round'>"
        f"<path d='{_PATHS[name]}'/></svg>"
    )
    mask = f'url("data:image/svg+xml,{quote(drawing, safe=" =/:")}")'
    return html.Span(className="icon", style={"maskImage": mask, "width": size, "height": size})
