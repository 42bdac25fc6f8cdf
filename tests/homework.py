"""Trees from courses and textbooks, restated. Their right values were computed independently."""

import chapter4 as c4
from chapter4 import Chance, Decision, Tree


def tenders():
    """A kind set in Chinese cost-engineering exams."""

    def bid(win, lost, good, fair, poor):
        result = Chance({"good": good, "fair": fair, "poor": poor})
        return Chance({"won": (win, result), "lost": (1 - win, lost)})

    bids = {
        "A high": bid(0.3, -3, (0.3, 150), (0.5, 100), (0.2, 50)),
        "A low": bid(0.6, -3, (0.2, 110), (0.7, 60), (0.1, 0)),
        "B high": bid(0.4, -2, (0.4, 110), (0.5, 70), (0.1, 30)),
        "B low": bid(0.7, -2, (0.2, 70), (0.5, 30), (0.3, -10)),
    }
    return Tree(payoff=Decision(bids | {"no": 0}))


def licence():
    """A kind set in Chinese operations-research courses."""

    def price(low, middle, high):
        return Chance({"low": (0.1, low), "middle": (0.5, middle), "high": (0.4, high)}, "price")

    def attempt(chance, raised, kept):
        output = Decision({"raise": price(*raised), "keep": price(*kept)})
        return Chance({"succeeds": (chance, output), "fails": (1 - chance, price(-100, 0, 100))})

    bought = attempt(0.8, (-300, 50, 250), (-200, 50, 150))
    own = attempt(0.6, (-300, -250, 600), (-200, 0, 200))
    return Tree(payoff=Decision({"licence": bought, "research": own}))


def lawsuit(high=0.2, most=10.3, offer=3):
    """After Clemen, Making Hard Decisions, exercises 12.12 and 12.13."""
    court = Chance({"high": (high, most), "middle": (0.5, 5), "none": (0.5 - high, 0)}, "award")
    counter = Decision({"take": offer, "refuse": court})
    rival = Chance(
        {"pays": (0.17, 5), "court": (0.5, court), "offers": (0.33, counter)}, "reaction"
    )
    return Tree(payoff=Decision({"take 2": 2, "ask for 5": rival}))


def shale_gas():
    """After Kamiński, Jakubczyk and Szufel (2018), figure 7."""

    def dig(gas):
        return Chance({"gas": (gas, 2500), "dry": (1 - gas, 0)}, name="gas") - 300

    positive = 0.7 * 0.9 + 0.3 * 0.3
    good = Decision({"sell": 1000, "dig": dig(0.7 * 0.9 / positive)})
    bad = Decision({"sell": 600, "dig": dig(0.7 * 0.1 / (1 - positive))})
    test = Chance({"positive": (positive, good), "negative": (1 - positive, bad)})
    return Tree(payoff=Decision({"sell": 800, "dig": dig(0.7), "test": test - 50}))


def rivals():
    """A survey or a pilot, as business textbooks set it."""
    problem = c4.Problem(payoff={"produce": [100_000, -60_000], "not": [0, 0]}, prior=[0.5, 0.5])
    survey, pilot = c4.Experiment([[0.7, 0.3], [0.2, 0.8]]), c4.Experiment([[0.8, 0.2], [0.1, 0.9]])
    return Tree.from_problem(problem, {"survey": (survey, 5000), "pilot": (pilot, 20_000)})


TREES = [tenders, licence, lawsuit, shale_gas, rivals]
