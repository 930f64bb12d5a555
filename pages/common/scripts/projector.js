// Folds the sidebar away when projector mode begins, and brings it back when it ends.
// Streamlit's own setting for this is ignored once a user has touched the sidebar.
let projecting = false;

export default function ({ data }) {
  if (data.on === projecting) return;
  projecting = data.on;
  setTimeout(() => {
    const isOpen = document.querySelector('[data-testid="stSidebar"]')?.dataset.collapsed === "false";
    const fold = '[data-testid="stSidebarCollapseButton"] button';
    const unfold = '[data-testid="stExpandSidebarButton"]';
    if (isOpen === projecting) document.querySelector(isOpen ? fold : unfold)?.click();
  }, 100);
}
