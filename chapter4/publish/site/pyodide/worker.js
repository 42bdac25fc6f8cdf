// Python's own thread. It tells assets/python.js of each step, so that silence means trouble.
// runtime.py puts unpack.js before this.

const fail = (kind, error) => postMessage({ failed: kind, cause: String(error?.message ?? error) });
const address = (archive) => new URL(archive.name, location.href);

// The archives are gzipped files, unpacked here, since a plain server compresses only HTML.
async function download(archive, arrived) {
  try {
    const response = await fetch(address(archive));
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, out) {
        arrived(chunk.length);
        out.enqueue(chunk);
      },
    });
    const stream = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    return new Uint8Array(await new Response(stream).arrayBuffer());
  } catch (error) {
    fail("download", error);
    throw error;
  }
}

// Python's `import` cannot wait for a promise, so this request blocks.
function downloadLater(archive) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address(archive), false);
    request.responseType = "arraybuffer";
    postMessage({ fetching: true });
    request.send();
    if (request.status !== 200) throw new Error(`HTTP ${request.status}`);
    postMessage({ fetching: false });
    return request.response;
  } catch (error) {
    fail("download", error);
    throw error;
  }
}

async function start({ archives, language }) {
  const needed = [archives.engine, archives.libraries, archives.book];
  const total = needed.reduce((sum, archive) => sum + archive.size, 0);
  let loaded = 0;
  const arrived = (size) => postMessage({ loaded: (loaded += size), total });
  const [engine, libraries, book] = needed.map((archive) => download(archive, arrived));
  const compiled = engine.then(WebAssembly.compile).catch((error) => fail("old", error));
  const files = new Map([...unpacked(await libraries), ...unpacked(await book)]);
  const module = await compiled;

  const script = (name) =>
    import(URL.createObjectURL(new Blob([files.get(name)], { type: "text/javascript" })));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map(script),
  ).catch((error) => fail("old", error));
  // Pyodide would fetch its engine and standard library itself, and wait for ever if they failed.
  self.fetch = async () => new Response("");
  WebAssembly.instantiateStreaming = (_, imports) =>
    WebAssembly.instantiate(module, imports).then(
      (instance) => ({ instance, module }),
      (error) => fail("old", error),
    );
  const indexURL = new URL(".", location.href).href;
  const python = await loadPyodide({ indexURL, createPyodideModule, ...holding(files) });
  postMessage({ running: true });
  const bridge = python.pyimport("chapter4.publish.site.pyodide.bridge");
  bridge.start(language, () => downloadLater(archives.later));
  return bridge;
}

let bridge;
onmessage = async ({ data }) => {
  try {
    if (bridge) return postMessage({ result: bridge.call(data.target, data.given) });
    bridge = await start(data);
    postMessage({ result: "null" });
  } catch (error) {
    console.error(error);
    fail("fault", String(error.message).trim().split("\n").pop());
  }
};
