"""No right answer is refused: units, thresholds, notations and words between labels."""

import subprocess
import sys

import pytest
import sympy as sp

import chapter4 as c4
from chapter4.core.language import using
from chapter4.tutor import Actions, Formula, Number, Numbers, Property, Question, Rule
from chapter4.tutor.marking import mark, mark_format_1

p, lam, x = sp.symbols("p lambda x")


def part(text, kind, story=""):
    q = Question("", sample=True)
    q.tell(story)
    q.ask(text, kind)
    return q.parts["a"]


def own(id, letter="a"):
    return c4.exercise(id, "020301").question.parts[letter]


def sample(id, letter="a"):
    return c4.exercise(id).question.parts[letter]


def cases(*groups):
    return [
        pytest.param(asked, answer, id=str(answer))
        for asked, answers in groups
        for answer in (answers.split(" ¦ ") if isinstance(answers, str) else answers)
    ]


WORTH, SETTLE, BOXES = own("4.4.15"), own("4.2.14", "b"), own("4.1.18", "c")
OPTIMISM, FROST = own("4.1.8", "b"), own("4.2.6")
ROUTES, BILLS, RENT = sample("4.1.1"), sample("4.1.3"), sample("4.1.17", "e")
REGRET, FLAGS, DAYS = sample("4.1.18"), sample("4.3.6", "c"), sample("4.3.10", "e")
ACCURACY = sample("4.4.11", "b")
BOOK, ENGINE, KEPT = sample("4.1.8", "b"), sample("4.4.6", "c"), sample("4.0.2")
COSTS, NAMED, SEEDS = sample("4.2.1", "b"), sample("4.4.3", "c"), sample("4.4.9", "b")
ENDS = part("Find the two ends of the interval of $p$.", Numbers([0.04, 0.28]))
RANGE, MOMENTS, RISE = sample("4.6.2"), sample("4.3.11"), sample("S.3", "b")
SHAPES = part("The prior has β = 1 and α = 2. Find the posterior α and β.", Numbers([5, 8]))
FALLING = part("Find the greatest and the least $p$.", Numbers([0.4, 0.1]))
DENSEST = part("Find the interval of highest density, the lower end first.", Numbers([1, 3]))
DEMANDS = part("Find the chances of low and of high demand.", Numbers([0.7, 0.3]))
NUMBERED = part("Which requirements hold?", Actions([5, 6], range(1, 7)))
TWO = part("Which route is best?", Actions(["a1", "a3"], ["a1", "a2", "a3"]))
CRITERIA = part("Which?", Rule({"Wald": "a3", "optimist": "a1"}, ["a1", "a2", "a3"]))
LOANS = part("?", Rule({"high": "lend", "middle": "lend", "low": "decline"}, ["lend", "decline"]))
SCORE = part("Find the score.", Formula(120 * lam - 5, {lam: (0, 1)}))
POSTERIOR = part("Find the posterior.", Formula(8 * p / (9 - p), {p: (0, 1)}))
LINE = part("Find the mean.", Formula(1000 * x / 4, {x: (0, 9)}))


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    ("asked", "answer"),
    cases(
        (WORTH, "48万元 ¦ 48 万 ¦ 48（万元） ¦ 480000元 ¦ 480,000 yuan ¦ ¥480,000 ¦ ￥48万 ¦ 48w"),
        (WORTH, "480 thousand ¦ 0.48 million yuan ¦ 48 tens of thousands of yuan ¦ RMB 480k"),
        (
            WORTH,
            "EVPI = 48万元 ¦ 48（单位：万元） ¦ 约48万元。 ¦ "
            "答：48万 ¦ 48万元 = 480000元 ¦ 四十八万元",
        ),
        (WORTH, r"48\text{万元} ¦ 完全信息期望值为48万元 ¦ (60 - 12)万元 ¦ 60万元 - 12万元"),
        (
            SETTLE,
            "441 thousand ¦ 441千元 ¦ 44.1万元 ¦ 441k ¦ 441 thousand yuan ¦ 441 (in thousands)",
        ),
        (BOXES, "450盒 ¦ 450 boxes ¦ 450 盒月饼 ¦ a = 450个 ¦ 450 (boxes)"),
        (
            ROUTES,
            "70 min, 55 min, 65 min ¦ 70分钟，55分钟，65分钟 ¦ 70 55 65 minutes ¦ 70分 55分 65分",
        ),
        (ROUTES, "a1: 70 min, a2: 55 min and a3: 65 min ¦ 4200 s, 55 min, 65min ¦ 70、55和65"),
        (ROUTES, [["70 min", "55 min", "65 min"], r"\begin{pmatrix}70 & 55 & 65\end{pmatrix}"]),
        (BILLS, "8800, 10400, 11200元 ¦ 8,800元, 1.04万元, 11.2千元 ¦ (8.8, 10.4, 11.2) thousand"),
        (
            RENT,
            "12.5 thousand per plough ¦ 12.5千元/台 ¦ 低于1.25万元 ¦ c < 12500 yuan ¦ 每台12.5千元",
        ),
        (RENT, "0 < c < 12.5 ¦ 12.5千元以下 ¦ below 12.5 thousand ¦ 12.5 > c"),
        (REGRET, "30a - 6000 yuan ¦ 30(a-200)元 ¦ -6000+30a元 ¦ 0.03a - 6 千元 ¦ 30A - 6000"),
        (FLAGS, "4 flags ¦ 4次 ¦ n ≥ 4 ¦ at least 4 ¦ 至少4次 ¦ 4 or more ¦ 四次"),
        (DAYS, "8 days ¦ 8天 ¦ 至少8天 ¦ n >= 8"),
        (sample("4.3.9", "b"), "1.79 g ¦ 1.79克 ¦ 0.00179 kg"),
        (sample("4.5.2", "b"), "25°C ¦ 25℃ ¦ 25度 ¦ 25 degrees"),
        (sample("4.5.4", "b"), "1.5 times a week ¦ 1.5次/周 ¦ 每周1.5次 ¦ 1.5 stops per week"),
        (sample("4.5.8", "d"), "1.96 times ¦ 1.96倍"),
        (sample("4.4.1"), "81 decision rules ¦ 81个 ¦ 3^4 = 81"),
        (sample("S.9", "d"), "6.38 fen ¦ 6.38分 ¦ 0.0638元 ¦ 6.38 fen an apple"),
        (sample("4.2.13"), "35 thousand, 5 thousand ¦ 3.5万元，5000元"),
        (sample("4.2.2", "b"), "50 lunches ¦ 50份"),
        (OPTIMISM, "λ > 0.357 ¦ 0.357 < λ ¦ 0.357 < λ ≤ 1 ¦ λ ∈ (0.357, 1] ¦ above 0.357 ¦ >5/14"),
        (OPTIMISM, r"当λ大于0.357时 ¦ 0.357以上 ¦ $\lambda \geq \frac{5}{14}$ ¦ λ > 5/14 ≈ 0.357"),
        (OPTIMISM, [lam > sp.Rational(5, 14), sp.solve(14 * lam > 5), sp.Interval(0.357, 1)]),
        (OPTIMISM, r"\frac{5}{14} ¦ \dfrac5{14} ¦ 3.57x10^-1 ¦ 3.57 \times 10^{-1} ¦ 35.7\%"),
        (OPTIMISM, ["\frac{5}{14}", "\u202a0.357\u202c", "0.3\u202a57", "0.35\u20607", "0.357…"]),
        (OPTIMISM, "百分之35.7 ¦ 十四分之五 ¦ 35.7 percent ¦ np.float64(0.357) ¦ Fraction(5, 14)"),
        (
            FROST,
            "p > 0.099 ¦ P(frost) > 9.9% ¦ 概率大于0.099 ¦ p is greater than 0.099",
        ),
        (FROST, "P(T < 0) = 0.099"),
        (ACCURACY, r"q > 3p/(1+2p) ¦ 3p/(1+2p) < q ¦ q \gt \frac{3p}{1+2p} ¦ 3p/(1+2p) < q <= 1"),
        (SCORE, r"115λ-(1-λ)5 ¦ 115\lambda - 5\left(1-\lambda\right) ¦ 115λ - (1-λ)x5 ¦ λ·120 − 5"),
        (POSTERIOR, r"8p/|9-p| ¦ 8|p|/|p-9| ¦ \frac{8p}{9-p} ¦ \frac{\frac{8}{9}p}{1-\frac{p}{9}}"),
        (sample("4.2.6", "b"), "15/2d ¦ 6/0.8d ¦ 15/2/d ¦ p > 15/(2d), d ≥ 20 ¦ 7.5/d (d≥20)"),
        (sample("4.3.8"), "168θ⁵(1−θ)² for 0<θ<1 ¦ 336/2θ^5(1-θ)^2"),
        (sample("4.0.6"), "3 a - 9 theta yuan"),
        (OPTIMISM, "5/14 (0.357) ¦ 0.357 or 5/14 ¦ 5万/14万 ¦ 5(1/14)"),
        (ENDS, "0.28 ≥ p ≥ 0.04 ¦ p ≥ 0.04 and p ≤ 0.28 ¦ 0.04 < P(A) < 0.28 ¦ (0.04, 0.28)^T"),
        (RANGE, "max=0.4, min=0.1 ¦ p_min = 0.1 and p_max = 0.4 ¦ 最大值：0.4，最小值：0.1"),
        (RANGE, [{"greatest": 0.4, "least": 0.1}, "p1 = 0.1, p2 = 0.4", "上限=40%；下限=10%"]),
        (RANGE, "最大值为0.4，最小值为0.1 ¦ max 0.4, min 0.1 ¦ max is 40% and min is 10%"),
        (RANGE, "max 0.4 min 0.1 ¦ 最大0.4，最小0.1 ¦ 分别为0.1和0.4 ¦ p >= 0.1, p <= 0.4"),
        (RISE, "股票上涨的概率大于0.7 ¦ P(θ1 | x) > 0.7 ¦ P(the stock rises) > 0.7"),
        (FROST, "发生霜冻的概率大于0.099 ¦ 霜冻发生的概率大于0.099"),
        (FALLING, "min = 0.1, max = 0.4 ¦ max = 0.4, min = 0.1"),
        (ENDS, "upper: 0.28, lower: 0.04 ¦ a = 0.04, b = 0.28"),
        (MOMENTS, "sd = 2.4, mean = 41.8 ¦ σ=2.4, μ=41.8 ¦ 后验标准差=2.4，后验均值=41.8"),
        (DENSEST, "lower = 1, upper = 3 ¦ max = 3, min = 1"),
        (DEMANDS, "P(low) = 0.7, P(high) = 0.3 ¦ high: 0.3, low: 0.7"),
        (SHAPES, "β = 8, α = 5 ¦ α = 5, β = 8"),
        (RISE, "P(rise) > 0.7 ¦ 上涨的概率大于0.7 ¦ 当上涨概率>0.7时 ¦ 0.7 < P(rises | x)"),
        (RISE, "the probability of a rise is above 0.7 ¦ 后验概率 > 0.7"),
        (FLAGS, "four ¦ at least four ¦ Four flags"),
        (NAMED, "all but δ1, δ3 and δ4 ¦ all except (a1, a1), (a2, a1), (a2, a2)"),
        (TWO, "all except a2 ¦ All but a2. ¦ 除a2以外的全部 ¦ 除了a2都是"),
        (LINE, "2.5x10^2 x ¦ 250x ¦ 250X"),
        (ENDS, "0.04~0.28 ¦ 0.04～0.28 ¦ 0.04-0.28 ¦ 4%–28% ¦ 0.04 to 0.28 ¦ 0.04到0.28之间"),
        (ENDS, r"between 0.04 and 0.28 ¦ p ∈ [0.04, 0.28] ¦ p = 0.04, 0.28 ¦ 0.04 \le p \le 0.28"),
        (
            NUMBERED,
            "⑤⑥ ¦ ⑤、⑥ ¦ (5)(6) ¦ 第5条和第6条 ¦ requirements 5 and 6 ¦ x = 5, 6 ¦ x=5 or x=6",
        ),
        (
            TWO,
            "a1a3 ¦ 选a1和a3 ¦ both a1 and a3 ¦ route a1 and route a3 ¦ a* = a1, a3 ¦ a_{1}, a_{3}",
        ),
        (CRITERIA, "a3 and a1 ¦ a3和a1 ¦ Wald: a3 and optimist: a1 ¦ optimist a1, Wald a3 ¦ a3/a1"),
        (CRITERIA, "Wald 准则选 a3，乐观准则选 a1 ¦ a3 (Wald), a1 (optimist) ¦ 悲观：a3；乐观：a1"),
        (
            CRITERIA,
            "Wald chooses a3 and the optimist a1 ¦ Wald and optimist: a3 and a1 ¦ 分别为a3、a1",
        ),
        (ROUTES, "a1 70, a2 55, a3 65 ¦ a3 65 a1 70 a2 55 ¦ a1为70，a2为55，a3为65"),
        (COSTS, "E(a2) = 7.5, E(a1) = 9.3, E(a3) = 10.5 ¦ r(a1|x)=9.3; r(a2|x)=7.5; r(a3|x)=10.5"),
        (sample("4.1.4"), "θ1 0 3 8; θ2 2 0 4; θ3 5 2 0 ¦ a1 0 2 5; a2 3 0 2; a3 8 4 0"),
        (sample("4.3.11", "b"), "41.8 ± 4.7 ¦ 41.8 ± 1.96 × 2.4"),
        (BOOK, "λ>0.4时自费出版 ¦ λ>0.4时选a2 ¦ a2 if λ > 0.4 ¦ if λ > 0.4, she prints the book"),
        (ENGINE, "service the engine ¦ 检修发动机 ¦ The depot should service it ¦ 车队应该检修"),
        (KEPT, "a1 and a3 are admissible ¦ 可容许的行动是a1和a3"),
        (sample("4.6.5", "b"), "there are none ¦ no action ¦ 一个也没有"),
        (NAMED, "a1 if x1, a2 if x2 ¦ x2 → a2, x1 → a1 ¦ δ(x1) = a1, δ(x2) = a2"),
        (
            SEEDS,
            "sow if x = 0, discard if x ≥ 1 ¦ sow if x < 1, else discard ¦ 0: sow; 1-3: discard",
        ),
        (LOANS, "decline if low, otherwise lend ¦ if low decline, else lend"),
        (LOANS, "lend if high or middle, decline if low ¦ high, middle → lend; low → decline"),
    ),
)
def test_right_however_it_is_written(asked, answer, language):
    with using(language):
        found = mark(asked, asked.kind.take(answer))
    assert found.status == "correct", found.reply


