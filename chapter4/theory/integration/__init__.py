"""The machinery beneath `Posterior`: integrals of prior × likelihood, exact and by quadrature."""
