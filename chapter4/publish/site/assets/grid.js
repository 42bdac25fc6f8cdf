// A grid of text cells that takes a paste from a spreadsheet. Python reads the cells.
"use strict";

// The rows of pasted text. Spreadsheets part cells with tabs, and quote one that holds a new line.
function pastedRows(text) {
  text = text.replace(/\r\n?/g, "\n").replace(/^\n+|\n+$/g, "");
  const lines = text.split("\n").filter((line) => line.trim());
  const everywhere = (pattern) => lines.length > 1 && lines.every((line) => pattern.test(line));
  let mark = "\\t";
  if (!text.includes("\t")) {
    if (everywhere(/^\s*\|.*\|\s*$/)) {
      const rows = lines.filter((line) => !/^[\s|:]*--[-\s|:]*$/.test(line)); // a Markdown table
      return rows.map((line) => line.split("|").slice(1, -1).map((cell) => cell.trim()));
    }
    // The comma in 1,200 parts nothing, if every comma is of that kind.
    const commas = /[,，]/.test(text.replace(/\b\d{1,3}(,\d{3})+\b/g, ""));
    if (everywhere(/[;；]/)) mark = ";；";
    else if (commas && everywhere(/[,，]/)) mark = ",，";
    else if (everywhere(/\S\s+\S/)) text = lines.map((x) => x.trim().replace(/\s+/g, "\t")).join("\n");
  }
  const cell = new RegExp(`(?: *"((?:[^"]|"")*)" *|([^${mark}\\n]*))([${mark}]|\\n)`, "gy");
  const rows = [[]];
  for (const [, quoted, plain, end] of `${text}\n`.matchAll(cell)) {
    const content = quoted === undefined ? plain : quoted.replace(/""/g, '"');
    rows[rows.length - 1].push(content.replace(/\s+/g, " ").trim());
    if (end === "\n") rows.push([]);
  }
  rows.pop();
  // A header that was written without its empty corner.
  if (rows.length > 1 && rows.slice(1).every((row) => row.length === rows[0].length + 1)) {
    if (rows[0][0] && mark !== ",，") rows[0].unshift("");
  }
  return rows;
}

class Grid {
  // `events` has changed(), replacing() before a paste takes the whole grid, and tooLarge().
  constructor(element, { most, cell }, events) {
    Object.assign(this, { most, label: cell, events, table: element.querySelector("table") });
    this.table.addEventListener("paste", (event) => this.paste(event));
    this.table.addEventListener("keydown", (event) => this.move(event));
    for (const button of element.querySelectorAll("[data-axis]")) {
      button.onclick = () => {
        const size = this.size;
        if (size[button.dataset.axis]++ > most) return events.tooLarge();
        this.fill(this.cells, ...size);
        events.changed();
        (button.dataset.axis === "0" ? this.at(size[0] - 1, 0) : this.at(0, size[1] - 1)).focus();
      };
    }
  }

  get cells() {
    return [...this.table.rows].map((row) => [...row.cells].map((cell) => cell.firstChild.value));
  }

  get size() {
    return [this.table.rows.length, this.table.rows[0].cells.length];
  }

  at(i, j) {
    return this.table.querySelector(`tr:nth-child(${i + 1}) > :nth-child(${j + 1}) input`);
  }

  place(input) {
    return [input.closest("tr").rowIndex, input.parentNode.cellIndex];
  }

  // Show these cells, in at least so many rows and columns.
  fill(cells, height = 2, width = 2) {
    width = Math.max(width, ...cells.map((row) => row.length));
    this.table.textContent = "";
    for (let i = 0; i < Math.max(height, cells.length); i++) {
      const row = this.table.insertRow();
      for (let j = 0; j < width; j++) {
        const input = row.insertCell().appendChild(document.createElement("input"));
        Object.assign(input, { value: (cells[i] || [])[j] || "", spellcheck: false });
        input.setAttribute("autocapitalize", "off");
        input.setAttribute("aria-label", this.label.replace("{row}", i + 1).replace("{column}", j + 1));
      }
    }
  }

  // Grey names for the rows and the columns that have none, and columns as wide as their text.
  suggest(row, column) {
    [...this.table.querySelectorAll("input")].forEach((input) => {
      const [i, j] = this.place(input);
      input.placeholder = (i && !j ? row(i) : j && !i ? column(j) : "") || "";
      const letters = (input.value || input.placeholder).replace(/[\u2e80-\uffef]/g, "xx").length;
      input.style.minWidth = `${Math.min(letters, 20) + 1.5}ch`;
    });
  }

  move(event) {
    const step = { ArrowUp: -1, ArrowDown: 1, Enter: 1 }[event.key];
    if (!step || event.isComposing) return;
    event.preventDefault();
    const [i, j] = this.place(event.target);
    const next = this.at(i + step, j);
    if (next) next.focus();
  }

  paste(event) {
    const rows = pastedRows(event.clipboardData.getData("text/plain"));
    const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
    if (rows.length < 2 && width < 2) return;
    event.preventDefault();
    const block = rows.length > 1 && width > 1;
    let [top, left] = this.place(event.target);
    const word = (text) => /\p{L}/u.test((text || "").replace(/[元万亿]|\de/gi, ""));
    const named = block && rows.slice(1).some((row) => word(row[0]));
    if (block && (!rows[0][0] || (named && rows[0].slice(1).some(word)))) top = left = 0;
    if (Math.max(top + rows.length, left + width) > this.most + 1) return this.events.tooLarge();
    // A block ends the table, so that no row of an earlier one stays behind.
    let cells = this.cells;
    if (block) cells = cells.slice(0, top + rows.length).map((row) => row.slice(0, left + width));
    if (block) this.events.replacing();
    rows.forEach((row, i) => {
      const line = (cells[top + i] = cells[top + i] || []);
      for (let j = 0; j < width; j++) line[left + j] = row[j] || "";
    });
    this.fill(cells);
    this.at(top, left).focus();
    this.events.changed();
  }
}
