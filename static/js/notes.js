// Sends dropped or chosen notes. A folder goes as one zip, so the server has a single way in.
"use strict";
(() => {
  const form = document.getElementById("notes");
  const [status, error, bar] = ["[role=status]", ".error", "progress"].map((each) => form.querySelector(each));
  const THEIR_FOLDER = /\/(\.[^/]*|node_modules)\//;
  // Any other file is sent by name alone, to be listed as skipped.
  const WANTED = /\.(md|markdown|csv|jpe?g|png|webp|gif|hei[cf]|avif)$/i;
  const CRC = Int32Array.from({ length: 256 }, (_, byte) => {
    for (let bit = 0; bit < 8; bit++) byte = (byte >>> 1) ^ (byte & 1 ? 0xedb88320 : 0);
    return byte;
  });
  const isZip = (path) => /[.]zip$/i.test(path);
  let busy = false;

  async function checksum(file) {
    let sum = -1;
    for (let at = 0; at < file.size; at += 2 ** 24) {
      const bytes = new Uint8Array(await file.slice(at, at + 2 ** 24).arrayBuffer());
      for (let i = 0; i < bytes.length; i++) sum = CRC[(sum ^ bytes[i]) & 255] ^ (sum >>> 8);
    }
    return ~sum;
  }

  // Little-endian fields, each as its number of bytes and its value.
  const fields = (...pairs) => Uint8Array.from(pairs.flatMap(([size, value]) => Array.from({ length: size }, (_, at) => (at < 4 ? value >>> (8 * at) : 0))));

  async function zipped(files) {
    const onlyZips = files.every(({ path }) => isZip(path));
    const kept = files.map(({ path, file }) => ({ path, file: onlyZips || WANTED.test(path) ? file : new Blob() }));
    mustFit(kept);
    const [parts, directory] = [[], []];
    let at = 0;
    for (let first = 0; first < kept.length; first += 32) {
      const lot = kept.slice(first, first + 32);
      const sums = await Promise.all(lot.map(({ file }) => (file ? checksum(file).catch(() => null) : null)));
      lot.forEach(({ path, file }, place) => {
        // One that cannot be read goes with a wrong sum, so that the server names it.
        const [body, sum] = sums[place] === null ? [new Blob(["?"]), 0] : [file, sums[place]];
        const name = new TextEncoder().encode(path);
        const about = fields([2, 20], [2, 0x800], [4, 0], [2, 33], [4, sum], [4, body.size], [4, body.size], [2, name.length], [2, 0]);
        parts.push(fields([4, 0x04034b50]), about, name, body);
        directory.push(fields([4, 0x02014b50], [2, 20]), about, fields([10, 0], [4, at]), name);
        at += 30 + name.length + body.size;
      });
      bar.value = first / kept.length;
    }
    const listed = new Blob(directory);
    return new Blob([...parts, listed, fields([4, 0x06054b50], [4, 0], [2, kept.length], [2, kept.length], [4, listed.size], [4, at], [2, 0])]);
  }

  function mustFit(files) {
    const { mostMb, mostFiles } = form.dataset;
    if (files.length > mostFiles || files.reduce((sum, { file }) => sum + (file?.size ?? 0), 0) > mostMb * 2 ** 20) {
      throw new RangeError(`That is over ${mostMb / 1024} GB or ${Number(mostFiles).toLocaleString("en")} files. Import one of its folders at a time.`);
    }
  }

  async function* within(entry) {
    const path = entry.fullPath.slice(1);
    if (entry.isFile) yield { path, file: await new Promise((done) => entry.file(done, () => done(null))) };
    if (entry.isFile || THEIR_FOLDER.test(`${path}/`)) return;
    const reader = entry.createReader();
    for (let some; (some = await new Promise((done, fail) => reader.readEntries(done, fail))).length; ) {
      for (const each of some) yield* within(each);
    }
  }

  function upload(packed) {
    const [request, data] = [new XMLHttpRequest(), new FormData(form)];
    data.set("notes", packed, "notes");
    status.textContent = "Sending your notes…";
    request.upload.onprogress = ({ loaded, total }) => (bar.value = loaded / total);
    request.open("POST", form.action);
    request.setRequestHeader("HX-Request", "true");
    return new Promise((done, fail) => {
      request.onloadend = () => {
        const next = request.getResponseHeader("HX-Redirect");
        if (next) return done(next);
        const refused = request.getResponseHeader("Content-Type")?.includes("json") && JSON.parse(request.responseText).errors;
        const trouble = request.status === 413 ? "That is too large for this site. Import one of its folders at a time." : "The notes could not be sent. Try again in a moment.";
        fail(new RangeError(refused ? Object.values(refused).flat().join(" ") : trouble));
      };
      request.send(data);
    });
  }

  async function send(found) {
    if (busy) return;
    [busy, error.hidden, bar.hidden, status.textContent] = [true, true, false, "Reading your files…"];
    bar.removeAttribute("value");
    try {
      const files = [];
      for await (const each of found) if (!THEIR_FOLDER.test(each.path)) files.push(each);
      const alone = files.length === 1 && isZip(files[0].path);
      if (alone) mustFit(files);
      location.assign(await upload(alone ? files[0].file : await zipped(files)));
    } catch (cause) {
      error.textContent = cause instanceof RangeError ? cause.message : "Those files could not be read. Zip the folder, and choose the zip.";
      error.hidden = false;
    }
    [busy, bar.hidden, status.textContent] = [false, true, ""];
    form.reset();
  }

  const named = (files) => [...files].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
  form.addEventListener("change", ({ target }) => send(named(target.files)));
  document.addEventListener("dragover", (event) => (event.preventDefault(), form.classList.add("over")));
  document.addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || form.classList.remove("over"));
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    form.classList.remove("over");
    // They can be asked for only during the event.
    const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
    const walk = async function* () {
      for (const entry of entries) yield* within(entry);
    };
    if (event.dataTransfer.files.length) send(entries.length ? walk() : named(event.dataTransfer.files));
  });
})();
