// The site's worker as Pyodide's manual would have it: its own files, and the packages' wheels.
import { loadPyodide } from "./pyodide.mjs";

let bridge;
onmessage = async ({ data }) => {
  if (bridge) return postMessage({ result: bridge.call(data.target, data.given) });
  postMessage({ loaded: 1, total: 1 }); // or the page would take the silence for a stalled download
  const wheels = await (await fetch("wheels.json")).json();
  const python = await loadPyodide({ packages: wheels.map((name) => new URL(name, location).href) });
  bridge = python.pyimport("chapter4.publish.site.pyodide.bridge");
  bridge.start(data.language);
  postMessage({ result: "null" });
};
