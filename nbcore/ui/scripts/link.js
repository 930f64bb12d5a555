// Hands over what follows the # of a shared link, which a browser sends to no server by itself.
let taken = "";

export default function ({ data, setTriggerValue }) {
  // What this tab had saved is restored first (memory.js), so that the link only adds to it.
  const saved = JSON.parse(sessionStorage.getItem("nblab.inputs"));
  if (saved && saved.session !== data.session && !data.recalled) return;
  taken = location.hash.slice(1, data.most + 2) || taken;
  history.replaceState(history.state, "", location.pathname); // so Back does not open it again
  setTriggerValue("link", { payload: taken });
}
