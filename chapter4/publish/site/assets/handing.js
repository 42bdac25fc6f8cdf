// Handing in from the practice page, and loading what was handed in elsewhere.
"use strict";

function handing(page) {
  const LARGEST = 20 * 2 ** 20; // bytes of a file
  const [text, save, state, copied] = [$("#text"), $("#save"), $("#state"), $("#copy + span")];
  let record = null; // Python's overview of it

  function standing() {
    if (!record || !record.text) return {};
    const taken = kept.json(`handed:${record.key}`);
    if (!taken) return { name: "never" };
    const style = { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit" };
    const time = new Date(taken.time).toLocaleString(document.documentElement.lang, style);
    return { name: taken.stamp === record.stamp ? "same" : "changed", time };
  }

  function showState() {
    const { name, time } = standing();
    const words = name ? state.dataset[name].replace("{time}", time) : "";
    state.className = `note ${{ same: "good", never: "warn", changed: "warn" }[name] || ""}`;
    if (state.querySelector("b").textContent !== words) state.querySelector("b").textContent = words;
  }

  // An answer that was filled in but never checked is in no record.
  function showUnchecked() {
    const isUnchecked = (draft) => draft && !draft.checked && draft.filled.some(([, value]) => value.trim());
    const open = record ? $$("#list li").map((row) => row.dataset.id).filter((id) => !record.done.includes(id)) : [];
    const ids = open.filter((id) => kept.names(`draft:${record.key} ${id} `).map(kept.json).some(isUnchecked));
    const links = ids.map((id) => Object.assign(document.createElement("a"), { href: `#${id}`, text: id }));
    $("#unchecked span").replaceChildren(...links.flatMap((link) => [" ", link]));
    $("#unchecked").hidden = !ids.length;
  }

  function taken() {
    kept.set(`handed:${record.key}`, JSON.stringify({ stamp: record.stamp, time: Date.now() }));
    showState();
  }

  save.onclick = taken;
  text.oncopy = () => text.selectionEnd - text.selectionStart === text.value.length && taken();
  // Plain HTTP has no clipboard API, and this works everywhere.
  $("#copy").onclick = () => {
    text.focus();
    text.setSelectionRange(0, text.value.length);
    copied.textContent = copied.dataset[document.execCommand("copy") ? "done" : "failed"];
  };

  function report({ error, message }) {
    $("#loaded").className = `note ${error ? "bad" : "good"}`;
    $("#loaded").textContent = error || message;
    $("#loaded").scrollIntoView({ block: "nearest" });
  }

  async function load(blob) {
    if (blob.size > LARGEST) return report({ error: $("#loaded").dataset.large });
    const reply = await page.ask("load", page.student, kept.lines(), await blob.text());
    if (!reply) return;
    kept.add(reply.line);
    if (reply.student && !page.student) page.identify(reply.student);
    else page.refresh();
    report(reply);
  }

  $("#file").onchange = async ({ target }) => {
    if (target.files.length) await load(target.files[0]);
    target.value = "";
  };
  $("#take").onsubmit = (event) => {
    event.preventDefault();
    load(new Blob([$("#pasted").value]));
  };
  addEventListener("beforeunload", (event) => {
    if (kept.atRisk() && standing().name !== "same") event.preventDefault();
  });

  // `overview` is null while there is no id, or no word from Python yet.
  return function show(overview) {
    record = overview;
    const whole = record ? record.text : "";
    $("#give").hidden = !whole;
    $("#nothing").hidden = Boolean(whole || (page.student && !record));
    if (text.value !== whole) {
      text.value = whole;
      copied.textContent = "";
      URL.revokeObjectURL(save.href);
      save.href = URL.createObjectURL(new Blob([whole, "\n"], { type: "text/plain" }));
      save.download = record ? record.file : "";
    }
    showState();
    if (!$("#hand-in").hidden) showUnchecked();
  };
}