@pytest.mark.parametrize(
    ("asked", "answer"),
    cases(
        (WORTH, "48元 ¦ ¥48 ¦ 48 thousand ¦ 48千元 ¦ 480000 ¦ 48 dollars ¦ 48 min ¦ €48"),
        (BILLS, "8.8, 10.4, 11.2元 ¦ 8.8万, 10.4万, 11.2万"),
        (ROUTES, "70 h, 55 h, 65 h ¦ 70元, 55元, 65元"),
        (REGRET, "30a - 6000 万元"),
        (DAYS, "8 weeks"),
    ),
)
def test_a_wrong_unit_is_named(asked, answer):
    found = mark(asked, answer)
    assert found.status == "wrong"
    assert found.slips[0].startswith("Check the unit")


@pytest.mark.parametrize(
    ("asked", "answer"),
    cases(
        (WORTH, "0.0048万 ¦ 47万元 ¦ 480000万元"),
        (OPTIMISM, "λ < 0.357 ¦ 0.357 > λ ¦ 0 ≤ λ < 0.357 ¦ [0, 0.357) ¦ 0.357以下 ¦ λ > 0.5"),
        (OPTIMISM, "不超过0.357 ¦ no more than 0.357 ¦ 5/14 = 0.5"),
        (RENT, "c > 12.5 ¦ 不低于12.5千元"),
        (ACCURACY, "q < 3p/(1+2p)"),
        (CRITERIA, "a1 and a3 ¦ optimist a3, Wald a1 ¦ a3 (optimist), a1 (Wald)"),
        (LOANS, "lend if high, decline if middle or low"),
        (NUMBERED, "④⑤⑥"),
        (RANGE, "max = 0.1, min = 0.4 ¦ 0.4, 0.1 ¦ p1 = 0.1, p2 = 0.5"),
        (MOMENTS, "sd = 41.8, mean = 2.4"),
        (SHAPES, "β = 5, α = 8"),
        (RISE, "P(rise) < 0.7"),
        (TWO, "all ¦ all except a1"),
        (ROUTES, "a2 70, a1 55, a3 65"),
        (COSTS, "E(a2) = 9.3, E(a1) = 7.5, E(a3) = 10.5"),
        (BOOK, "λ<0.4时自费出版"),
        (ENGINE, "replace the engine"),
        (NAMED, "a1 if x2, a2 if x1"),
        (SEEDS, "sow if x ≤ 1, discard if x > 1 ¦ discard if x > 1, otherwise sow"),
        (LOANS, "lend if high, otherwise decline"),
    ),
)
def test_wrong_however_it_is_written(asked, answer):
    assert mark(asked, answer).status == "wrong"


