// Comforts for a reader. The text, the figures and the folds all work without them.

(() => {
  const all = (selector) => [...document.querySelectorAll(selector)];

  // The contents stand open beside the text. On a phone they are a menu, which closes after use.
  const menu = document.querySelector(".contents details");
  const roomy = matchMedia("(min-width: 64rem)");
  const settle = () => (menu.open = roomy.matches);
  settle();
  roomy.onchange = settle;
  addEventListener("click", ({ target }) => menu.firstElementChild.contains(target) || settle());
  menu.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    settle();
    menu.firstElementChild.focus();
  });

  // They mark the part that is being read.
  const parts = all('.contents a[href^="#"]');
  const mark = () => {
    const top = (part) => document.getElementById(part.hash.slice(1)).getBoundingClientRect().top;
    const current = parts.filter((part) => top(part) < innerHeight / 3).pop();
    for (const part of parts) part.classList.toggle("here", part === current);
  };
  addEventListener("scroll", mark, { passive: true });

  // A tap or Enter enlarges a figure, about the place that was tapped.
  for (const picture of all(".picture")) {
    const enlarge = (share) => {
      picture.classList.toggle("enlarged");
      picture.scrollLeft = share * picture.scrollWidth - picture.clientWidth / 2;
    };
    picture.tabIndex = 0;
    picture.addEventListener("click", ({ clientX }) => enlarge(clientX / innerWidth));
    picture.addEventListener("keydown", ({ key }) => key === "Enter" && enlarge(0));
  }

  // A slider's frames are fetched when it is first touched, so that dragging it is smooth.
  for (const figure of all("figure[data-alts]")) {
    const addresses = JSON.parse(figure.querySelector("script").textContent);
    const fetchAll = () => (figure.frames ||= addresses.map((src) => Object.assign(new Image(), { src })));
    figure.addEventListener("input", fetchAll, { once: true });
  }

  // Safari's Tab key passes over a box that scrolls, unless it is told.
  const reach = new ResizeObserver((changes) => {
    for (const { target } of changes) {
      if (target.scrollWidth > target.clientWidth + 1) target.tabIndex = 0;
      else target.removeAttribute("tabindex");
    }
  });
  for (const box of all(".wide, .math.display, pre")) reach.observe(box);
})();
