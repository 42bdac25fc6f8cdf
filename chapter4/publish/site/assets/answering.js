// One exercise on the practice page: its forms, hints and solution.
"use strict";

const $ = (selector) => document.querySelector(selector);
const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];

// `page` has the student and the exercise on show, and `ask` and `refresh` (see practice.js).
function answering(page) {
  const question = $("#question");
  const filled = (form) => [...new FormData(form)];
  const boxes = (form) => $$("input:not([type])", form);
  const keepDraft = (form, checked) =>
    kept.set(`draft:${form.dataset.draft}`, JSON.stringify({ filled: filled(form), checked }));
  let turn = 0; // a reply is shown only if its question still is

  // Do a step that goes into the record. It is kept before anything is shown.
  async function step(button, show, name, ...more) {
    if (button.getAttribute("aria-busy")) return;
    const asked = turn;
    button.setAttribute("aria-busy", "true");
    const reply = await page.ask(name, page.student, kept.lines(), page.id, ...more);
    button.removeAttribute("aria-busy");
    if (!reply) return;
    kept.add(reply.line);
    if (asked === turn) show(reply);
    page.refresh();
  }

  function showHelp({ soFar, hints, hintsLeft, solution }) {
    showProse($("#so-far"), soFar);
    showProse($("#hints"), hints);
    showProse($("#worked > div"), solution);
    $("#hint").hidden = !hintsLeft;
    $("#reveal").hidden = Boolean(solution);
    $("#worked").hidden = !solution;
    $("#sure").hidden = true;
    $("#help").hidden = false;
  }

  async function showReading(form) {
    const [box, line] = [form.querySelector(".formula"), form.querySelector(".reading")];
    if (!box || !form.isConnected) return;
    const text = box.value;
    const html = text.trim() && (await page.ask("reading", page.student, page.id, form.dataset.part, text));
    if (box.value === text) showProse(line, html || "");
  }

  function restore(form) {
    for (const [name, value] of kept.json(`draft:${form.dataset.draft}`)?.filled || []) {
      for (const field of $$("[name]", form).filter((field) => field.name === name)) {
        if (!field.matches("[type]")) field.value = value;
        else if (field.value === value) field.checked = true;
      }
    }
    showReading(form);
  }

  question.addEventListener("input", ({ target }) => {
    const { form } = target;
    if (target.type === "checkbox" && target.checked) {
      const isNone = (box) => box.value === "none";
      for (const box of $$("input", form)) if (isNone(box) !== isNone(target)) box.checked = false;
    }
    form.querySelector(".reply").classList.add("stale");
    keepDraft(form, false);
    clearTimeout(form.waiting);
    form.waiting = setTimeout(showReading, 350, form);
  });

  // In a grid, Enter goes to the next empty box.
  question.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !event.target.matches(".grid input")) return;
    const empty = boxes(event.target.form).find((box) => !box.value && box !== event.target);
    if (!empty || !event.target.value) return;
    event.preventDefault();
    empty.focus();
  });

  // A block of a spreadsheet's cells fills a grid that has as many boxes.
  question.addEventListener("paste", (event) => {
    if (!event.target.matches(".grid input")) return;
    const rows = event.clipboardData.getData("text").trim().split(/\r?\n/);
    const [cells, all] = [rows.flatMap((row) => row.split("\t")), boxes(event.target.form)];
    const height = $$("th[scope=row]", event.target.form).length;
    if (cells.length !== all.length || ![rows.length, all.length].includes(height)) return;
    event.preventDefault();
    all.forEach((box, i) => (box.value = cells[i]));
    event.target.dispatchEvent(new Event("input", { bubbles: true }));
  });

  question.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = event.target;
    const [place, given] = [form.querySelector(".reply"), filled(form)];
    keepDraft(form, true);
    const show = ({ status, reply, soFar }) => {
      place.className = `reply note ${{ correct: "good", wrong: "bad" }[status] || "warn"}`;
      place.classList.toggle("stale", String(given) !== String(filled(form)));
      showProse(place, reply);
      showProse($("#so-far"), soFar);
      place.scrollIntoView({ block: "nearest" });
    };
    step(form.querySelector("button"), show, "check", form.dataset.part, given);
  });

  const helped = (selector) => (reply) => {
    showHelp(reply);
    $(selector).focus();
  };
  $("#hint").onclick = () => step($("#hint"), helped("#hints"), "hint");
  $("#sure button").onclick = () => step($("#sure button"), helped("#worked h2"), "solution");
  $("#reveal").onclick = () => {
    $("#sure").hidden = !$("#sure").hidden;
    $("#sure").scrollIntoView({ block: "nearest" });
  };

  // Show the words at once, and the student's own question as soon as Python has it.
  return async function open() {
    const asked = ++turn;
    if (!page.id) return question.replaceChildren();
    showProse(question, document.getElementById(`words-${page.id}`).innerHTML);
    $("#help").hidden = true;
    $("#blanks").hidden = page.ready || !page.student || !question.textContent.includes("□");
    const reply = page.student && (await page.ask("question", page.student, kept.lines(), page.id));
    if (!reply || asked !== turn) return;
    $("#blanks").hidden = true;
    showProse(question, reply.question);
    showHelp(reply);
    $$("form", question).forEach(restore);
  };
}
