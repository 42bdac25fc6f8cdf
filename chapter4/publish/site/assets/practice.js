// The practice page: whose it is, what it shows, and its calls to desk.py.
// practice.html?e=4.1.1,4.2 lists one homework; #4.1.1 and #hand-in are the other views.
"use strict";

(() => {
  const page = { student: kept.get("student") || "", id: "", ready: false, ask, refresh, identify };
  const [openExercise, showRecord] = [answering(page), handing(page)];
  const rows = homework();
  const ids = rows.map((row) => row.dataset.id);
  const title = document.title;
  const BATCH = 10; // exercises
  let python = null;
  let marked = ""; // the student whose work has been marked once

  // The rows of the exercises that the link names, or of all. The others leave the list.
  function homework() {
    const all = $$("#list li");
    const named = new URLSearchParams(location.search).getAll("e").join().normalize("NFKC");
    const names = named.split(/[\s,、;]+/).map((name) => name.replace(/[.。)]+$/, "")).filter(Boolean);
    const means = (name, row) => `${row.dataset.id}.`.toLowerCase().startsWith(`${name}.`.toLowerCase());
    const chosen = all.filter((row) => names.some((name) => means(name, row)));
    const unknown = names.filter((name) => !all.some((row) => means(name, row)));
    $("#unknown").textContent = $("#unknown").dataset.text.replace("{ids}", () => unknown.join(", "));
    $("#unknown").hidden = !unknown.length;
    if (!chosen.length) return all;
    for (const row of all) if (!chosen.includes(row)) row.remove();
    for (const set of $$("#list section")) if (!set.querySelector("li")) set.remove();
    $("#all").hidden = false;
    return chosen;
  }

  function start() {
    python = startPython(({ fraction, text }) => {
      $("#loading").hidden = fraction >= 1;
      $("#loading progress").value = fraction;
      $("#stage").textContent = text;
    });
    python.then(() => (page.ready = true), fail);
  }

  function fail(error) {
    $("#loading").hidden = true;
    $("#failure p").textContent = error.message;
    $("#failure").hidden = false;
    $("#failure").scrollIntoView({ block: "nearest" });
  }

  // The reply of a function in desk.py. If there is none, the page says why.
  async function ask(name, ...given) {
    try {
      return await (await python)(`chapter4.publish.site.desk:${name}`, given);
    } catch (error) {
      fail(error);
      return null;
    }
  }

  async function refresh() {
    const { student, id } = page;
    $("#blocked").hidden = kept.works();
    // Marking a term's work takes a slow phone long, and neither a check nor handing in should wait
    // for it. So the record comes first, and the first marking goes in batches, which Python caches.
    const overview = async (some) => {
      const reply = await ask("overview", student, kept.lines(), some);
      return student === page.student && id === page.id && reply;
    };
    const record = student && (await overview([]));
    if (record) showRecord(record);
    if (!record || id) return;
    for (let i = BATCH; i < ids.length && record.text && marked !== student; i += BATCH) {
      if (!(await overview(ids.slice(i - BATCH, i)))) return;
    }
    marked = student;
    const whole = await overview(ids);
    if (whole) showProgress(whole);
  }

  function showProgress(overview) {
    for (const row of rows) {
      const signs = row.querySelector(".signs");
      signs.textContent = overview ? overview.signs[row.dataset.id] || signs.dataset.untried : "";
      row.classList.toggle("done", Boolean(overview) && overview.done.includes(row.dataset.id));
    }
    for (const total of $$(".total")) total.textContent = overview ? overview.total : "";
    $("#score").hidden = !page.student;
    $("#score progress").value = overview ? overview.done.length / ids.length : 0;
    showRecord(overview);
  }

  function identify(student) {
    page.student = student;
    if (student && student !== kept.get("student")) kept.set("student", student);
    $("#who b").textContent = $("#student").value = student;
    $("#who").hidden = !student;
    $("#identify").hidden = Boolean(student);
    showProgress(null);
    openExercise();
    refresh();
  }

  function route() {
    const place = [...ids, "hand-in"].find((id) => [id, encodeURI(id)].includes(location.hash.slice(1)));
    const at = ids.indexOf(place);
    const view = $(at >= 0 ? "#exercise" : place ? "#hand-in" : "#list");
    page.id = ids[at] || "";
    for (const each of $$(".view")) each.hidden = each !== view;
    $("#back").hidden = !place;
    $(view.id === "hand-in" ? "#state-here" : "main > footer").append($("#state"));
    if (page.id) {
      $("#exercise h1").replaceChildren(...$$(".number, .title", rows[at]).flatMap((x) => [x.cloneNode(true), " "]));
      $("#turn [rel=prev]").href = `#${ids[at - 1] || ""}`;
      $("#turn [rel=next]").href = `#${ids[at + 1]}`;
      $("#turn [rel=next]").hidden = !ids[at + 1];
      $("#turn > :last-child").hidden = Boolean(ids[at + 1]);
    }
    document.title = place ? `${view.querySelector("h1").textContent} · ${title}` : title;
    return view;
  }

  addEventListener("hashchange", () => {
    const row = rows[ids.indexOf(page.id)];
    const view = route();
    openExercise();
    refresh();
    scrollTo(0, 0);
    if (row && view.id === "list") row.querySelector("a").focus();
    else view.querySelector("h1").focus({ preventScroll: true });
  });
  $(".skip").onclick = (event) => {
    event.preventDefault(); // its #main is no view
    $(".view:not([hidden]) h1").focus();
  };
  $("#identify").onsubmit = (event) => {
    event.preventDefault();
    identify($("#student").value.replace(/\p{C}/gu, "").trim());
    $(page.student ? ".view:not([hidden]) h1" : "#student").focus();
  };
  $("#who button").onclick = () => {
    $("#identify").hidden = false;
    $("#student").select();
  };
  $("#failure button").onclick = () => {
    $("#failure").hidden = true;
    if (!page.ready) start();
    openExercise();
    refresh();
  };

  function catchUp() {
    const student = kept.get("student") || page.student;
    if (student === page.student) refresh();
    else identify(student);
  }
  kept.watch(catchUp);
  addEventListener("pageshow", ({ persisted }) => persisted && catchUp());

  start();
  route();
  identify(page.student);
})();
