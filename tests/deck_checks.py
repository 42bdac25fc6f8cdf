"""What the browser tests ask of every slide."""

import re

# Measured from where each piece of text and each picture is drawn, not from the deck's own fitting.
MEASURE = """() => {
  const sheet = Reveal.getCurrentSlide().querySelector(".sheet");
  const [heading, body] = sheet.children;
  const room = sheet.getBoundingClientRect(), floor = room.bottom - 36;
  const outside = (box, top) => box.width > 0 && (
    box.left < room.left + 30 || box.right > room.right - 30
    || box.top < top || box.bottom > floor);
  const under = heading.getBoundingClientRect().bottom - 8;
  const drawn = [...body.querySelectorAll("img, table, input, .math > span")];
  let prose = "";
  const walker = document.createTreeWalker(sheet, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode, range = document.createRange();
    if (node.parentElement.closest("script, svg, footer")) continue;
    if (!node.parentElement.closest("pre.source, code:not(.unread)")) prose += node.data;
    range.selectNode(node);
    if (body.contains(node) && node.data.trim()) drawn.push(range);
  }
  return {
    title: heading.textContent,
    overflows: outside(heading.getBoundingClientRect(), room.top)
      || drawn.some((part) => outside(part.getBoundingClientRect(), under)),
    size: parseFloat(getComputedStyle(body).fontSize),
    figure: Math.min(...[...body.querySelectorAll("figure img")].map((i) => i.offsetHeight), 720),
    label: Math.min(...[...body.querySelectorAll("img[data-label]")].map((image) => {
      const { width, height } = image.getBoundingClientRect();
      const scale = Math.min(width / image.naturalWidth, height / image.naturalHeight);
      return image.dataset.label * scale;
    }), 720),
    empty: !body.children.length,
    prose,
  };
}"""
LEFTOVERS = re.compile(r"\\[a-zA-Z]{2,}|\$|\*\*|interactive\(|[VH]Box\(|Slider\(|<Figure|<Axes")


def open_offline(page, path):
    """Open the file with every other request refused. Returns a list of requests and errors."""
    faults = []

    def refuse(route):
        if route.request.url.startswith(path.as_uri()):
            route.continue_()
        else:
            faults.append(route.request.url)
            route.abort()

    page.context.route("**/*", refuse)
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda line: line.type == "error" and faults.append(line.text))
    page.goto(path.as_uri())
    return faults


def each_slide(page):
    """Turn to each slide of the open deck and give its measurements."""
    page.wait_for_selector(".reveal.ready")
    for index in range(page.evaluate("Reveal.getTotalSlides()")):
        page.evaluate("index => Reveal.slide(index, 0, 99)", index)
        yield page.evaluate(MEASURE)


def dead_sliders(page):
    """The sliders of the current slide, or the handout, that leave their figure as it was."""
    return page.evaluate("""async () => {
      const dead = [];
      const shown = window.Reveal?.getCurrentSlide() ?? document;
      for (const slider of shown.querySelectorAll("input")) {
        const image = slider.closest("figure").querySelector("img"), seen = new Set();
        for (const value of [0, slider.max, slider.value]) {
          slider.value = value;
          slider.dispatchEvent(new Event("input", { bubbles: true }));
          await image.decode();
          seen.add(image.src);
        }
        if (seen.size < 2) dead.push(slider.previousSibling.textContent);
      }
      return dead;
    }""")
