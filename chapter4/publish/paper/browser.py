"""PDF, printed by the Chromium, Chrome or Edge that is installed."""

import json
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from threading import Semaphore

from chapter4.core.language import _
from chapter4.publish import cache

_COMMANDS = ("chromium", "chromium-browser", "google-chrome", "chrome", "microsoft-edge", "msedge")
_WINDOWS = (
    "Google/Chrome/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
    "Chromium/Application/chrome.exe",
)
_MACOS = ("Google Chrome", "Microsoft Edge", "Chromium")
_OPTIONS = (
    "--headless",
    "--no-first-run",
    "--disable-gpu",  # these three spare it processes that printing does not need
    "--in-process-gpu",
    "--disable-features=SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup",
    "--use-mock-keychain",  # or macOS asks for a password
    "--do-not-de-elevate",  # or, from an administrator's terminal, it restarts and we miss the PDF
    "--edge-skip-compat-layer-relaunch",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND",  # nor can the browser's own services reach a host
    "--virtual-time-budget=20000",  # fonts load and slides are fitted before printing starts
    "--font-render-hinting=none",
    "--no-pdf-header-footer",
    "--generate-pdf-document-outline",
)
# On Windows a new profile tries to log on with a blank password, and ten failures lock the account.
# This says that it has tried already, and later than any change of password.
_LOCAL_STATE = {
    "password_manager": {"os_password_blank": False, "os_password_last_changed": str(2**63 - 1)}
}
_TWO_AT_A_TIME = Semaphore(2)  # a browser takes 0.3 GB


def find_browser() -> str:
    """The browser named by CHAPTER4_BROWSER, or else the first in its usual place."""
    roots = filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")))
    places = [*_COMMANDS, *(str(Path(root, name)) for root in roots for name in _WINDOWS)]
    for root in ("/Applications", os.environ.get("HOME", "") + "/Applications"):
        places += [f"{root}/{name}.app/Contents/MacOS/{name}" for name in _MACOS]
    chosen = os.environ.get("CHAPTER4_BROWSER")
    for place in [chosen] if chosen else places:
        if found := shutil.which(place):
            return found
    raise ValueError(
        _(
            "A PDF is printed by Chromium, Chrome or Edge, and none was found. Install one, "
            "or set CHAPTER4_BROWSER to its full path, or use --format html."
        )
    )


def printed_once(content: str, make: Callable[[], bytes]) -> bytes:
    """The PDF that `make` prints from this content of the book, or once printed in this browser."""
    browser = Path(find_browser())
    recipe = f"{browser} {browser.stat().st_mtime_ns} {content}".encode()
    return cache.kept(lambda: cache.circumstances() + recipe, make)


def print_pdf(page: str) -> bytes:
    browser = find_browser()
    with _TWO_AT_A_TIME, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        source, pdf = Path(folder, "page.html"), Path(folder, "page.pdf")
        source.write_text(page, encoding="utf-8")
        Path(folder, "Local State").write_text(json.dumps(_LOCAL_STATE), encoding="utf-8")
        command = [browser, *_OPTIONS, f"--user-data-dir={folder}", f"--print-to-pdf={pdf}"]
        if hasattr(os, "geteuid") and os.geteuid() == 0:  # Chromium has no sandbox for root
            command.append("--no-sandbox")
        try:
            run = subprocess.run([*command, source.as_uri()], capture_output=True, timeout=600)
            reason = run.stderr.decode(errors="replace").strip()[-300:]
        except subprocess.TimeoutExpired as error:
            reason = str(error)[-30:]
        if not pdf.exists():
            message = _(
                "{browser} printed no PDF. Set CHAPTER4_BROWSER to another browser. {reason}"
            )
            raise ValueError(message.format(browser=browser, reason=reason))
        return pdf.read_bytes()
