// Sends many rulebooks in parts, with their folders' names, so that a folder of any size fits the server's limits.
(() => {
  "use strict";
  const PART_BYTES = 50 * 1024 * 1024;
  const PART_FILES = 50;
  const form = document.getElementById("batch");
  const progress = form.querySelector("progress");
  const failure = form.querySelector("[data-failure]");
  const button = form.querySelector("[type=submit]");
  const sent = new Set();
  let begun = { batch: "" };

  const pathOf = (file) => file.webkitRelativePath || file.name;
  const isAPdf = (file) => /\.pdf$/i.test(file.name) && !/(^|\/)(\.|__MACOSX)/.test(pathOf(file));

  function nextPart(files) {
    let bytes = 0;
    return files.slice(0, PART_FILES).filter((file, place) => (bytes += file.size) <= PART_BYTES || place === 0);
  }

  async function send(part) {
    const body = new FormData();
    for (const name of ["csrfmiddlewaretoken", "group"]) body.set(name, form.elements[name].value);
    body.set("batch", begun.batch);
    body.set("paths", JSON.stringify(part.map(pathOf)));
    for (const file of part) body.append("folder", file);
    const reply = await fetch(location.pathname, { method: "POST", body });
    const answer = await reply.json();
    if (!reply.ok) throw new Error("refused", { cause: answer.detail });
    begun = answer;
  }

  form.addEventListener("submit", async (event) => {
    const files = [...form.elements.pdfs.files, ...form.elements.folder.files].filter(isAPdf);
    if (!files.length) return; // the server says what is missing
    event.preventDefault();
    Object.assign(progress, { hidden: false, max: files.length });
    failure.hidden = button.disabled = true;
    try {
      for (let left; (left = files.filter((file) => !sent.has(file))).length;) {
        progress.value = files.length - left.length;
        const part = nextPart(left);
        await send(part);
        for (const file of part) sent.add(file);
      }
      location.assign(begun.url);
    } catch (error) {
      Object.assign(failure, { hidden: false, textContent: error.cause ?? form.dataset.failed });
      button.disabled = false;
    }
  });
})();
