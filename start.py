"""Set up what is missing in .venv, then run a command.

python start.py                open the book (add --lang zh for Chinese)
python start.py test           run the tests
python start.py COMMAND -h     help on lab, slides, handout, site, quiz or grade
"""

import argparse
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
EXPORTS = ("slides", "handout", "quiz", "site")
TOOLS = {  # the module that a developer's command runs, and its group in pyproject.toml
    "test": ("pytest", "dev"),
    "ruff": ("ruff", "dev"),
    "mypy": ("mypy", "dev"),
    "build": ("chapter4.publish.build", "dev"),
    "catalogues": ("chapter4.publish.catalogues", "dev"),
    "benchmarks": ("benchmarks", "bench"),
}


def main() -> int:
    parser = argparse.ArgumentParser(add_help=False)
    parser.add_argument("--lang")
    known, rest = parser.parse_known_args()
    if rest[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(say("Install Python 3.11 or newer first.", "请先安装 Python 3.11 或更高版本。"))
    if Path(sys.prefix).resolve() != VENV.resolve():
        make_venv()
        return become(str(ROOT / "start.py"), *sys.argv[1:])
    command = rest.pop(0) if rest and not rest[0].startswith("-") else "lab"
    rest = [f"--lang={known.lang}", *rest] if known.lang else rest
    os.environ["PATH"] = os.pathsep.join([str(Path(PYTHON).parent), *os.get_exec_path()])
    os.environ["CHAPTER4_COMMAND"] = "python start.py"
    if command in TOOLS:
        module, group = TOOLS[command]
        install("slides", group)
        os.chdir(ROOT)
        return become("-m", module, *rest)
    install(*["slides"] * (command in EXPORTS))
    return become("-P", "-m", "chapter4", command, *rest)  # -P: a reader's random.py hides nothing


def make_venv() -> None:
    """Keep .venv if its Python runs. A copy from another computer does not."""
    try:
        subprocess.run([PYTHON, "-c", "import tomllib"], check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError):
        step(sys.executable, "-m", "venv", "--clear", "--without-pip", str(VENV))
    settings = Path(sys.prefix, "pip.ini" if os.name == "nt" else "pip.conf")
    if settings.is_file():  # a mirror that was set for this Python alone
        shutil.copyfile(settings, VENV / settings.name)


def install(*groups: str) -> None:
    """Install a student's packages and these groups. pip runs only if one is new or gone."""
    import tomllib

    config = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    lists = {"student": config["project"]["dependencies"], **config["dependency-groups"]}
    lists |= config["project"]["optional-dependencies"]
    packages = Path(sysconfig.get_path("purelib"))
    record = packages / "chapter4-installed.txt"
    done = set(record.read_text(encoding="utf-8").split("\n")) if record.exists() else set()
    wanted = {line for group in ("student", *groups) for line in lists[group]}
    wanted -= {"chapter4[slides]"}  # on PyPI that name is not ours
    if wanted <= done and all((packages / n).exists() for n in done if n.endswith(".dist-info")):
        return
    wanted |= done & {line for lines in lists.values() for line in lines}
    notice = say("Installing. This takes a few minutes, once.", "正在安装，需要几分钟，仅此一次。")
    print(notice, file=sys.stderr)
    for listing in packages.glob("*.dist-info"):
        if not (listing / "INSTALLER").exists():  # pip was interrupted in this package
            shutil.rmtree(listing)
    has_pip = any(packages.glob("pip-*.dist-info"))
    if not has_pip and subprocess.call([PYTHON, "-m", "ensurepip"], stdout=subprocess.DEVNULL):
        sys.exit(say("Install the package python3-venv first.", "请先安装 python3-venv 软件包。"))
    options = ["-qq", "--no-user", "--disable-pip-version-check", "--only-binary=:all:"]
    step(PYTHON, "-P", "-m", "pip", "install", *options, *sorted(wanted))
    # The way to the project is relative, so that the folder can be moved.
    (packages / "chapter4.pth").write_text(os.path.relpath(ROOT, packages), encoding="utf-8")
    present = [listing.name for listing in packages.glob("*.dist-info")]
    record.write_text("\n".join([*wanted, *present]), encoding="utf-8")


def step(*command: str) -> None:
    process = subprocess.Popen(command)
    while process.poll() is None:
        print(".", end="", file=sys.stderr, flush=True)
        time.sleep(1)
    print(file=sys.stderr)
    if process.returncode:
        english = "Setting up failed. Run this again, or see docs/install.md about mirrors."
        sys.exit(say(english, "安装未完成。请重新运行此命令，或按 README.zh.md 设置镜像源。"))


def become(*arguments: str) -> int:
    """Hand over to the Python in .venv, which alone answers Ctrl+C."""
    if os.name != "nt":
        os.execv(PYTHON, [PYTHON, *arguments])
    signal.signal(signal.SIGINT, lambda *details: None)
    return subprocess.call([PYTHON, *arguments])


def say(english: str, chinese: str) -> str:
    """The catalogues cannot be read before Babel is installed."""
    return chinese if {"zh", "--lang=zh"} & set(sys.argv) else english


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
