"""Line icons on a 24-unit grid, for the window and the web page."""

_PATHS = {
    "open": "M3 19V5h6l2 3h8v3M3 19l3-8h16l-3 8z",
    "save": "M4 4h13l3 3v13H4zM8 4v5h7V4M8 20v-6h8v6",
    "undo": "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
    "redo": "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
    "play": "M7 4.5v15l12-7.5z",
    "pause": "M7 5v14h3V5zM14 5v14h3V5z",
    "stop": "M6 6h12v12H6z",
    "loop": "M4 12v-1a4 4 0 0 1 4-4h12M17 4l3 3-3 3M20 12v1a4 4 0 0 1-4 4H4M7 14l-3 3 3 3",
    "back": "M15 4l-8 8 8 8",
    "next": "M9 4l8 8-8 8",
    "home": "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5M9 14l6-4",
    "figures": "M3 4h18v16H3zM12 4v16M12 12h9",
    "table": "M3 4h18v16H3zM3 9.500h18M3 14.700h18M10 4v16",
    "steps": "M3 4h18v9H3zM3 17h4v3H3zM10 17h4v3h-4zM17 17h4v3h-4z",
    "overview": "M3 4h7.5v6.5H3zM13.5 4H21v6.5h-7.5zM3 13.5h7.5V20H3zM13.5 13.5H21V20h-7.5z",
    "export": "M12 15V3M8 7l4-4 4 4M4 13v7h16v-7",
    "present": "M2 4h20M4 4v11h16V4M12 15v3M8 21l4-3 4 3",
    "controls": "M3 7h9M18 7h3M3 17h3M12 17h9M15 4v6M9 14v6",
    "lessons": "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
    "update": "M4 13l5 5L20 6",
    "duplicate": "M8 8h13v12H8zM4 16V4h13",
    "delete": "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
    "restore": "M4 4v5h5M4.5 9a8 8 0 1 1-.5 4",
    "add": "M12 5v14M5 12h14",
    "close": "M6 6l12 12M18 6L6 18",
    "pen": "M4 20l1-5L16 4l4 4L9 19zM13.500 6.500l4 4",
    "highlighter": "M8 12l8-9 5 5-9 8zM8 12l-2 4 2 2 4-2M3 21.500h14",
    "eraser": "M9 20l-6-6L13 4l8 8-8 8zM8 9l8 8M13 20h8",
    "callout": "M3 4h18v12H11l-5 5v-5H3zM7 8h10M7 12h6",
    "list": "M9 6h12M9 12h12M9 18h12M3.500 6h1M3.500 12h1M3.500 18h1",
    "moon": "M20 14.500A8.500 8.500 0 1 1 9.500 4a7 7 0 0 0 10.500 10.500z",
    "expand": "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
}


def icon_svg(name: str, colour: str) -> str:
    fill = colour if name in ("play", "pause", "stop") else "none"
    return (
        f'<svg viewBox="0 0 24 24" aria-hidden="true"><path d="{_PATHS[name]}" fill="{fill}"'
        f' stroke="{colour}" stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
