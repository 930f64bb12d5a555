// Keeps the user's inputs in this tab, and hands them to a session that lacks them (browser_storage.py).
const CORPUS = "corpus.";
const BOXES = "input[type=text], textarea";
// This outlasts the component, which is mounted afresh on each page.
const tab = (window.nblabTab ??= { saved: load(), greetings: 0, awaited: 0 });

function load() {
  try {
    const ours = Object.entries(sessionStorage).filter(([key]) => key.startsWith("nblab."));
    return new Map(ours.map(([key, value]) => [key.slice("nblab.".length), JSON.parse(value)]));
  } catch {
    return new Map(); // storage is denied
  }
}

// Without storage, the copy in `tab` still outlasts a lost connection, though not a reload.
function save(name, value) {
  if (value === undefined) tab.saved.delete(name);
  else tab.saved.set(name, value);
  try {
    sessionStorage.removeItem(`nblab.${name}`); // if there is no room, nothing is better than the past
    if (value !== undefined) sessionStorage.setItem(`nblab.${name}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

const typed = () => tab.saved.get("typed") ?? {};
const digests = () =>
  [...tab.saved.keys()].filter((name) => name.startsWith(CORPUS)).map((name) => name.slice(CORPUS.length));

// Keystrokes are saved here and now, so those that never reach the server are safe too.
// The box live-… holds the sentence, and draft-NAME-… is on its way to kept[NAME].
function noteKeystroke({ target }) {
  tab.typingIn = target.ariaLabel;
  if (target.closest(":--table")) save("cell", target.value);
  const box = target.closest('[class*="st-key-live-"], [class*="st-key-draft-"]');
  const [, key, name = "text"] = box?.className.match(/st-key-(live-\S+|draft-(\w+)\S+)/) ?? [];
  if (key) save("typed", { ...typed(), [name]: { key, text: target.value } });
}

// The journal of labels (labelling.js). A press stays in it until inputs that hold it are saved.
tab.presses = () => tab.saved.get("presses") ?? [];
tab.notePress = (press) => save("presses", [...tab.presses(), press]);

// The tab's memory goes when it is closed.
function warnOfUnsavedLabels(event) {
  if (tab.unsaved || tab.presses().length) event.preventDefault();
}

function recall(longestLink) {
  return {
    inputs: tab.saved.get("inputs") ?? null,
    typed: Object.fromEntries(Object.entries(typed()).map(([name, { text }]) => [name, text])),
    corpora: Object.fromEntries(digests().map((digest) => [digest, tab.saved.get(CORPUS + digest)])),
    // A browser sends what follows the # to no server by itself.
    link: new URLSearchParams(location.search).has("shared") ? location.hash.slice(1, longestLink + 2) : null,
  };
}

function keep({ inputs, widgets, wanted, corpora, pressed, unsaved }) {
  for (const digest of digests()) if (!wanted.includes(digest)) save(CORPUS + digest, undefined);
  // What was typed in a box is the latest word on it only until the app replaces that box.
  const current = Object.entries(typed()).filter(([, { key }]) => widgets.includes(key));
  save("typed", Object.fromEntries(current));
  save("cell", undefined);
  if (!save("inputs", inputs)) save("inputs", { ...inputs, undoable: [], redoable: [] });
  save("presses", tab.presses().filter(({ number }) => number > pressed));
  tab.unsaved = unsaved;
  for (const [digest, corpus] of Object.entries(corpora)) save(CORPUS + digest, corpus);
}

// A connection may come back to a new session, which would ignore the page's widgets.
// So ask for a run, and let nothing be pressed until it is here.
function watchConnection(app) {
  let wasConnected = true;
  new MutationObserver(() => {
    const isBack = !wasConnected && app.matches(":--connected");
    wasConnected = app.matches(":--connected");
    if (!isBack) return;
    tab.awaited = tab.greetings + 1;
    freeze(true);
    setTimeout(() => tab.greet({ cell: tab.saved.get("cell") })); // once Streamlit has finished reconnecting
  }).observe(app, { attributes: true });
}

function freeze(frozen) {
  const parts = document.querySelectorAll(':--main, :--sidebar-content');
  for (const part of parts) part.inert = frozen;
  if (tab.isFrozen && !frozen) resumeTyping();
  tab.isFrozen = frozen;
}

// Streamlit disables every box while it has no connection, and may draw a new one afterwards.
function resumeTyping() {
  if (!document.querySelector(":--idle")) return setTimeout(resumeTyping, 50);
  const box = [...document.querySelectorAll(BOXES)].find((each) => each.ariaLabel === tab.typingIn);
  if (!tab.typingIn || !box || document.activeElement.matches(BOXES)) return;
  box.focus({ preventScroll: true });
  box.selectionStart ||= box.value.length;
}

export default function ({ data, setTriggerValue }) {
  if (!tab.greet) {
    document.addEventListener("input", noteKeystroke);
    document.addEventListener("pointerdown", () => (tab.typingIn = null));
    window.addEventListener("beforeunload", warnOfUnsavedLabels);
    watchConnection(document.querySelector(':--app'));
  }
  tab.greet = (more) =>
    setTriggerValue("hello", { greeting: ++tab.greetings, corpora: digests(), presses: tab.presses(), ...more });
  if (!data.inputs) return void tab.greet({ recall: recall(data.longest_link), cell: tab.saved.get("cell") });
  keep(data);
  if (data.greeting >= tab.awaited) freeze(false);
  const isStranded = tab.presses().length && !document.querySelector(".desk"); // which would send them
  if (isStranded || data.wanted.some((digest) => !tab.saved.has(CORPUS + digest))) tab.greet();
}
