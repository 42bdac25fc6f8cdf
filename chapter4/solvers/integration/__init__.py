"""The machinery beneath `Posterior`: integrals of prior × likelihood, exact and by quadrature.

`inputs` checks the reader's formulas, `kernel` holds their product and `algebra` takes it apart.
Closed forms: `symbolic` → `antiderivative` → `recognition` → `families`, `power_laws`;
`conditions` keeps each formula to the values of its symbols for which it holds.
Quadrature: `search` → `numeric` → `quadrature` → `integrand` → `logspace`.
`estimation` minimises the expected loss by either route. `errors` has the ways to fail.
"""
