"""What carries meaning reaches every format, or the export says that it did not."""

import base64
import io

import docx
import lxml.etree
import lxml.html
import pytest
from lxml.html.builder import E
from nbformat.v4 import new_code_cell, new_output, new_raw_cell
from PIL import Image
from pptx import Presentation
from test_slides import PATH, noise, notebook, saved, shown, text

from chapter4.cli import main
from chapter4.plot.canvas.style import LABEL_PIXELS
from chapter4.publish.html.blocks import remarks, to_html, words
from chapter4.publish.html.formulas import for_browser, formulas_in, typeset
from chapter4.publish.html.markup import read_markdown
from chapter4.publish.paper.equations import equation
from chapter4.publish.paper.word import document
from chapter4.publish.slides import decks as slides

PIXEL = 9525
LOGO = f"![](data:image/png;base64,{noise(1, (600, 300))})"
RULED = r"$$\begin{array}{c|c} a & b \\ \hline 1 & 2 \end{array}$$"


def picture(width):
    return f'<img src="data:image/png;base64,{noise(width, (400, 200))}" width="{width}">'


def powerpoint(*cells):
    return Presentation(io.BytesIO(slides.render(notebook(*cells), PATH, "pptx"))).slides


def pictures(slide):
    return [shape for shape in slide.shapes if hasattr(shape, "image")]


@pytest.mark.parametrize("format", ["html", "pptx"])
@pytest.mark.parametrize(
    "cells",
    [
        ["# Risk\n## A. Author\n### 3 May 2027"],
        ["# Risk\n\nA. Author\n\n3 May 2027"],
        [f"{LOGO}\n\n# Risk\n\nA. Author\n\n3 May 2027"],
        [f"<center>{picture(90)}<h1>Risk</h1><h3>A. Author</h3>3 May 2027</center>"],
        [LOGO, "# Risk", "A. Author", "3 May 2027"],
        [f"# Risk\n**A. Author**\n\n3 May 2027\n\n{LOGO}"],
    ],
    ids=["headings", "paragraphs", "logo above", "html", "cell by cell", "logo below"],
)
def test_a_title_cell_is_one_slide(cells, format):
    source = notebook(*map(text, cells), text("## Why\nA reason."))
    cover, why = slides.arrange(source, PATH, format)
    assert (words(cover.title), words(why.title)) == ("Risk", "Why")
    assert [words(block) for block in cover.body if words(block)] == ["A. Author", "3 May 2027"]
    assert len(pictures(powerpoint(*source.cells)[0])) == ("base64" in "".join(cells))


def test_a_badge_above_the_title_does_not_take_its_place():
    badge = text("[![Open](https://example.org/badge.svg)](https://example.org)")
    assert words(slides.arrange(notebook(badge, text("# Risk")), PATH, "html")[0].title) == "Risk"


def test_powerpoint_keeps_a_list_in_a_column():
    columns = (
        '<div style="display:flex"><div>left</div><div><ol start="x"><li>right</ol></div></div>'
    )
    [__, slide] = powerpoint(text(f"## A\n{columns}"))
    assert [cell.text.strip() for cell in slide.shapes[1].table.iter_cells()] == ["left", "right"]


def test_a_section_in_the_title_cell_still_gets_its_slide():
    source = notebook(text("# Risk\nWeek 3\n## Why\nBecause states are uncertain.\n## How\n- so"))
    assert [words(s.title) for s in slides.arrange(source, PATH, "html")] == ["Risk", "Why", "How"]


@pytest.mark.parametrize("format", ["pdf", "pptx"])
@pytest.mark.parametrize("indent", ["", "- Think "])
def test_where_nothing_unfolds_an_answer_has_the_next_slide(format, indent):
    cell = text(f"## Ask\n{indent}<details><summary>Answer</summary>Seven</details>")
    __, asked, answered = slides.arrange(notebook(cell), PATH, format)
    assert ["Seven" in " ".join(map(words, s.body)) for s in (asked, answered)] == [False, True]
    assert ["Seven" in s.shapes[1].text for s in list(powerpoint(cell))[1:]] == [False, True]


