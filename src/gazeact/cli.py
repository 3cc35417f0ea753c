"""The `gazeact` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from gazeact.errors import InputError
from gazeact.startup import quick_imports

COMMANDS = {
    "run": "build results in this folder: gazeact run TARGET... [snakemake options]",
    "init": "start a study: a commented config and example tables",
    "check": "validate the config and the data, and say what was found",
    "describe": "extract local descriptors from a video",
    "saliency": "write saliency maps of videos or images, with a trained model",
    "predict": "recognise the action in videos, with a trained model",
}


def main(arguments: Sequence[str] | None = None) -> None:
    """Hand the arguments to the module of the subcommand."""
    arguments = sys.argv[1:] if arguments is None else arguments
    parser = argparse.ArgumentParser("gazeact", description=import_module("gazeact").__doc__)
    subcommands = parser.add_subparsers(dest="command", required=True)
    for name, summary in COMMANDS.items():
        subcommands.add_parser(name, help=summary)
    name = parser.parse_args(arguments[:1]).command
    own = argparse.ArgumentParser(f"gazeact {name}", description=COMMANDS[name], allow_abbrev=False)
    try:
        with quick_imports():
            command = import_module(f"gazeact.commands.{name}")
        command.main(own, arguments[1:])
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (InputError, OSError) as error:
        sys.exit(f"error: {error}")
