// What must be read is never cut off. A box of class `fits` shrinks its words, then leaves out its
// `spare` parts, then shrinks again. Only what still will not fit is left to scroll.

const STEPS = {
  whole: [1, 0.92, 0.85],
  crowded: [1, 0.92, 0.85, 0.78, 0.72, 0.66],
  spills: [0.78],
};

function fit(box) {
  for (const [step, sizes] of Object.entries(STEPS)) {
    box.dataset.fit = step;
    for (const size of sizes) {
      box.style.setProperty("--fit", size);
      if (box.scrollHeight <= box.clientHeight + 1) return;
    }
  }
}

export const fitAll = () => document.querySelectorAll(".fits").forEach(fit);

addEventListener("resize", fitAll);
