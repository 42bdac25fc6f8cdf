"""Problems from other books and courses. data/published.json holds each with its credit.

Tables have a row for each state. Integers are positions, and "~" marks a rounded irrational.
"""

import json
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
import sympy as sp

import chapter4 as c4

CASES = json.loads(
    (Path(__file__).parents[1] / "data" / "published.json").read_text(encoding="utf-8")
)
LOSSES = {
    "squared": lambda state, action: (state - action) ** 2,
    "absolute": lambda state, action: abs(state - action),
    "zero_one": lambda state, action: state != action,
}


def build(given):
    if "draws" in given:
        counts = Counter(map(int, given["draws"]))
        prior = {x: sp.Rational(n, counts.total()) for x, n in counts.items()}
        actions = [*range(60), sp.Rational(1706, 51)]
        return c4.Problem(loss=LOSSES[given["loss"]], states=counts, actions=actions, prior=prior)
    table = np.array(given["table"], dtype=object)[:, given.get("only_actions", slice(None))]
    return c4.Problem(**{given["sense"]: table}, rows="states", prior=given.get("prior"))


def criterion(name, problem, given):
    if name in ("hurwicz", "hodges_lehmann"):
        return getattr(c4, name)(problem, given.get("optimism") or given["confidence"])
    if name == "expected_regret":
        return c4.bayes(problem.regret())
    return c4.bayes(problem) if name == "expected" else getattr(c4, name)(problem)


def compute(quantity, problem, given):
    def places(labels, among=problem):
        return [among.actions.index(label) for label in labels]

    def experiment():
        return c4.Experiment(given["likelihood"])

    def form():
        return c4.extensive_form(problem, experiment())

    def rules():
        return c4.normal_form(problem, experiment())

    def in_utility():
        size = int(given["utility"]["parameter"])
        forms = {
            "log_wealth": lambda y: sp.log(size + y),
            "exponential": lambda y: 1 - sp.exp(-y / size),
        }
        return c4.bernoulli(problem, forms[given["utility"]["form"]])

    def worth():
        return c4.value_of_information(problem, experiment(), given["cost"])

    p = sp.Symbol("p")
    routes = {
        "regret_table": lambda: problem.regret().table,
        "evpi": lambda: c4.evpi(problem),
        "evsi": lambda: c4.evsi(problem, experiment()),
        "ev_perfect": lambda: c4.bayes(problem).value + c4.evpi(problem),
        "ev_sample": lambda: form().value,
        "ev_sample_net": lambda: c4.bayes(problem).value + worth().net,
        "switch_points": lambda: (
            c4.sensitivity(c4.bayes(problem.with_prior([p, 1 - p])), p, 0, 1).points
        ),
        "variances": lambda: c4.mean_variance(problem, 0, "sd").variances,
        "std_devs": lambda: np.subtract(
            *(list(c4.mean_variance(problem, a, "sd").scores.values()) for a in (0, 1))
        ),
        "expected_utility": lambda: in_utility().scores,
        "certainty_equivalent": lambda: in_utility().certainty_equivalents,
        "marginal": lambda: form().marginal,
        "posterior": lambda: form().posteriors,
        "posterior_expected": lambda: [choice.scores for choice in form().choices.values()],
        "posterior_value_net": lambda: [c.value - worth().cost for c in form().choices.values()],
        "bayes_rule": lambda: [places(best) for best in form().rule.values()],
        "rules.risk": lambda: rules().table,
        "rules.bayes_risk": lambda: c4.bayes(rules()).scores,
        "rules.minimax_best": lambda: places(c4.wald(rules()).best, rules()),
        "rules.minimax_value": lambda: c4.wald(rules()).value,
        "estimate": lambda: [sp.Rational(a) for a in c4.bayes(problem).best],
        "total_loss": lambda: c4.bayes(problem).scores[int(given["at"])] * len(given["draws"]),
    }
    if quantity in routes:
        return routes[quantity]()
    name, part = quantity.split(".")
    choice = criterion(name, problem, given)
    return {"values": choice.scores, "value": choice.value, "best": places(choice.best)}[part]


def flat(values):
    if isinstance(values, dict):
        values = list(values.values())
    if isinstance(values, list | tuple | np.ndarray):
        return [x for value in values for x in flat(value)]
    return [values]


@pytest.mark.parametrize("kind", ["exact", "numeric"])
@pytest.mark.parametrize("case", CASES, ids=[case["title"] for case in CASES])
def test_published_problem(case, kind):
    for check in case["checks"]:
        given = case["inputs"] | check.get("with", {})
        found = flat(compute(check["quantity"], getattr(build(given), kind)(), given))
        for value, right in zip(found, flat(check["right"]), strict=True):
            if isinstance(right, int):
                assert value == right, check
            elif kind == "exact" and not right.startswith("~"):
                assert isinstance(value, sp.Rational), check
                assert value == sp.Rational(right), check
            else:
                expected = float(sp.Rational(right.lstrip("~")))
                assert float(value) == pytest.approx(expected, rel=1e-12), check
