"""Time Chapter 4 beside its peers, and print the results as Markdown tables."""

import argparse
import re
import sys
from importlib import import_module
from pathlib import Path

PAGE = Path(__file__).parents[1] / "docs/performance.md"
PARTS = {  # each is a function of that name in the module named
    "machine": "measure",
    "peers": "peers",
    "trees": "trees",
    "lab": "lab",
    "site": "site",
    "exports": "book",
    "baselines": "peers",
    "cells": "book",
    "exercises": "commands",
    "commands": "commands",
    "theory": "sweep",
    "figures": "sweep",
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python start.py benchmarks", description=__doc__)
    parts = f"any of: {', '.join(PARTS)} (default: those that {PAGE.name} shows)"
    parser.add_argument("parts", nargs="*", metavar="PART", help=parts)
    parser.add_argument("--write", action="store_true", help=f"put the tables into {PAGE.name}")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part called {', '.join(unknown)}")
    sys.stdout.reconfigure(encoding="utf-8")
    shown = re.findall(r"<!-- (\w+) -->", PAGE.read_text(encoding="utf-8"))
    for part in options.parts or [part for part in PARTS if part in shown]:
        found = getattr(import_module(f"benchmarks.{PARTS[part]}"), part)()
        print(f"## {part}\n\n{found}\n", flush=True)
        if options.write and part in shown:
            place = rf"(?s)(?<=<!-- {part} -->\n).*?(?=<!-- end -->)"
            before, after = re.split(place, PAGE.read_text(encoding="utf-8"), maxsplit=1)
            PAGE.write_text(f"{before}\n{found}\n\n{after}", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
