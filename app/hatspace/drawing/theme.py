"""The light and dark themes, with one colour for one idea in every figure (Okabe-Ito)."""

from dataclasses import dataclass

from hatspace.drawing.marks import Role


@dataclass(frozen=True, eq=False)
class Theme:
    """The colour of each role, as #RRGGBB."""

    name: str
    colours: dict[Role, str]
    text_colours: dict[Role, str]
    """Deeper shades for the colours that are too pale to read as thin letters."""
    shadow_strength: float = 1.0
    """The factor on a shadow's opacity."""

    def text_colour(self, role: Role) -> str:
        return self.text_colours.get(role, self.colours[role])

    def opacity(self, role: Role, opacity: float) -> float:
        """The opacity at which a mark is painted, from 0 to 1."""
        return min(1.0, max(0.0, opacity * (self.shadow_strength if role == "shadow" else 1)))


LIGHT = Theme(
    "light",
    {
        "data": "#0072B2",
        "fit": "#009E73",
        "error": "#D55E00",
        "guess": "#CC79A7",
        "slate": "#64748B",
        "accent": "#E69F00",
        "sky": "#56B4E9",
        "ink": "#1B2430",
        "pen": "#DC1F3C",
        "highlight": "#FFD400",
        "muted": "#566273",
        "grid": "#E9ECF1",
        "paper": "#FFFFFF",
        "shadow": "#000000",
        "shade": "#000000",
        "shine": "#FFFFFF",
    },
    {"fit": "#008561", "guess": "#AD4F85", "accent": "#A87200", "sky": "#2382B8", "slate": "#526075"},
)
DARK = Theme(
    "dark",
    LIGHT.colours
    | {
        "data": "#3FA3E3",
        "fit": "#1CC496",
        "error": "#F5802F",
        "guess": "#E095C0",
        "slate": "#94A3B8",
        "accent": "#F0B63A",
        "sky": "#8FD0F5",
        "ink": "#EDF1F6",
        "pen": "#FF5C70",
        "highlight": "#F0E442",
        "muted": "#A3AFBF",
        "grid": "#252C37",
        "paper": "#12161C",
    },
    {},
    shadow_strength=2.4,
)
THEMES = {theme.name: theme for theme in (LIGHT, DARK)}
