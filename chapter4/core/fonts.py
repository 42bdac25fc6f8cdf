"""The Chinese font, for every matplotlib figure. Nothing here loads matplotlib."""

import re
import sys
from functools import cache, wraps
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from typing import Any

CHINESE_FONT = "Noto Sans SC"
_CHINESE = re.compile("[\u2e80-\u9fff\uff00-\uffef]")


@cache
def use_chinese_font() -> None:
    """From now on, a label whose own font has no Chinese is drawn in ours."""
    if "matplotlib.text" in sys.modules:
        _adapt(sys.modules["matplotlib.text"].Text)
    else:
        sys.meta_path.insert(0, _OnImport())


@cache
def add_chinese_font() -> None:
    """Let matplotlib find the font by its name."""
    import pylopdf_fonts_zh_cn
    from matplotlib import font_manager

    font_manager.fontManager.addfont(pylopdf_fonts_zh_cn.sans_path())


class _OnImport:
    """Waits until someone else imports matplotlib's text."""

    def find_spec(self, name: str, *where: Any) -> ModuleSpec | None:
        if name != "matplotlib.text":
            return None
        sys.meta_path.remove(self)
        spec: Any = find_spec(name)
        load = spec.loader.exec_module

        def load_and_adapt(module: Any) -> None:
            load(module)
            _adapt(module.Text)

        spec.loader.exec_module = load_and_adapt
        return spec  # type: ignore[no-any-return]


def _adapt(text_class: Any) -> None:
    """Choose the font as each label is laid out. A style or seaborn would undo `rcParams`."""
    from matplotlib.font_manager import findfont, get_font

    lay_out = text_class._get_layout

    @wraps(lay_out)
    def lay_out_chinese(text: Any, renderer: Any) -> Any:
        if letter := _CHINESE.search(text.get_text()):
            own = get_font(findfont(text.get_fontproperties()))
            if not own.get_char_index(ord(letter[0])):
                add_chinese_font()
                # Chinese first, or it is lost beside mathematics. The font has one weight.
                text.set(fontfamily=[CHINESE_FONT, own.family_name], fontweight="normal")
        return lay_out(text, renderer)

    text_class._get_layout = lay_out_chinese
