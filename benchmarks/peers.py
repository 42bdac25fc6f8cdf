"""Computations, each beside the library that a reader would otherwise use."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from math import isclose
from typing import Any

import moocore
import numpy as np
import pyagrum as gum
import sympy as sp
from scipy.integrate import tanhsinh
from scipy.optimize import linprog
from sympy.core.cache import clear_cache

import chapter4 as c4
from benchmarks.measure import VERSUS, WITHIN, Row, python, race, table, versus, within

rng = np.random.default_rng()
close = partial(isclose, rel_tol=1e-8, abs_tol=1e-12)
theta, x, mu = sp.symbols("theta x mu", real=True)
sigma, tau = sp.symbols("sigma tau", positive=True)


def equal(ours: Any, theirs: Any) -> bool:
    return bool(ours == theirs)


def float_experiment(n: int) -> tuple[Any, ...]:
    return rng.random((n, n)), rng.dirichlet(np.ones(n)), rng.dirichlet(np.ones(n), n)


def exact_experiment(n: int) -> tuple[Any, ...]:
    def shares() -> list[Fraction]:
        return [Fraction(k, 1000) for k in rng.multinomial(1000, np.ones(n) / n).tolist()]

    return rng.integers(100, size=(n, n)).tolist(), shares(), [shares() for __ in range(n)]


def our_evsi(payoff: Any, prior: Any, likelihood: Any) -> Any:
    return c4.evsi(c4.Problem(payoff=payoff, prior=prior, rows="states"), c4.Experiment(likelihood))


def agrum_evsi(payoff: Any, prior: Any, likelihood: Any) -> float:
    """One diagram, filled from arrays. The uninformed value is left to NumPy, which is quicker."""
    n, diagram = len(prior), gum.InfluenceDiagram()
    state, seen = (diagram.addChanceNode(gum.RangeVariable(v, "", 0, n - 1)) for v in "sx")
    action = diagram.addDecisionNode(gum.RangeVariable("a", "", 0, n - 1))
    gain = diagram.addUtilityNode(gum.RangeVariable("u", "", 0, 0))
    for arc in (state, seen), (seen, action), (action, gain), (state, gain):
        diagram.addArc(*arc)
    diagram.cpt(state).fillWith(prior.tolist())
    diagram.cpt(seen).fillWith(likelihood.ravel().tolist())
    diagram.utility(gain).fillWith(payoff.ravel().tolist())
    solver = gum.ShaferShenoyLIMIDInference(diagram)
    solver.makeInference()
    return float(solver.MEU()["mean"] - (prior @ payoff).max())


def matrix_evsi(payoff: Any, prior: Any, likelihood: Any) -> Any:
    gains = sp.Matrix(payoff)
    weighted = sp.Matrix(likelihood).T * sp.diag(*prior) * gains
    return sum(map(max, weighted.tolist())) - max(sp.Matrix([prior]) * gains)


def our_admissible(loss: Any) -> Any:
    return c4.dominance(c4.Problem(loss=loss, rows="actions")).admissible


def moocore_admissible(loss: Any) -> Any:
    return np.flatnonzero(moocore.is_nondominated(loss, keep_weakly=True))


def same_actions(labels: Any, numbers: Any) -> bool:
    return labels == tuple(f"a{k + 1}" for k in numbers)


def our_possible(loss: Any) -> Any:
    every_prior = c4.PriorSet.from_vertices(np.eye(loss.shape[1]))
    return c4.partial_prior(c4.Problem(loss=loss, rows="actions"), every_prior).possible


def linprog_possible(loss: Any) -> list[int]:
    """Is there a prior under which no rival loses less? Presolve only slows these down."""
    m, n = loss.shape
    prior = {"A_eq": np.ones((1, n)), "b_eq": [1], "options": {"presolve": False}}
    fits = (linprog(np.zeros(n), A_ub=row - loss, b_ub=np.zeros(m), **prior) for row in loss)
    return [k for k, fit in enumerate(fits) if fit.status == 0]


def normal_normal() -> tuple[Any, ...]:
    """With a random number of readings, and nothing left in sympy's cache."""
    clear_cache()
    n = int(rng.integers(2, 100))
    return sp.exp(-((theta - mu) ** 2) / (2 * tau**2)), sp.exp(-n * (x - theta) ** 2 / sigma**2 / 2)


