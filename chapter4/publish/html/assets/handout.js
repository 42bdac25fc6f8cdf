// Paper cannot scroll: a table or formula that is too wide for it is set smaller.
const paper = matchMedia("print");
paper.addEventListener("change", () => {
  for (const box of document.querySelectorAll(".wide, p:has(.math), pre.whole")) {
    box.style.fontSize = "";
    const own = parseFloat(getComputedStyle(box).fontSize);
    for (let size = 95; paper.matches && size > 30 && box.scrollWidth > box.clientWidth + 2; size -= 5) {
      box.style.fontSize = `${(own * size) / 100}px`;
    }
  }
});

// On a phone, a tap enlarges a figure.
for (const image of document.querySelectorAll("figure img")) {
  image.addEventListener("click", () => image.parentElement.classList.toggle("enlarged"));
}
