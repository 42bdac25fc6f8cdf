// showProse(element, html) shows what prose.py made, and draws its formulas.
"use strict";

const showProse = (() => {
  const EM = 930; // MathJax's units in an em of our text, as in formulas.py
  const BREAK_AFTER = "=≈≤≥<>⇒⇔⟹⟺+−,";
  const SVG = "data:image/svg+xml;base64,";
  const script = document.createElement("script");
  script.src = document.currentScript.src.replace(/prose(?=\.js[^/]*$)/, "mathjax"); // with its version
  script.onload = () => draw(document);
  document.head.append(script);

  // Until MathJax has come, or if it cannot read a formula, the TeX itself is on show.
  function draw(root) {
    const spans = [...root.querySelectorAll(".math[data-tex]:not([role])")];
    if (!window.typeset || !spans.length) return;
    const drawn = typeset(spans.map((span) => [span.dataset.tex, span.matches(".display")]));
    spans.forEach((span, i) => {
      if (drawn[i].error) return;
      const svg = new DOMParser().parseFromString(drawn[i].svg, "text/html").querySelector("svg");
      for (const part of svg.querySelectorAll("*")) {
        for (const name of ["href", "xlink:href", "id", "style"]) part.removeAttribute(name);
      }
      span.replaceChildren(...pieces(svg));
      span.setAttribute("role", "math");
      span.setAttribute("aria-label", span.dataset.tex);
      const closing = span.nextSibling?.data?.match(/^[.,;:!?)，。；：！？、）]+/);
      if (closing) {
        span.lastChild.append(closing[0]);
        span.nextSibling.deleteData(0, closing[0].length);
      }
    });
  }

  // The drawing, cut after each gap and sign, so that a phone can wrap it. Short brackets stay whole.
  function pieces(svg) {
    const [, top, width, height] = svg.getAttribute("viewBox").split(" ").map(Number);
    const frame = svg.firstElementChild;
    let row = frame.firstElementChild;
    while (row.children.length === 1 && row.firstChild.matches("[data-mml-node=mstyle]:not([transform], [fill])")) {
      row = row.firstChild;
    }
    const groups = [{ left: 0, terms: [] }];
    let [depth, cut] = [0, false];
    for (const term of [...row.children]) {
      const left = Number(term.getAttribute("transform")?.match(/^translate\((-?[\d.]+)/)?.[1]);
      const gap = term.matches("[data-mml-node=mstyle]") && !term.querySelector("path, text");
      if (cut && !gap && left > groups.at(-1).left) groups.push({ left, terms: [] });
      const base = term.matches("[data-mml-node^=msu]") ? term.firstChild : term; // the ) of (a − b)²
      const code = base?.matches("[data-mml-node=mo]") && base.firstChild?.dataset.c;
      const sign = code ? String.fromCodePoint(parseInt(code, 16)) : " ";
      depth += "([{".includes(sign) - ")]}".includes(sign);
      const loose = depth <= 0 || left - groups.at(-1).left > 9 * EM;
      cut = loose && groups.at(-1).terms.length > 0 && (gap ? cut : BREAK_AFTER.includes(sign));
      groups.at(-1).terms.push(term);
    }
    return groups.map(({ left, terms }, i) => {
      const across = Math.max((groups[i + 1]?.left ?? width) - left, 1);
      const [piece, holder] = [svg.cloneNode(), document.createElement("span")];
      piece.appendChild(frame.cloneNode()).append(...terms);
      piece.setAttribute("viewBox", `${left} ${top} ${across} ${height}`);
      piece.setAttribute("width", `${across / EM}em`);
      piece.setAttribute("height", `${height / EM}em`);
      piece.style.verticalAlign = `${-(top + height) / EM}em`;
      holder.append(piece);
      return holder;
    });
  }

  // A drawing cannot use the page's fonts. Where the page needs our Chinese one, it gets a copy.
  async function lendFont(root) {
    const drawings = root.querySelectorAll(`img[src^="${SVG}"]`);
    if (!drawings.length) return;
    root.getBoundingClientRect(); // laying it out starts the fonts that it needs
    const faces = [...(await document.fonts.ready)];
    if (!faces.some((face) => face.family.includes("Chinese") && face.status === "loaded")) return;
    const bytes = new Uint8Array(await (await fetch("assets/chinese.woff")).arrayBuffer());
    const font = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    const style = `<style>@font-face{font-family:"Noto Sans SC";src:url(data:;base64,${font})}</style>`;
    for (const image of drawings) {
      image.src = SVG + btoa(atob(image.src.slice(SVG.length)).replace("</svg>", `${style}</svg>`));
    }
  }

  return (element, html) => {
    element.innerHTML = html;
    draw(element);
    lendFont(element).catch(() => {}); // offline, the drawing stays as it is
  };
})();
