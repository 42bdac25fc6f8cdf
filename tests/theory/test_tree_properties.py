"""Random trees against brute force, the extensive form and pyAgrum."""

from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st

import chapter4 as c4
from chapter4 import Chance, Decision, Tree, roll_back

seeded = settings(max_examples=60, derandomize=True, deadline=None)
t = sp.Symbol("t")


def shapes(amounts):
    """A number, or (weights or None, [(cash, shape), …]) for a node."""

    def nodes(inner):
        branches = st.lists(st.tuples(amounts, inner), min_size=1, max_size=3)
        weights = st.none() | st.tuples(st.integers(1, 3), st.integers(0, 3), st.integers(0, 3))
        return st.tuples(weights, branches)

    return nodes(st.recursive(amounts, nodes, max_leaves=4))


def chances(weights, branches):
    return [Fraction(w, sum(weights[: len(branches)])) for w in weights[: len(branches)]]


def built(shape):
    if not isinstance(shape, tuple):
        return shape
    outcomes = [built(inner) + cash for cash, inner in shape[1]]
    if shape[0] is None:
        return Decision(dict(enumerate(outcomes)))
    return Chance(dict(enumerate(zip(chances(*shape), outcomes, strict=True))))


def strategies(shape, total=0, path=()):
    """Every way to play: the moves that it can come to make, and its lottery."""
    if not isinstance(shape, tuple):
        return [({}, Counter({total + shape: 1}))]
    ways = [strategies(x, total + cash, (*path, j)) for j, (cash, x) in enumerate(shape[1])]
    if shape[0] is None:
        return [({path: j} | moves, ends) for j, some in enumerate(ways) for moves, ends in some]
    found = []
    for picks in product(*ways):
        moves, ends = {}, Counter()
        for p, (later, lottery) in zip(chances(*shape), picks, strict=True):
            moves |= later if p else {}
            ends += Counter({y: p * q for y, q in lottery.items()})
        found.append((moves, ends))
    return found


@seeded
@given(shapes(st.integers(-3, 3)), st.sampled_from(["payoff", "loss"]), st.booleans())
def test_rolling_back_finds_all_the_best_strategies(shape, sense, cubic):
    side = 1 if sense == "payoff" else -1
    u = (lambda y: y**3 + y + 7) if cubic else (lambda y: y)
    scored = [(sum(p * u(side * y) for y, p in x[1].items()), *x) for x in strategies(shape)]
    top = max(score for score, *__ in scored)
    best = [(moves, ends) for score, moves, ends in scored if score == top]
    tree = Tree(**{sense: built(shape)})
    exact, floats = (roll_back(x, u if cubic else None) for x in (tree, tree.numeric()))
    assert exact.value == (top if cubic else side * top)
    assert floats.value == pytest.approx(float(exact.value)) and floats.policy == exact.policy
    moves = {move for plan, __ in best for move in plan.items()}
    assert {(path, j) for path, some in exact.policy.items() for j in some} == moves
    assert dict(exact.profile) in [{sp.S(y): p for y, p in ends.items()} for __, ends in best]
    assert cubic or sum(y * p for y, p in exact.profile.items()) == exact.value


@settings(seeded, max_examples=25)
@given(shapes(st.builds(lambda a, b: a + b * t, st.integers(-3, 3), st.integers(-1, 1))))
def test_each_segment_has_the_policy_of_its_points(shape):
    tree = Tree(payoff=built(shape))
    found = c4.sensitivity(roll_back(tree), t, -9, 9)
    for x in (sp.Rational(k, 101) for k in range(-900, 900, 211)):
        there = roll_back(tree.subs(dict.fromkeys(tree.symbols, x)))
        i = sum(bool(point < x) for point in found.points)
        assert there.policy == found.policies[i]
        assert there.value == max(score.subs(t, x) for score in found.scores.values())


def table(seed):
    rng = np.random.default_rng(seed)
    n, m, k = rng.integers(2, 5, 3)
    prior, *rows = (
        [Fraction(int(x), 10) for x in rng.multinomial(10, np.ones(size) / size)]
        for size in [n] + [k] * n
    )
    problem = c4.Problem(loss=rng.integers(0, 6, (n, m)).tolist(), rows="states", prior=prior)
    return problem, c4.Experiment(rows)


@seeded
@given(st.integers(0, 10**6), st.booleans())
def test_a_tables_tree_is_its_extensive_form(seed, floats):
    problem, experiment = table(seed)
    form, same = c4.extensive_form(problem, experiment), problem.numeric() if floats else problem
    result = roll_back(Tree.from_problem(same, {"look": (experiment, 0.1)}))
    assert float(result.at("look").value) == pytest.approx(float(form.value) + 0.1)
    assert result.at("look").policy == {(x,): form.rule[x] for x in form.choices}
    assert (result.best == ("look",)) == c4.value_of_information(problem, experiment, 0.1).buy
    assert float(c4.evpi(Tree.from_problem(same))) == pytest.approx(float(c4.evpi(problem)))


@pytest.mark.parametrize("seed", range(5))
def test_two_stages_against_pyagrum(seed):
    gum = pytest.importorskip("pyagrum")
    rng = np.random.default_rng(seed)
    px, py = rng.dirichlet(np.ones(3), 3), rng.dirichlet(np.ones(3), (3, 3))
    U = rng.normal(size=(3, 3, 3))
    diagram = gum.fastID("*a[3]->x[3]->*b[3]->y[3]->$u;a->b;x->y;a->u;b->u")
    for a, x in product(range(3), repeat=2):
        diagram.cpt("x")[{"a": a}] = px[a]
        diagram.cpt("y")[{"b": a, "x": x}] = py[a, x]
        for y in range(3):
            diagram.utility("u")[{"a": a, "b": x, "y": y}] = U[a, x, y]
    solver = gum.ShaferShenoyLIMIDInference(diagram)
    solver.makeInference()

    def second(a, x):
        return Decision(
            {b: Chance({y: (py[b, x, y], U[a, b, y]) for y in range(3)}) for b in range(3)}
        )

    root = Decision({a: Chance({x: (px[a, x], second(a, x)) for x in range(3)}) for a in range(3)})
    assert float(roll_back(Tree(payoff=root)).value) == pytest.approx(solver.MEU()["mean"])
