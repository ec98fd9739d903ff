const page = this.contentDocument;
const style = new this.contentWindow.CSSStyleSheet();
style.replaceSync(`
  :root { font-size: 14px; overflow: hidden; }
  body { max-width: none; padding: 0.75rem 1rem 1rem; }
  h1 { font-size: 1.75rem; }
  section { margin-top: 0.75rem; }
  .about { display: none; }
`);
page.adoptedStyleSheets = [style];
this.previousElementSibling.style.display = "none";
this.style.display = "block";

const resize = () => {
  this.style.height = `${Math.ceil(page.documentElement.getBoundingClientRect().height)}px`;
};
new this.contentWindow.ResizeObserver(resize).observe(page.documentElement);
resize();

const darkRules = [...page.styleSheets[0].cssRules].filter(({ media }) => /dark/.test(media?.mediaText));
// Each editor names its theme in its own way, and all of them write light text on a dark one.
const followTheme = () => {
  const [red, green, blue] = getComputedStyle(this)
    .color.match(/[\d.]+/g)
    .map(Number);
  const isDark = red + green + blue > 384;
  page.documentElement.style.colorScheme = isDark ? "dark" : "light";
  const wanted = isDark ? "screen" : "not all";
  for (const { media } of darkRules) if (media.mediaText !== wanted) media.mediaText = wanted;
};
this.contentWindow.setInterval(followTheme, 500);
followTheme();

// The frame has the notebook's address, so following a link would load the notebook inside it.
page.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link) return;
  event.preventDefault();
  page.getElementById(link.hash.slice(1))?.scrollIntoView({ block: "nearest" });
});
