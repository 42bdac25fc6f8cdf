// TeX to SVG and MathML, with MathJax. It needs no page, so it runs at export as well as in a browser.

// Make an equation's number a last column, and a formula with \\ a column of lines.
// MathJax would otherwise need the width of the page for the first, and ignore the second.
function asTables({ data: { root } }) {
  const make = (kind, children, attributes = {}) => root.factory.create(kind, attributes, children);
  const [top] = root.childNodes;
  const lines = [[]];
  for (const node of top.childNodes) {
    if (node.attributes?.getExplicit("linebreak") === "newline") lines.push([]);
    else lines.at(-1).push(node);
  }
  if (lines.length > 1) {
    const rows = lines.filter((line) => line.length).map((line) => make("mtr", [make("mtd", line)]));
    top.setChildren([make("mtable", rows, { displaystyle: true, rowspacing: "3pt" })]);
  }
  for (const table of root.findNodes("mtable")) {
    delete table.attributes.getAllAttributes().width;
    const columns = Math.max(...table.childNodes.map((row) => row.childNodes.length));
    for (const row of table.childNodes.filter((row) => row.isKind("mlabeledtr"))) {
      const [label, ...cells] = row.childNodes;
      while (cells.length < columns - 1) cells.push(make("mtd", []));
      const number = make("mtd", [make("mspace", [], { width: "1em" }), ...label.childNodes[0].childNodes]);
      table.replaceChild(make("mtr", [...cells, number]), row);
    }
  }
}

function startTypesetting() {
  MathJax.startup.defaultReady();
  const [tex] = MathJax.startup.input;
  tex.postFilters.add(asTables, -5.5); // before the nodes inherit their attributes
}

// `formulas` are [tex, display]. A macro or a label holds for the formulas that follow it.
function typeset(formulas) {
  const { document: page, adaptor, toMML } = MathJax.startup;
  const one = ([tex, display]) => {
    try {
      const item = new page.options.MathItem(tex, page.inputJax[0], display);
      item.start.node = adaptor.body(page.document);
      item.setMetrics(16, 8, 1280, 1e6, 1);
      item.compile(page);
      const mathml = toMML(item.root);
      item.typeset(page);
      return { mathml, svg: adaptor.outerHTML(adaptor.firstChild(item.typesetRoot)) };
    } catch (error) {
      return { error: error.message };
    }
  };
  // A reference may come before its label.
  return formulas.map(one).map((done, i) => (done.mathml?.includes("???") ? one(formulas[i]) : done));
}
