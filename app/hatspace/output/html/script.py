"""The page's JavaScript modules as one script, since a page on a disk can import no others."""

import re
from importlib import resources

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./([\w.-]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async function|function|class|const) (\w+))", re.MULTILINE)


def web_resource(name: str) -> str:
    return (resources.files("hatspace.resources") / "web" / name).read_text(encoding="utf-8")


def bundled(entry: str) -> str:
    """A module after all that it imports, each in a scope of its own. Imports and exports must be named."""
    parts: dict[str, str] = {}

    def add(name: str) -> None:
        source = web_resource(name)
        for _, imported in _IMPORT.findall(source):
            if imported not in parts:
                add(imported)
        body = _IMPORT.sub(r'const \1 = modules["\2"];', _EXPORT.sub("", source))
        exports = ", ".join(_EXPORT.findall(source))
        parts[name] = f'modules["{name}"] = (() => {{\n{body}\nreturn {{ {exports} }};\n}})();\n'

    add(entry)
    return f'"use strict";\n{{\nconst modules = {{}};\n{"".join(parts.values())}}}'
