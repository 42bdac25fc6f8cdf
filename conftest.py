"""What holds for every kind of test: unit tests, doctests, the manual's examples and notebooks."""

import doctest
import gc
import os
import re
import sys
from collections import defaultdict
from itertools import cycle
from tempfile import TemporaryDirectory

import matplotlib
import pytest
from nbval.kernel import RunningKernel

from chapter4.core.language import using
from chapter4.publish.execute import list_fonts


def pytest_xdist_auto_num_workers(config):
    """The whole suite runs in parallel; tests that are named run in one process."""
    return os.cpu_count() if config.args_source == config.ArgsSource.TESTPATHS else 0


def pytest_configure(config):
    """Make nbval run cells as JupyterLab does: figures inline, and a closing ";" obeyed."""

    def execute_with_history(kernel, source, allow_stdin=None):
        # IPython looks for the ";" in its history, which nbval would turn off.
        return kernel.kc.execute(source, allow_stdin=allow_stdin, stop_on_error=False)

    gc.set_threshold(50_000)  # looking for garbage would take a tenth of the time
    os.environ.pop("MPLBACKEND", None)
    matplotlib.use("agg")  # on a desktop, each figure of a test would get a window
    list_fonts()
    # The tests' cells stay out of your own IPython history, and your profile out of the tests.
    profile = TemporaryDirectory(ignore_cleanup_errors=True)
    config.add_cleanup(profile.cleanup)
    os.environ["IPYTHONDIR"] = profile.name
    # Nor do they use your cache folder. Theirs is in pytest's, so it lasts from run to run.
    cache = config.cache.mkdir("chapter4") if hasattr(config, "cache") else profile.name
    os.environ["CHAPTER4_CACHE"] = str(cache)
    RunningKernel.execute_cell_input = execute_with_history


def pytest_collection_finish():
    gc.freeze()  # what has been imported is no garbage


def pytest_collection_modifyitems(items):
    """Notebooks and a browser are slow, and so is a sweep, but for every seventh case."""
    cases = defaultdict(lambda: cycle([False] + [True] * 6))
    for item in items:
        tail = item.get_closest_marker("sweep") and next(cases[item.function])
        if tail or item.path.suffix == ".ipynb" or "chromium" in getattr(item, "fixturenames", ()):
            item.add_marker("slow")


@pytest.fixture(autouse=True)
def english():
    """No test leaves its language to the next."""
    with using("en"):
        yield


@pytest.fixture(autouse=True)
def no_figures_left():
    yield
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


def pytest_collect_file(file_path, parent):
    if file_path.suffix == ".md":
        return Page.from_parent(parent, path=file_path)


class Page(pytest.File):
    def collect(self):
        if ">>>" in self.path.read_text(encoding="utf-8"):
            yield pytest.Function.from_parent(self, name="examples", callobj=self.run_examples())

    def run_examples(self):
        def examples(tmp_path, monkeypatch):
            """A page's `>>>` examples run in order, in an empty folder."""
            monkeypatch.chdir(tmp_path)
            monkeypatch.setenv("MPLBACKEND", "agg")
            text = re.sub(r"(?m)^ *```.*", "", self.path.read_text(encoding="utf-8"))
            test = doctest.DocTestParser().get_doctest(text, {}, self.name, str(self.path), 0)
            report = []
            runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
            if runner.run(test, out=report.append).failed:
                pytest.fail("".join(report), pytrace=False)

        return examples
