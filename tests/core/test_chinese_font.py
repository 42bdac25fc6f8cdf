"""A reader's own matplotlib figure has the Chinese font."""

import subprocess
import sys

import pytest

CHOOSE = "import chapter4 as c4; c4.set_language('zh')\n"
IMPORT = "import matplotlib.pyplot as plt\n"
UNLOADED = "import sys; assert 'matplotlib' not in sys.modules\n"
DRAW = """
import io
for style in ("default", "classic", {"font.family": "serif"}):
    plt.style.use(style)
    plt.figure()
    plt.bar(["干旱", "正常"], [6, 4], label="概率 $p_1$")
    plt.title("先验", fontweight="bold")
    plt.legend()
    plt.savefig(io.BytesIO())
"""


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("start", "boxes"),
    [(CHOOSE + UNLOADED + IMPORT, False), (IMPORT + CHOOSE, False), (IMPORT, True)],
    ids=["language first", "matplotlib first", "English"],
)
def test_any_figure_has_chinese_in_any_style(start, boxes, monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "agg")
    run = subprocess.run([sys.executable, "-c", start + DRAW], capture_output=True, check=True)
    assert (b"glyph" in run.stderr.lower()) == boxes and b"findfont" not in run.stderr
