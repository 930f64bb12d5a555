// The room over the projected page: a bar, a wall, and their keys. It outlasts each change of page.
const FORWARD = ["PageDown", "ArrowRight", "ArrowDown"];
const BACKWARD = ["PageUp", "ArrowLeft", "ArrowUp"];
const KEY_CODES = { PageUp: 33, PageDown: 34, a: 65 };
const BOX = "textarea, input:not([type=checkbox], [type=radio], [type=range])";
const LIST_OR_TABLE = "[role=combobox], [role=listbox], :--table"; // they take letters and Escape too
const LINES = 24; // of text that the screen is high, at the wall's own size
const SMALLEST = 0.29;

class Overlay {
  constructor({ secret, address, pages }, sheet) {
    Object.assign(this, { secret, address, listening: new AbortController() });
    this.root = document.createElement("div");
    this.root.className = "room";
    this.root.innerHTML = `${sheet}
      <div class="room-bar" role="region" aria-label="The room" hidden></div>
      <dialog class="wall" aria-label="The room" tabindex="-1"><div class="nb"></div></dialog>`;
    document.querySelector(":--app").append(this.root);
    [, this.bar, this.wall] = this.root.children;
    this.pressKey = keyQueue(() => !this.link.isUp || !this.link.outbox.length, (key) => this.act(key));
    const here = location.origin + location.pathname.replace(new RegExp(`(/(${pages.join("|")}))?/?$`), "");
    const hello = () => ({ as: "wall", token: secret, address: address ?? here });
    this.link = new Link(`${here}/room-socket`, hello, (said) => this.hear(said));
    onPress(this.root, (button) => this.press(button));
    this.wall.oncancel = () => this.send({ do: "show", wall: "" });
    const { signal } = this.listening;
    addEventListener("keydown", (event) => this.onKey(event), { capture: true, signal });
    addEventListener("resize", () => this.fit(), { signal });
  }

  hear({ view, ended }) {
    if (ended) {
      if (memory.get("room") === this.secret) memory.set("room", null);
      this.remove();
      return this.tell("news", "closed");
    }
    this.root.classList.toggle("offline", !this.link.isUp);
    const before = this.view;
    if (view) {
      this.view = view;
      patch(this.bar, view.bar);
      patch(this.wall.firstChild, view.wall);
      this.bar.hidden = false;
    }
    if (this.link.isUp && !this.link.outbox.length) this.raise(this.view.up);
    if (view) {
      this.fit();
      if (view.news !== (before?.news ?? this.news)) this.tell("news", view.news);
      const pressed = before && !document.hidden ? view.presses - before.presses : 0;
      if (pressed > 0) view.press.split(" ").slice(-pressed).forEach(relay);
    }
    this.pressKey();
  }

  raise(up) {
    if (up === this.wall.open) return;
    if (!up) return this.wall.close();
    this.wall.showModal();
    this.wall.focus();
    this.fit();
  }

  // As large as the screen allows, and smaller only where it would have to scroll.
  fit() {
    if (!this.wall.open) return;
    const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    this.wall.firstChild.style.zoom = Math.max(0.8, Math.min(innerHeight, innerWidth * 0.5625) / LINES / rem);
    const [box, content] = [".main", ".fitted"].map((part) => this.wall.querySelector(part));
    for (let zoom = 1; box && zoom >= SMALLEST; zoom -= 0.05) {
      content.style.zoom = zoom;
      if (box.scrollHeight <= box.clientHeight + 1 && box.scrollWidth <= box.clientWidth + 1) break;
    }
  }

  send(message) {
    this.link.send(message);
    if (message.wall === "") this.raise(false); // at once, and with no connection too
  }

  press(button) {
    const { ask, send, pick } = button.dataset;
    if (ask !== undefined) this.tell("ask", Date.now());
    else if (send) this.send(JSON.parse(send));
    else if (pick) {
      const message = JSON.parse(button.closest("[data-picks]").dataset.picks);
      this.send({ ...message, opened: message.opened + (button.ariaPressed === "true" ? "" : pick) });
    }
  }

  buttonFor(key) {
    const foot = this.wall.querySelector("footer");
    if (!foot) return null;
    if (!this.wall.open) return byKey(this.bar, key) ?? byKey(foot, key);
    if (FORWARD.includes(key)) return foot.querySelector(".next");
    return BACKWARD.includes(key) ? (foot.querySelector(".back") ?? byKey(foot, "R")) : byKey(foot, key);
  }

  act(key) {
    if (key.toUpperCase() === "A") this.tell("ask", Date.now()); // the page knows best if it can
    else this.buttonFor(key)?.click();
  }

  onKey(event) {
    const [box, list] = [BOX, LIST_OR_TABLE].map((kind) => event.target.closest(kind));
    if (box && !list && event.key === "Escape") return box.blur();
    if (event.ctrlKey || event.metaKey || ((box || list) && !event.altKey)) return;
    const isClicker = [...FORWARD, ...BACKWARD].includes(event.key);
    if (isClicker ? !this.wall.open || event.altKey : !/^[atvsrj]$/i.test(event.key)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!event.repeat) this.pressKey(event.key);
  }

  remove() {
    this.link.close();
    this.listening.abort();
    this.root.remove();
    window.nblabRoom = null;
  }
}

// A key pressed on the lecturer's own screen.
function relay(key) {
  const press = { key, code: key, keyCode: KEY_CODES[key], bubbles: true, cancelable: true };
  for (const type of ["keydown", "keyup"]) document.body.dispatchEvent(new KeyboardEvent(type, press));
}

export default function ({ data, parentElement, setTriggerValue }) {
  const old = window.nblabRoom;
  if (old && data.secret && (old.secret !== data.secret || old.address !== data.address)) old.remove();
  if (data.secret) {
    memory.set("room", data.secret); // for the second window, and for a tab that is closed by mistake
    window.nblabRoom ??= new Overlay(data, parentElement.querySelector("template").innerHTML);
  } else if (!old && memory.get("room") && window.nblabResumed !== memory.get("room")) {
    setTriggerValue("resume", (window.nblabResumed = memory.get("room")));
  }
  if (window.nblabRoom) Object.assign(window.nblabRoom, { tell: setTriggerValue, news: data.news });
}
