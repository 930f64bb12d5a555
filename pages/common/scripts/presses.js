// Makes a press wait for the typing before it, and takes a double tap as one press.
const DOWNLOAD = ':--download-button, [class*="st-key-download-"] button';
const TAB = '[role="tab"]';
const PRESSABLE = `:--button, ${DOWNLOAD}, ${TAB}, button[role="radio"], :--link, nav a.inside`;
const TABLE = ":--table";
const STEPPERS = /\b(Next|Back|Previous|Undo|Redo|Take back)\b/; // these are meant to be repeated
const TYPING_MS = 1000; // a press later than this finds the typing dealt with, or goes with it
const TABLE_MS = 200; // Streamlit holds a table's edit back for 150 ms
const ASK_AGAIN_MS = 2000;
const DOUBLE_TAP_MS = 350;
const FINGER_PX = 30;

const waiting = (window.nblabPresses = new Set()); // in the order in which they were pressed
let ask;
let answered = 0;
let typed = { at: -Infinity };
let lastTap = { at: -Infinity };
let byTouch = false;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const isDrawn = () =>
  document.querySelector(':--idle') &&
  !document.querySelector(':--loading'); // a widget whose code is still loading

function noteTyping(field) {
  if (field.closest(`input, textarea, ${TABLE}`)) {
    typed = { at: performance.now(), inTable: field.closest(TABLE) };
  }
}

// A download skips the queue of messages, so it could overtake any change, however old.
const mustWait = (button) =>
  button.matches(DOWNLOAD) || waiting.size || performance.now() - typed.at < TYPING_MS;

async function caughtUp() {
  await pause(typed.inTable ? TABLE_MS : 20);
  const first = Date.now();
  let asked = 0;
  while (answered < first || !isDrawn()) {
    if (answered < first && Date.now() - asked > ASK_AGAIN_MS) ask((asked = Date.now()));
    await pause(10);
  }
}

function pressLater(button) {
  if (button.ariaBusy) return;
  const press = { button, label: button.textContent };
  const before = [...waiting].map(({ done }) => done);
  button.ariaBusy = true;
  waiting.add(press);
  press.done = Promise.all([caughtUp(), ...before]).then(() => release(press));
}

function release(press) {
  if (!waiting.delete(press)) return;
  const { button, label } = press;
  button.ariaBusy = null;
  // The typing may have drawn the button afresh. One that it took away is not pressed.
  const twin = [...document.querySelectorAll(PRESSABLE)].find((each) => each.textContent === label);
  (button.isConnected ? button : twin)?.click();
}

// What the user does next must not overtake a press either: it might close the button's box.
function releaseEarly() {
  for (const press of waiting) {
    if (press.button.matches(DOWNLOAD)) return;
    release(press);
  }
}

function isSecondTap({ detail, x, y, timeStamp }, button) {
  const before = lastTap;
  lastTap = { at: timeStamp, x, y, button };
  if (!button || !detail || !before.button) return false; // a key's click has no detail
  if (button === before.button && isStepper(button)) return false;
  // Not every phone counts taps in `detail`.
  const isNear = Math.hypot(x - before.x, y - before.y) < FINGER_PX;
  return detail > 1 || (byTouch && isNear && timeStamp - before.at < DOUBLE_TAP_MS);
}

const isStepper = (button) =>
  button.matches(":--button") && STEPPERS.test(button.querySelector("p")?.textContent);

function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

function onClick(event) {
  if (!event.isTrusted || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const button = event.target.closest(PRESSABLE);
  if (isSecondTap(event, button ?? event.target.closest("[data-pick]"))) swallow(event);
  else if (button && mustWait(button)) {
    swallow(event);
    pressLater(button);
  }
}

function onPointerDown(event) {
  releaseEarly();
  byTouch = event.pointerType === "touch";
  // These send their text only as they lose the focus, which is now.
  if (document.activeElement.matches("textarea, [type=number]")) noteTyping(document.activeElement);
}

// A tab turns as the pointer goes down, before any click.
function holdTab(event) {
  const tab = event.target.closest(TAB);
  if (!tab || !mustWait(tab)) return;
  event.stopPropagation();
  if (!byTouch) pressLater(tab); // a finger may yet scroll
}

function onKeyDown({ key, target }) {
  releaseEarly();
  noteTyping(target);
  // Escape closes the box, and a text area that vanishes never sends its text.
  if (key === "Escape" && target.matches('[role="dialog"] textarea')) target.blur();
}

// As in a form, which cannot hold a box that answers each keystroke.
function submitOnEnter({ key, target, isComposing }) {
  if (key !== "Enter" || isComposing || !target.matches("input")) return;
  target.closest(".st-key-answer-row")?.querySelector("button")?.click();
}

// Streamlit follows the browser's history, so a link inside the app need not load it again.
function followInside(event) {
  const link = event.target.closest("a.inside");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.href !== location.href) history.pushState({}, "", link.href);
  window.dispatchEvent(new PopStateEvent("popstate"));
}

// Each listens where it comes before Streamlit's own, or after: window, document, body, the app.
window.addEventListener("pointerdown", onPointerDown, true);
window.addEventListener("keydown", onKeyDown, true);
for (const name of ["beforeinput", "paste", "cut"]) {
  window.addEventListener(name, ({ target }) => noteTyping(target), true);
}
document.body.addEventListener("pointerdown", holdTab, true);
document.body.addEventListener("click", onClick, true);
window.addEventListener("keydown", submitOnEnter);
window.addEventListener("click", followInside);

export default function ({ data, setStateValue }) {
  answered = data.answered ?? 0;
  ask = (number) => setStateValue("asked", number);
}
