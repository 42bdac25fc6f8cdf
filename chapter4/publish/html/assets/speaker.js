// The speaker's window: copies of this slide and the next, the notes and a timer.
// It has no state of its own. Its keys and sliders act on the deck, and the deck redraws it.

let speaker = null;

function openSpeaker() {
  if (speaker && !speaker.closed) return speaker.focus();
  const template = document.querySelector("#speaker");
  speaker = open("", "", "width=1200,height=700");
  if (!speaker) return alert(template.dataset.blocked);
  const page = speaker.document;
  page.write("<!doctype html><body class='speaker'>");
  page.close();
  page.title = document.title;
  page.documentElement.lang = document.documentElement.lang;
  page.head.append(document.querySelector("style").cloneNode(true));
  page.body.append(template.content.cloneNode(true), document.querySelector(".glyphs").cloneNode(true));

  const timer = page.querySelector("#timer");
  let start = Date.now();
  timer.addEventListener("click", () => (start = Date.now()));
  speaker.setInterval(() => {
    const seconds = Math.floor((Date.now() - start) / 1000);
    timer.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  }, 250);

  page.addEventListener("input", ({ target }) => {
    const slider = Reveal.getCurrentSlide().querySelectorAll("input")[[...copied("input")].indexOf(target)];
    slider.value = target.value;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  });
  speaker.addEventListener("resize", showSpeaker);
  obeyKeys(speaker);
  showSpeaker();
}

const copied = (selector) => speaker.document.querySelectorAll(`#now ${selector}`);

function showSpeaker() {
  if (!speaker || speaker.closed) return;
  const part = (id) => speaker.document.getElementById(id);
  const current = Reveal.getCurrentSlide();
  for (const [box, section] of [[part("now"), current], [part("next"), current.nextElementSibling]]) {
    box.replaceChildren(section?.querySelector(".sheet").cloneNode(true) ?? "");
    box.firstElementChild?.style.setProperty("scale", box.clientWidth / 1280);
  }
  part("now").classList.toggle("paused", Reveal.isPaused());
  part("notes").replaceChildren(...current.querySelector(".notes").cloneNode(true).childNodes);
  part("place").textContent = `${Reveal.getIndices().h + 1} / ${Reveal.getTotalSlides()}`;
}

// The copy follows a slider in place, so that a drag in the speaker's window is not cut short.
document.addEventListener("input", () => {
  if (!speaker || speaker.closed) return;
  for (const [selector, property] of [["input", "value"], ["output", "textContent"], ["img", "src"]]) {
    const originals = Reveal.getCurrentSlide().querySelectorAll(`.sheet ${selector}`);
    copied(selector).forEach((copy, index) => (copy[property] = originals[index][property]));
  }
});
addEventListener("pagehide", () => speaker?.close());
