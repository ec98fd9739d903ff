import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { assetPath } from "../harness/assets.ts";

const read = (path) => readFileSync(assetPath(path), "utf8");
const under = (...folders) =>
  folders.flatMap((folder) =>
    readdirSync(assetPath(folder), { recursive: true }).map((path) =>
      `${folder}/${path}`.replaceAll("\\", "/"),
    ),
  );
const blocksOf = (page) => new MarkdownIt().parse(read(page), {});
const spansOf = (page) => blocksOf(page).flatMap(({ children }) => children ?? []);
const linksOf = (page) => spansOf(page).flatMap((span) => span.attrGet("href") ?? span.attrGet("src") ?? []);

const manual = under("docs").filter((path) => path.endsWith(".md"));
const source = under("harness", "properties", "reference", "templates", "bench");

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(page) {
  return blocksOf(page)
    .filter((_, i, blocks) => blocks[i - 1]?.type === "heading_open")
    .map(({ content }) => content.toLowerCase().replace(/[^\p{L}\d _-]/gu, ""))
    .map((words) => words.replaceAll(" ", "-"));
}

function resolves(link, page) {
  const [path, anchor] = link.split("#");
  const target = path ? join(dirname(page), path) : page;
  return existsSync(assetPath(target)) && (!anchor || anchorsOf(target).includes(anchor));
}

test.each(["README.md", "CHANGELOG.md", "fixtures/README.md", ...manual])(
  "the links of %s resolve",
  (page) => {
    expect(linksOf(page).filter((link) => !URL.canParse(link) && !resolves(link, page))).toEqual([]);
  },
);

test("the README leads to every page", () => {
  expect(linksOf("README.md")).toEqual(expect.arrayContaining(manual));
});

test("the pages that code, templates and schemas name exist", () => {
  const named = ["Dockerfile", "action.yml", ...source, ...under("docs/schemas")]
    .filter((path) => /^Dockerfile|\.(ts|tsx|py|hbs|json|yml)$/.test(path))
    .flatMap((path) => read(path).match(/\bdocs\/[\w-]+\.md(#[\w-]+)?/g) ?? []);
  expect(named.length).toBeGreaterThan(0);
  expect(named.filter((link) => !resolves(link, "README.md"))).toEqual([]);
});

test("the contributors' map names only paths that exist, and every folder of the engine", () => {
  const named = spansOf("docs/contributing.md")
    .filter(({ type, content }) => type === "code_inline" && /^[\w/-]+(\/|\.tsx?|\.py)$/.test(content))
    .map(({ content }) => content.replace(/\/$/, ""));
  const written = ["dist", "labgrade-store"];
  const exists = (name) => existsSync(assetPath(name)) || source.some((path) => path.endsWith(`/${name}`));
  expect(named.filter((name) => !written.includes(name) && !exists(name))).toEqual([]);

  const folders = source.flatMap((path) => /^harness\/([^/]+)\/[^/]+\.ts$/.exec(path)?.[1] ?? []);
  expect([...new Set(folders)].filter((folder) => !named.includes(folder))).toEqual([]);
});
