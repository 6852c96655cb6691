"""The build backend: setuptools, after a step that puts the web page's runtime in resources/runtime."""

from typing import Any

from setuptools import build_meta
from setuptools.build_meta import *  # noqa: F403  (the other hooks are setuptools' own)

from build_backend.runtime import try_to_build_runtime


def build_wheel(*arguments: Any, **options: Any) -> str:
    try_to_build_runtime()
    return str(build_meta.build_wheel(*arguments, **options))


def build_editable(*arguments: Any, **options: Any) -> str:
    try_to_build_runtime()
    return str(build_meta.build_editable(*arguments, **options))
