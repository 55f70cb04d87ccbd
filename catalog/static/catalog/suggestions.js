// Keys for the suggestions under a search box: arrows move among them, and Escape closes them.
(() => {
  "use strict";
  const form = document.querySelector("[data-suggests]");
  if (!form) return;
  const [input, list] = [form.querySelector("input"), form.querySelector(".search-suggestions")];

  form.addEventListener("keydown", (event) => {
    const stops = [input, ...list.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      stops.at((stops.indexOf(document.activeElement) + step) % stops.length).focus();
    } else if (event.key === "Escape" && stops.length > 1) {
      input.focus();
      list.replaceChildren();
    } else {
      return;
    }
    event.preventDefault();
  });

  // Safari gives a pressed link no focus, so the list would close before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
})();
