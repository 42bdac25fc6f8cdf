// Python for a page that holds `runtime.settings`. Written for old browsers too, to tell them so.
//
//   const call = await startPython(({fraction, text}) => …);
//   await call("chapter4.module:function", [arguments] or {keywords});
//
// Both fail with an Error whose message is for the student, and whose `kind` is "old",
// "download", "slow" or "fault". The next call then starts Python afresh.
function startPython(onProgress) {
  const settings = JSON.parse(document.getElementById("python").textContent);
  const { texts, seconds } = settings;
  let worker = null;

  function failure(kind, cause) {
    const error = new Error(texts[kind] + (cause ? ` (${cause})` : ""));
    error.kind = kind;
    return error;
  }

  function report(fraction, text) {
    if (onProgress) onProgress({ fraction, text });
  }

  // Send one message and wait for its result. `silence` is what it means if nothing comes.
  function ask(message, silence) {
    return new Promise((resolve, reject) => {
      // Ticks are counted, not read from the clock, since a phone stops a hidden page.
      let left = seconds[silence];
      const expect = (kind) => (left = seconds[(silence = kind)]);
      const watch = setInterval(() => --left < 0 && stop(silence), 1000);
      const usual = message.target ? "slow" : "starting";

      function stop(kind, cause) {
        clearInterval(watch);
        worker.terminate();
        worker = null;
        reject(failure({ later: "download", starting: "old" }[kind] || kind, cause));
      }

      // A script that cannot be fetched gives a bare event; one that cannot be run, a message.
      worker.onerror = (event) => worker && stop(event.message ? "old" : "download", event.message);
      worker.onmessage = ({ data, target }) => {
        if (target !== worker) return;
        if (data.failed) return stop(data.failed, data.cause);
        if ("fetching" in data) return expect(data.fetching ? "later" : usual);
        if (data.running) return report(0.9, texts.starting);
        if (data.total) {
          const part = Math.min(data.loaded / data.total, 1);
          const megabytes = (size) => (size / 1e6).toFixed(1);
          const amount = `${megabytes(data.loaded)} / ${megabytes(data.total)} MB`;
          expect(part < 1 ? "download" : "starting");
          return report(0.8 * part, part < 1 ? `${texts.loading} ${amount}` : texts.starting);
        }
        clearInterval(watch);
        resolve(JSON.parse(data.result));
      };
      worker.postMessage(message);
    });
  }

  function start() {
    if (location.protocol === "file:") throw failure("file");
    if (!window.Worker || !window.WebAssembly || !window.DecompressionStream) throw failure("old");
    report(0, texts.loading);
    worker = new Worker(settings.worker, { type: "module" });
    return ask(settings, "download").then(() => report(1, ""));
  }

  let queue = Promise.resolve().then(start);

  function call(target, given) {
    const result = queue
      .then(() => worker || start())
      .then(() => ask({ target, given: JSON.stringify(given || []) }, "slow"));
    queue = result.catch(() => {});
    return result;
  }

  return queue.then(() => call);
}
