// Counts a score pad's turn timer down between drawings, and rings at zero. The server says how long is left, rather
// than when it ends, so a phone's own clock may be wrong.
(() => {
  "use strict";
  const TICK_MS = 200;
  const BEEPS_AT = [0, 0.3, 0.6];
  let endsAt = 0;
  let watched; // the run being counted, by the end that the server gave it
  let willRing = false;
  let sound = null;
  let awake = null;

  function ring(words) {
    document.getElementById("announcer").textContent = words;
    if (!sound) return; // browsers keep a page quiet until it has been touched
    navigator.vibrate?.([200, 100, 200]);
    for (const delay of BEEPS_AT) {
      const beep = new OscillatorNode(sound, { frequency: 880 });
      beep.connect(new GainNode(sound, { gain: 0.2 })).connect(sound.destination);
      beep.start(sound.currentTime + delay);
      beep.stop(sound.currentTime + delay + 0.18);
    }
  }

  // A phone that has gone to sleep cannot ring. Browsers grant this over https only, and take it back from a hidden tab.
  function stayAwake(isWanted) {
    if (isWanted) awake ??= navigator.wakeLock?.request("screen").catch(() => {});
    else {
      awake?.then((lock) => lock?.release());
      awake = null;
    }
  }

  function tick() {
    const timer = document.getElementById("pad-timer");
    stayAwake(timer && willRing && watched && !document.hidden);
    if (!timer) return;
    const { ends, left: drawnLeft, seconds: length, timeUp } = timer.dataset;
    if (ends !== watched) [watched, endsAt, willRing] = [ends, Date.now() + Number(drawnLeft), Number(drawnLeft) > 0];
    const left = ends ? Math.max(endsAt - Date.now(), 0) : Number(drawnLeft);
    const seconds = Math.ceil(left / 1000);
    const shown = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    for (const clock of document.querySelectorAll("[data-clock]")) if (clock.textContent !== shown) clock.textContent = shown;
    timer.style.setProperty("--left", left / 1000 / length);
    document.getElementById("table").classList.toggle("is-time-up", left === 0);
    if (left === 0 && willRing) {
      willRing = false;
      ring(timeUp);
    }
  }

  document.addEventListener("click", () => {
    sound ??= new AudioContext();
    sound.resume();
  });
  document.addEventListener("table:drawn", tick);
  setInterval(tick, TICK_MS);
  tick();
})();
