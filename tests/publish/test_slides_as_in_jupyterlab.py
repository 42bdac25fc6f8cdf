"""One notebook of awkward cells, in real JupyterLab and on slides. Both must show the same."""

import base64

import nbformat
import pytest
from deck_checks import each_slide, open_offline
from nbformat.v4 import new_code_cell, new_notebook
from real_lab import serving
from test_slides import noise, text

from chapter4.publish.slides import decks as slides

pytestmark = pytest.mark.slow

MACROS = r"$\newcommand{\E}[1]{\mathbb{E}\left[#1\right]}$"
PICTURE = '<img src="a.png" width="{}">'
TEXTS = {
    "bar": r"$P(\overline{A\cup B})$ and $\underbrace{a+b}_{n}$",
    "decorations": r"$\cancel{x} + {\color{red} y} + \mathbf{z} + \boxed{w} + \textcolor{blue}{v}$",
    "rules": r"$$\begin{array}{c|cc} & a & b \\ \hline \theta & 1 & 2 \end{array}$$",
    "numbers": r"\begin{align} a &= b \tag{1}\label{one} \\ c &= d \end{align} By $\eqref{one}$.",
    "macros": r"$\def\R{\mathbb{R}}$ Let $x \in \R$, $\E{x}$ and $\binom{12}{4}$.",
    "old tex": r"${a \over b} + {\rm d}x$, $\require{cancel}\bcancel{2}$ and $$a \\ b$$",
    "text in tex": r"$\text{if $x > 0$ 且}$ and \\(y_1\\) and \\[z_2\\]",
    "dollars": r"$0 < p < 1 $ and $q$; 3$\times$4; $n=$10; $a*b$ and $c*d$",
    "prices": "It costs $5 or $10.\n\nOnly $7.\n\nFrom \\\\$1 to \\\\$2, `$x$` and `$y$`.",
    "table": "| $a_1$ | cost |\n|--|--|\n| $P(a|x)$ | 5 |",
    "colour": '<span style="color:red">red</span> <font color="blue">blue</font> <mark>lit</mark>',
    "box": '<div style="color:green; background-color:#ffeeaa">\n\nOne\n\n- two\n\n</div>',
    "row": " ".join(PICTURE.format(width) for width in (150, 150, 90)),
    "height": '<img src="a.png" height="60"> <img src="a.png" style="width:200px">',
    "cells": f"| left | right |\n|--|--|\n| {PICTURE.format(120)} | {PICTURE.format(80)} |",
    "folded": "Why?\n\n<details><summary>Answer</summary>\n\nBecause it is cheap.\n\n</details>",
    "float": '<img src="a.png" align="right" width="200">\n\nText runs around it.',
    "hidden": 'Seen <span style="display:none">unseen</span> <!-- nor this --> <kbd>Tab</kbd>',
    "invisible": 'Is <span style="visibility:hidden">7</span> <span style="opacity:0">8</span>',
    "merged": "<table><tr><th rowspan=2>act<th colspan=3>state<tr><td>x<td>y<td>y</table>",
}
CODE = {
    "styler": "pd.DataFrame({'a': [3, 1], 'b': [2, 4]}).style.highlight_min()",
    "frame": r"pd.DataFrame({r'$\theta_1$': ['$5', '$6']})",
    "latex": r"Latex(r'so $\frac{1}{2}$ of *all*')",
    "image": "Image('a.png', width=170)",
    "printed": "print('\\x1b[31mred\\x1b[0m plain')\n"
    "for row in 'abc': print(' '.join([row * 9] * 13))",
}
# What a reader sees in an element. MathJax marks each letter that it draws with its code.
SEEN = """(root) => {
  const found = { text: "", colours: {}, formulas: [], pictures: [] };
  const tint = (value) => {
    const [r, g, b, alpha = 1] = value.match(/[\\d.]+/g).map(Number);
    return alpha && Math.max(r, g, b) - Math.min(r, g, b) > 60 ? `${r},${g},${b}` : "";
  };
  const behind = (e) =>
    e === root ? "" : tint(getComputedStyle(e).backgroundColor) || behind(e.parentElement);
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { data, parentElement: parent } = walker.currentNode;
    const seen = parent.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    if (parent.closest("mjx-container, svg") || !seen) continue;
    found.text += data.replace(/\\s/g, "");
    const look = `${tint(getComputedStyle(parent).color)}/${behind(parent)}`;
    if (look !== "/" && data.trim()) found.colours[data.trim()] = look;
  }
  const images = [...root.querySelectorAll("img")];
  found.pictures = images.map((i) => [i.offsetWidth, i.offsetHeight]);
  const bottoms = images.map((i) => i.getBoundingClientRect());
  found.row = bottoms.every((box) => box.top < bottoms[0].bottom);
  found.lines = [...root.querySelectorAll("pre")].map((pre) => {
    const range = document.createRange();
    range.selectNodeContents(pre);
    const rows = [...range.getClientRects()].filter((box) => box.width);
    return new Set(rows.map((box) => Math.round(box.top))).size;
  });
  for (const formula of root.querySelectorAll("mjx-container, .math")) {
    const letters = [];
    for (const part of formula.querySelectorAll("mjx-c, mjx-utext, use, text")) {
      if (part.closest("mjx-stretchy-h, mjx-stretchy-v, mjx-assistive-mml")) continue;
      const look = getComputedStyle(part), drawn = part.closest(".math");
      const code = part.matches("use") && document.querySelector(part.href.baseVal).dataset.c;
      const letter = code ? String.fromCodePoint(parseInt(code, 16)) : part.textContent;
      for (const one of letter.match(/[\\p{L}\\p{N}=<>+∪×∈]/gu) ?? []) {
        letters.push(one + (part.closest("a") ? "" : tint(drawn ? look.fill : look.color)));
      }
    }
    if (letters.length) found.formulas.push(letters.sort().join(" "));
  }
  return found;
}"""


