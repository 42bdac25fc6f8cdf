"""Where the scripts, styles and fonts are: our own, and those of installed packages."""

from importlib.util import find_spec
from pathlib import Path


def packaged(package: str, name: str) -> Path:
    """A file or folder of an installed package, which is not imported."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(package, name=package)
    return Path(spec.origin).parent / name


def asset(name: str) -> str:
    return (Path(__file__).parent / "assets" / name).read_text(encoding="utf-8")


CHINESE_FONT = packaged("pylopdf_fonts_zh_cn", "NotoSansSC-Regular.otf")
SYMBOL_FONT = packaged("matplotlib", "mpl-data/fonts/ttf/DejaVuSans.ttf")
