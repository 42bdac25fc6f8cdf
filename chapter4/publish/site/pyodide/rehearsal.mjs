// Runs rehearsal.py in Pyodide, under Node, in a folder that archives.py has filled.
import { readFileSync, writeFileSync } from "node:fs";
import { holding, unpacked } from "./unpack.mjs";

try {
  const { loadPyodide } = await import("./pyodide.mjs");
  writeFileSync("python_stdlib.zip", ""); // its modules are among the files
  const files = unpacked(new Uint8Array(readFileSync("files")));
  const python = await loadPyodide({ indexURL: process.cwd(), ...holding(files) });
  writeFileSync("found.json", python.pyimport("chapter4.publish.site.pyodide.rehearsal").main());
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