def heading(name):
    return text(f"## {name}", "slide")


def awkward():
    cells = [text("# Awkward cells", "slide"), text(MACROS, "skip")]
    imports = "import pandas as pd\nfrom IPython.display import Image, Latex"
    cells.append(new_code_cell(imports, metadata={"slideshow": {"slide_type": "skip"}}))
    for name, source in TEXTS.items():
        cells += [heading(name), text(source)]
    for name, source in CODE.items():
        cells += [heading(name), new_code_cell(source, metadata={"tags": ["hide-input"]})]
    return cells


@pytest.fixture(scope="module")
def both(browser, tmp_path_factory):
    """What JupyterLab shows for each cell, and what the deck shows."""
    folder = tmp_path_factory.mktemp("awkward")
    (folder / "a.png").write_bytes(base64.b64decode(noise(1, (400, 200))))
    path, kernel = folder / "awkward.ipynb", {"name": "python3", "display_name": "Python 3"}
    nbformat.write(new_notebook(cells=awkward(), metadata={"kernelspec": kernel}), path)
    [deck] = slides.export([path], "html", folder)
    page = browser.new_page(viewport={"width": 1900, "height": 1000})
    with serving(folder, ours=False) as lab:
        notebook = lab.open(page, path.name)
        notebook.run_all()
        cells = notebook.panel.locator(".jp-Cell").all()[4::2]
        cells[-3].locator("mjx-container").wait_for()
        page.wait_for_function("() => [...document.images].every(image => image.complete)")
        shown = (".jp-MarkdownOutput", ".jp-OutputArea-output")
        in_lab = [c.locator(shown[i >= len(TEXTS)]).evaluate(SEEN) for i, c in enumerate(cells)]
    page.close()
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    faults, on_slides = open_offline(page, deck), []
    for number, slide in enumerate(each_slide(page)):
        assert not slide["overflows"], slide
        page.evaluate("number => Reveal.slide(number, 0, -1)", number)
        on_slides.append(page.locator("section.present .body").evaluate(SEEN))
    page.close()
    assert not faults
    return dict(zip(TEXTS | CODE, zip(in_lab, on_slides[1:], strict=True), strict=True))


@pytest.mark.parametrize("name", TEXTS | CODE)
def test_a_slide_shows_what_jupyterlab_shows(name, both):
    in_lab, on_slide = both[name]
    assert on_slide == in_lab


def test_the_comparison_sees_formulas_colours_and_sizes(both):
    assert both["bar"][0]["formulas"][0] == "∪ 𝐴 𝐵 𝑃"
    assert "𝑦255,0,0" in both["decorations"][0]["formulas"][0]
    assert both["styler"][0]["colours"] == {"1": "/255,255,0", "2": "/255,255,0"}
    assert both["row"][0]["pictures"] == [[150, 75], [150, 75], [90, 45]]
    assert both["folded"][0]["text"] == "Why?Answer" and both["printed"][0]["lines"] == [4]
