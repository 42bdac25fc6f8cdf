// A figure's sliders choose among its frames, which are listed with the last slider running fastest.

function connect(figure) {
  const frames = JSON.parse(figure.querySelector("script").textContent);
  const alts = JSON.parse(figure.dataset.alts);
  const image = figure.querySelector("img");
  const sliders = [...figure.querySelectorAll("input")];
  const show = () => {
    let frame = 0;
    for (const slider of sliders) {
      const values = JSON.parse(slider.dataset.values);
      slider.nextElementSibling.textContent = values[slider.value];
      slider.setAttribute("aria-valuetext", values[slider.value]);
      frame = frame * values.length + Number(slider.value);
    }
    image.src = frames[frame];
    image.alt = alts[frame] || image.alt;
  };
  figure.addEventListener("input", show);
  addEventListener("pageshow", () => setTimeout(show)); // after Back, a browser may restore the thumbs
}

document.querySelectorAll("figure[data-alts]").forEach(connect);
