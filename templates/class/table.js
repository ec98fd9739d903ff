// Sorts, filters and pages the table. Without this script the page shows every row.
const PAGE_SIZE = 100;
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });
const byId = (id) => document.getElementById(id);
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

// Set before the body is parsed, so that a large class is never laid out whole.
document.documentElement.classList.add("scripted");

document.addEventListener("DOMContentLoaded", () => {
  const table = byId("class");
  const [search, filter] = [byId("search"), byId("filter")];
  const rows = [...table.tBodies[0].rows].map((element) => ({
    element,
    text: fold(element.cells[0].textContent),
    tags: ` ${element.dataset.tags} `,
  }));
  let matching = rows;
  let page = 0;
  /** Each sorted column and its direction, the latest last. */
  let sorts = [];

  // A page opened from the disk is loaded afresh on Back, with nothing kept but its history entry's state.
  function remember() {
    const label = filter.selectedOptions[0].text;
    history.replaceState({ words: search.value, tag: filter.value, label, sorts, page }, "");
  }

  function restore(state) {
    follow(state);
    search.value = state.words;
    for (const [column, sign] of state.sorts) sortBy(table.tHead.rows[0].cells[column], sign);
    applyFilters();
    if (state.page * PAGE_SIZE < matching.length) show(state.page);
  }

  function place(shown) {
    table.tBodies[0].replaceChildren(...shown.map((row) => row.element));
  }

  function show(newPage) {
    page = newPage;
    const first = page * PAGE_SIZE;
    const shown = matching.slice(first, first + PAGE_SIZE);
    place(shown);
    byId("count").textContent =
      shown.length < matching.length
        ? `${first + 1}–${first + shown.length} of ${matching.length}`
        : `${matching.length} of ${rows.length}`;
    byId("nobody").hidden = matching.length > 0;
    byId("pages").hidden = matching.length <= PAGE_SIZE;
    byId("previous").disabled = page === 0;
    byId("next").disabled = first + PAGE_SIZE >= matching.length;
    remember();
  }

  function applyFilters() {
    const words = fold(search.value).split(/[\s,]+/);
    const tag = filter.value && ` ${filter.value} `;
    matching = rows.filter((row) => row.tags.includes(tag) && words.every((word) => row.text.includes(word)));
    show(0);
  }

  function sortBy(header, sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1) {
    sorts = [...sorts.filter(([column]) => column !== header.cellIndex), [header.cellIndex, sign]];
    for (const other of header.parentElement.cells) other.removeAttribute("aria-sort");
    header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    for (const row of rows) row.key = row.element.cells[header.cellIndex].textContent.trim();
    const compare =
      header.dataset.sort === "number" ? (a, b) => parseFloat(a) - parseFloat(b) : collator.compare;
    // An empty cell is not a zero, and goes last in either direction.
    rows.sort((a, b) => (a.key && b.key ? sign * compare(a.key, b.key) : !a.key - !b.key));
    applyFilters();
  }

  function follow({ tag, label }) {
    if (![...filter.options].some((option) => option.value === tag)) filter.add(new Option(label, tag));
    filter.value = tag;
    search.value = "";
    applyFilters();
  }

  for (const header of table.querySelectorAll("th[data-sort]")) {
    const button = document.createElement("button");
    button.append(...header.childNodes);
    button.addEventListener("click", () => sortBy(header));
    header.append(button);
  }
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-tag]");
    if (link) follow(link.dataset);
  });
  search.addEventListener("input", applyFilters);
  filter.addEventListener("change", applyFilters);
  byId("previous").addEventListener("click", () => show(page - 1));
  byId("next").addEventListener("click", () => show(page + 1));
  window.addEventListener("beforeprint", () => place(matching));
  window.addEventListener("afterprint", () => show(page));
  window.addEventListener("hashchange", remember);
  if (history.state) restore(history.state);
  else applyFilters();
  table.classList.add("ready");
});
