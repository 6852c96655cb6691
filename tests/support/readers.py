"""Other people's programs, which read our exports back."""

import json
import os
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image
from pptx import Presentation

from hatspace.output.export import export
from hatspace.output.request import ExportOptions, ExportRequest


def run(program, *arguments):
    if not shutil.which(program):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{program} is not installed")
    return subprocess.run([program, *map(str, arguments)], capture_output=True, check=True).stdout.decode()


def deck(path, slides, **options):
    """Exports a deck, and opens it with python-pptx."""
    export(ExportRequest(slides, path, ExportOptions(**{"size": (960, 540)} | options), title="Sample"))
    return Presentation(path)


def libreoffice_pdf(path):
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    run("soffice", profile, "--headless", "--convert-to", "pdf", "--outdir", path.parent, path)
    return path.with_suffix(".pdf")


def rgba(path):
    with Image.open(path) as image:
        return np.array(image.convert("RGBA"))


def svg_pixels(path):
    run("rsvg-convert", path, "-o", drawn := path.with_suffix(".svg.png"))
    return rgba(drawn)


def pdf_pixels(path, page=1, width=None):
    size = ("-scale-to", width) if width else ("-r", 72)
    run("pdftoppm", "-png", "-singlefile", "-f", page, *size, path, path)
    return rgba(f"{path}.png")


def video_stream(path):
    return json.loads(run("ffprobe", "-show_streams", "-count_packets", "-of", "json", path))["streams"][0]


def video_pixels(path, frame):
    drawn = f"{path}.png"
    run("ffmpeg", "-y", "-i", path, "-vf", f"select=eq(n\\,{frame})", "-frames:v", 1, drawn)
    return rgba(drawn)


def worst_patch(first, second):
    """The largest difference in mean colour over patches the size of a short word; 0 to 255."""
    assert first.shape == second.shape
    side = first.shape[0] // 18
    rows, columns = first.shape[0] // side, first.shape[1] // side
    difference = (first.astype(float) - second)[: rows * side, : columns * side]
    return np.abs(difference.reshape(rows, side, columns, side, 4).mean(axis=(1, 3))).max()