@pytest.mark.parametrize(
    ("asked", "answer", "reply"),
    [
        (OPTIMISM, "no idea", "Cannot read “no idea”"),
        (OPTIMISM, "0.357元", "“元” is no unit"),
        (OPTIMISM, "0.357 < λ < 0.5", "Cannot read"),
        (OPTIMISM, "not above 0.357", ""),
        (OPTIMISM, "λ 不是 0.357", ""),
        (OPTIMISM, "λ is not 0.357", ""),
        (BOXES, "450 yuan", "“yuan” is no unit"),
        (BOXES, "450台", "“台” has no meaning"),
        (BOXES, "a > 450", "Leave out the inequality"),
        (FLAGS, "n > 4", "Leave out the inequality"),
        (RANGE, "p2 = 0.4, p1 = 0.1", "Leave out the names"),
        (RISE, "P(fall) > 0.7", "does not speak of “fall”"),
        (RISE, "P(fall) < 0.3", "does not speak of “fall”"),
        (RISE, "下跌的概率大于0.7", "does not speak of “下跌”"),
        (RISE, "股票下跌的概率大于0.7", "does not speak of “股票下跌”"),
        (RISE, "不上涨的概率小于0.3", "does not speak of “不上涨”"),
        (FROST, "P(no frost) > 0.099", "does not speak of “no frost”"),
        (FLAGS, "twenty-four", "Cannot read"),
        (ROUTES, "70, 55", "a list of 2: 70 | 55"),
        (TWO, "not a1 and a3", "is not one of these"),
        (TWO, "a1 > a3", "is not one of these"),
        (NUMBERED, "56", "“56” is not one of these"),
        (BOOK, "sell if λ > 0.4", "give only the value"),
        (BOOK, "a1 if λ > 0.4", "give only the value"),
        (BOOK, "λ>0.4时不自费出版", ""),
        (ENGINE, "do not service the engine", ""),
        (KEPT, "a1 and a3 are inadmissible", ""),
        (KEPT, "a1和a3不可容许", ""),
        (SEEDS, "sow if x ≤ 1, discard if x ≥ 1", ""),
        (CRITERIA, "Wald a3", ""),
        (CRITERIA, "all, a1", "is not one of these"),
        (CRITERIA, "a3 and a1 and a2", ""),
    ],
)
def test_unreadable_text_is_told_how_it_was_read(asked, answer, reply):
    found = mark(asked, answer)
    assert (found.status, found.slips) == ("unreadable", ())
    assert reply in found.reply.replace("&#124;", "|")
    assert found.reply.endswith(asked.kind.wanted())