def integrate_mean(prior: Any, likelihood: Any) -> Any:
    line = (theta, -sp.oo, sp.oo)
    kernel = prior * likelihood
    top, bottom = (sp.integrate(f, line, conds="none") for f in (theta * kernel, kernel))
    return top / bottom


def same_formula(ours: Any, theirs: Any) -> bool:
    point = {symbol: rng.uniform(1, 2) for symbol in (x, mu, sigma, tau)}
    return close(float(ours.subs(point)), float(theirs.subs(point)))


def against_peers() -> Iterator[Row]:
    for n, rounds, batch, target in (3, 9, 100, 2), (50, 5, 20, 50), (200, 1, 5, 1000):
        times = race(partial(float_experiment, n), our_evsi, agrum_evsi, close, rounds, batch)
        yield versus(f"EVSI, {n} each of states, actions, observations", "pyAgrum", times, target)
    times = race(partial(exact_experiment, 60), our_evsi, matrix_evsi, equal, 5)
    yield versus("EVSI in exact fractions, 60 each", "`sympy.Matrix`", times, 10)
    times = race(
        lambda: [rng.random((20_000, 20))], our_admissible, moocore_admissible, same_actions, 5
    )
    yield versus("admissible actions, 20 states × 20,000", "moocore", times, 1.5)
    times = race(lambda: [rng.random((1000, 10))], our_possible, linprog_possible, same_actions, 3)
    yield versus("Bayes for some prior, 10 states × 1,000", "`linprog` an action", times, 10)
    times = race(
        normal_normal, lambda *f: c4.Posterior(theta, *f).mean(), integrate_mean, same_formula, 3
    )
    yield versus("symbolic normal–normal mean", "`sympy.integrate`", times, 20)


FIRST_ANSWER = """
import chapter4 as c4
print(c4.bayes(c4.Problem(loss={"hardy": [0.62, 0.19], "thirsty": [1, 0]}, prior=[0.6, 0.4])))
"""


def cauchy_normal() -> tuple[Any, ...]:
    """A Cauchy prior and one normal reading: as sympy formulas, and as a NumPy function."""
    y = round(rng.uniform(0.5, 3), 6)
    formulas = 1 / (1 + theta**2), sp.exp(-((y - theta) ** 2) / 2)
    return formulas, lambda t: np.exp(-((y - t) ** 2) / 2) / (1 + t**2)


def our_mean(formulas: Any, kernel: Any) -> Any:
    return c4.Posterior(theta, *formulas).numeric().mean()


def bare_mean(formulas: Any, kernel: Any) -> Any:
    top, bottom = (tanhsinh(f, -np.inf, np.inf) for f in (lambda t: t * kernel(t), kernel))
    return top.integral / bottom.integral


def our_actions(loss: Any, posteriors: Any) -> Any:
    problem = c4.Problem(loss=loss, rows="states", actions=range(loss.shape[1]))
    return c4.minimum_risk(problem, posteriors).actions


def against_baselines() -> Iterator[Row]:
    times = race(
        tuple,
        lambda: python("-c", FIRST_ANSWER),
        lambda: python("-c", "import numpy, sympy"),
        lambda ours, theirs: "Best: hardy" in ours,
        9,
    )
    yield within("a new process prints its first answer", "`import numpy, sympy`", times, 1.5)
    times = race(cauchy_normal, our_mean, bare_mean, close, 41)
    yield within("numeric posterior mean", "bare `tanhsinh`", times, 5)
    for n in 2, 10:
        times = race(
            lambda n=n: (rng.random((n, n + 1)), rng.dirichlet(np.ones(n), 10**6)),
            our_actions,
            lambda loss, posteriors: (posteriors @ loss).argmin(axis=1),
            np.array_equal,
            9,
        )
        yield within(f"`minimum_risk`, a million rows of {n}", "product and argmin", times, 2)


def peers() -> str:
    return table(VERSUS, against_peers())


def baselines() -> str:
    return table(WITHIN, against_baselines())
