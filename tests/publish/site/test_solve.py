"""The Solve page: what is typed or pasted, and the working or the message that comes of it."""

import re
from html import unescape

import pytest
from playwright.sync_api import expect

from chapter4.core.language import using
from chapter4.publish.site import solve as solve_page
from chapter4.publish.site.solving.steps import solve

CAFE = "|quiet|steady|busy/kiosk|30|40|45/shop|-10|70|90/restaurant|-90|50|180"
FORECAST = "|good|poor/|0.1|0.9/|0.5|0.5/|0.8|0.2"


def cells(text):
    return [[cell.replace(":", "/") for cell in row.split("|")] for row in text.split("/")]


def solved(table=CAFE, **fields):
    for name in {"likelihoods", "posteriors"} & {*fields}:
        fields |= {name: cells(fields[name]), "given": name}
    return solve(table=cells(table), **{"sense": "payoff"} | fields)


def words(**fields):
    return " ".join(unescape(re.sub("<[^>]*>", " ", solved(**fields)["html"])).split())


def test_the_working_of_the_sample():
    text = words(prior="0.3, 0.5, 0.2", likelihoods=FORECAST, cost="5")
    for line in (
        "expected payoff 38 50 34",
        "largest regret 135 90 120",
        "(EVPI) 30 your experiment (EVSI) 8.5",
        "costs 5. Buy it.",
        "max(53.5, 50) = 53.5",
        "0 0.125 restaurant 0.125 6/13 ≈ 0.462 shop",
    ):
        assert line in text


@pytest.mark.parametrize(
    "fields",
    [
        *(
            {"prior": p}
            for p in ["0.3,0.5,0.2", "30 % 50 % 20 %", "3/10\t1 / 2\t.2", "[.3; .5; .2]"]
        ),
        {"prior": "０．３，０．５，０．２"},
        {"table": f"{CAFE}/probability|30|50|20"},
        {"table": f"{CAFE}/概率|30%|50%|20%/|||"},
        {"table": CAFE.replace("-10", " −10 ").replace("180", "¥180.00"), "prior": ".3 .5 .2"},
        {
            "table": "state|P(θ)|kiosk|shop|restaurant"
            + "/quiet|.3|30|-10|-90/steady|.5|40|70|50/busy|.2|45|90|180",
            "rows": "states",
        },
    ],
)
def test_other_ways_to_give_the_same(fields):
    assert solved(**fields) == solved(prior="0.3 0.5 0.2")


def test_names_may_be_left_out_and_thirds_stay_exact():
    text = words(table="|||/|1:3|1|/|1|0|/|||", sense="loss", prior="1/3, 66 2/3%")
    assert "Actions: a1, a2. States: θ1, θ2." in text and "expected loss 7/9" in text


@pytest.mark.filterwarnings("ignore:The report")
def test_a_report_as_posteriors():
    table, report = "|up|down/build|100|-50/wait|0|0", "|||/good|0.5|0.8|0.2/bad|0.5|0.2|0.8"
    text = words(table=table, posteriors=report)
    assert "that the report implies" in text and "(EVSI) 10 " in text
    assert "imply the prior (0.5, 0.5)" in words(table=table, posteriors=report, prior=".7 .3")


