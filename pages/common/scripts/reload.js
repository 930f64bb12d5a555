// A browser never asks again for a script that a bad connection cut off, so a widget would stay
// broken. We only offer to reload: a very large corpus would have to be chosen again.
const offer = Object.assign(document.createElement("div"), { className: "nb reload", role: "alert" });
offer.innerHTML = '<p>The connection dropped, and part of this page did not arrive.</p><button type="button">Reload</button>';
offer.lastChild.onclick = () => location.reload();

window.addEventListener("vite:preloadError", () => document.querySelector(":--app").append(offer));
