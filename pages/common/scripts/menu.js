// Only a phone has the menu in the sidebar, where it would go on covering the chosen page.
document.addEventListener("click", ({ target }) => {
  if (target.closest(":--sidebar-menu :--link")) document.querySelector(":--close-sidebar")?.click();
});
