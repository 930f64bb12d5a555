// A link and a button that copies it. A classroom's plain http has no navigator.clipboard.
export default function ({ data, parentElement, setStateValue }) {
  const box = parentElement.querySelector("input");
  const status = parentElement.querySelector("[role=status]");
  const root = location.origin + location.pathname.replace(new RegExp(`(/${data.page})?/?$`), "");
  const isWrong = data.root !== null && data.root !== root;
  parentElement.querySelector(".copier").ariaBusy = isWrong; // which hides the link and its code
  if (isWrong) {
    setStateValue("root", root);
    return;
  }
  if (box.value !== data.url) status.textContent = "";
  box.value = data.url;
  box.onfocus = () => box.select();
  parentElement.querySelector("button").onclick = ({ target }) => {
    box.focus();
    box.select();
    const copied = document.execCommand("copy");
    status.textContent = copied ? "Copied." : "The link is selected: copy it from the box.";
    if (copied) target.focus();
  };
}
