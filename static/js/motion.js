// Dice tumble and harm is felt, by comparing the page before and after news. live.js loads this at the first news.
// campaign/live/felt.py writes the attributes that it watches.
"use strict";
(() => {
  const MOST_DICE = 60;
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const all = (selector) => [...document.querySelectorAll(selector)];
  const colour = (harmed) => `var(--${harmed ? "accent" : "good"})`;
  const barOf = (holder) => holder.querySelector(":scope > :is(.bar, .muster), :scope > div .bar");
  let before;

  // A roll is known by where it stands and by its faces, so one that is only redrawn or moved lies still.
  function nameOf(roll) {
    const faces = [...roll.querySelectorAll(".die")].map((die) => die.getAttribute("aria-label"));
    return [roll.closest("[id]").id, ...faces].join();
  }

  function healthOf(holder) {
    const { health, healthWord, among } = holder.dataset;
    const filled = parseFloat(barOf(holder)?.firstChild?.getAttribute("width"));
    return { left: Number(health), word: healthWord, scale: [among, healthWord === undefined].join(), filled };
  }

  function tumble(die, index) {
    const turn = index % 2 ? 1 : -1;
    const frames = [
      { transform: `translate(-14px, -12px) rotate(${turn * 400}deg) scale(0.6)` },
      { transform: `translate(-4px, 2px) rotate(${turn * 110}deg) scale(1.15)`, offset: 0.5 },
      { transform: `translate(-1px, -4px) rotate(${turn * -14}deg)`, offset: 0.78 },
      { transform: "none" },
    ];
    die.animate(frames, { duration: 480 + (index % 6) * 45, easing: "ease-out" });
  }

  // What was lost lingers, pale, and shrinks to what is left. What was gained grows.
  function drain(bar, from, to) {
    if (!(from > to || from < to)) return;
    const rect = from > to ? bar.appendChild(bar.firstChild.cloneNode()) : bar.firstChild;
    const frames = [`scaleX(${Math.min(from, to) / Math.max(from, to)})`, "none"];
    if (from > to) {
      rect.setAttribute("width", `${from}%`);
      rect.setAttribute("opacity", 0.45);
      frames.reverse();
    }
    rect.animate({ transform: frames }, { duration: 900, easing: "ease-in-out" }).onfinish = () => from > to && rect.remove();
  }

  // It stands outside the live regions, so that further news leaves it alone.
  function float(holder, text, harmed) {
    const { x, y, width } = (barOf(holder) ?? holder).getBoundingClientRect();
    if (!text || !holder.contains(document.elementFromPoint(x + width / 2, y))) return;
    const figure = Object.assign(document.createElement("b"), { className: "felt", textContent: text });
    figure.setAttribute("aria-hidden", true);
    Object.assign(figure.style, { left: `${x + width / 2}px`, top: `${y}px`, background: colour(harmed) });
    const frames = [
      { transform: "translate(-50%, -20%) scale(0.6)" },
      { transform: "translate(-50%, -80%) scale(1.1)", offset: 0.12 },
      { transform: "translate(-50%, -120%)", opacity: 1, offset: 0.75 },
      { transform: "translate(-50%, -170%)", opacity: 0 },
    ];
    document.body.appendChild(figure).animate(frames, 1500).onfinish = () => figure.remove();
  }

  function feel(holder) {
    const [was, now] = [before.health.get(holder.id), healthOf(holder)];
    // A figure and a rank cannot be compared, as when a GM shows a monster in full.
    if (was?.scale !== now.scale || was.left === now.left || !holder.clientHeight) return;
    const harmed = now.left < was.left;
    float(holder, now.word ?? `${harmed ? "−" : "+"}${Math.abs(now.left - was.left)}`, harmed);
    drain(barOf(holder), was.filled, now.filled);
    holder.animate({ boxShadow: [`inset 0 0 1.25rem -0.25rem ${colour(harmed)}`, "inset 0 0 0 0 transparent"] }, 900);
    if (harmed) holder.animate({ transform: [0, -5, 4, -3, 1, 0].map((by) => `translateX(${by}px)`) }, 320);
  }

  document.addEventListener("redrawing", () => {
    before = !calm.matches && !document.hidden && {
      at: Number(document.body.dataset.at),
      rolls: new Set(all(".rolled").map(nameOf)),
      health: new Map(all("[data-health]").map((holder) => [holder.id, healthOf(holder)])),
    };
  });
  document.addEventListener("redrawn", () => {
    if (!before) return;
    const isOld = (element) => element.closest("[data-number]")?.dataset.number <= before.at;
    // An undo may bring dice back, but nobody has thrown them.
    const undoing = all(".line:is(.undo, .redo)").some((line) => !isOld(line));
    const rolls = undoing ? [] : all(".rolled").filter((roll) => roll.clientHeight && !isOld(roll) && !before.rolls.has(nameOf(roll)));
    rolls.flatMap((roll) => [...roll.querySelectorAll(".die")]).slice(0, MOST_DICE).forEach(tumble);
    all("[data-health]").forEach(feel);
  });
})();
