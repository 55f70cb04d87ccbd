// Turns a box of lines into an autocomplete. The box stays in the form, hidden, and holds the value.
(() => {
  "use strict";
  const PAUSE_MS = 150;

  function element(tag, attributes = {}, text = "") {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.textContent = text;
    return made;
  }

  class Picker {
    constructor(root) {
      this.texts = root.dataset;
      this.box = root.querySelector("textarea");
      this.labels = new Map(Object.entries(JSON.parse(root.dataset.labels)));
      this.values = this.box.value.split("\n").filter(Boolean);
      this.offers = [];
      this.active = -1;
      this.asked = 0;

      const id = this.box.id;
      this.box.removeAttribute("id");
      this.box.required = false;
      this.box.hidden = true;
      this.picked = element("ul", { class: "picked" });
      this.input = element("input", {
        id, type: "text", role: "combobox", autocomplete: "off", placeholder: this.texts.hint,
        "aria-autocomplete": "list", "aria-controls": `${id}-offers`, "aria-expanded": "false",
      });
      for (const name of ["aria-describedby", "aria-invalid"]) {
        if (this.box.hasAttribute(name)) this.input.setAttribute(name, this.box.getAttribute(name));
      }
      const name = root.closest(".field").querySelector("label").textContent;
      this.menu = element("ul", { id: `${id}-offers`, class: "menu", role: "listbox", "aria-label": name, hidden: "" });
      this.status = element("div", { class: "help", role: "status" });
      root.append(this.input, this.menu, this.status, this.picked);

      this.input.addEventListener("input", () => {
        this.close();
        this.store();
        this.timer = setTimeout(() => this.suggest(), PAUSE_MS);
      });
      this.input.addEventListener("keydown", (event) => this.press(event));
      this.input.addEventListener("blur", () => this.close());
      this.menu.addEventListener("mousedown", (event) => event.preventDefault()); // the focus stays in the field
      this.draw();
    }

    get typed() {
      return this.input.value.trim();
    }

    // What is typed but not yet chosen is sent too, so that it is never silently lost.
    store() {
      const kept = this.typed && !this.texts.several ? [] : this.values;
      this.box.value = [...kept, this.typed].filter(Boolean).join("\n");
    }

    draw() {
      this.picked.replaceChildren(...this.values.map((value, place) => {
        const label = this.labels.get(value) ?? value;
        const chip = element("li", {}, label);
        const button = (sign, action, attributes, values) => {
          const made = element("button", { type: "button", "aria-label": `${action}: ${label}`, ...attributes }, sign);
          made.addEventListener("click", () => this.change(values));
          chip.append(made);
        };
        const others = this.values.filter((other) => other !== value);
        if (place && this.texts.earlier) {
          button("←", this.texts.earlier, { "data-earlier": value }, others.toSpliced(place - 1, 0, value));
        }
        button("✕", this.texts.remove, {}, others);
        return chip;
      }));
      this.store();
    }

    change(values) {
      const moved = document.activeElement.dataset.earlier;
      this.values = values;
      this.draw();
      this.box.dispatchEvent(new Event("change", { bubbles: true }));
      const again = [...this.picked.querySelectorAll("[data-earlier]")].find((each) => each.dataset.earlier === moved);
      (again ?? this.input).focus();
    }

    choose({ value, label, isNew }) {
      if (!isNew) this.labels.set(value, label);
      this.input.value = "";
      this.close();
      this.change(this.texts.several ? [...new Set([...this.values, value])] : [value]);
    }

    async suggest() {
      if (!this.typed) return;
      const turn = ++this.asked;
      const url = new URL(this.texts.picker, location.href);
      url.searchParams.set("q", this.typed);
      const found = await fetch(url).then((reply) => reply.json()).then((reply) => reply.results, () => null);
      if (turn !== this.asked) return;
      const same = (text) => text.toLowerCase() === this.typed.toLowerCase();
      this.offers = (found ?? []).filter(({ value }) => !this.values.includes(value));
      if (found && this.texts.new && !found.some(({ value, label }) => same(value) || same(label))) {
        this.offers.push({ value: this.typed, label: `${this.texts.new}: ${this.typed}`, isNew: true });
      }
      this.menu.replaceChildren(...this.offers.map((offer, place) => {
        const option = element("li", { id: `${this.menu.id}-${place}`, role: "option" }, offer.label);
        option.addEventListener("click", () => this.choose(offer));
        return option;
      }));
      this.status.textContent = this.offers.length ? "" : this.texts[found ? "none" : "failed"];
      this.highlight(this.offers.length ? 0 : -1);
    }

    highlight(place) {
      this.active = place;
      this.menu.hidden = place < 0;
      this.input.setAttribute("aria-expanded", place >= 0);
      [...this.menu.children].forEach((option, at) => option.setAttribute("aria-selected", at === place));
      if (place < 0) return this.input.removeAttribute("aria-activedescendant");
      this.input.setAttribute("aria-activedescendant", this.menu.children[place].id);
      this.menu.children[place].scrollIntoView({ block: "nearest" });
    }

    close() {
      clearTimeout(this.timer);
      this.asked++;
      this.status.textContent = "";
      this.highlight(-1);
    }

    press(event) {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (event.key === "Escape") return this.close();
      if (!step && event.key !== "Enter") return;
      event.preventDefault();
      if (this.active < 0) this.suggest();
      else if (step) this.highlight((this.active + step + this.offers.length) % this.offers.length);
      else this.choose(this.offers[this.active]);
    }
  }

  htmx.onLoad((root) => {
    for (const picker of root.querySelectorAll("[data-picker]:not(:has(.picked))")) new Picker(picker);
  });
})();
