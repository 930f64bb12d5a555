// Shows one text to label, and turns to the next at once (label.py).
//
// A press is written into the tab's journal (browser_storage.js) and sent until the server has it.
// What is on show is what the server last said, with the presses that it has not yet heard of
// played on top. Only a press takes a text off the screen, and it names that text's row.
const KEYS = [..."1234567890qweyuiopdfghjklcbnm"]; // without the room's letters
const SKIP = "x";
const UNDO = "z";
const RESEND_MS = 2000;
const DOUBLE_TAP_MS = 250; // nobody reads a text in less
const LONG_TEXT = 260;
const TYPED_IN = 'textarea, select, [contenteditable="true"], input:not([type=checkbox], [type=radio])';
const LAYOUT = `
  <bdi class="asked" tabindex="0" role="status" aria-label="The text to label"></bdi>
  <div class="answers" role="group" aria-label="Its class"></div>
  <div class="under">
    <button class="undo" aria-keyshortcuts="${UNDO}"><kbd aria-hidden="true">Z</kbd>Undo</button>
    <button class="skip" aria-keyshortcuts="${SKIP}"><kbd aria-hidden="true">X</kbd>Skip</button>
    <span class="count quiet"></span>
  </div>
  <p class="last quiet"></p>`;

// This outlasts the component, which may be mounted afresh between two presses.
const desk = (window.nblabDesk ??= { cards: new Map(), tappedAt: -Infinity });

const part = (name) => desk.root.querySelector(`.${name}`);
const unheard = () => window.nblabTab.presses().filter(({ number }) => number > desk.data.pressed);

function standing() {
  let { ahead, behind, labelled, left } = desk.data;
  const again = desk.data.queue === "skipped";
  for (const { sheet, row, name, undo } of unheard()) {
    const card = desk.cards.get(row);
    if (sheet !== desk.data.sheet || !card) continue;
    const others = (cards) => cards.filter((each) => each.row !== row);
    const was = behind.find((each) => each.row === row);
    labelled += Boolean(name) - Boolean(was?.name);
    if (undo) [ahead, behind, left] = [[card, ...others(ahead)], others(behind), left + 1];
    else if (again && !name) [ahead, behind] = [[...others(ahead), card], [...others(behind), { ...card, name }]];
    else [ahead, behind, left] = [others(ahead), [...others(behind), { ...card, name }], left - 1];
  }
  return { ahead, behind, labelled, left };
}

function choose({ ahead, behind }) {
  const again = desk.data.queue === "skipped";
  // A text that was skipped by doubt comes up again when it is drawn.
  const isDone = ({ row, how }) => behind.some((each) => each.row === row && (each.name || (!again && each.how === how)));
  if (desk.shown && !isDone(desk.shown)) return desk.shown;
  if (again) return ahead[0];
  // Random and doubted texts take turns, and the random ones keep their order.
  return ahead.find(({ how }) => how !== behind.at(-1)?.how) ?? ahead[0];
}

function write(element, text) {
  if (element.textContent === text) return;
  element.textContent = text;
  element.scrollTop = 0;
}

function lastAnswer(card) {
  if (!card) return "Press the key or the button of the class that fits best.";
  const text = `“${card.text.length > 50 ? `${card.text.slice(0, 49)}…` : card.text}”`;
  if (!card.name) return `You skipped ${text}`;
  const guess = desk.guessed?.row === card.row && desk.guessed.guess;
  const model = !guess ? "" : guess === card.name ? " The model agreed." : ` The model guessed ${guess}.`;
  return `You labelled ${text} ${card.name}.${model}`;
}

function draw() {
  const now = standing();
  const card = (desk.shown = choose(now));
  const waiting = now.left > 0 ? "Waiting for the next texts…" : "That was the last text.";
  write(part("asked"), card?.text ?? waiting);
  part("asked").classList.toggle("long", card?.text.length > LONG_TEXT);
  write(part("count"), `${now.labelled.toLocaleString("en")} labelled, ${Math.max(now.left, 0).toLocaleString("en")} left`);
  write(part("last"), lastAnswer(now.behind.at(-1)));
  for (const button of desk.root.querySelectorAll(".answers button, .skip")) button.disabled = !card;
  part("undo").disabled = !now.behind.length;
}

