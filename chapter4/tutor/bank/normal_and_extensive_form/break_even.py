"""§4.4: the value of information when the state is continuous."""

from statistics import NormalDist

import sympy as sp

from chapter4.tutor import Number, Question, written
from chapter4.tutor.authoring import slips
from chapter4.tutor.bank import board
from chapter4.tutor.bank.tables import COMPLEMENT


@written("4.4.26", "Will the concert break even?")
def concert(q: Question) -> None:
    price, mean = q.pick(20, [15, 20, 25, 30]), q.pick(600, range(500, 901, 50))
    sigma, z = q.pick(100, [50, 100]), q.pick(0.6, [0.2, 0.4, 0.6, 0.8, 1.2, 1.4])
    even = int(mean - z * sigma)
    fixed, profit = price * even, price * (mean - even)
    density, tail = NormalDist().pdf(float(z)), NormalDist().cdf(-float(z))
    evpi = Number(price * sigma * (density - float(z) * tail), places=0)
    by_table = price * sigma * (round(density, 4) - z * round(tail, 4))
    q.require(evpi.accepts(evpi.adopt(by_table)) and abs(evpi.value % 1 - 0.5) > 0.1)
    q.tell(
        "A choir can put on a concert, or do nothing and earn nothing. The hall costs {fixed} "
        "yuan, and each ticket brings in {price} yuan. The number $\\theta$ of tickets sold "
        "is taken to be normal, with mean {mean} and standard deviation {sigma}. The choir "
        "maximises its expected profit.",
        fixed=fixed,
        price=price,
        mean=mean,
        sigma=sigma,
    )
    q.ask("What is the expected profit of the concert?", Number(profit))
    q.slip("Those are the takings. The hall must be paid for.", price * mean)
    q.slip("That is the number of tickets at which the concert breaks even.", even)
    q.hint("The profit is linear in $\\theta$, so its mean needs only the mean of $\\theta$.")

    @q.solution(
        "The profit is ${price}\\theta - {fixed}$. As this is linear, its mean is its value at "
        "the mean of $\\theta$: ${work}$. That is positive, so the concert should go ahead.",
        work=board.step(profit, "# \\times # - #", price, mean, fixed),
    )
    def expected() -> object:
        return price * mean - fixed

    q.ask("What is the probability that it loses money?", Number(tail, places=3))
    q.require(round(round(tail, 4) + 1e-9, 3) == round(tail, 3))  # a printed table must be enough
    q.slip(COMPLEMENT, 1 - tail)
    q.slip("That is a number of standard deviations. Turn it into a probability.", z)
    q.hint(
        "For (b), find the sales at which it breaks even. Then use a table of the standard "
        "normal distribution function $\\Phi$, or `statistics.NormalDist().cdf`."
    )

    @q.solution(
        "It breaks even at $b = {even}$ tickets. In standard deviations below the mean, that "
        "is $z = {z}$. With $\\Phi$ for the standard normal distribution function, sales fall "
        "short with probability $1 - \\Phi(z) \\approx {tail:.4f}$.",
        even=board.quotient(fixed, price),
        z=board.step(z, "\\frac{# - #}{#}", mean, even, sigma),
        tail=tail,
    )
    def loses() -> object:
        return NormalDist(mean, sigma).cdf(fixed / price)

    q.ask(
        "What would it be worth to know $\\theta$ before booking the hall? If $Z$ is standard "
        "normal, with density $\\varphi$ and distribution function $\\Phi$, then the mean of "
        "$\\max(0, Z - z)$ is $\\varphi(z) - z(1 - \\Phi(z))$.",
        evpi,
    )
    q.slip(slips.PROFIT_AS_VALUE, profit + evpi.value)
    q.slip("That is a number of tickets. Turn it into yuan.", evpi.value / price)
    q.slip("You have left out the standard deviation of the sales.", evpi.value / sigma)
    q.rounded_early(lambda r: price * sigma * (r(density) - z * r(tail)))
    q.hint("For (c), knowing helps only where it changes the action. What does it save there?")

    @q.solution(
        "Knowing $\\theta$ changes the action only below the break-even point $b$. There the "
        "choir would cancel, and save ${price}(b - \\theta)$. Write $\\theta = {mean} - "
        "{sigma}Z$; then $b - \\theta = {sigma}(Z - z)$, with the $z$ of (b). So the EVPI is "
        "${price} \\times {sigma}$ times the mean of $\\max(0, Z - z)$. That mean is ${unit}$, "
        "and the EVPI is about {evpi:.1f} yuan.",
        unit=board.step(density - z * tail, "# - # \\times #", density, z, tail),
        evpi=evpi.value,
    )
    def perfect() -> object:
        theta = sp.Symbol("theta")
        bell = sp.exp(-(((theta - mean) / sigma) ** 2) / 2) / (sigma * sp.sqrt(2 * sp.pi))
        return sp.Integral((fixed - price * theta) * bell, (theta, 0, fixed / price)).evalf(8)
