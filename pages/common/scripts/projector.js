// Folds the sidebar away when projector mode begins, and brings it back when it ends.
// Streamlit's own setting for this is ignored once a user has touched the sidebar.
let projecting = false;

export default function ({ data }) {
  if (data.projector === projecting) return;
  projecting = data.projector;
  setTimeout(() => {
    const isOpen = Boolean(document.querySelector(":--open-sidebar"));
    if (isOpen === projecting) document.querySelector(isOpen ? ":--close-sidebar" : ":--reopen-sidebar")?.click();
  }, 100);
}
