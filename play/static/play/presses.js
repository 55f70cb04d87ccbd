// A press shows at once, and none is lost: one made while a selection is on its way waits for the board that answers it.
(() => {
  "use strict";
  const version = () => document.getElementById("table").dataset.version;
  const boardButton = ({ target }) => target.closest?.(".felt-board button");
  let selecting = null; // the id of the button whose selection is on its way
  let begun = null;
  let early = [];

  // A double click on a piece must not put it down again. One on a card that it then plays may play it.
  function pressNext() {
    while (!selecting && early.length) {
      const { id, isRepeat } = early.shift();
      const button = document.getElementById(id);
      if (button?.name === "move") early = [];
      else if (isRepeat) continue;
      button?.click();
    }
  }

  function keep(button, after) {
    early.push({ id: button.id, isRepeat: button.id === (early.at(-1)?.id ?? after) });
    button.classList.add("is-pressed");
    pressNext();
  }

  document.addEventListener("htmx:beforeRequest", ({ detail: { requestConfig, xhr } }) => {
    const button = requestConfig.triggeringEvent?.submitter;
    if (!button?.closest(".felt-board")) return;
    const seen = version();
    selecting = button.name === "select" ? button.id : null;
    button.classList.add("is-pressed");
    xhr.addEventListener("loadend", () => {
      for (const pressed of document.querySelectorAll(".is-pressed")) pressed.classList.remove("is-pressed");
      if (xhr.status !== 200 || version() !== seen) early = [];
      selecting = null;
      pressNext();
    });
  });

  // Pointer events, since a button that the selection has yet to enable gets no click.
  document.addEventListener("pointerdown", (event) => {
    begun = selecting && event.button === 0 ? { id: boardButton(event)?.id, after: selecting } : null;
  });
  document.addEventListener("pointerup", (event) => {
    const button = boardButton(event);
    if (button && button.id === begun?.id) keep(button, begun.after);
  });
  document.addEventListener("click", (event) => {
    const button = boardButton(event);
    if (button && selecting && event.isTrusted && event.detail === 0) keep(button, selecting);
  });
})();
