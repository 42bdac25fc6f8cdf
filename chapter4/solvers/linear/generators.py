"""A few priors whose mixtures stand for a whole set, once an observation has been seen."""

from typing import Any

import numpy as np

from chapter4.core.inputs.entries import check_not_negative, place_in, vector
from chapter4.core.language import _
from chapter4.core.numbers.arrays import Exact
from chapter4.core.problem import Problem


def exact_likelihood(problem: Problem, likelihood: Any) -> Exact:
    """p(x|θ), kept exact so that no scale is too small. With no observation it is 1."""
    if likelihood is None:
        return Exact(np.ones(len(problem.states), dtype=int))
    name = _("the likelihood")
    p = vector(likelihood, problem.states, name, floats=False)
    check_not_negative(p, place_in(name, problem.states))
    if not (p.values != 0).any():
        raise impossible()
    return p.exact()


def impossible() -> ValueError:
    return ValueError(_("This observation is impossible: m(x) = 0 for every prior in the set."))
