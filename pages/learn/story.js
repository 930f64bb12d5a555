// The story in the browser: lighting a formula's part, the drag, and turning a step.
let told = null; // the step on the screen
let sendShare;

function light({ target, type, pointerType }) {
  const story = document.querySelector(".st-key-story .nb");
  if (!story || (type === "pointerout" && pointerType === "touch")) return; // a finger lifts at once
  const part = !type.endsWith("out") && target.closest("[data-lights]");
  if (part) story.dataset.lit = part.dataset.lights;
  else delete story.dataset.lit;
}

for (const name of ["pointerover", "pointerout", "focusin", "focusout"]) document.addEventListener(name, light);
document.addEventListener("input", ({ target }) => target.id === "share" && sendShare(target.value));
// On a slow connection a tap shows at once. The answer's own HTML takes the mark away.
document.addEventListener("click", ({ target }) => target.closest('a.turn, .bet[aria-pressed="false"]')?.toggleAttribute("data-waiting", true));

export default function ({ data, setTriggerValue }) {
  sendShare = (spam) => setTriggerValue("spam", spam);
  const slider = document.getElementById("share");
  if (slider && slider !== document.activeElement) slider.value = data.spam;
  // With the step in every address, Back always finds the one that was left.
  if (!location.search) history.replaceState({}, "", `?step=${data.step}`);
  if (told !== null && told !== data.step) {
    document.querySelector(":--main").scrollTo(0, 0);
    document.querySelector(".story-head h1")?.focus({ preventScroll: true });
  }
  told = data.step;
}
