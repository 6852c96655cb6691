"""`hatspace lessons`: the built-in lessons, one a line."""

import argparse
import json

from hatspace.storage.lesson_files import built_in_lessons


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Open one with `hatspace NAME`, or save it with `hatspace export NAME -o deck.pptx`."


def run(args: argparse.Namespace) -> None:
    for name, file in built_in_lessons().items():
        # Opening a lesson in full would import every figure, only to check it.
        lesson = json.loads(file.read_bytes())
        print(f"{name:<14} {len(lesson['steps']):>2} steps  {lesson['title']}. {lesson['summary']}")
