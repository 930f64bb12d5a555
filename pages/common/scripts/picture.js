// Shows HTML that markup.py built, and tells Python which of its buttons was pressed.
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const shown = new WeakMap();

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".nb");
  if (shown.get(root) !== data.html) {
    const focused = root.contains(document.activeElement) && document.activeElement.dataset.pick;
    patch(root, data.html);
    shown.set(root, data.html);
    if (focused) root.querySelector(`[data-pick="${CSS.escape(focused)}"]`)?.focus();
    if (focused) root.querySelector(".opened")?.scrollIntoView({ block: "nearest" });
  }
  root.onkeydown = (event) => {
    const cell = event.target.closest("td");
    const step = STEPS[event.key];
    const row = cell && step && cell.closest("table").rows[cell.parentElement.rowIndex + step[0]];
    const next = row?.cells?.[cell.cellIndex + step[1]]?.querySelector("[data-pick]");
    if (next) event.preventDefault();
    next?.focus();
  };
  root.onclick = (event) => {
    const button = event.target.closest("[data-pick]");
    if (button) setTriggerValue("pick", button.dataset.pick);
  };
}
