// Takes a clicker's keys before any widget can, and fits the stage's picture to the wall (stage.py).
const LEAST_ZOOM = 0.3;
const MOST_ZOOM = 1.75; // on a wall 720 pixels high
const QUESTION_SHARE = 0.4; // of the wall's height, at most
const AGAIN_MS = 2000;
const MOST_TRIES = 15;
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
  stage.waiting.push(move);
  if (stage.waiting.length === 1 || !isConnected()) sendFirst();
}

const isConnected = () => document.querySelector(":--connected");

// One at a time, since Streamlit would merge two that were waiting. It can also drop one in the midst
// of a change of page, so each goes again until its turn is over.
function sendFirst(tries = 0) {
  clearTimeout(stage.again);
  // Presses that were saved up through an outage would show answers that nobody had waited for.
  if (!isConnected() || tries === MOST_TRIES) stage.waiting = [];
  if (!stage.waiting.length) return;
  stage.send([stage.turn, stage.waiting[0]]);
  stage.again = setTimeout(sendFirst, AGAIN_MS, tries + 1);
}

const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

// Gives the element the largest --zoom at which `fits`.
function zoomToFit(element, most, fits) {
  const tried = (zoom) => {
    element.style.setProperty("--zoom", zoom);
    return fits();
  };
  let [low, high] = [LEAST_ZOOM, most];
  if (tried(high)) return;
  while (high - low > 0.03) {
    const middle = (low + high) / 2;
    [low, high] = tried(middle) ? [middle, high] : [low, middle];
  }
  tried(low);
}

function fit() {
  const [question, page] = [".asked", ".st-key-page"].map((part) => document.querySelector(part));
  if (!page || !stage.style) return;
  if (question) zoomToFit(question, 1, () => question.getBoundingClientRect().height < innerHeight * QUESTION_SHARE);
  const most = Math.max(1, MOST_ZOOM * Math.min(innerHeight / 720, innerWidth / 1280));
  // It never grows while someone types, or each keystroke would make it jump.
  const held = document.activeElement.matches(BOX) && Number(page.style.getPropertyValue("--zoom"));
  const boxes = [page, ...page.querySelectorAll(".scrolls, .formula")];
  zoomToFit(page, held || most, () => !boxes.some(overflows));
}

function fitSoon() {
  cancelAnimationFrame(stage.frame);
  stage.frame = requestAnimationFrame(fit);
}

export default function ({ data, setTriggerValue }) {
  if (!stage.send) {
    window.addEventListener("keydown", onKeyDown, true);
    window.addEventListener("resize", fitSoon);
    document.body.append(stage.sheet);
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
