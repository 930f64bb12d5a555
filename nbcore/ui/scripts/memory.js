// Keeps the user's inputs in this tab's sessionStorage, and hands them to a session that lacks them.
const CORPUS = "nblab.corpus.";
const read = (name) => JSON.parse(sessionStorage.getItem(`nblab.${name}`));
const digests = () =>
  Object.keys(sessionStorage)
    .filter((key) => key.startsWith(CORPUS))
    .map((key) => key.slice(CORPUS.length));
const tooLarge = new Set();

function write(name, value) {
  try {
    sessionStorage.setItem(`nblab.${name}`, JSON.stringify(value));
    return true;
  } catch {
    return false; // the storage is full
  }
}

export default function ({ data, setStateValue, setTriggerValue }) {
  // Keystrokes are saved here and now, so those typed while the server is away are safe too.
  document.oninput = ({ target }) => {
    if (target.closest('[class*="st-key-live-"]')) write("text", target.value);
    // A box whose key starts with draft-NAME is on its way to kept[NAME].
    const name = target.closest('[class*="st-key-draft-"]')?.className.match(/st-key-draft-(\w+)/)[1];
    if (name) write("drafts", { ...read("drafts"), [name]: target.value });
  };
  const saved = read("inputs");
  if (saved && saved.session !== data.inputs.session && !data.recalled) {
    const corpora = Object.fromEntries(digests().map((key) => [key, read(`corpus.${key}`)]));
    setTriggerValue("recall", { ...saved, text: read("text"), drafts: read("drafts") ?? {}, corpora });
    return;
  }
  for (const key of digests()) {
    if (!data.wanted.includes(key)) sessionStorage.removeItem(CORPUS + key);
  }
  // A draft is needed only while its box holds text that the server does not.
  const unsent = ([name, text]) =>
    text !== data.inputs.kept[name] &&
    text === document.querySelector(`[class*="st-key-draft-${name}-"] textarea`)?.value;
  write("drafts", Object.fromEntries(Object.entries(read("drafts") ?? {}).filter(unsent)));
  if (saved?.text_version !== data.inputs.text_version) write("text", data.text);
  write("inputs", data.inputs);
  for (const [key, corpus] of Object.entries(data.corpora)) {
    if (!write(`corpus.${key}`, corpus)) tooLarge.add(key);
  }
  // The server sends a corpus until it hears that there is no need.
  const stored = data.wanted.filter((key) => tooLarge.has(key) || digests().includes(key));
  if (String(stored) !== String(data.stored)) setStateValue("stored", stored);
}
