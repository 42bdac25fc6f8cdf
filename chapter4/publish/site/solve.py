"""The Solve page: a form for a problem of one's own. solving/steps.py answers it."""

from html import escape
from pathlib import Path

from chapter4.core.language import _
from chapter4.publish.site import prose, runtime, shell
from chapter4.publish.site.solving.steps import USUAL

MOST_LINES = 40  # rows, and columns, of numbers
STYLES, SCRIPTS = ["prose.css", "solve.css"], ["python.js", "prose.js", "grid.js", "solve.js"]


def write(out: Path) -> None:
    prose.write(out)
    body = _body() + shell.data("data", _data()) + runtime.settings(out)
    shell.save(out / "solve.html", _("Your own problem"), body, STYLES, SCRIPTS)


def _body() -> str:
    lead = _(
        "Type a decision table, or paste it from a spreadsheet, and get the whole chapter's "
        "analysis of it. What you type stays in this browser."
    )
    names = _(
        "Names go in the first row and the first column, and may be left out. "
        "Write numbers such as 0.6, 1/3 or 20%."
    )
    senses = {"payoff": _("Payoffs: more is better"), "loss": _("Losses: less is better")}
    rows = {"actions": _("An action"), "states": _("A state")}
    kinds = {"": _("None"), "likelihoods": _("Likelihoods"), "posteriors": _("Posteriors")}
    prior = _("A probability for each state, in the table's order. You may leave it out.")
    likelihoods = _("Give p(x|θ): a row for each state, and a column for each observation.")
    posteriors = _("Give a row for each observation: P(x), and then P(θ|x) for each state.")
    form = [
        '<p class="buttons">',
        _tag("button", _("Fill in an example"), 'type="button" id="example"'),
        _tag("button", _("Clear"), 'type="button" id="clear"'),
        _tag("button", _("Undo"), 'type="button" id="undo" hidden'),
        "</p>",
        _tag("h2", _("The table")),
        _choice("rows", _("Each row is"), rows),
        _grid("table", names),
        _choice("sense", _("The numbers are"), senses),
        _field("prior", _("The prior"), prior),
        _tag("h2", _("An experiment")),
        _choice("given", _("Given as"), kinds),
        _grid("likelihoods", likelihoods),
        _grid("posteriors", posteriors),
        _field("cost", _("Its price"), _("In the units of your table.")),
        _tag("details", _attitudes()),
        _tag("p", _tag("button", _("Show the working"), 'class="primary" id="solve"')),
    ]
    unsaved = _("This browser does not keep what you type.")
    stale = _("The problem has changed. Show the working again.")
    page = [
        _tag("h1", _("Your own problem")),
        _tag("p", lead),
        _tag("noscript", _tag("p", _("This page needs JavaScript."), 'class="note bad"')),
        _tag("form", "\n".join(form), 'id="problem" autocomplete="off" novalidate'),
        '<div id="loading" hidden><progress aria-labelledby="status"></progress>',
        '<p class="quiet" id="status"></p></div>',
        _tag("p", "", 'class="note bad" id="trouble" role="alert" hidden'),
        _tag("p", unsaved, 'class="note warn" id="unsaved" hidden'),
        _tag("p", stale, 'class="note warn" id="stale" hidden'),
        _tag("div", "", 'id="working" class="prose" tabindex="-1"'),
    ]
    return "\n".join(page)


def _attitudes() -> str:
    fields = [
        ("optimism", _("Optimism"), _("Hurwicz: from 0, the worst outcome, to 1, the best.")),
        ("confidence", _("Confidence"), _("Hodges–Lehmann: your trust in the prior, from 0 to 1.")),
        ("aversion", _("Aversion"), _("What you charge for each unit of standard deviation.")),
        ("utility", _("Utility of a gain y"), _("Such as ln(y + 100). A loss is a negative gain.")),
    ]
    state = _tag("b", _("The state that you are least sure about"))
    return (
        _tag("summary", _("Your attitude to risk"))
        + "".join(_field(*field) for field in fields)
        + _tag("label", f'{state}<select name="state"></select>', 'class="field"')
    )


def _tag(name: str, html: str, attributes: str = "") -> str:
    return f"<{name} {attributes}>{html}</{name}>"


def _choice(name: str, legend: str, options: dict[str, str]) -> str:
    buttons = "".join(
        f'<label><input type="radio" name="{name}" value="{value}"> {escape(text)}</label>'
        for value, text in options.items()
    )
    return f'<fieldset data-field="{name}"><legend>{legend}</legend>{buttons}</fieldset>'


def _field(name: str, label: str, hint: str) -> str:
    return (
        f'<label class="field" data-field="{name}"><b>{label}</b> <span class="quiet">{hint}</span>'
        f'<input name="{name}" placeholder="{USUAL.get(name, "")}" spellcheck="false" '
        'autocapitalize="off"></label>'
    )


def _grid(name: str, hint: str) -> str:
    buttons = enumerate([_("Add a row"), _("Add a column")])
    tags = (f'<button type="button" data-axis="{a}">{text}</button>' for a, text in buttons)
    return (
        f'<div class="grid" data-field="{name}"><p class="quiet">{hint}</p>'
        f'<div class="wide"><table></table></div><p class="buttons">{" ".join(tags)}</p></div>'
    )


def _data() -> dict[str, object]:
    states, actions = _("quiet steady busy").split(), _("kiosk shop restaurant").split()
    outcomes = dict(zip(actions, ["30 40 45", "-10 70 90", "-90 50 180"], strict=True))
    chances = ["0.1", "0.9"], ["0.5", "0.5"], ["0.8", "0.2"]
    return {
        "example": {
            "table": [["", *states], *([name, *row.split()] for name, row in outcomes.items())],
            "sense": "payoff",
            "prior": "0.3, 0.5, 0.2",
            "given": "likelihoods",
            "likelihoods": [["", _("good"), _("poor")], *(["", *row] for row in chances)],
            "cost": "5",
        },
        "most": MOST_LINES,
        "cell": _("row {row}, column {column}"),
        "tooLarge": _(
            "This page takes up to {most} rows and columns. For more, use the notebook."
        ).format(most=MOST_LINES),
        "working": _("Working…"),
    }
