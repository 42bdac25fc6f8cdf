// Shrink the type of any slide that is too full, connect the sliders, then start reveal.js.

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

function fit(sheet) {
  const [heading, body] = sheet.children;
  const tallest = sheet.matches(".plain, .beside") ? 105 : 340;
  for (let size = 42; heading.offsetHeight > tallest && size > 12; size -= 2) {
    sheet.style.setProperty("--heading", `${size}px`);
  }
  // Beside or under text, a figure is worth a little smaller type.
  const figure = sheet.querySelector(".plain .body > figure:not(:only-child)");
  const cramped = (size) => figure && size > 26 && figure.offsetHeight < 400;
  let size = 32;
  while (size > 4 && (overflows(body) || cramped(size))) {
    size -= 1;
    body.style.fontSize = `${size}px`;
  }
}

function connect(figure) {
  const frames = JSON.parse(figure.querySelector("script").textContent);
  const sliders = [...figure.querySelectorAll("input")];
  figure.addEventListener("input", () => {
    let frame = 0;
    for (const slider of sliders) {
      const values = JSON.parse(slider.dataset.values);
      slider.nextElementSibling.textContent = values[slider.value];
      frame = frame * values.length + Number(slider.value);
    }
    figure.querySelector("img").src = frames[frame];
  });
  // After a drag, the arrow keys and a presenter's clicker turn the slides again.
  figure.addEventListener("pointerup", () => setTimeout(() => document.activeElement.blur()));
}

async function start() {
  await Promise.allSettled([...document.fonts].map((font) => font.load()));
  const sections = document.querySelectorAll(".slides > section");
  for (const section of sections) section.style.display = "block";
  document.querySelectorAll(".sheet").forEach(fit);
  for (const section of sections) section.style.display = "";
  document.querySelectorAll("figure:has(script)").forEach(connect);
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
