// What the device would otherwise do to the page: dim it, or push it from under a keyboard.

import { fitAll } from "./fit.js";

const CRAMPED_PX = 420;

let isLocked = false;

/** Browsers allow this only at the computer's own address, and end it when the tab is hidden. */
export async function keepAwake() {
  if (isLocked || !navigator.wakeLock || document.hidden) return;
  isLocked = true;
  document.addEventListener("visibilitychange", keepAwake);
  try {
    const lock = await navigator.wakeLock.request("screen");
    await new Promise((released) => lock.addEventListener("release", released));
  } catch {
    // Refused, as on a low battery. The next news asks again.
  }
  isLocked = false;
}

// iOS slides the page up for its keyboard, so the page follows the part that can still be seen.
function followKeyboard() {
  const { height, offsetTop, scale } = visualViewport;
  const isZoomed = scale > 1.01;
  document.body.style.setProperty("--seen-top", isZoomed ? "" : `${offsetTop}px`);
  document.body.style.setProperty("--seen-height", isZoomed ? "" : `${height}px`);
  // Not in CSS by focus: the page would move under a tap, as the tap took the focus away.
  const isTyping = document.activeElement?.matches("input, textarea");
  document.body.classList.toggle("cramped", Boolean(isTyping && !isZoomed && height < CRAMPED_PX));
}

visualViewport.addEventListener("scroll", followKeyboard);
visualViewport.addEventListener("resize", () => {
  followKeyboard();
  fitAll();
  document
    .querySelector(":is(.turn, .pane, dialog) input:focus")
    ?.scrollIntoView({ block: "nearest" });
});
followKeyboard();
