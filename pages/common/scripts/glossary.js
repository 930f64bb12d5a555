// Tap a term for its meaning. Our own prose has buttons for that; any other use of a term, in a
// table or on a control, is underlined by a highlight, which leaves the page's elements alone.
const PAUSE_MS = 400;
const LEFT_ALONE = "a, button, [data-term], input, textarea, summary, h1, bdi, code, pre, style, svg, [role=tab], .token, .formula";
const card = Object.assign(document.createElement("div"), { popover: "auto", role: "dialog", className: "meaning", tabIndex: -1 });
const glossary = JSON.parse(document.querySelector("#glossary").textContent);
const finder = new RegExp(glossary.pattern, "gi");
let marked = [];
let timer;

function explain(form, near) {
  const { name, means, address, link } = glossary.terms[glossary.forms[form.toLowerCase()]];
  const write = (tag, textContent, more) => Object.assign(document.createElement(tag), { textContent }, more);
  card.replaceChildren(write("b", name), write("p", means), write("a", link, { href: address, className: "inside" }));
  card.ariaLabel = name;
  document.querySelector(":--app").append(card);
  card.showPopover();
  const fitsBelow = near.bottom + card.offsetHeight < innerHeight;
  card.style.top = `${fitsBelow ? near.bottom + 4 : near.top - card.offsetHeight - 4}px`;
  card.style.left = `${Math.max(8, Math.min(near.left, innerWidth - card.offsetWidth - 8))}px`;
}

function onClick({ target, x, y }) {
  if (card.contains(target)) return target.closest("a") && card.hidePopover();
  const button = target.closest("[data-term]");
  const holds = (box) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
  const range = marked.find((each) => target.contains(each.startContainer) && [...each.getClientRects()].some(holds));
  if (button) {
    explain(button.dataset.term, button.getBoundingClientRect());
    card.onbeforetoggle = () => {
      if (card.contains(document.activeElement)) setTimeout(() => button.focus());
    };
    card.focus();
  } else if (range) explain(range.toString(), range.getBoundingClientRect());
}

function onKeyDown(event) {
  if (!event.target.matches("[data-term]") || !["Enter", " "].includes(event.key)) return;
  event.preventDefault();
  event.target.click();
}

// Only the first use of each term, or a page would be all underlines.
function mark() {
  const page = document.querySelector(".st-key-page");
  if (!page) return;
  const passesOver = (node) => node.matches?.(LEFT_ALONE) || (node.matches?.("label") && node.querySelector("input"));
  const walker = document.createTreeWalker(page, NodeFilter.SHOW_ALL, (node) => (passesOver(node) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_ACCEPT));
  const seen = new Set([...page.querySelectorAll("[data-term]")].map((button) => button.dataset.term));
  marked = [];
  for (let node; (node = walker.nextNode()); ) {
    for (const { 0: form, index } of node.nodeValue?.matchAll(finder) ?? []) {
      const name = glossary.forms[form.toLowerCase()];
      if (seen.has(name)) continue;
      seen.add(name);
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + form.length);
      marked.push(range);
    }
  }
  CSS.highlights?.set("term", new Highlight(...marked));
}

function markSoon() {
  clearTimeout(timer);
  timer = setTimeout(mark, PAUSE_MS);
}

document.addEventListener("click", onClick);
document.addEventListener("keydown", onKeyDown);
new MutationObserver(markSoon).observe(document.body, { childList: true, subtree: true, characterData: true });
