// Fit each slide's type to its room.

function overflows(box) {
  const parts = [box, ...box.querySelectorAll(":scope > div, .formula")];
  const { left, right } = box.getBoundingClientRect();
  return (
    parts.some((part) => part.scrollWidth > part.clientWidth + 4) ||
    box.scrollHeight > box.clientHeight + 4 ||
    [...box.querySelectorAll(".math > span")].some((piece) => {
      const edges = piece.getBoundingClientRect();
      return edges.left < left - 1 || edges.right > right + 1;
    })
  );
}

// Set the element's type to `size`, and then smaller for as long as `tooBig` says so.
function shrink(element, size, tooBig) {
  do element.style.fontSize = `${size}px`;
  while (size > 4 && tooBig(size--));
}

function wraps(element) {
  const height = element.offsetHeight;
  element.style.whiteSpace = element.matches("pre") ? "pre" : "nowrap";
  const unwrapped = element.offsetHeight;
  element.style.whiteSpace = "";
  return height > unwrapped;
}

// The type size at which the labels of the book's figures are seen.
function smallestLabel(body) {
  const scale = (image) =>
    Math.min(image.offsetWidth / image.getAttribute("width"), image.offsetHeight / image.getAttribute("height"));
  return Math.min(...[...body.querySelectorAll("[data-label]")].map((image) => image.dataset.label * scale(image)));
}

function fit(sheet) {
  const [heading, body] = sheet.children;
  const tallest = body.children.length > 2 || sheet.querySelector("img") ? 170 : 330;
  if (sheet.matches(".cover, .divider")) shrink(heading, 68, () => heading.offsetHeight > tallest);
  else shrink(heading, 44, (size) => (size > 38 ? wraps(heading) : heading.offsetHeight > 105));
  // A small picture is enlarged, but only so far.
  for (const image of body.querySelectorAll(":scope > figure img")) {
    image.parentElement.style.maxHeight = `${Math.max(3 * image.getAttribute("height"), 200)}px`;
  }
  // A figure, and lines of code, tables and formulas left whole, are worth a little smaller type.
  const figure = body.querySelector(":scope > figure:not(:only-child)");
  const lines = [...body.querySelectorAll("table, .formula")];
  const cramped = () => figure?.offsetHeight < 445 || lines.some(wraps);
  const outshouts = (size) => size > 22 && size > 1.5 * smallestLabel(body);
  const filled = () => [...body.children].reduce((sum, block) => sum + block.offsetHeight + 20, 0);
  shrink(body, 36, (size) => {
    for (const code of body.querySelectorAll("pre")) {
      const sticksOut = () => code.scrollWidth > code.clientWidth;
      shrink(code, Math.min(size, 34) * 0.78, (own) => sticksOut() || (own > 19 && wraps(code)));
    }
    const crowded = size > 32 && filled() > 500;
    return overflows(body) || crowded || (size > 27 && cramped()) || outshouts(size);
  });
}

const fitted = Promise.allSettled([...document.fonts].map((font) => font.load())).then(() => {
  const sections = document.querySelectorAll(".slides > section");
  const folded = document.querySelectorAll(".sheet details:not([open])");
  for (const section of sections) section.style.display = "block";
  for (const details of folded) details.open = true;
  document.querySelectorAll(".sheet").forEach(fit);
  // A folded answer keeps its room, so that nothing moves when it opens.
  for (const details of folded) details.style.minHeight = `${details.offsetHeight}px`;
  for (const details of folded) details.open = false;
  for (const section of sections) section.style.display = "";
});
