// Shows HTML that markup.py built, and tells Python which of its buttons was pressed.
const shown = new WeakMap();

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".nb");
  if (shown.get(root) !== data.html) {
    const focused = root.contains(document.activeElement) && document.activeElement.dataset.pick;
    root.innerHTML = data.html;
    shown.set(root, data.html);
    if (focused) root.querySelector(`[data-pick="${CSS.escape(focused)}"]`)?.focus();
    if (focused) root.querySelector(".opened")?.scrollIntoView({ block: "nearest" });
  }
  root.onclick = (event) => {
    const button = event.target.closest("[data-pick]");
    if (button) setTriggerValue("pick", button.dataset.pick);
  };
}
