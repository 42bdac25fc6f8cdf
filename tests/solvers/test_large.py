"""Large inputs take other paths than small ones, and must give the same answers."""

from fractions import Fraction

import numpy as np
import pytest
import sympy as sp
from scipy.optimize import linprog

import chapter4 as c4
from chapter4.core.inputs import entries

p = sp.Symbol("p")


def test_unlike_fractions_keep_their_own_denominators_and_give_the_same_answers(monkeypatch):
    rng = np.random.default_rng(1)
    table = [[Fraction(*rng.integers(1, 10**6, 2).tolist()) for __ in range(9)] for __ in range(3)]
    table = [[*row, row[0]] for row in table]  # a tie

    def answers():
        problem = c4.Problem(loss=table, rows="states", prior=[0.2, 0.3, 0.5])
        mixture, test = c4.minimax_mixture(problem), c4.Experiment.binomial(2, [0.1, 0.5, 0.7])
        choices = [(c.scores, c.ranking, repr(c)) for c in c4.compare(problem).values()]
        admissible = c4.dominance(problem, mixtures=True).admissible
        return problem.entries.bottom, [choices, admissible, mixture.value, c4.evsi(problem, test)]

    common, expected = answers()
    monkeypatch.setattr(entries, "MOST_BITS", 0)
    own, found = answers()
    assert own == 1 < common and found == expected


def test_a_common_denominator_cannot_fill_the_memory():
    labels = range(1, 201)
    table = c4.Problem(loss=lambda s, a: Fraction(1, 200 * s + a), states=labels, actions=labels)
    assert table.entries.bottom.bit_length() < 100 and c4.wald(table).best == (200,)


def test_every_one_of_many_switches_is_found():
    n = 200
    problem = c4.Problem(
        loss=lambda s, a: (s - a) ** 2, states=[n, 0], actions=range(n + 1), prior=[p, 1 - p]
    )
    found = c4.sensitivity(c4.bayes(problem), p, 0, 1)
    assert found.points == tuple(sp.Rational(2 * a + 1, 2 * n) for a in range(n))
    assert [segment.best for segment in found.segments] == [(a,) for a in range(n + 1)]


def test_a_long_symbolic_binomial_stays_factored():
    likelihood = c4.Experiment.binomial(300, [p, 0.5]).likelihood
    assert likelihood[0, 2] == 44850 * p**2 * (1 - p) ** 298


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(2))
def test_the_possible_among_many_actions_are_those_that_linprog_finds(seed):
    loss = np.random.default_rng(seed).random((400, 8))
    problem = c4.Problem(loss=loss, rows="actions", actions=range(400))
    prior = {"A_eq": np.ones((1, 8)), "b_eq": [1]}
    fits = [linprog(np.zeros(8), A_ub=row - loss, b_ub=np.zeros(400), **prior) for row in loss]
    possible = c4.partial_prior(problem, c4.PriorSet.from_vertices(np.eye(8))).possible
    assert possible == tuple(k for k, fit in enumerate(fits) if fit.status == 0)
