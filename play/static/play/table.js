// Comforts at a table: arrow keys among a board's buttons, a place for the focus after each move, calm redrawing.
(() => {
  "use strict";
  const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const SIDEWAYS_COST = 3;
  let usesKeyboard = false;
  let lastOnBoard = "";
  let offered = new Set(); // what could be played on the board that the latest request replaces

  function centre(element) {
    const { left, top, width, height } = element.getBoundingClientRect();
    return [left + width / 2, top + height / 2];
  }

  function nearest(from, buttons, [dx, dy]) {
    const [x, y] = centre(from);
    const costs = buttons.map((button) => {
      const [toX, toY] = centre(button);
      const ahead = (toX - x) * dx + (toY - y) * dy;
      const aside = Math.abs((toX - x) * dy - (toY - y) * dx);
      return ahead > 4 ? ahead + SIDEWAYS_COST * aside : Infinity;
    });
    const least = Math.min(...costs);
    return least === Infinity ? null : buttons[costs.indexOf(least)];
  }

  document.addEventListener("keydown", (event) => {
    usesKeyboard = true;
    const area = event.target.closest?.("[data-arrows]");
    if (!area || !(event.key in DIRECTIONS) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    nearest(event.target, [...area.querySelectorAll("button:enabled")], DIRECTIONS[event.key])?.focus();
  });
  document.addEventListener("pointerdown", () => { usesKeyboard = false; });
  document.addEventListener("focusin", ({ target }) => {
    if (target.closest(".felt-board")) lastOnBoard = target.id;
  });

  const playable = () => [...document.querySelectorAll("#table button.is-playable:enabled")];
  const purpose = ({ id, name }) => `${name} ${id}`;
  document.addEventListener("htmx:beforeSwap", () => { offered = new Set(playable().map(purpose)); });

  // A piece that is picked up leads to its targets, which may come before it in the order of Tab.
  function followSelection() {
    if (!usesKeyboard || !document.activeElement.matches(".felt-board [aria-pressed=true]")) return;
    const target = playable().find((button) => !offered.has(purpose(button)) && button.matches(":not(.button, [aria-pressed=true])"));
    (document.querySelector(".felt-board button.is-hinted") ?? target)?.focus();
  }

  // While there is nothing to press, the focus waits on the status line.
  function placeFocus(focused, isNewVersion) {
    const active = document.activeElement;
    const hinted = document.querySelector(".felt-board button.is-hinted");
    const isIdle = active === document.body || active.id === "status";
    const isSpent = isNewVersion && active.matches(".felt-board button:not(.is-playable)");
    if (!focused || !(isIdle || isSpent || (hinted && active.id === "hint"))) return;
    const next = hinted ?? playable().find(({ id }) => id === lastOnBoard) ?? playable()[0];
    (next ?? document.querySelector("#result, #status"))?.focus({ preventScroll: !usesKeyboard });
  }

  // The latest move has been shown once: selecting a card must not show it again.
  function skipEntrances() {
    for (const animation of document.querySelector(".felt-stage")?.getAnimations({ subtree: true }) ?? []) {
      if (animation.effect.getComputedTiming().endTime !== Infinity) animation.finish();
    }
  }

  document.addEventListener("table:drawn", ({ detail: { focused, isNewVersion, isNewStatus } }) => {
    if (isNewStatus) document.getElementById("result")?.classList.add("is-new");
    if (!isNewVersion) {
      skipEntrances();
      followSelection();
    }
    placeFocus(focused, isNewVersion);
    if (isNewVersion && document.querySelector(".felt-cover")?.getBoundingClientRect().top < 0) scrollTo({ top: 0 });
  });
})();
