"""Open JupyterLab in the reader's folder. Jupyter's token and loopback address stay as they are."""

import asyncio
import logging
import os
import sys
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager
from jupyterlab.labapp import LabApp
from nbformat import NotebookNode
from pylopdf_fonts_zh_cn import sans_path

from chapter4.core.files import WIDGET
from chapter4.core.language import _, language
from chapter4.publish.execute import list_fonts
from chapter4.publish.folder import Delivery, start_page
from chapter4.tutor.record.store import before_saving

CONFIG = Path(__file__).with_name("lab_config")  # a Chinese font, and no pop-up about news
HEAD_START = 5  # seconds in which the start page has the computer to itself


class Files(AsyncLargeFileManager):
    """The reader's files, as JupyterLab sees them."""

    delivery: Delivery

    async def get(  # Jupytext reads this signature
        self,
        path: str,
        content: bool = True,
        type: str | None = None,
        format: str | None = None,
        require_hash: bool = False,
    ) -> Any:
        """A link to a notebook that is still to come waits for it."""
        if not (self.delivery.folder / path.strip("/")).exists():
            with suppress(ValueError):  # the terminal tells why it cannot be made
                await asyncio.to_thread(self.delivery.fetch, path.strip("/"))
        return await super().get(path, content, type, format, require_hash)  # type: ignore[no-untyped-call]

    def mark_trusted_cells(self, nb: NotebookNode, path: str = "") -> None:
        """Open a slider that was saved with no stand-in (see sliders.py) as its picture."""
        # Trust comes first, as it depends on every output.
        super().mark_trusted_cells(nb, path)  # type: ignore[no-untyped-call]
        for cell in nb.cells:
            shown = [output.get("data", {}) for output in cell.get("outputs", [])]
            if not any("chapter4-still" in data.get("text/html", "") for data in shown):
                for data in shown:
                    if "image/png" in data and data.get("text/plain", "").startswith("<Figure: "):
                        data.pop(WIDGET, None)


def start(
    delivery: Delivery, meanwhile: bool, browser: bool = True, port: int | None = None
) -> None:
    """Serve the folder until the reader presses Ctrl+C, finishing the delivery if `meanwhile`."""
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # this Python, not a kernel of the same name
    others = os.environ.get("JUPYTER_CONFIG_PATH")
    ours = [str(CONFIG), str(CONFIG / language())]  # the second sets the language of the menus
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, [others, *ours]))
    list_fonts()
    os.chdir(delivery.folder)
    arguments = [
        f"--ServerApp.root_dir={Path.cwd()}",
        f"--LabApp.default_url=/lab/tree/{start_page()}",
        f"--ServerApp.contents_manager_class={__name__}.Files",
        "--allow-root",
        "--custom-css",
        "--Application.log_level=ERROR",
        "--MappingKernelManager.transport_encryption=auto",  # or each kernel prints a warning
        "-y",  # one Ctrl+C is enough
        # These three would go to the network.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    if not browser:
        arguments.append("--no-browser")
    if port is not None:
        arguments.append(f"--port={port}")
    style_and_font = {"static_custom_path": [str(CONFIG), str(sans_path().parent)]}
    server = LabApp.initialize_server(arguments, tornado_settings=style_and_font)
    server.log.addFilter(lambda record: record.levelno < logging.CRITICAL)  # its hello and goodbye
    server.contents_manager.register_pre_save_hook(before_saving)  # homework outlives outputs
    server.contents_manager.delivery = delivery
    server.start_app()
    message = _(
        "The book is open at this address. If no browser shows it, paste it into one:\n"
        "\n    {address}\n\n"
        "Keep this window open. To stop, save your work and press Ctrl+C here."
    )
    print(message.format(address=server.local_url), flush=True)
    rest = Thread(target=_finish, args=[delivery])
    try:
        if meanwhile:
            rest.start()
        server.start_ioloop()
    finally:
        delivery.stopped.set()  # the next start adds what is left
        if rest.is_alive():
            rest.join()


def _finish(delivery: Delivery) -> None:
    if delivery.stopped.wait(HEAD_START):
        return
    try:
        lines = delivery.finish()
    except (ValueError, OSError) as error:
        print(f"chapter4: {error}", file=sys.stderr, flush=True)
    else:
        if not delivery.stopped.is_set():
            print(*lines, sep="\n", flush=True)
