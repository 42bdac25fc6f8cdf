"""A job for every public name: what to call, and at which three sizes."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
import sympy as sp

import chapter4 as c4
from benchmarks.trees import as_nodes, grown

plot = c4.plot
t = sp.Symbol("t", real=True)
BOTH = ("exact", "float64")


class Data:
    """Random inputs of one size. The jobs build problems from them, on the clock."""

    def __init__(self, states: int, actions: int, seen: int, kind: str) -> None:
        rng = np.random.default_rng()
        self.n, self.m, self.k, self.kind = states, actions, seen, kind

        def shares(rows: int, count: int) -> Any:
            counts = 1 + rng.multinomial(99 * count, rng.dirichlet(np.ones(count)), rows)
            return self.typed(counts, 100 * count)

        self.table = self.typed(rng.integers(1, 10_000, (states, actions)), 100)
        self.prior, self.rates = shares(1, states)[0], shares(1, states)[0]
        self.likelihood, self.priors = shares(states, seen), shares(seen, states)
        self.points, self.truth = rng.normal(size=(seen, 2)), rng.integers(states, size=seen)
        self.readings = rng.normal(3, 1, seen).round(2).tolist()
        self.plain = grown(seen, min(max(actions, 2), 10))

    def typed(self, top: Any, bottom: int) -> Any:
        if self.kind == "float64":
            return top / bottom
        return [[Fraction(x, bottom) for x in row] for row in top.tolist()]

    def problem(self) -> Any:
        return c4.Problem(payoff=self.table, prior=self.prior, rows="states", states=range(self.n))

    def both(self) -> tuple[Any, Any]:
        return self.problem(), c4.Experiment(self.likelihood)

    def prior_set(self) -> Any:
        return c4.PriorSet.from_vertices(self.priors)

    def ordered(self) -> Any:
        p = sp.symbols(f"p:{self.n}")
        return c4.PriorSet(p, [p[i] >= p[i + 1] for i in range(self.n - 1)])

    def posterior(self) -> Any:
        bells = sp.Mul(*(sp.exp(-((y - t) ** 2) / 2) for y in self.readings))
        posterior = c4.Posterior(t, sp.exp(-(t**2) / 8), bells)
        return posterior.numeric() if self.kind == "float64" else posterior

    def tree(self) -> Any:
        """Its nodes are as wide as there are actions, and it has a leaf for each observation."""
        tree = c4.Tree(payoff=as_nodes(self.plain))
        return tree.numeric() if self.kind == "float64" else tree

    def uncertain(self) -> Any:
        return c4.Tree(payoff=c4.Decision({"go": as_nodes(self.plain), "stop": t}))

    def switches(self) -> Any:
        return c4.sensitivity(c4.hurwicz(self.problem(), t), t, 0, 1)

    def classify(self, points: Any) -> Any:
        odds = np.exp(np.cos(points[:, :1] + points[:, 1:] * np.arange(self.n)))
        return odds / odds.sum(axis=1, keepdims=True)


class Job(NamedTuple):
    call: Callable[[Data], Any]
    sizes: list[tuple[int, int, int]]  # states, actions, and observations, cases or vertices
    kinds: tuple[str, ...] = BOTH


WIDE = [(3, 3, 2), (20, 1000, 2), (20, 10_000, 2)]
TALL = [(3, 3, 2), (1000, 3, 2), (10_000, 3, 2)]
CUBE = [(3, 3, 3), (50, 50, 50), (50, 50, 500)]
LINEAR = [(3, 3, 3), (10, 100, 10), (10, 1000, 10)]
FACES = [(3, 3, 3), (5, 10, 3), (5, 100, 3)]
READINGS = [(1, 1, 1), (1, 1, 30), (1, 1, 300)]
CASES = [(3, 3, 10), (3, 3, 3000), (3, 3, 30_000)]
GRID = [(3, 3, 2), (12, 8, 2), (12, 80, 2)]
TWO = [(2, 3, 2), (2, 30, 2), (2, 300, 2)]
FEW = [(2, 3, 2), (2, 6, 2), (2, 60, 2)]
TREES = [(1, 2, 8), (1, 10, 10_000), (1, 10, 100_000)]
SMALL_TREES = [(1, 2, 8), (1, 3, 40), (1, 3, 400)]
ONE = [(3, 3, 3)]
LOSSES = {
    "squared_loss": c4.squared_loss,
    "absolute_loss": c4.absolute_loss,
    "linear_loss": c4.linear_loss(2, 1),
    "linex_loss": c4.linex_loss(1),
}


def on_problem(function: Any, sizes: Any, *arguments: Any) -> Job:
    return Job(lambda d: function(d.problem(), *arguments), sizes)


def estimate(loss: Any) -> Job:
    return Job(lambda d: d.posterior().estimate(loss), READINGS)


def own_figure(d: Data) -> Any:
    with plot.figure() as ax:
        left, right = plot.panels(ax, 2)
        plot.label_line(left, left.plot(d.readings, color=plot.colour(0))[0], "line")
        right.scatter(*d.points.T)
        plot.label_point(right, *d.points[0], "point")
    return ax


def in_chinese(d: Data) -> str:
    c4.set_language("zh")
    shown = repr(c4.compare(d.problem()))
    c4.set_language("en")
    return shown


THEORY = {
    "Problem": Job(Data.problem, WIDE),
    "Problem.regret": Job(lambda d: d.problem().regret(), WIDE),
    "Problem.given": Job(lambda d: d.problem().given(d.rates), TALL),
    "Problem.exact, Problem.numeric": Job(lambda d: d.problem().exact().numeric(), WIDE),
    "Problem.with_utility": Job(lambda d: d.problem().with_utility({0: 0, 40: 3, 100: 4}), LINEAR),
    "Choice": Job(lambda d: c4.Choice(d.problem(), d.table[0]), WIDE),
    "wald": on_problem(c4.wald, WIDE),
    "optimist": on_problem(c4.optimist, WIDE),
    "hurwicz": on_problem(c4.hurwicz, WIDE, 0.3),
    "savage": on_problem(c4.savage, WIDE),
    "laplace": on_problem(c4.laplace, WIDE),
    "most_likely": on_problem(c4.most_likely, TALL),
    "bayes": on_problem(c4.bayes, WIDE),
    "hodges_lehmann": on_problem(c4.hodges_lehmann, WIDE, 0.3),
    "mean_variance": on_problem(c4.mean_variance, LINEAR, 0.3, "sd"),
    "bernoulli": on_problem(c4.bernoulli, [(3, 3, 2), (5, 4, 2), (5, 40, 2)], sp.sqrt),
    "compare": on_problem(c4.compare, WIDE),
    "milnor": Job(lambda d: c4.milnor(c4.savage), ONE, ("exact",)),
    "sensitivity": Job(Data.switches, LINEAR),
    "dominance": on_problem(c4.dominance, WIDE),
    "dominance, with mixtures": on_problem(c4.dominance, LINEAR, True),
    "minimax_mixture": on_problem(c4.minimax_mixture, LINEAR),
    "bayes_table": Job(lambda d: c4.bayes_table(d.prior, d.rates), TALL),
    "Experiment": Job(lambda d: c4.Experiment(d.likelihood), CUBE),
    "Experiment.binomial": Job(
        lambda d: c4.Experiment.binomial(d.k, d.rates), [(3, 1, 10), (3, 1, 100), (3, 1, 1000)]
    ),
    "Experiment.hypergeometric": Job(
        lambda d: c4.Experiment.hypergeometric(d.k, 20 * d.k, [d.k, 2 * d.k, 5 * d.k]),
        [(3, 1, 10), (3, 1, 100), (3, 1, 1000)],
        ("exact",),
    ),
    "Experiment.from_posteriors": Job(
        lambda d: c4.Experiment.from_posteriors(
            dict(enumerate(d.likelihood[0])), dict(enumerate(d.priors))
        ),
        CUBE,
    ),
    "Tree, Decision, Chance": Job(Data.tree, TREES),
    "Tree.from_problem": Job(
        lambda d: c4.Tree.from_problem(d.problem(), {"test": (c4.Experiment(d.likelihood), 1)}),
        [(3, 3, 3), (10, 10, 10), (10, 10, 100)],
    ),
    "roll_back": Job(lambda d: c4.roll_back(d.tree()), TREES),
    "roll_back, with a utility": Job(
        lambda d: c4.roll_back(d.tree(), lambda y: -sp.exp(-y / 400)), SMALL_TREES
    ),
    "sensitivity, of a tree": Job(
        lambda d: c4.sensitivity(c4.roll_back(d.uncertain()), t, -1000, 1000),
        SMALL_TREES,
        ("exact",),
    ),
    "agree": Job(lambda d: c4.agree(d.table, d.problem().table), WIDE),
    "normal_form": Job(lambda d: c4.normal_form(*d.both()), [(2, 2, 2), (2, 10, 4), (2, 10, 5)]),
    "extensive_form": Job(lambda d: c4.extensive_form(*d.both()), CUBE),
    "evpi": on_problem(c4.evpi, WIDE),
    "evsi": Job(lambda d: c4.evsi(*d.both()), CUBE),
    "value_of_information": Job(lambda d: c4.value_of_information(*d.both(), 1), CUBE),
    "value_of_information, with a utility": Job(
        lambda d: c4.value_of_information(*d.both(), 1, lambda y: 1 - sp.exp(-y / 50)),
        [(2, 2, 2), (10, 10, 5), (10, 10, 50)],
    ),
    "PriorSet": Job(Data.ordered, [(3, 1, 1), (10, 1, 1), (100, 1, 1)], ("exact",)),
    "bayes_region": Job(lambda d: c4.bayes_region(d.problem(), "a1", d.rates), FACES),
    "partial_prior": Job(lambda d: c4.partial_prior(d.problem(), d.prior_set(), d.rates), LINEAR),
    "minimum_risk": Job(lambda d: c4.minimum_risk(d.problem(), d.priors), CASES),
    "Posterior, ImproperPosterior": Job(Data.posterior, READINGS),
    "Posterior.expect": Job(lambda d: d.posterior().expect(sp.Max(0, t - 3)), READINGS),
    "Posterior.interval": Job(lambda d: d.posterior().interval(0.9), READINGS),
    "Posterior.interval, hpd": Job(lambda d: d.posterior().interval(0.9, "hpd"), READINGS),
    **{name: estimate(loss) for name, loss in LOSSES.items()},
    "set_language": Job(in_chinese, ONE, ("exact",)),
}

FIGURES = {
    "table": on_problem(plot.table, GRID),
    "labelled": Job(lambda d: plot.labelled(d.table, range(d.n), range(d.m)), WIDE),
    "table_and_tree": on_problem(plot.table_and_tree, GRID),
    "regret": on_problem(plot.regret, GRID),
    "criteria": on_problem(plot.criteria, GRID),
    "scores": Job(lambda d: plot.scores(c4.bayes(d.problem())), GRID),
    "dominance": on_problem(plot.dominance, GRID),
    "dominance_plane": on_problem(plot.dominance_plane, TWO),
    "milnor": Job(lambda d: plot.milnor({"Wald": c4.milnor(c4.wald)}), ONE, ("exact",)),
    "sensitivity": Job(lambda d: plot.sensitivity(d.switches()), TWO),
    "hurwicz": on_problem(plot.hurwicz, TWO),
    "hodges_lehmann": on_problem(plot.hodges_lehmann, TWO),
    "mean_variance": on_problem(plot.mean_variance, TWO, 0.01),
    "utility": on_problem(plot.utility, [(2, 2, 2), (10, 2, 2), (100, 2, 2)], sp.sqrt),
    "prior_times_likelihood": Job(
        lambda d: plot.prior_times_likelihood(d.prior, d.rates), [*ONE, (10, 1, 1), (100, 1, 1)]
    ),
    "draw_by_draw": Job(
        lambda d: plot.draw_by_draw(
            d.prior, c4.Experiment.binomial(1, d.rates), (d.truth % 2).tolist()
        ),
        [(3, 1, 10), (3, 1, 100), (3, 1, 1000)],
    ),
    "simulation": Job(
        lambda d: plot.simulation(d.prior, c4.Experiment(d.likelihood), "x1", runs=d.m * 10**5),
        [(3, 1, 2), (3, 10, 2), (3, 100, 2)],
    ),
    "tree": Job(lambda d: plot.tree(*d.both()), [(2, 2, 2), (10, 10, 10), (10, 10, 100)]),
    "tree, of a Tree": Job(lambda d: plot.tree(d.tree()), TREES),
    "risk_profile": Job(lambda d: plot.risk_profile(d.tree()), TREES),
    "tornado": Job(
        lambda d: plot.tornado(d.uncertain(), {t: (-1000, 0, 1000)}), SMALL_TREES, ("exact",)
    ),
    "risk_set": Job(lambda d: plot.risk_set(*d.both()), [(2, 2, 2), (2, 10, 4), (2, 10, 5)]),
    "value_by_accuracy": on_problem(plot.value_by_accuracy, LINEAR),
    "value_by_prior": Job(lambda d: plot.value_by_prior(*d.both()), LINEAR),
    "posterior_density": Job(lambda d: plot.posterior_density(d.posterior()), READINGS),
    "flattening": Job(
        lambda d: plot.flattening(d.posterior(), {"narrow": sp.exp(-(t**2))}), READINGS
    ),
    "estimates": Job(lambda d: plot.estimates(d.posterior(), LOSSES), READINGS),
    "risk_curves": Job(lambda d: plot.risk_curves({"x": 1, "0": t**2}, (-2, 2)), ONE, ("exact",)),
    "state_densities": Job(
        lambda d: plot.state_densities({"bell": lambda x: np.exp(-(x**2))}, -3, 3, 1),
        ONE,
        ("float64",),
    ),
    "prior_triangle": Job(
        lambda d: plot.prior_triangle(d.problem(), d.prior_set()), [*ONE, (3, 6, 30), (3, 6, 300)]
    ),
    "expectation_ranges": Job(
        lambda d: plot.expectation_ranges(d.problem(), d.prior_set()),
        [*ONE, (10, 6, 30), (10, 6, 300)],
    ),
    "thresholds": on_problem(plot.thresholds, FEW),
    "decision_regions": Job(
        lambda d: plot.decision_regions(d.problem(), d.classify, d.points, d.truth), CASES
    ),
    "held_out_loss": Job(lambda d: plot.held_out_loss(d.problem(), d.priors, d.truth), CASES),
    "figure, panels, colour, label_line, label_point": Job(own_figure, CASES, ("float64",)),
}