MISTAKES = [
    ("sense", "payoffs or losses", {"sense": ""}),
    ("table", "Type the numbers", {"table": "||/||"}),
    ("table", "holds? sums", {"table": f"{CAFE}/Total|-70|160|315"}),
    ("table", "holds? sums", {"table": f"{CAFE}/everything|-70|160|315"}),
    ("table", "probabilities", {"table": f"{CAFE}/guess|0.3|0.5|0.2"}),
    ("table", "an action or a state", {"table": f"{CAFE}/prior|.3|.5|.2", "rows": "states"}),
    ("table", "an action or a state", {"table": f"state{CAFE}"}),
    ("table", "like a row of the table", {"table": "kiosk|30|40|45/shop|-10|70|90"}),
    ("table", "like a row of the table", {"table": "30|40|45/-10|70|90/5|6|7"}),
    ("table", "looks like outcomes", {"table": "quiet|steady|busy/30|40|45/-10|70|90"}),
    ("table", "title row", {"table": f"Profits|||/{CAFE}"}),
    ("table", "row 2 has no label", {"table": CAFE.replace("shop", "")}),
    ("table", "repeated in the actions", {"table": CAFE.replace("shop", "kiosk")}),
    ("table", "steady and action shop", {"table": CAFE.replace("70", "")}),
    ("table", "ambiguous", {"table": CAFE.replace("70", "7,5")}),
    ("prior", "sum to 0.9", {"prior": ".3 .4 .2"}),
    ("prior", "3 are needed", {"prior": ".5 .5"}),
    ("prior", "not in both", {"table": f"{CAFE}/prior|.3|.5|.2", "prior": ".2 .5 .3"}),
    ("likelihoods", "sum to 1.1", {"likelihoods": FORECAST.replace("0.1", "0.2")}),
    (
        "likelihoods",
        r"choose “Posteriors” above\. Transpose",
        {"likelihoods": "|quiet|steady|busy/good|.1|.5|.8/poor|.9|.5|.2"},
    ),
    ("likelihoods", "for 2 states", {"likelihoods": "|good|poor/|.1|.9/|.5|.5/||"}),
    ("posteriors", "sum to 0.9", {"posteriors": "||||/|.5|.2|.3|.5/|.4|.4|.4|.2"}),
]


@pytest.mark.parametrize(("field", "cause", "fields"), MISTAKES)
def test_a_mistake_is_named_without_code(field, cause, fields):
    english = solved(**fields)
    with using("zh"):
        chinese = solved(**fields)
    assert english["field"] == chinese["field"] == field
    assert re.search(cause, english["error"])
    assert not re.search(r"=|\w_\w|\(\)|\.[a-zA-Z]|DataFrame", english["error"] + chinese["error"])
    assert not re.search("states|actions|observations|the ", chinese["error"])


def test_one_bad_setting_spoils_only_its_step():
    text = words(optimism="2", utility="ln(y)", aversion="much")
    assert "between 0 and 1" in text and "no finite value" in text and "as the aversion" in text
    assert "equally likely" in text and "(EVPI) 130/3" in text


def paste(cell, text):
    cell.evaluate(
        """(cell, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            cell.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
        }""",
        text,
    )


@pytest.fixture
def page(phone, serve, runtime_folder):
    solve_page.write(runtime_folder)
    phone.goto(f"{serve(runtime_folder)}solve.html")
    return phone


@pytest.mark.slow
def test_paste_solve_and_reload(page):
    name = "<img src=x onerror=alert(1)> $a$ *b*"
    sheet = CAFE.replace("|", "\t").replace("/", "\r\n").replace("shop", name)
    paste(page.get_by_label("row 2, column 2").first, f"{sheet}\r\nprobability\t.3\t.5\t.2\r\n")
    page.click("#solve")
    expect(page.locator("#trouble")).to_contain_text("payoffs or losses", timeout=120_000)
    page.get_by_label("Payoffs").check()
    page.click("#solve")
    for __ in range(2):
        expect(page.locator("#working")).to_contain_text(f"Best: {name}, with 50.", timeout=120_000)
        assert not page.locator("#working img").count()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        page.reload()
    expect(page.locator("#working h2").first).to_be_visible(timeout=120_000)
    page.get_by_label("row 2, column 2").first.fill("31")
    expect(page.locator("#stale")).to_be_visible()
    page.click("#clear")
    page.click("#undo")
    expect(page.get_by_label("row 2, column 2").first).to_have_value("31")
    paste(page.get_by_label("row 1, column 1").first, "1\t2\n" * 100)
    expect(page.locator("#trouble")).to_contain_text("up to 40")

    rows = [["", "dry", "wet"], ["a", "1,200", "3"], ["b", "4", "5,000"]]
    for text in (
        '\t"dry\n"\twet\na\t1,200\t3\nb\t4\t5,000\n',
        ',dry,wet\na,"1,200",3\nb,4,"5,000"',
        ";dry;wet\na;1,200;3\nb;4;5,000",
        "| |dry|wet|\n|:--|--:|--:|\n| a | 1,200 | 3 |\n| b | 4 | 5,000 |",
        "   dry  wet\na  1,200  3\nb  4  5,000",
    ):
        assert page.evaluate("text => pastedRows(text)", text) == rows
