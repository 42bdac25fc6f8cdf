"""Bayesian analysis (贝叶斯分析): the methods of Chapter 4, exact, symbolic and in float64.

The public names are listed in `__init__.pyi`. Each is imported when first used.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
