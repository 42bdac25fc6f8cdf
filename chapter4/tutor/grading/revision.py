"""For each exercise, the part of its notebook to teach again."""

import re
from functools import cache

from chapter4.core.language import LOCALE, _, language, translations
from chapter4.tutor.sections import SETS

# For each set: a heading of its notebook, and the numbers of the exercises that rest on it.
PARTS: dict[str, dict[str, tuple[int, ...]]] = {
    "4.0": {
        "Actions, states and losses": (1, 6),
        "Compare two actions, state by state": (2, 3, 5, 8),
        "How much faster must the bus be to survive?": (7,),
        "To choose among the rest, we need a criterion": (4,),
    },
    "4.1": {
        "The pessimist prepares for the worst": (1,),
        "The optimist counts on the best": (2,),
        "Hurwicz blends hope and fear": (3,),
        "The choice changes where two lines cross": (8,),
        "Savage asks how sorry you will be": (4, 6, 15),
        "Laplace treats all states alike": (5,),
        "Five criteria, four different answers": (7, 10, 17),
        "Milnor: what should any criterion do?": (16,),
        "Requirement 5: a fixed bill sways Wald": (12,),
        "Requirement 4: an unwanted option sways Savage": (14,),
        "Requirement 6: a repeated row sways Laplace": (11,),
        "Every criterion fails somewhere": (13,),
        "A new bakery orders mooncakes": (9, 18),
    },
    "4.2": {
        "The quickest way: bet on the likeliest state": (1,),
        "The Bayes principle gives every state its say": (2, 3),
        "How wrong may the prior be?": (6, 7),
        "Knowing the state would be worth 0.9": (4, 5),
        "Bernoulli: average the utility, not the money": (14, 15, 17),
        "Back to our table, with a dial for caution": (16,),
        "A shortcut to caution: mean and variance": (11,),
        "Put a price α on the spread": (12,),
        "Variance punishes good surprises too": (13,),
        "What if you only half trust the prior?": (8, 9, 10),
        "Should a workshop buy insurance?": (18,),
    },
    "4.3": {
        "Step 1: keep only the cases that fit the evidence": (1,),
        "The four parts have names": (3, 4),
        "A table keeps the working in order": (2, 7),
        "In odds, evidence simply multiplies": (5,),
        "Each posterior is the prior for the next draw": (10,),
        "For a continuous state, sums become integrals": (8, 9),
        "A credible interval holds most of the posterior": (11, 12),
        "Predict: how worried should you be?": (6,),
    },
    "4.4": {
        "A rule says what to do for every forecast": (1,),
        "Step 1: the risk of each rule in each state": (2,),
        "The normal form scores every rule": (3, 5),
        "Every rule is a point in the risk set": (17, 18, 19, 20),
        "A Bayes rule need not be unique": (4,),
        "Tossing a coin never lowers the Bayes risk": (14,),
        "The extensive form adds up in the other order": (7, 21, 22),
        "Second version: minimise the posterior expected loss": (6,),
        "The two forms always agree": (8,),
        "The forecast saves far less than certainty would": (15, 25, 26),
        "Predict: what if it were right 7 times in 10?": (11, 13),
        "A forecast is worth most when you are most torn": (12,),
        "To set a price, go back to the harvest": (16,),
        "A second example: ship the batch, or scrap it?": (9, 10),
        "How many boards should be tested?": (23, 24),
    },
    "4.5": {
        "The flat prior is not a probability": (1,),
        "That posterior is a limit of ordinary ones": (2,),
        "How long does a pump seal last?": (4, 5),
        "Predict: ten patients, and no side effect": (3,),
        "Why use such rules? Three remarks": (6,),
        "Remark 3: the same prior can give a bad rule": (8,),
        "Even the obvious rule fails, from three dimensions on": (7,),
    },
    "4.6": {
        "Ask which priors make an action Bayes": (1, 2),
        "What the doctor knows is a set Q": (3, 4),
        "Bayes for some prior is not Bayes for all": (5, 6, 8),
        "The best worst case is to diagnose θ1": (7,),
        "A second example: how large a plant to build?": (9,),
    },
    "S": {
        "The simplest rule picks the largest posterior": (1,),
        "Will the sun rise in the east tomorrow?": (4,),
        "Risk is the loss you expect": (2, 5, 8),
        "Should you buy a stock that will probably fall?": (3,),
        "Predict: when should a tumour be treated?": (6,),
        "Real posteriors come from a fitted model": (9,),
        'A third action lets the rule say "not sure"': (7,),
    },
    "T": {
        "Average at a circle, choose at a square": (1, 3),
        "A report is a chance node before the decision": (8, 9),
        "With two stages, solve the last decision first": (5, 6, 13),
        "Count each cost once, on its own branch": (2, 4, 7),
        "A risk profile shows what the mean hides": (11,),
        "A utility is applied to whole outcomes": (12,),
        "What is it worth to know one event?": (10,),
    },
}


def teach_again(id: str) -> str:
    """The section, with a heading in it if one is listed. A lecturer's own exercise has neither."""
    name, __, number = id.rpartition(".")
    if name not in SETS:
        return ""
    stem, title = SETS[name]
    listed = (h for h, numbers in PARTS.get(name, {}).items() if number in map(str, numbers))
    return " ▸ ".join([_(title), *(_translated(heading, stem, language()) for heading in listed)])


def headings(markdown: str) -> list[str]:
    return re.findall(r"(?m)^#+ (.*)", markdown)


@cache
def _translated(heading: str, stem: str, edition: str) -> str:
    """A notebook is translated cell by cell, and each cell keeps its headings."""
    if edition != "en":
        for english, text in translations(LOCALE / edition / f"notebooks/{stem}.po").items():
            if heading in headings(english):
                return headings(text)[headings(english).index(heading)]
    return heading