@pytest.mark.parametrize(
    ("story", "text", "right", "refused"),
    [
        ("Costs are in millions of dollars.", "What is the least cost?", "$3 million", "3 yuan"),
        ("A sack holds 20 kg.", "Find the mean load.", "3000 g", "3 g"),
        ("损失以万元计。", "若概率为 0.3，期望损失是多少？", "3万元", "3元"),
        ("损失以万元计。", "保费低于多少时，她会投保？", "低于30000元", "高于3万元"),
        ("A van costs 5 thousand yuan.", "How many vans should she hire?", "3 vans", "3 thousand"),
    ],
)
def test_an_author_states_neither_unit_nor_side(story, text, right, refused):
    asked = part(text, Number(3), story)
    assert mark(asked, right).status == "correct"
    assert mark(asked, refused).status != "correct"


def test_an_author_may_overrule_the_words():
    asked = part("What is the loss, in yuan?", Number(3, side="<", unit="thousand euros"))
    assert mark(asked, "below €3000").status == "correct"
    assert mark(asked, "3 yuan").status == "wrong"
    assert mark(part("?", Number(3, unit="sheep")), "3 sheep").status == "correct"
    example = Property(1, [], {"No.": lambda n: n == 1})
    assert mark(part("Give a loss, in yuan.", example), "100 fen").status == "correct"


