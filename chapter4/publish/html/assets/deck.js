// Start reveal.js, and keep it obeying the keys and a presenter's clicker.

// Only a slider that was reached with Tab keeps keys for itself, and then only the arrows.
function obeyKeys(view) {
  const letGo = () => [view, window].forEach((one) => one.document.activeElement.blur());
  view.addEventListener("pointerup", () => view.setTimeout(letGo));
  view.addEventListener("keydown", (event) => {
    const onSlider = event.target.matches("input") && /^(Arrow|Home|End)/.test(event.key);
    if (onSlider || event.ctrlKey || event.metaKey || event.altKey || /^(Tab|Shift|Enter)$/.test(event.key)) return;
    letGo();
    // A clicker's "start" button sends F5, which would load the page again.
    if (view === window && event.key !== "F5") return;
    event.preventDefault();
    if (event.key !== "F5") Reveal.triggerKey(event.keyCode);
  }, true);
}

function showStep() {
  const current = Reveal.getCurrentSlide();
  for (const sheet of document.querySelectorAll(".sheet")) sheet.inert = !current.contains(sheet);
  for (const mark of current.querySelectorAll(".unfolds")) {
    mark.closest("details").open = mark.matches(".visible");
  }
  showSpeaker();
}

fitted.then(() => {
  obeyKeys(window);
  for (const step of ["ready", "slidechanged", "fragmentshown", "fragmenthidden", "paused", "resumed"]) {
    Reveal.on(step, showStep);
  }
  // A click on a folded answer is the same step as the key press, so no later press is wasted.
  for (const mark of document.querySelectorAll(".unfolds")) {
    mark.parentElement.addEventListener("click", (event) => {
      event.preventDefault();
      Reveal.navigateFragment(mark.dataset.fragmentIndex - mark.matches(".visible"));
    });
  }
  // On a small screen, a tap gives a figure the whole slide, and another puts it back.
  for (const image of document.querySelectorAll(".body > figure > img")) {
    image.addEventListener("click", () => {
      const figure = image.parentElement;
      figure.classList.toggle("enlarged", !figure.matches(".enlarged") && Reveal.getScale() < 0.7);
    });
  }
  Reveal.initialize({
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
    postMessage: false,
    keyboard: { 83: openSpeaker }, // S
  });
});