function drawClasses() {
  const wanted = JSON.stringify(desk.data.classes);
  if (part("answers").dataset.classes === wanted) return;
  part("answers").dataset.classes = wanted;
  const buttons = desk.data.classes.map(([name, colour], place) => {
    const button = Object.assign(document.createElement("button"), { value: name });
    button.style.setProperty("--c", colour);
    if (KEYS[place]) {
      button.ariaKeyShortcuts = KEYS[place];
      button.innerHTML = `<kbd aria-hidden="true">${KEYS[place].toUpperCase()}</kbd>`;
    }
    button.append(Object.assign(document.createElement("bdi"), { textContent: name }));
    return button;
  });
  part("answers").replaceChildren(...buttons);
}

function send() {
  clearTimeout(desk.timer);
  if (!desk.root.isConnected || !unheard().length) return;
  desk.trigger("presses", unheard());
  desk.timer = setTimeout(send, RESEND_MS);
}

function press({ row, how }, what, next) {
  const number = Math.max(desk.data.pressed, window.nblabTab.presses().at(-1)?.number ?? 0) + 1;
  window.nblabTab.notePress({ number, sheet: desk.data.sheet, row, how, ...what });
  desk.shown = next;
  draw();
  requestAnimationFrame(() => setTimeout(send)); // the next text is painted first
}

function answer(name) {
  if (desk.shown) press((desk.guessed = desk.shown), { name });
}

function undo() {
  const card = standing().behind.at(-1);
  // A text that had been skipped goes back to being skipped.
  if (card) press(card, desk.data.queue === "skipped" ? { name: null } : { undo: true }, card);
}

function onKeyDown(event) {
  if (!desk.root.isConnected || event.repeat || event.altKey || event.target.closest(TYPED_IN)) return;
  // On a French keyboard, the digits' keys give other signs.
  const key = event.code.match(/^Digit(\d)$/)?.[1] ?? event.key.toLowerCase();
  const chosen = desk.data.classes[KEYS.indexOf(key)];
  if (key === UNDO || key === "backspace") undo();
  else if (event.ctrlKey || event.metaKey) return;
  else if (key === SKIP) answer(null);
  else if (chosen) answer(chosen[0]);
  else return;
  event.preventDefault();
  event.stopImmediatePropagation(); // Streamlit has keys of its own
}

function onClick({ target, detail, timeStamp }) {
  const button = target.closest("button");
  if (!button) return;
  if (button.matches(".undo")) return undo();
  const isSecondTap = detail > 1 && timeStamp - desk.tappedAt < DOUBLE_TAP_MS;
  desk.tappedAt = timeStamp;
  if (!isSecondTap) answer(button.matches(".skip") ? null : button.value);
}

export default function ({ data, parentElement, setTriggerValue }) {
  if (!desk.root) window.addEventListener("keydown", onKeyDown, true);
  const isOther = data.sheet !== desk.data?.sheet;
  if (isOther) desk.cards.clear();
  if (isOther || (data.queue === "skipped") !== (desk.data.queue === "skipped")) desk.shown = null;
  const root = parentElement.querySelector(".desk");
  // While the user was away, the text may have been labelled in the table.
  if (root !== desk.root && !data.ahead.some(({ row }) => row === desk.shown?.row)) desk.shown = null;
  Object.assign(desk, { data, root, trigger: setTriggerValue });
  for (const card of [...data.behind, ...data.ahead]) desk.cards.set(card.row, card);
  if (!desk.root.firstChild) desk.root.innerHTML = LAYOUT;
  desk.root.onclick = onClick;
  desk.root.classList.toggle("undoes", data.undoes);
  desk.root.classList.toggle("tall", data.tall);
  drawClasses();
  draw();
  clearTimeout(desk.timer);
  desk.timer = setTimeout(send, RESEND_MS);
}
