"""Open JupyterLab in the reader's folder. Jupyter's token and loopback address stay as they are."""

import os
from pathlib import Path

from jupyterlab.labapp import LabApp
from pylopdf_fonts_zh_cn import sans_path

CONFIG = Path(__file__).with_name("lab_config")  # a Chinese font, and no pop-up about news


def start(folder: Path, page: str, browser: bool = True, port: int | None = None) -> None:
    """Serve `folder`, showing `page`, until the reader presses Ctrl+C."""
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # this Python, not a kernel of the same name
    others = os.environ.get("JUPYTER_CONFIG_PATH")
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, [others, str(CONFIG)]))
    os.chdir(folder)
    arguments = [
        f"--ServerApp.root_dir={Path.cwd()}",
        f"--LabApp.default_url=/lab/tree/{page}",
        "--allow-root",
        "--custom-css",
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
    LabApp.initialize_server(arguments, tornado_settings=style_and_font).start()