def test_powerpoint_keeps_pictures_in_their_row_and_their_cells():
    row = text("## Row\n" + picture(150) + picture(151) + picture(90))
    table = text(f"## Table\n| a | b |\n|--|--|\n| x | {picture(120)} |\n| {picture(80)} | y |")
    __, first, second = powerpoint(row, table)
    assert [shape.width // PIXEL for shape in pictures(first)] == [150, 151, 90]
    assert len({shape.top for shape in pictures(first)}) == 1
    [frame] = (shape for shape in second.shapes if hasattr(shape, "table"))
    across, down = frame.table.columns[0].width, [row.height for row in frame.table.rows]
    for shape, (i, j) in zip(pictures(second), [(1, 1), (2, 0)], strict=True):
        assert 0 <= shape.top - frame.top - sum(down[:i]) <= down[i] - shape.height
        assert (shape.left > frame.left + across) == j
        assert frame.left < shape.left < frame.left + frame.width - shape.width


def test_powerpoint_keeps_colours_and_printed_columns():
    styled = "<style>#T_a {background-color: yellow}</style><table><tr><td id='T_a'>1</table>"
    rows = new_output("stream", text=("123456789 " * 13 + "\n") * 3)
    __, colours, printed = powerpoint(
        text('## A\n<font color="red">red</font> <mark>lit</mark> $\\color{blue}{x}$'),
        shown({"text/html": styled}, ""),
        text("## B"),
        new_code_cell(outputs=[rows]),
    )
    page = lxml.etree.fromstring(colours.part.blob)
    for place, rgb in [
        ("r/{*}rPr/{*}solidFill", "FF0000"),
        ("highlight", "FFFF00"),
        ("oMath//{*}solidFill", "0000FF"),
        ("tcPr/{*}solidFill", "FFFF00"),
    ]:
        assert page.find(f".//{{*}}{place}/{{*}}srgbClr").get("val") == rgb
    frame = printed.shapes[1].text_frame
    assert not frame.word_wrap
    assert 130 * 0.6 * frame.paragraphs[0].runs[0].font.size < printed.shapes[1].width


@pytest.mark.parametrize("size", [(1296, 729), (1296, 1000)], ids=["under", "beside"])
def test_powerpoint_sets_text_at_most_half_as_large_again_as_a_figures_labels(size):
    Image.new("RGB", size).save(png := io.BytesIO(), "PNG")
    figure = {"image/png": base64.b64encode(png.getvalue()).decode(), "text/plain": "<Figure>"}
    __, slide = powerpoint(text("## A\nOne.\n\nTwo.\n\nThree."), shown(figure, ""))
    label = LABEL_PIXELS * pictures(slide)[0].width / size[0]
    [prose] = (s.text_frame for s in slide.shapes if s.has_text_frame and "One" in s.text)
    assert 22 * PIXEL <= prose.paragraphs[0].runs[0].font.size <= 1.5 * label


def test_a_formula_may_break_after_a_squared_bracket():
    typeset(blocks := read_markdown("$(a + b)^2 + (c + d)^2 + (e + f)^2$"))
    assert len(formulas_in(blocks)[0].findall("span")) == 3


def outlined(node):
    """An Office equation as text: its structures by name, and its letters."""
    name = lxml.etree.QName(node).localname
    inner = " ".join(filter(None, (outlined(c) for c in node if not c.tag.endswith("Pr"))))
    return node.text.strip() if name == "t" else inner if name in "re" else f"{name}[{inner}]"


@pytest.mark.parametrize(
    ("tex", "structure"),
    [
        (r"\overline{A\cup B}", "bar[A ∪ B]"),
        (r"\def\half{\frac12}\half", "f[num[1] den[2]]"),
        (r"\binom{12}{4}", "d[f[num[12] den[4]]]"),
        (r"\sum_{i=1}^n x_i", "nary[sub[i = 1] sup[n] sSub[x sub[i]]]"),
        (r"(1-p)^2 [0, f(x))", "sSup[d[1 − p] sup[2]] d[0 , f d[x]]"),
        (r"\max_a \hat\theta", "limLow[max lim[a]] acc[θ]"),
        (r"\sqrt{x+1}\cancel{y}", "rad[deg[] x + 1] borderBox[y]"),
        (r"\begin{cases}1&a\\0&b\end{cases}", "d[m[mr[1 a] mr[0 b]]]"),
        (r"\underbrace{a+b}_n", "limLow[groupChr[a + b] lim[n]]"),
    ],
)
def test_an_office_equation_has_the_structure_of_its_tex(tex, structure):
    typeset(blocks := read_markdown(f"$${tex}$$"))
    assert outlined(equation(*formulas_in(blocks))) == f"oMath[{structure}]"


def test_a_formula_that_office_cannot_say_is_a_picture():
    source = rf"{RULED} and $\mathbf{{x}}$"
    [__, slide] = powerpoint(text(f"## A\n{source}"))
    assert len(pictures(slide)) == 1 and slide.part.blob.count(b"<m:oMath") == 1
    paper = docx.Document(io.BytesIO(document("Title", read_markdown(source))))
    assert len(paper.inline_shapes) == 1 and paper.element.xpath("//m:sty/@m:val") == ["b"]


def test_tex_and_styles_can_neither_link_nor_fetch():
    blocks = read_markdown(
        r"$\href{javascript:ran=1}{a} \style{background:url(a.png)}{b} \color{url(a.png)}{c}$ "
        r"$\cssId{speaker}{d} \class{notes}{e}$ "
        r'<b style="position:fixed; background:\75rl(a.png); color:red" class="notes">f</b>'
    )
    typeset(root := E.div(*blocks))
    for_browser(root)
    root = lxml.html.fromstring(to_html(root))
    assert len(root.xpath("//path")) == 5 and root.xpath("//b/@style") == ["color:red"]
    values = root.xpath("//@*[name() != 'data-tex' and name() != 'aria-label']")
    assert not [v for v in values if any(w in v for w in ("a.png", "ran=", "speaker", "notes"))]


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        (text("![](gone.png)"), "picture gone.png"),
        (text(r"$\frac{1}{$"), "Missing close brace"),
        (text(r"$\nosuch x$"), r"\nosuch is not defined"),
        (text(r"$\eqref{nowhere}$"), r"\label is not defined"),
        (text("```mermaid\ngraph LR\n```"), "Mermaid"),
        (text('<video src="a.mp4"></video>'), "<video>"),
        (text("<svg><text>inside</text></svg>"), "<svg>"),
        (shown({"application/vnd.plotly.v1+json": {}}, ""), "plotly"),
        (shown({"text/html": "<div></div><script>draw()</script>"}, ""), "<script>"),
        (shown({"image/png": base64.b64encode(b"junk").decode()}, ""), "image/png"),
        (new_code_cell(outputs=[new_output("stream", name="stderr", text="Oh.")]), "Oh."),
        (new_code_cell(outputs=[new_output("stream", text=("x" * 200 + "\n") * 2)]), "wrap"),
        (text('<span style="font-size: 200%">Big</span>'), "font size"),
        (text("<font color=red size=6>Big</font> `<p style='font-size:9px'>`"), "font size"),
        (text("See [the data](my%20data.csv) or [this](https://example.org)"), "my data.csv"),
        (new_raw_cell("words"), "raw cell"),
        (text("<!-- later -->", "slide"), "Cell 2 starts a slide but shows nothing"),
    ],
)
def test_nothing_goes_without_a_word(cell, said):
    slide = slides.arrange(notebook(text("## A", "slide"), cell), PATH, "html")[-1]
    [remark] = remarks(*slide.body, *slide.unseen)
    assert said in remark


@pytest.mark.slow
def test_the_command_ends_with_the_list_by_notebook_and_slide(tmp_path, capsys):
    good = saved(tmp_path / "good.ipynb", text("# Good\n$x$"))
    long = text("## Long\n" + "\n\n".join("abcdefghijklmnopqrst"))
    odd = saved(tmp_path / "odd.ipynb", long, text(f"## Odd\n![](gone.png) {RULED}"))
    assert main(["slides", str(good), str(odd), "--format=pptx", "--out", str(tmp_path)]) == 0
    number = len(Presentation(tmp_path / "odd.pptx").slides)
    heading, missing, drawn = capsys.readouterr().err.splitlines()[-3:]
    assert heading == "odd.ipynb: not shown as written" and number > 3
    assert missing.startswith(f"  slide {number}: The picture gone.png") and "beside" in missing
    assert drawn.startswith(f"  slide {number}: The formula") and "is a picture" in drawn
