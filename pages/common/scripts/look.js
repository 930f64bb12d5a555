// Scrolls to the fold that a link opened, or else to the top, once the page has been drawn.
let latest = null;

export default function ({ data }) {
  if (latest === data.step) return;
  latest = data.step;
  const timer = setInterval(() => {
    if (latest === data.step && !document.querySelector(':--idle')) return;
    clearInterval(timer);
    if (latest !== data.step) return;
    const page = document.querySelector(".st-key-page");
    const target = data.selector && [...page.querySelectorAll(data.selector)].at(-1);
    page.closest(':--main').scrollTo(0, 0);
    target?.scrollIntoView({ block: "nearest" });
  }, 150);
}
