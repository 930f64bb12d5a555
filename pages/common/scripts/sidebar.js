// Folds the sidebar away when projector mode begins, and brings it back when it ends.
// Streamlit's own setting for this is ignored once a user has touched the sidebar.
let projecting = false;

const press = (selector) => document.querySelector(selector)?.click();

// Only a phone has the menu in the sidebar, where it would go on covering the chosen page.
document.addEventListener("click", ({ target }) => {
  if (target.closest(":--sidebar-menu :--link")) press(":--close-sidebar");
});

export default function ({ data }) {
  if (data.projector === projecting) return;
  projecting = data.projector;
  setTimeout(() => {
    const isOpen = Boolean(document.querySelector(":--open-sidebar"));
    if (isOpen === projecting) press(isOpen ? ":--close-sidebar" : ":--reopen-sidebar");
  }, 100);
}
