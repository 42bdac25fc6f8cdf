// The Solve page: keeps the form, sends it to Python, and shows the working.
"use strict";

(() => {
  const $ = (id) => document.getElementById(id);
  const [form, data] = [$("problem"), JSON.parse($("data").textContent)];
  const field = (name) => form.querySelector(`[data-field="${name}"]`);
  const KEY = `chapter4 solve ${location.pathname}`;
  const SIZES = { table: [4, 4], likelihoods: [3, 3], posteriors: [3, 4] };
  const grids = {};
  let python, solved, before;

  for (const name in SIZES) {
    grids[name] = new Grid(field(name), data, {
      changed,
      tooLarge: () => complain(name, data.tooLarge),
      replacing() {
        remember();
        // A sheet does not say whether more is better, so the student must.
        if (name === "table") for (const radio of form.elements.sense) radio.checked = false;
      },
    });
  }

  function typed() {
    const values = {};
    new FormData(form).forEach((value, name) => (values[name] = value));
    for (const name in grids) values[name] = grids[name].cells;
    return values;
  }

  function fill(values) {
    for (const name in grids) grids[name].fill(values[name] || [], ...(values[name] ? [] : SIZES[name]));
    for (const input of form.querySelectorAll("input[name]")) {
      const value = values[input.name] || (input.name === "rows" ? "actions" : "");
      if (input.type === "radio") input.checked = input.value === value;
      else input.value = value;
    }
    arrange(values.state);
  }

  // The experiment's grids and the list of states follow the table.
  function arrange(state) {
    const { table, rows, given } = typed();
    const byState = rows === "states" ? table : table[0].map((_, j) => table.map((row) => row[j]));
    const states = byState
      .slice(1)
      .filter((line) => line.some((cell) => cell.trim()))
      .map((line, i) => line[0].trim() || `θ${i + 1}`);
    const [row, column] = rows === "states" ? "θa" : "aθ";
    const { likelihoods, posteriors } = grids;
    if (likelihoods.size[0] <= states.length) likelihoods.fill(likelihoods.cells, states.length + 1);
    if (posteriors.size[1] < states.length + 2) posteriors.fill(posteriors.cells, 2, states.length + 2);
    grids.table.suggest((i) => row + i, (j) => column + j);
    likelihoods.suggest((i) => states[i - 1], (j) => `x${j}`);
    posteriors.suggest((i) => `x${i}`, (j) => ["P(x)", ...states][j - 1]);
    for (const name of ["likelihoods", "posteriors"]) field(name).hidden = given !== name;
    field("cost").hidden = !given;
    form.elements.state.length = 0;
    for (const name of states) form.elements.state.add(new Option(name, name, false, name === state));
    const stale = Boolean(solved) && solved !== JSON.stringify(typed());
    $("stale").hidden = !stale;
    $("working").classList.toggle("stale", stale);
  }

  function save() {
    try {
      localStorage.setItem(KEY, JSON.stringify({ values: typed(), solved: Boolean(solved) }));
    } catch (error) {
      $("unsaved").hidden = false;
    }
  }

  function changed() {
    arrange(form.elements.state.value);
    save();
  }

  function remember() {
    before = typed();
    $("undo").hidden = false;
  }

  function replace(values) {
    remember();
    complain();
    show("");
    fill(values);
    save();
  }

  function show(html, values) {
    solved = values && JSON.stringify(values);
    showProse($("working"), html);
  }

  // Say what is wrong, beside its field if it has one.
  function complain(name, message) {
    const note = $("trouble");
    (name ? field(name) : $("loading")).after(note);
    note.textContent = message || "";
    note.hidden = !message;
    if (message && name) note.scrollIntoView({ block: "center" });
  }

  function progress({ fraction, text }) {
    $("loading").hidden = fraction === 1;
    $("loading").firstChild.value = fraction;
    $("status").textContent = text;
  }

  function failed(error) {
    $("loading").hidden = true;
    complain("", error.message);
  }

  function start() {
    python = startPython(progress);
    python.catch((error) => {
      python = null;
      failed(error);
    });
    return python;
  }

  async function solve(scroll) {
    const values = typed();
    $("solve").disabled = true;
    complain();
    try {
      const call = await (python || start());
      progress({ fraction: 0.95, text: data.working });
      const reply = await call("chapter4.publish.site.solving.steps:solve", values);
      $("loading").hidden = true;
      show(reply.html || "", reply.html && values);
      complain(reply.field, reply.error);
      if (reply.html && scroll) $("working").focus({ preventScroll: true });
      if (reply.html && scroll) $("working").scrollIntoView();
    } catch (error) {
      show("");
      failed(error);
    }
    $("solve").disabled = false;
    changed();
  }

  function restore() {
    let kept = null;
    try {
      kept = JSON.parse(localStorage.getItem(KEY));
      fill(kept.values);
    } catch (error) {
      fill({});
    }
    return kept && kept.solved;
  }

  form.oninput = changed;
  form.onsubmit = (event) => {
    event.preventDefault();
    solve(true);
  };
  // A column of a spreadsheet would lose its line breaks in a field of one line.
  form.elements.prior.onpaste = (event) => {
    const text = event.clipboardData.getData("text/plain").trim();
    const input = event.target;
    event.preventDefault();
    input.setRangeText(text.replace(/[\t\r\n]+/g, "; "), input.selectionStart, input.selectionEnd, "end");
    changed();
  };
  $("example").onclick = () => replace(data.example);
  $("clear").onclick = () => replace({});
  $("undo").onclick = () => replace(before);
  addEventListener("storage", (event) => event.key === KEY && restore()); // from another tab
  start();
  if (restore()) solve(false);
})();
