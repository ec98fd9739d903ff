import { expect, it } from "vitest";
import { renderCodePage } from "../reports/class/code-page.ts";
import { renderFeedback } from "../reports/feedback.ts";
import { MIXED_RESULT } from "../reports/testing/results.ts";
import { RunRecord } from "../sandbox/run-record.ts";
import { figuresOf } from "./figures.ts";

const MARKUP = '"><script>alert(1)</script>';
const HEAD = Buffer.from("89504e470d0a1a0a0000000d49484452000000c800000064", "hex").toString("base64");
const BOX = { left: 20, top: 10, width: 100, height: 60 };

function runWith(png) {
  const [x, y] = [
    { label: MARKUP, scale: "linear", limits: [4, 0] },
    { label: "", scale: "log", limits: [1, 1000] },
  ];
  const record = new RunRecord();
  record.take({ type: "plot", plot: { title: MARKUP, axes: [{ title: "", x, y }] } }, () => {});
  record.take({ type: "picture", png, boxes: [BOX], seconds: 0 }, () => {});
  return record.read([]);
}

it("lays a curve over inverted and logarithmic axes, with a gap where it has no place", () => {
  const expected = [{ label: "Expected", x: [4, 3, 2, 1, 0], y: [1, 10, -1, 100, 1000] }];
  const figures = figuresOf(runWith(HEAD), [{ plot: 0, axes: 0, caption: "", expected }]);
  const page = renderFeedback("html", { result: MIXED_RESULT, figures });
  expect(page).toContain('<svg x="20" y="10" width="100" height="60">');
  expect(page).toContain('d="M0,60L25,40M75,20L100,0"');
});

it("lets no picture, title or report run as markup, on either page", () => {
  const figures = figuresOf(runWith(HEAD + MARKUP), []);
  const attachments = [
    { name: "report.md", fileName: "1-report.md.txt", bytes: Buffer.from(`Why? ${MARKUP}`) },
  ];
  const code = renderCodePage({ folderName: "a", sources: [], attachments, handedIn: [], figures });
  expect(code).toContain("Why?");
  for (const page of [renderFeedback("html", { result: MIXED_RESULT, figures }), code]) {
    expect(page).toContain(`<img src="data:image/png;base64,${HEAD}`);
    expect(page).not.toContain("<script>alert");
  }
  expect(figuresOf(runWith(Buffer.from(`<svg onload="alert(1)">${HEAD}`).toString("base64")), [])).toEqual(
    [],
  );
});
