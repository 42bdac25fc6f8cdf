"""Where the reader gave names, they win over position, or the call is refused."""

from collections import namedtuple

import pandas as pd
import pytest
import sympy as sp

import chapter4 as c4

FARM = c4.Problem(loss={"hardy": [0.62, 0.19], "thirsty": [1, 0]}, states=["drought", "normal"])


@pytest.mark.parametrize("names", ["normal drought", "p_normal p_drought", "P(Normal) P(Drought)"])
def test_symbols_named_after_the_states(names):
    normal, drought = map(sp.Symbol, names.split())
    dry = c4.PriorSet([normal, drought], [drought >= 0.8])
    turned = c4.PriorSet([drought, normal], [drought <= 0.9])
    thirsty = c4.bayes_region(FARM, "thirsty")
    for priors in (dry, dry & turned, turned & dry):
        assert c4.partial_prior(FARM, priors).certain == ("hardy",)
        assert (priors & thirsty).is_empty and (thirsty & priors).is_empty
        for form in (dict, pd.Series):
            assert form({"drought": 0.85, "normal": 0.15}) in priors
            assert form({"normal": 0.85, "drought": 0.15}) not in priors
    assert FARM.with_prior([normal, drought]).prior == {"drought": drought, "normal": normal}
    with pytest.raises(ValueError, match="seems to name another"):
        FARM.with_prior([normal, 1 - normal])


@pytest.mark.parametrize("names", ["n d", "normal dry", "p_n p_d"])
def test_symbols_that_only_hint_at_another_order_are_refused(names):
    with pytest.raises(ValueError, match="seems to name another"):
        c4.partial_prior(FARM, c4.PriorSet(sp.symbols(names)))


def test_numbered_symbols():
    p1, p2, p3 = sp.symbols("p1:4")
    table = {"a": [0, 9, 9], "b": [5, 0, 0]}
    demands = c4.Problem(loss=table, states=[0, 1, 2])
    assert c4.partial_prior(demands, c4.PriorSet([p1, p2, p3], [p1 >= 0.9])).certain == ("a",)
    with pytest.raises(ValueError, match="seems to name another"):
        c4.partial_prior(c4.Problem(loss=table), c4.PriorSet([p2, p1, p3]))
    both = c4.PriorSet([p1, p2], [p1 >= 0.5]) & c4.PriorSet([p2, p1], [p2 >= 0.5])
    assert both.vertices == ((sp.S.Half, sp.S.Half),)


def test_a_functions_parameters():
    labels, (a, theta) = {"states": [10, 20], "actions": [1, 2]}, sp.symbols("a theta")
    for loss in (
        lambda action, state: state - action,
        lambda order_size, demand: demand - order_size,
        lambda a, s: s - a,
        lambda a, b: a - b,
        sp.Lambda((a, theta), theta - a),
    ):
        assert c4.Problem(loss=loss, **labels).table.tolist() == [[9, 8], [19, 18]]
    assert c4.Problem(loss=max, **labels).table.tolist() == [[10, 10], [20, 20]]
    for loss in (lambda q, demand: demand - q, lambda action, rain: rain - action):
        with pytest.raises(ValueError, match="the state comes first"):
            c4.Problem(loss=loss, **labels)


def test_lists_among_dicts_follow_the_states():
    table = {"hardy": {"normal": 0.19, "drought": 0.62}, "thirsty": [1, 0]}
    assert (c4.Problem(loss=table, states=FARM.states).table == FARM.table).all()


def test_a_named_tuple():
    prior = namedtuple("Prior", "normal drought")(0, 1)
    assert FARM.with_prior(prior).prior == {"drought": 1, "normal": 0}
