// The files of an archive, by path: a line of names and sizes, then the contents.
export function unpacked(bytes) {
  let end = bytes.indexOf(10) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return new Map(index.map(([path, size]) => [path, bytes.subarray(end, (end += size))]));
}

// Pyodide's settings for a Python that has these files, and no packages from anywhere else.
export function holding(files) {
  return {
    lockFileContents: { info: { python: "3.14", abi_version: "2026_0" }, packages: {} },
    env: { PYTHONPATH: "/lib/python3.14", PYTHONUTF8: "1", PYTHONNODEBUGRANGES: "1" },
    async fsInit(FS) {
      const folders = new Set();
      for (const [path, content] of await files) {
        if (!path.startsWith("/")) continue;
        const folder = path.slice(0, path.lastIndexOf("/"));
        if (folder && !folders.has(folder)) FS.mkdirTree(folder);
        folders.add(folder);
        FS.writeFile(path, content, { canOwn: true });
      }
    },
  };
}
