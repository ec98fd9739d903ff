import { describe, expect, it } from "vitest";
import { renderFeedback } from "./feedback.ts";
import { checkOf, MIXED_RESULT, resultOf, resultSaying, SAMPLE_FIGURE } from "./testing/results.ts";

const FORMATS = ["text", "markdown", "html"];
const text = (result) => renderFeedback("text", { result, figures: [] });
const firstParagraph = (result) => text(result).split("\n\n")[0];
/** What a reader sees, without the page's style and script. */
const body = (format, result, figures = []) =>
  renderFeedback(format, { result, figures })
    .replace(/(?<=<(style|script)>).*?(?=<\/\1>)/gs, "")
    .replace(/sha256-[^']+/g, "sha256");

it.each([
  ["text", "txt"],
  ["markdown", "md.txt"],
  ["html", "html.txt"],
])("matches the golden %s report", async (format, extension) => {
  await expect(body(format, MIXED_RESULT, [SAMPLE_FIGURE])).toMatchFileSnapshot(`golden/mixed.${extension}`);
});

describe("the first paragraph", () => {
  it("names the step that others depend on, ahead of an earlier failure", () => {
    expect(firstParagraph(MIXED_RESULT)).toMatch(/Fix ridgeFit first.*bias is penalised/s);
  });

  it("otherwise names the earliest failure, ahead of a step that is not started", () => {
    const checks = [
      checkOf("a", "failed", { notStarted: true }),
      checkOf("b", "failed"),
      checkOf("c", "failed"),
    ];
    expect(firstParagraph(resultOf(checks))).toContain("Fix b first");
  });

  it("points to the next stub when nothing is wrong", () => {
    const stubs = ["b", "c"].map((step) => checkOf(step, "failed", { notStarted: true }));
    const result = resultOf([checkOf("a", "passed"), ...stubs]);
    expect(firstParagraph(result)).toContain("Write b next");
    expect(text(result)).toContain("Not started: b, c");
    expect(text(result)).not.toContain("failed");
  });

  it("names a faulty helper that --step left out", () => {
    const checks = [checkOf("a", "not-run"), checkOf("b", "carried", { causes: ["a"] })];
    expect(firstParagraph(resultOf(checks))).toContain("still a mistake in a");
  });

  it("sends a blocked step's student to the helper that --step left out", () => {
    const checks = [checkOf("a", "not-run"), checkOf("b", "blocked", { causes: ["a"] })];
    expect(firstParagraph(resultOf(checks))).toContain("Fix a first");
  });

  it("is followed by no mark so far when checks were left out", () => {
    const manual = [{ id: "essay", title: "Essay", points: null, maxPoints: 5 }];
    const report = (status) => text(resultOf([checkOf("a", "passed"), checkOf("b", status)], { manual }));
    expect(report("failed")).toContain("Mark so far");
    expect(report("not-run")).not.toContain("Mark so far");
  });

  it("gives a load failure once, with its place", () => {
    const failure = { message: "Unexpected token", location: { file: "lab.ipynb", cell: 3, line: 2 } };
    const result = resultOf(
      ["a", "b"].map((step) => checkOf(step, "failed", failure)),
      { failure },
    );
    expect(firstParagraph(result)).toMatch(/could not be loaded.*Unexpected token.*cell 3, line 2/s);
    expect(text(result).match(/Unexpected token/g)).toHaveLength(1);
  });

  it("never rounds a score up to 100%", () => {
    const checks = [checkOf("a", "passed", { points: 999, maxPoints: 999 }), checkOf("b", "failed")];
    expect(firstParagraph(resultOf(checks, { maxScore: 1001 }))).toContain("999 / 1001 (99%)");
  });
});

describe.each(FORMATS)("a %s report", (format) => {
  it("says that all passed only when every check was run", () => {
    const passed = checkOf("a", "passed");
    const skipped = [checkOf("b", "not-run", { hidden: true }), checkOf("c", "not-run")];
    expect(body(format, resultOf([passed, passed]))).toContain("All 2 checks passed");
    const report = body(format, resultOf([passed, ...skipped]));
    expect(report).toContain("2 checks did not run");
    expect(report).not.toMatch(/\ball\b|nothing to fix/i);
  });

  it("shows a grader's error as no score, and not the student's fault", () => {
    const more = { status: "error", error: "numpy is not installed", score: null, finalScore: null };
    const report = body(format, resultOf([checkOf("a", "not-run")], more));
    expect(report).toMatch(/no score.*not your fault.*numpy is not installed/is);
    expect(report).not.toContain("0 / 2");
  });

  it("leads with the final mark once nothing is owed", () => {
    const manual = [{ id: "style", title: "Style", points: 3, maxPoints: 5 }];
    const result = resultOf([checkOf("a", "passed")], { manual, finalScore: 5, maxFinalScore: 7 });
    expect(body(format, result).match(/\d \/ \d/)[0]).toBe("5 / 7");
  });

  it("keeps what is for the TA out", () => {
    expect(body(format, MIXED_RESULT)).not.toMatch(/FLAG-FOR-THE-TA|PRIVATE-SEED/);
  });

  it("spells the lab's names as Python does, and the student's as they did", () => {
    const check = checkOf("sweepLambda", "failed", {
      message: "NameError: myTotal, before valErrors was returned",
      counterexample: { inputs: [{ name: "XTrain", value: "[[1]]" }], expected: "{valErrors: [1]}" },
    });
    const result = resultOf([check], { language: "python" });
    const report = body(format, result, [SAMPLE_FIGURE]).replaceAll("\\", "");
    expect(report).toMatch(/sweep_lambda.*myTotal, before val_errors.*X_train/s);
    expect(report).not.toMatch(/sweepLambda|valErrors|XTrain/);
  });

  it("lets no control character or workflow command through", () => {
    const report = body(format, resultSaying("\x1b[2J\u202e\r::error::a\n  ::stop-commands::b ##[error]c"));
    expect(report).toContain("u202e");
    expect(report).not.toMatch(/(?!\n)\p{Cc}|\u202e|^\s*::|##\[/mu);
  });
});

it("colours the terminal only when asked", () => {
  expect(renderFeedback("text", { result: MIXED_RESULT, figures: [], colour: true })).toContain("\x1b[31m");
  expect(text(MIXED_RESULT)).not.toContain("\x1b");
});

it("keeps a student's markup out of Markdown's prose", () => {
  const report = body("markdown", resultSaying("<img src=x>\n```\n[a](b)"));
  const prose = report.replace(/^(`{4,})text\n.*?\n\1$/gms, "").replace(/(`{4,}).*?\1/g, "");
  expect(prose).toContain("\\<img");
  expect(prose).not.toMatch(/(?<!\\)[<[]/);
});
