// /join and /desk. The server draws the room; this keeps what is typed and sent through a reload.
const $ = (id) => document.getElementById(id);
const role = $("entry").dataset.role;
const live = $("live");
const randomToken = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
const saved = { token: randomToken(), outbox: [], drafts: {}, ...memory.get(role) };
const save = (changes) => memory.set(role, Object.assign(saved, changes));
let link, isReturning;

function enter(way, token = saved.token) {
  link?.close();
  isReturning = way === saved.way;
  const isBack = way.ticket === saved.way?.ticket && way.code === saved.way?.code;
  if (token === saved.token) save(isBack ? {} : { way, outbox: [] });
  $("problem").textContent = "";
  const hello = () => ({ as: role, token, ...(token === saved.token && saved.way) });
  link = new Link(new URL("room-socket", location).href, hello, hear, [...saved.outbox]);
  hear({});
}

function show(part) {
  for (const id of ["entry", "curtain", "room"]) if ($(id)) $(id).hidden = id !== part;
}

function hear({ view, done = [], ticket, name, ended, busy }) {
  if (ended) return leave(isReturning ? "" : ended); // last week's room is no news
  if (ticket) {
    save({ way: { ticket } });
    $("name").defaultValue = name;
  }
  if (view) draw(view.html);
  for (const { message, error } of done) if (message) acknowledged(message, error);
  if (busy) $("problem").textContent = busy;
  if (role === "phone") save({ outbox: link.outbox }); // a lecturer's old press had better be lost
  const unsent = link.outbox.length;
  const offline = unsent ? "No connection. This is kept, and will be sent." : "Connecting…";
  $("state").textContent = !link.isUp ? offline : unsent ? "Sending…" : "";
  const { id, ...last } = link.outbox.at(-1) ?? {};
  for (const button of live.querySelectorAll("[data-send]")) {
    const isPending = JSON.stringify(JSON.parse(button.dataset.send)) === JSON.stringify(last);
    button.classList.toggle("pending", isPending);
  }
  pressKey();
}

function leave(why) {
  link?.close();
  link = null;
  save({ way: null, outbox: [], drafts: {} });
  live.replaceChildren();
  $("state").textContent = "";
  $("problem").textContent = why;
  show("entry");
}

function draw(html) {
  const before = live.querySelector("section")?.id;
  patch(live, html);
  isReturning = false;
  show("room");
  if (live.querySelector("section")?.id === before) return;
  $("problem").textContent = "";
  for (const box of live.querySelectorAll(".box input")) box.value = saved.drafts[draftKey(box)] ?? box.value;
  if (role === "phone" && document.activeElement.id !== "name") live.querySelector("h1").focus();
}

const draftKey = (box) => `${saved.way?.ticket} ${box.closest("section").id}`;

function acknowledged(message, error) {
  $("problem").textContent = error ?? "";
  if (message.do === "name") $("named").textContent = error ? "" : "✓ Saved";
  const box = live.querySelector("[data-clears] .box input");
  if (!error && box && box.value === message.text) {
    box.form.reset();
    save({ drafts: {} });
  }
}

const pressKey = keyQueue(() => !link?.outbox.length, (key) => byKey(live, key)?.click());

function start() {
  const linked = location.hash.slice(1, 100);
  const secret = role === "desk" && !linked && memory.get("room");
  history.replaceState(history.state, "", location.pathname);
  if (linked) enter(role === "desk" || linked.length < 10 ? { code: linked } : { ticket: linked });
  else if (secret) show("curtain"); // this window opens on the projector
  else if (saved.way) enter(saved.way);
  else show("entry");
}

onPress(live, (button) => button.dataset.send && link.send(JSON.parse(button.dataset.send)));
live.oninput = ({ target }) => target.type === "text" && save({ drafts: { [draftKey(target)]: target.value } });
document.onsubmit = (event) => {
  event.preventDefault();
  const form = event.target;
  const fields = Object.fromEntries(new FormData(form));
  if (form.id === "entry") enter(fields);
  else if (form.id === "curtain") enter({}, memory.get("room") ?? saved.token);
  else link.send({ ...JSON.parse(form.dataset.form), ...fields });
};
document.onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.repeat || !link?.isUp || !byKey(live, event.key)) return;
  event.preventDefault();
  pressKey(event.key);
};
if ($("leave")) $("leave").onclick = () => leave("");
onhashchange = start;
start();
