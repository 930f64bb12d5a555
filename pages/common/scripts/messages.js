// The server sends a run's messages together, but a browser hands them over one by one, and
// Streamlit would render the whole page after each. This hands them over in one go.
const LULL_MS = 1;

window.WebSocket = class extends WebSocket {
  #held = [];
  #timer;

  constructor(address, protocols) {
    super(address, protocols);
    if (protocols?.includes("streamlit")) this.addEventListener("message", this.#hold);
  }

  #hold(event) {
    if (!event.isTrusted) return; // it is being handed over
    event.stopImmediatePropagation();
    this.#held.push(event.data);
    clearTimeout(this.#timer);
    if (document.hidden) this.#handOver(); // there a timer may take a minute
    else this.#timer = setTimeout(() => this.#handOver(), LULL_MS);
  }

  #handOver() {
    for (const data of this.#held.splice(0)) this.dispatchEvent(new MessageEvent("message", { data }));
  }
};