def test_a_wrong_unit_is_named_in_the_readers_language():
    with using("zh"):
        assert "万元" in mark(WORTH, "48元").reply


def test_a_slip_in_rounded_decimals_is_named():
    asked = own("4.3.2")
    for slip in asked.slips:
        assert str(slip.reply) in mark(asked, f"{slip.value:.3g}").slips
    asked = part("?", Formula(p / 3, {p: (0, 1)}))
    assert "Close" in mark(asked, "0.333p").reply


def test_a_tick_that_format_1_gave_is_kept():
    answers = ["48", "48元", "0.0048万", "48万元", "47元", "48 min"]
    assert [mark_format_1(WORTH, typed).status for typed in answers] == [
        *["correct"] * 4,
        *["wrong"] * 2,
    ]


def test_checking_needs_only_numpy_and_sympy():
    code = """
import sys
sys.modules.update(dict.fromkeys(["scipy", "babel", "pandas", "matplotlib"]))
import chapter4 as c4, sympy as sp
from chapter4.tutor import Formula
n = sp.Symbol("n")
assert Formula(sp.factorial(n) / sp.gamma(n), {n: (1, 5)}).accepts(Formula(n, {n: (1, 5)}).right)
print(c4.exercise("4.0.2").check("a9").status)
print(c4.exercise("4.1.18").check(c="480 boxes").parts["c"].status)
"""
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [
        b"unreadable",
        b"correct",
    ]
