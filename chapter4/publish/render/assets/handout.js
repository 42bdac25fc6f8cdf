// Paper cannot scroll: a table or formula that is too wide for it is set smaller.
const paper = matchMedia("print");
paper.addEventListener("change", () => {
  for (const box of document.querySelectorAll(".wide, p:has(math)")) {
    box.style.fontSize = "";
    for (let size = 95; paper.matches && size > 30 && box.scrollWidth > box.clientWidth + 2; size -= 5) {
      box.style.fontSize = `${size}%`;
    }
  }
});
