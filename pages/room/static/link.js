// What the wall, the desk and the phones share: a socket that loses nothing, and buttons that send.
const PING_MS = 20000;
const PATIENCE_MS = 8000; // of silence, after which a connection is taken for dead
const HELLO_MS = 40000; // a typed code may have to wait its turn
const DOUBLE_TAP_MS = 350;

// Storage can be denied. The history's own state then outlasts a reload.
const memory = {
  get(name) {
    try {
      return JSON.parse(localStorage.getItem(`nblab-${name}`));
    } catch {
      return history.state?.[name] ?? null;
    }
  },
  set(name, value) {
    try {
      if (value === null) localStorage.removeItem(`nblab-${name}`);
      else localStorage.setItem(`nblab-${name}`, JSON.stringify(value));
    } catch {
      history.replaceState({ ...history.state, [name]: value }, "");
    }
  },
};

// `hello()` gives the first message. `hear(said)` gets each of the server's, and {} on other changes.
class Link {
  constructor(url, hello, hear, outbox = []) {
    Object.assign(this, { url: url.replace(/^http/, "ws"), hello, hear, outbox, failures: 0 });
    this.count = Math.max(0, ...outbox.map(({ id }) => id));
    this.listening = new AbortController();
    const wake = () => !document.hidden && (this.socket ? this.ping() : this.connect());
    addEventListener("online", wake, this.listening);
    document.addEventListener("visibilitychange", wake, this.listening);
    this.pings = setInterval(() => this.ping(), PING_MS);
    this.connect();
  }

  connect() {
    this.drop();
    const socket = (this.socket = new WebSocket(this.url));
    this.expect(PATIENCE_MS * (1 + this.failures));
    socket.onopen = () => {
      this.expect(HELLO_MS);
      for (const message of [this.hello(), ...this.outbox]) socket.send(JSON.stringify(message));
    };
    socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
    socket.onclose = () => this.retry();
  }

  receive(said) {
    if (said.ended) this.close();
    else if (said.busy) this.retry();
    else {
      [this.isUp, this.failures] = [true, 0];
      for (const done of said.done ?? []) {
        done.message = this.outbox.find(({ id }) => id === done.id);
        this.outbox = this.outbox.filter((message) => message !== done.message);
      }
      this.expect(this.outbox.length && PATIENCE_MS);
    }
    this.hear(said);
  }

  send(message) {
    const { id, ...last } = this.outbox.at(-1) ?? {};
    if (JSON.stringify(last) === JSON.stringify(message)) return;
    this.outbox.push({ ...message, id: ++this.count });
    this.transmit(this.outbox.at(-1));
    this.hear({});
  }

  ping() {
    if (this.isUp) this.transmit({ do: "ping" });
  }

  transmit(message) {
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    this.socket.send(JSON.stringify(message));
    if (!this.timer) this.expect(PATIENCE_MS);
  }

  expect(ms, otherwise = () => this.retry()) {
    clearTimeout(this.timer);
    this.timer = ms && setTimeout(otherwise, ms);
  }

  // At random, or a hall would come back in one wave after a restart.
  retry() {
    this.drop();
    this.failures = Math.min(this.failures + 1, 3);
    this.expect(this.failures * (300 + 900 * Math.random()), () => this.connect());
    this.hear({});
  }

  drop() {
    if (this.socket) Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    [this.socket, this.isUp] = [null, false];
    this.expect(0);
  }

  close() {
    this.drop();
    this.listening.abort();
    clearInterval(this.pings);
  }
}

// A double tap must not land on the button that has just taken the first one's place.
function onPress(root, act) {
  let last = {};
  root.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    const { clientX: x, clientY: y, timeStamp: at } = event;
    const isSecond = at - last.at < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < 20;
    if (event.detail && isSecond) return;
    if (event.detail) last = { x, y, at };
    act(button);
  });
}

// Keys wait for the room to answer the one before, since that decides which button they mean.
function keyQueue(isReady, act) {
  const waiting = [];
  return (key) => {
    if (key) waiting.push(key);
    while (waiting.length && isReady()) act(waiting.shift());
  };
}

const byKey = (root, key) =>
  root.querySelector(`[aria-keyshortcuts~="${CSS.escape(key)}" i]`);
