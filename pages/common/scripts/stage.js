// Takes a clicker's keys before any widget can, and fits the stage's picture to the wall (stage.py).
const LEAST_ZOOM = 0.3;
const MOST_ZOOM = 1.75; // on a wall 720 pixels high
const LOST_MS = 3000; // an unanswered press goes again with the next
const BOX = 'input:not([type="range"], [type="checkbox"], [type="radio"]), textarea';

// This outlasts the component, which is mounted afresh on each page.
const stage = (window.nblabStage ??= { waiting: [], sheet: document.createElement("style") });

// Left and right are the caret's while it has somewhere to go.
function isForTheCaret({ key, target, repeat }) {
  if (!target.matches(BOX) || !["ArrowLeft", "ArrowRight"].includes(key)) return false;
  const end = key === "ArrowLeft" ? 0 : target.value.length;
  return repeat || target.selectionStart !== end || target.selectionEnd !== end;
}

function onKeyDown(event) {
  const { key, target } = event;
  const move = stage.keys[key];
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || event.isComposing) return;
  if (document.querySelector('dialog[open], [role="dialog"]')) return;
  if (stage.style && key === "Enter" && target.matches('[class*="st-key-live-"] input')) target.blur();
  if (!move || isForTheCaret(event)) return;
  if (move === "word" && !document.querySelector(".st-key-picture-held")) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  const wasTyping = target.matches(BOX);
  if (wasTyping) target.blur(); // which also turns a held sentence into dots
  if (event.repeat || (wasTyping && move === "leave")) return;
  // Presses that were saved up through an outage would show answers that nobody had waited for.
  stage.waiting = document.querySelector(":--connected") ? [...stage.waiting, move] : [];
  if (stage.waiting.length === 1 || performance.now() - stage.sentAt > LOST_MS) sendFirst();
}

// One at a time, since Streamlit would merge two that were waiting.
function sendFirst() {
  stage.sentAt = performance.now();
  if (stage.waiting.length) stage.send([stage.turn, stage.waiting[0]]);
}

const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

// The largest zoom at which nothing is cut off. Within a step it never grows while someone types.
function fit() {
  const page = document.querySelector(".st-key-page");
  if (!page) return;
  if (!stage.style) return void page.style.removeProperty("zoom");
  const wide = [...page.querySelectorAll(".scrolls, .formula")];
  const fits = (zoom) => {
    page.style.zoom = zoom;
    return ![page, ...wide].some(overflows);
  };
  const isTyping = document.activeElement.matches(BOX);
  const most = MOST_ZOOM * Math.min(innerHeight / 720, innerWidth / 1280);
  let [low, high] = [LEAST_ZOOM, (isTyping && Number(page.style.zoom)) || Math.max(1, most)];
  if (fits(high)) return;
  while (high - low > 0.03) {
    const middle = (low + high) / 2;
    [low, high] = fits(middle) ? [middle, high] : [low, middle];
  }
  fits(low);
}

function fitSoon() {
  cancelAnimationFrame(stage.frame);
  stage.frame = requestAnimationFrame(fit);
}

export default function ({ data, setTriggerValue }) {
  if (!stage.send) {
    window.addEventListener("keydown", onKeyDown, true);
    window.addEventListener("resize", fitSoon);
    document.head.append(stage.sheet);
    stage.changes = new MutationObserver(fitSoon);
  }
  const isNewTurn = stage.turn !== data.turn;
  if (stage.step !== data.step) document.activeElement.closest(".st-key-page *")?.blur();
  Object.assign(stage, data, { send: (press) => setTriggerValue("pressed", press) });
  if (stage.sheet.textContent !== (data.style ?? "")) stage.sheet.textContent = data.style;
  document.documentElement.classList.toggle("on-stage", Boolean(data.style));
  stage.changes.disconnect();
  if (data.style) stage.changes.observe(document.body, { childList: true, characterData: true, subtree: true });
  fitSoon();
  if (isNewTurn) {
    stage.waiting.shift();
    sendFirst();
  }
}
