// Comforts of the rules assistant: gathering photos, streaming an explanation, and keeping an answer for Back.
(() => {
  "use strict";
  if (document.documentElement.dataset.assistant) return;
  document.documentElement.dataset.assistant = "on";

  // A camera gives one photo at a time, and each would replace the last: so they gather in the second field.
  const gathered = new WeakMap();

  function showFiles(upload, files, complaints = []) {
    const transfer = new DataTransfer();
    for (const file of files) transfer.items.add(file);
    gathered.set(upload, files);
    upload.querySelector("[name=photos]").value = "";
    upload.querySelector("[name=files]").files = transfer.files;

    const photos = upload.querySelector(".upload-photos");
    for (const picture of photos.querySelectorAll("img")) URL.revokeObjectURL(picture.src);
    photos.replaceChildren(...files.filter(isPhoto).map((file, index) => thumbnail(upload, file, index)));
    photos.hidden = !photos.children.length;

    const tooLarge = files.reduce((sum, file) => sum + file.size, 0) > Number(upload.dataset.maxBytes);
    const words = [...complaints, tooLarge ? upload.dataset.tooLarge : ""].join(" ").trim();
    const alert = Object.assign(upload.querySelector("[role=alert]"), { textContent: words, hidden: !words });
    upload.classList.toggle("has-files", files.length > 0 && !tooLarge);
    if (words) alert.dispatchEvent(new Event("outcome", { bubbles: true }));
    else upload.querySelector(".upload-send").scrollIntoView({ block: "nearest" });
  }

  function isPhoto(file) {
    return file.type.startsWith("image/") || isHeic(file);
  }

  const isHeic = (file) => /\.hei[cf]$/i.test(file.name) || /hei[cf]/.test(file.type);

  // The server has no decoder for HEIC, but Safari has one. Elsewhere this gives null.
  async function asJpeg(file) {
    const bitmap = await createImageBitmap(file).catch(() => null);
    if (!bitmap) return null;
    const scale = Math.min(1, 4000 / Math.max(bitmap.width, bitmap.height)); // a phone's canvas can be no larger
    const canvas = Object.assign(document.createElement("canvas"), { width: bitmap.width * scale, height: bitmap.height * scale });
    canvas.getContext("2d").drawImage(bitmap, 0, 0, canvas.width, canvas.height);
    bitmap.close();
    const jpeg = await new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.9));
    return jpeg && new File([jpeg], file.name.replace(/\.\w+$/, ".jpg"), { type: jpeg.type });
  }

  function thumbnail(upload, file, index) {
    const button = Object.assign(document.createElement("button"), { type: "button" });
    button.setAttribute("aria-label", `${upload.dataset.remove} ${index + 1}: ${file.name}`);
    button.title = file.name;
    button.append(Object.assign(document.createElement("img"), { src: URL.createObjectURL(file), alt: "" }));
    button.addEventListener("click", () => {
      showFiles(upload, gathered.get(upload).filter((other) => other !== file));
      upload.querySelector(".upload-photos button, [name=photos]").focus();
    });
    const item = document.createElement("li");
    item.append(button);
    return item;
  }

  document.addEventListener("change", async ({ target }) => {
    const upload = target.closest("[data-upload]");
    if (!upload || !target.files) return;
    const [chosen, complaints] = [[], []];
    for (const file of [...target.files]) {
      const usable = isHeic(file) ? await asJpeg(file) : file;
      if (usable) chosen.push(usable);
      else complaints.push(`${file.name}: ${upload.dataset.unreadable}`);
    }
    const onlyPhotos = chosen.every(isPhoto);
    showFiles(upload, onlyPhotos ? [...(gathered.get(upload) ?? []).filter(isPhoto), ...chosen] : chosen, complaints);
    if (!onlyPhotos && upload.classList.contains("has-files")) upload.querySelector(".upload-send button").click();
  });

  document.addEventListener("htmx:xhr:progress", ({ target, detail }) => {
    const bar = target.querySelector("[data-upload].has-files progress");
    if (!bar || !detail.total) return;
    const isNew = bar.hidden;
    Object.assign(bar, { hidden: false, value: detail.loaded / detail.total });
    if (isNew) bar.scrollIntoView({ block: "nearest" });
  });

  // Each line is all that may be shown so far. An empty one, or any failure, leaves the passages alone.
  async function streamExplanation(form) {
    form.removeAttribute("data-explain");
    let html = "";
    try {
      const request = { method: "POST", body: new FormData(form), headers: { Accept: "application/x-ndjson" } };
      form.setAttribute("aria-busy", "true");
      const response = await fetch(form.action, request);
      if (!response.ok) throw new Error(response.statusText);
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      let held = "";
      for (let read = await reader.read(); !read.done; read = await reader.read()) {
        const lines = (held + read.value).split("\n");
        held = lines.pop();
        if (lines.length) form.innerHTML = html = JSON.parse(lines.at(-1));
      }
    } catch {
      html = "";
    }
    form.removeAttribute("aria-busy");
    if (!html) form.remove();
  }

  function start() {
    document.querySelectorAll("[data-explain]").forEach(streamExplanation);
  }

  document.addEventListener("htmx:afterSettle", start);
  document.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target.id !== "assistant") return;
    const answer = target.querySelector("#answer")?.dataset.address;
    // A question's own page takes the address of the answer that it now shows.
    const isOwnPage = answer && location.pathname.includes("/questions/");
    history.replaceState({ ...history.state, answer }, "", isOwnPage ? answer : location.href);
  });

  // Back, or a reload, draws the page afresh, without the answer that was swapped into it.
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted || !history.state?.answer || history.state.answer === document.querySelector("#answer")?.dataset.address) return;
    document.querySelector(`.earlier a[hx-get="${history.state.answer}"]`)?.click();
  });

  document.addEventListener("toggle", ({ target }) => {
    if (target.matches(".passage-page[open]")) target.scrollIntoView({ block: "nearest" });
  }, true);

  start();
  if (matchMedia("(min-width: 56rem)").matches) {
    for (const fold of document.querySelectorAll("[data-open-when-wide]")) fold.open = true;
  }
})();
