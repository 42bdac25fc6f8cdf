"""The `chapter4` command. Each subcommand imports what it needs only when it runs."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import Path

from chapter4.core.language import LANGUAGES, _, language, set_language

Options = argparse.Namespace
PROGRAM = os.environ.get("CHAPTER4_COMMAND", "chapter4")  # as the reader typed it


def lab(options: Options) -> None:
    from chapter4.publish import folder

    delivery = folder.Delivery(options.folder or folder.default_folder(), options.solutions)
    meanwhile = language() != "en" and not options.no_start  # translated notebooks must be run
    if meanwhile:
        delivery.begin()
    else:
        print(*delivery.finish(), sep="\n", flush=True)
    if not options.no_start:
        from chapter4.publish.lab import start

        start(delivery, meanwhile, browser=not options.no_browser, port=options.port)


def slides(options: Options) -> None:
    from chapter4.publish.slides.decks import export

    print(*export(options.notebooks, options.format, options.out), sep="\n")


def handout(options: Options) -> None:
    from chapter4.publish.paper.handout import export

    print(*export(options.format, options.out, options.solutions), sep="\n")


def site(options: Options) -> None:
    from chapter4.publish.saving import in_edition
    from chapter4.publish.site.build import export
    from chapter4.publish.site.serve import preview

    out = options.out or Path(in_edition("site"))
    with preview(out, options.port) if options.serve else nullcontext():
        print(export(out, options.bank), flush=True)


def quiz(options: Options) -> None:
    from chapter4.publish.paper.quiz import export
    from chapter4.tutor.catalogue import load_own

    if options.bank:
        load_own(options.bank)
    print(*export(options.exercises, options.versions, options.out), sep="\n")


def grade(options: Options) -> None:
    from chapter4.tutor.grading import grade

    print(grade(options.work, options.out, options.exercises, options.bank, options.roster))


def path(text: str) -> Path:
    """A path as typed. Windows' shells leave ~ for the program to expand."""
    return Path(text).expanduser()


def port(text: str) -> int:
    if not 0 <= int(text) <= 65535:
        raise ValueError(text)
    return int(text)


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog=PROGRAM, description=_("A Jupyter companion to Chapter 4, Bayesian Analysis.")
    )
    top.set_defaults(run=lambda options: top.print_help())
    commands = top.add_subparsers(title=_("commands"))

    def command(run: Callable[[Options], None], about: str) -> Callable[..., object]:
        sub = commands.add_parser(run.__name__, help=about, description=about)
        sub.set_defaults(run=run)
        sub.add_argument("--lang", choices=LANGUAGES, help=_("English (the default) or Chinese"))
        return sub.add_argument

    out = _("where to write (default: {default})").format(default="%(default)s")
    ids = _("exercise ids such as 4.1.3, or sections such as 4.1")
    kind = _("the kind of file (default: {default})").format(default="%(default)s")
    bank = _("a Python file with exercises of your own")

    add = command(lab, _("copy the notebooks into your own folder and open JupyterLab there"))
    add("folder", nargs="?", type=path, metavar="FOLDER", help=_("default: my-notebooks"))
    add("--solutions", action="store_true", help=_("include the solved exercises"))
    add("--no-start", action="store_true", help=_("copy only; do not start JupyterLab"))
    add("--no-browser", action="store_true", help=_("print the address; do not open a browser"))
    add("--port", type=port, metavar="N", help=_("the port for JupyterLab"))

    add = command(slides, _("export notebooks as lecture slides"))
    add("notebooks", nargs="*", type=path, metavar="NOTEBOOK", help=_("default: the whole book"))
    add("--format", choices=("html", "pdf", "pptx"), default="html", help=kind)
    add("--out", type=path, default="slides", metavar="DIR", help=out)

    add = command(handout, _("export the book as one document to read or print"))
    add("--format", choices=("html", "pdf"), default="html", help=kind)
    add("--out", type=path, default="handout", metavar="DIR", help=out)
    add("--solutions", action="store_true", help=_("include the solved exercises"))

    add = command(site, _("write the book and its checked exercises as a website"))
    add("--out", type=path, metavar="DIR", help=_("default: site, or site_zh for Chinese"))
    add("--bank", type=path, metavar="FILE", help=bank)
    add("--serve", action="store_true", help=_("then show it, to this computer only"))
    add("--port", type=port, default=8000, metavar="N", help=_("the port for --serve"))

    add = command(quiz, _("write versions of a quiz, with an answer key"))
    add("exercises", nargs="+", metavar="EXERCISE", help=ids)
    add("--versions", type=int, default=1, metavar="N", help=_("how many different papers"))
    add("--out", type=path, default="quiz", metavar="DIR", help=out)
    add("--bank", type=path, metavar="FILE", help=bank)

    add = command(grade, _("grade students' notebooks, without running them"))
    add("work", type=path, metavar="WORK", help=_("what was handed in: a folder, a zip or a file"))
    add("--roster", type=path, metavar="FILE", help=_("the class list, as .xlsx or .csv"))
    add("--out", type=path, default="grades.xlsx", metavar="FILE", help=out)
    add("--exercises", nargs="+", metavar="IDS", help=ids)
    add("--bank", type=path, metavar="FILE", help=bank)
    return top


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command. A mistake in the input ends with one line that explains it."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # not every console can show θ or 中
    # jsonschema, under Jupyter, would spend a second on a grammar for IRIs, which no notebook has.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    # The language is read first, so that --help is in it too.
    first = argparse.ArgumentParser(prog=PROGRAM, add_help=False)
    first.add_argument("--lang", choices=LANGUAGES, default="en")
    chosen, rest = first.parse_known_args(arguments)
    set_language(chosen.lang)
    options = parser().parse_args(rest)
    try:
        options.run(options)
    except KeyboardInterrupt:
        return 130
    except (ValueError, OSError) as error:
        return _fail(str(error))
    except ModuleNotFoundError as error:
        if options.run not in (slides, handout, site, quiz):
            raise
        message = _(
            "{name} is missing. In the project's folder, use `python start.py {command}`. "
            "If you installed a wheel, install it again with [slides] after its file name."
        )
        return _fail(message.format(name=error.name, command=options.run.__name__))
    return 0


def _fail(message: str) -> int:
    print(f"chapter4: {message}", file=sys.stderr)
    return 1
