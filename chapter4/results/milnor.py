"""Counterexamples to Milnor's requirements."""

from chapter4.core.display import Bold, Line, Result, Table, Title, immutable
from chapter4.core.labels import ByLabel, Labels
from chapter4.core.language import N_, _
from chapter4.core.problem import Problem
from chapter4.solvers.milnor import Change

REQUIREMENTS = {
    1: N_("a complete ranking"),
    2: N_("labels do not matter"),
    3: N_("a dominating action ranks higher"),
    4: N_("a new action changes no order"),
    5: N_("a constant added to a row changes no order"),
    6: N_("a repeated row changes no order"),
}
ORDERS = {
    "<": N_("Here {a} ranks above {b}."),
    ">": N_("Here {b} ranks above {a}."),
    "=": N_("Here {a} and {b} tie."),
    "?": N_("Here {a} and {b} are not ranked."),
}


@immutable
class Counterexample(Result):
    """A table `.before`, and for requirements 2, 4, 5 and 6 the changed table `.after`.

    `.pair` holds the two actions that the criterion orders wrongly.
    """

    requirement: int
    before: Problem
    pair: Labels
    _orders: str  # of the pair, before and after, as keys of `ORDERS`
    _change: Change | None

    @property
    def after(self) -> Problem | None:
        return self._change.after if self._change else None

    def working(self) -> list[Line | Table]:
        title = _("A counterexample to requirement {number} ({requirement})")
        a, b = self.pair
        first, *second = (Line(_(ORDERS[order]), a=a, b=b) for order in self._orders)
        blocks: list[Line | Table] = [
            Title(title, number=self.requirement, requirement=_(REQUIREMENTS[self.requirement])),
            self.before.shown(),
            first,
        ]
        if change := self._change:
            blocks += [Line(_(change.words), **change.details), change.after.shown(), *second]
        elif self.requirement == 3:
            blocks.append(Line(_("Yet {a} dominates {b}."), a=a, b=b))
        return blocks


@immutable
class MilnorReport(Result):
    """The `.counterexamples` found, by the number of the requirement."""

    counterexamples: ByLabel

    def working(self) -> list[Line | Table]:
        rows = [
            [f"({n}) {_(name)}", Bold(_("found")) if n in self.counterexamples else _("none found")]
            for n, name in REQUIREMENTS.items()
        ]
        return [
            Title(_("Milnor's requirements")),
            Table([_("requirement"), _("counterexample")], rows),
            Line(_("Only small tables were searched, so a requirement may fail on a larger one.")),
        ]
