// What the browser keeps for the practice page. Later versions must go on reading these names.
//
//   chapter4:student       the id that was typed last
//   chapter4:work:ANY      one line of a record's file. Lines are added under new names and never
//                          changed, so two tabs cannot overwrite each other's.
//   chapter4:handed:KEY    {stamp, time} of a student's record when it was last taken to hand in
//   chapter4:draft:PART    {filled, checked} of one part's form. PART begins "KEY EXERCISE ".
"use strict";

const kept = (() => {
  const PREFIX = "chapter4:";
  const refused = new Map(); // what storage would not take: it lasts as long as the page

  function attempt(action, otherwise) {
    try {
      return action();
    } catch (blockedOrFull) {
      return otherwise;
    }
  }

  const write = (name, value) => attempt(() => !localStorage.setItem(PREFIX + name, value), false);

  function get(name) {
    return refused.has(name) ? refused.get(name) : attempt(() => localStorage.getItem(PREFIX + name), null);
  }

  function set(name, value) {
    refused.set(name, value);
    for (const waiting of refused) if (write(...waiting)) refused.delete(waiting[0]);
  }

  function names(start) {
    const stored = attempt(() => Object.keys(localStorage), []).filter((name) => name.startsWith(PREFIX));
    const all = new Set([...stored.map((name) => name.slice(PREFIX.length)), ...refused.keys()]);
    return [...all].filter((name) => name.startsWith(start));
  }

  const atRisk = () => [...refused.keys()].some((name) => name.startsWith("work:"));

  return {
    get,
    set,
    names,
    atRisk,
    lines: () => names("work:").map(get).filter(Boolean),
    json: (name) => attempt(() => JSON.parse(get(name)), null),
    add: (line) => line && set(`work:${Date.now()}-${Math.random().toString(36).slice(2)}`, line),
    works() {
      const room = write("probe", " ".repeat(500));
      attempt(() => localStorage.removeItem(PREFIX + "probe"));
      return room && !atRisk();
    },
    // Changes that another tab makes.
    watch: (react) =>
      addEventListener("storage", ({ key }) => /^chapter4:(draft|probe)/.test(key) || react()),
  };
})();
