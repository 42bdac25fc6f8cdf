// Fit each slide's type to its room, then start reveal.js.

function overflows(box) {
  const parts = [box, ...box.querySelectorAll(":scope > div, .formula")];
  const { left, right } = box.getBoundingClientRect();
  return (
    parts.some((part) => part.scrollWidth > part.clientWidth + 4) ||
    box.scrollHeight > box.clientHeight + 4 ||
    [...box.querySelectorAll("math > mrow")].some((piece) => {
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

function fit(sheet) {
  const [heading, body] = sheet.children;
  if (sheet.matches(".cover, .divider")) shrink(heading, 68, () => heading.offsetHeight > 330);
  else shrink(heading, 44, (size) => (size > 38 ? wraps(heading) : heading.offsetHeight > 105));
  // A figure, and lines of code and tables left whole, are worth a little smaller type.
  const figure = body.querySelector(":scope > figure:not(:only-child)");
  const tables = [...body.querySelectorAll("table")];
  const cramped = () => figure?.offsetHeight < 445 || tables.some(wraps);
  const filled = () => [...body.children].reduce((sum, block) => sum + block.offsetHeight + 20, 0);
  shrink(body, 36, (size) => {
    for (const code of body.querySelectorAll("pre")) {
      shrink(code, Math.min(size, 34) * 0.78, (own) => own > 19 && wraps(code));
    }
    const crowded = size > 32 && filled() > 500;
    return overflows(body) || crowded || (size > 27 && cramped());
  });
}

async function start() {
  await Promise.allSettled([...document.fonts].map((font) => font.load()));
  const sections = document.querySelectorAll(".slides > section");
  for (const section of sections) section.style.display = "block";
  document.querySelectorAll(".sheet").forEach(fit);
  for (const section of sections) section.style.display = "";
  window.Reveal?.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    maxScale: 8,
    center: false,
    controls: false,
    hash: true,
    hashOneBasedIndex: true,
    transition: "none",
    scrollActivationWidth: null,
    plugins: [RevealNotes],
  });
}

start();
