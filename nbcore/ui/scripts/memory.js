// Keeps the user's inputs in this tab's sessionStorage, and hands them to a session that lacks them.
const read = (name) => JSON.parse(sessionStorage.getItem(`nblab.${name}`));
const write = (name, value) => sessionStorage.setItem(`nblab.${name}`, JSON.stringify(value));

export default function ({ data, setStateValue, setTriggerValue }) {
  // Keystrokes are saved here and now, so those typed while the server is away are safe too.
  document.oninput = ({ target }) => {
    if (target.closest('[class*="st-key-live-"]')) write("text", target.value);
  };
  const saved = read("inputs");
  if (saved && saved.session !== data.inputs.session && !data.recalled) {
    setTriggerValue("recall", { ...saved, text: read("text"), corpus: read("corpus") });
    return;
  }
  if (saved?.text_version !== data.inputs.text_version) write("text", data.text);
  write("inputs", data.inputs);
  if (data.corpus) {
    sessionStorage.removeItem("nblab.corpus");
    try {
      write("corpus", data.corpus);
    } finally {
      setStateValue("stored", data.corpus.digest);
    }
  } else if (!data.inputs.own?.fits) {
    sessionStorage.removeItem("nblab.corpus");
  }
}
