import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { scratch } from "../intake/testing/scratch.ts";
import { lacks } from "../kit/testing/course.ts";
import { classroom50Result, releaseBody, reportToRunner } from "./classroom50.ts";
import { checkoutOf, githubAnnotations, githubOutputs, githubSummary } from "./github.ts";
import { gradescopeResults } from "./gradescope.ts";
import { junitReport } from "./junit.ts";
import { prairieLearnResults } from "./prairielearn.ts";

function check(step, status, more = {}) {
  const maxPoints = more.maxPoints ?? 2;
  const points = ["passed", "carried"].includes(status) ? maxPoints : 0;
  return { id: "values", step, title: "It is right.", status, points, maxPoints, ...more };
}

function resultOf(checks, more = {}) {
  const score = checks.reduce((sum, each) => sum + each.points, 0);
  const maxScore = checks.reduce((sum, each) => sum + each.maxPoints, 0);
  const totals = { score, maxScore, finalScore: score, maxFinalScore: maxScore };
  return { id: "zoe", lab: "demo", status: "graded", ...totals, manual: [], notes: [], checks, ...more };
}

const idle = resultOf([check("a", "not-run", { hidden: true })]);
const mixed = resultOf([
  check("a", "passed"),
  check("b", "failed", { message: "100% wrong,\ntwice", location: { file: "my, lab.ts", line: 4 } }),
  check("c", "carried"),
  check("d", "blocked"),
  check("e", "not-run", { hidden: true }),
]);
const broken = resultOf([check("a", "not-run")], {
  status: "error",
  error: "python3 was not found",
  score: null,
  finalScore: null,
});
const unloadable = resultOf([check("a", "blocked")], {
  failure: { message: "Unexpected }", location: { file: "lab.ts", line: 9 } },
});
const withSecret = resultOf(
  [check("a", "passed"), check("b", "failed", { hidden: true, id: "secret-id", message: "secret case" })],
  { printed: { text: "secret input", truncated: false }, replay: "--seed secret" },
);
const checkout = {
  folder: "week 2",
  definitionOf: (step) => (step === "d" ? { file: "lab.ts", line: 30 } : undefined),
};
const now = new Date("2027-01-29T23:30:00.120Z");

function saying(text, count = 1) {
  const example = { inputs: [{ name: "X", value: text }], expected: text, actual: text };
  const fields = {
    message: text,
    hint: text,
    counterexample: example,
    location: { file: "lab.ts", line: 1 },
  };
  const checks = Array.from({ length: count }, (_, index) => check(`step${index}`, "failed", fields));
  return resultOf(checks, { printed: { text, truncated: true }, notes: [{ message: text }] });
}

describe.skipIf(lacks("python3", "--version"))("JUnit", () => {
  const READ = `
import json, sys, xml.etree.ElementTree as xml
root = xml.fromstring(sys.stdin.buffer.read())
print(json.dumps([root.attrib, [[[part.tag, part.text] for part in case] for case in root.iter("testcase")]]))`;
  const parse = (result) =>
    JSON.parse(execFileSync("python3", ["-I", "-c", READ], { input: junitReport(result) }));

  it("has one case for each check", () => {
    const [counts, cases] = parse(mixed);
    expect(counts).toMatchObject({ tests: "5", failures: "2", errors: "0", skipped: "1" });
    expect(cases.map((parts) => parts[0]?.[0])).toEqual([
      undefined,
      "failure",
      undefined,
      "failure",
      "skipped",
    ]);
  });

  it("keeps markup and forbidden characters from breaking the document", () => {
    const [, [[[, text]]]] = parse(saying(']]></failure>&"\0\x1b\ud800\uffff é😀'));
    expect(text).toContain(']]></failure>&"\\u0000\\u001b\\ud800\\uffff é😀');
  });

  it("reports a grader's fault as an error, not a failure", () => {
    expect(parse(broken)[0]).toMatchObject({ failures: "0", errors: "1" });
  });
});

describe("GitHub", () => {
  it("annotates the line at fault, or else the step's definition", () => {
    expect(githubAnnotations(mixed, checkout).split("\n")).toEqual([
      "::error file=week 2/my%2C lab.ts,line=4,title=b::✗ It is right.%0A    100%25 wrong,%0A    twice%0A    At         my, lab.ts:4",
      "::warning file=week 2/lab.ts,line=30,title=d::? It is right.%0A    No points yet. It could not be decided.",
      "",
    ]);
  });

  it("gives a notebook's cell in the message and no line", () => {
    const result = resultOf([check("a", "failed", { location: { file: "a.ipynb", line: 2, cell: 7 } })]);
    expect(githubAnnotations(result, checkout)).toMatch(/a\.ipynb,title=a::.*cell 7, line 2/);
  });

  it("annotates a syntax error once", () => {
    expect(githubAnnotations(unloadable, checkout)).toMatch(/^::error file=week 2\/lab.ts,line=9,[^\n]*\n$/);
  });

  it("lets no text issue a command", () => {
    const piece = fc.constantFrom(
      "::",
      ":",
      "#",
      "##[",
      "[",
      "\n",
      "\r",
      " ",
      "\u0085",
      "\u200b",
      "\u2028",
      "x",
    );
    const text = fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(""));
    fc.assert(
      fc.property(text, (said) => {
        expect(githubAnnotations(saying(said), checkout)).toMatch(/^::error (?!.*##\[).*\n$/);
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  it("stays within the limits on annotations and the summary", () => {
    const lines = githubAnnotations(saying("%\n".repeat(9000), 30), checkout)
      .trimEnd()
      .split("\n");
    expect(lines).toHaveLength(10);
    expect(decodeURIComponent(lines[0]).length).toBeLessThan(4096);
    expect(Buffer.byteLength(githubSummary("語語語\n".repeat(500_000)))).toBeLessThan(2 ** 20);
  });

  it("outputs the score of the checks that ran, and none for a grader's fault", () => {
    expect(githubOutputs(mixed)).toBe("score=4\nmax-score=8\npercent=50\n");
    expect(githubOutputs(broken)).toBe("score=\nmax-score=\npercent=\n");
  });

  it.each([
    [
      "python",
      "py",
      "import numpy\r\ndef ridge_fit(X):\r\n    def mse_loss(): pass",
      "\ndef mse_loss(): 1\ndef ridge_fit(): 1",
    ],
    [
      "javascript",
      "js",
      "\nexport async function ridgeFit() {}",
      "function ridgeFit() {}\nexports.mseLoss = () => 1",
    ],
  ])("finds definitions in %s, preferring the entry file", async (language, end, own, other) => {
    const [entry, old] = [`lab.${end}`, `old.${end}`];
    const { definitionOf } = await checkoutOf(scratch({ [entry]: own, [old]: other }), { entry, language });
    expect(["ridgeFit", "mseLoss"].map(definitionOf)).toEqual([
      { file: entry, line: 2 },
      { file: old, line: 2 },
    ]);
  });
});

describe("Gradescope", () => {
  it("scores each check that ran, and takes the total after the late rule", () => {
    const late = { percent: 10, message: "A day late." };
    const results = gradescopeResults({ ...mixed, finalScore: 3.6, late });
    expect(results).toMatchObject({ score: 3.6, output_format: "text" });
    expect(results.output).toContain("A day late.");
    expect(results.tests.map((test) => test.score)).toEqual([2, 0, 2, 0]);
  });

  it("shows nothing of a hidden check until it is published", () => {
    const { tests, output } = gradescopeResults(withSecret);
    expect(tests.map((test) => test.visibility)).toEqual(["visible", "after_published"]);
    expect(output).toBe("2 of 2 points. 1 more check is not counted here.");
  });

  it("has the score that Gradescope requires after a grader's fault, and says that it is no mark", () => {
    expect(gradescopeResults(broken)).toMatchObject({
      score: 0,
      output: expect.stringMatching(/python3 was not found.*not a mark/s),
      tests: [{ status: "failed", score: 0 }],
    });
  });
});

describe("Classroom 50", () => {
  it("scales fractional points to integers without changing the ratio", () => {
    const result = resultOf([
      check("a", "passed", { maxPoints: 0.25 }),
      check("b", "failed", { maxPoints: 1.1 }),
    ]);
    expect(classroom50Result(result, {}, now)).toMatchObject({ score: 25, "max-score": 135 });
  });

  it("takes its identity from the runner", () => {
    const env = {
      CLASSROOM: "ml",
      ASSIGNMENT: "lab-2",
      SUBMISSION_TAG: "submit/1",
      COMMIT_URL: "c",
      RELEASE_URL: "r",
    };
    expect(classroom50Result(mixed, env, now)).toMatchObject({
      ...{
        classroom: "ml",
        assignment: "lab-2",
        submission: "submit/1",
        commit: "c",
        release: "r",
        review: "c",
      },
      ...{ datetime: "2027-01-29T23:30:00Z", score: 4, "max-score": 8 },
    });
  });

  it.each([broken, idle])("is no success, and has no points at stake, when nothing was graded", (result) => {
    expect(classroom50Result(result, {}, now)).toMatchObject({ "max-score": 0, tests: [{ passed: false }] });
  });

  it("tells the runner of a fault, and leaves the release's text", async () => {
    const folder = scratch();
    vi.stubEnv("CLASSROOM", "ml");
    vi.stubEnv("GITHUB_OUTPUT", join(folder, "output"));
    const log = vi.spyOn(console, "error").mockImplementation(() => {});
    onTestFinished(() => void [vi.unstubAllEnvs(), log.mockRestore()]);
    await reportToRunner(broken, folder);
    expect(readFileSync(join(folder, "output"), "utf8")).toMatch(/^status=error\nsummary=.+\n$/);
    expect(readFileSync(join(folder, "release-body.md"), "utf8")).toContain("no score");
    expect(log.mock.lastCall[0]).toContain("python3 was not found");
  });

  it("keeps the release's text within GitHub's limit", () => {
    expect(releaseBody(saying("x".repeat(5000), 120)).length).toBeLessThan(125_000);
  });
});

describe("PrairieLearn", () => {
  it("scores a fraction", () => {
    expect(prairieLearnResults(mixed)).toMatchObject({ gradable: true, score: 0.5 });
  });

  it.each([broken, unloadable, idle])("costs no attempt when nothing could be graded", (result) => {
    expect(prairieLearnResults(result)).toEqual({ gradable: false, format_errors: [expect.any(String)] });
  });

  it("stays under 1 MiB however much the student's errors say", () => {
    const text = JSON.stringify(prairieLearnResults(saying("語".repeat(100_000), 120)));
    expect(Buffer.byteLength(text)).toBeLessThan(2 ** 20);
  });
});

it("counts hidden checks without describing them where students see everything", () => {
  const [prairie, classroom] = [prairieLearnResults(withSecret), classroom50Result(withSecret, {}, now)];
  expect([prairie.score, classroom["max-score"]]).toEqual([0.5, 4]);
  expect(JSON.stringify([prairie, classroom, releaseBody(withSecret)])).not.toContain("secret");
});

it.each([
  ["GitHub", (result) => githubAnnotations(result, checkout)],
  ["JUnit", junitReport],
  ["Gradescope", gradescopeResults],
  ["Classroom 50", (result) => classroom50Result(result, {}, now)],
  ["PrairieLearn", prairieLearnResults],
])("spells the lab's names as Python does on %s, and leaves the student's own alone", (_, format) => {
  const failed = check("sweepOrders", "failed", {
    title: "It goes up to maxOrder.",
    message: "trainErrors is short: myHelper failed.",
    hint: "Count maxOrder + 1 fits.",
    counterexample: { inputs: [{ name: "XTrain", value: "[]" }], expected: '{"trainErrors": []}' },
  });
  const text = JSON.stringify(format(resultOf([failed], { language: "python" })));
  expect(text).toMatch(/sweep_orders.*max_order.*train_errors is short: myHelper.*X_train/);
  expect(text).not.toMatch(/sweepOrders|maxOrder|trainErrors|XTrain/);
});

it("cuts a long failure's parts, so that its call and its hint are still there", () => {
  const [long, call] = ["9".repeat(5000), `f(${"1, ".repeat(2000)})`];
  const counterexample = { inputs: [], expected: long, actual: long, call };
  const failed = check("a", "failed", { message: long, counterexample, hint: "Count again." });
  const [{ output }] = gradescopeResults(resultOf([failed])).tests;
  expect(output).toContain(`\n${call}\n`);
  expect(output.replace(call, "")).toMatch(/^.{1000,2500}Hint +Count again\.$/s);
});

it("never says of a waived check that it has no points", () => {
  const waived = check("a", "blocked", { message: "It relies on b.", causes: ["b"], waived: true });
  const [{ output }] = gradescopeResults(resultOf([waived])).tests;
  expect(output).toContain("It relies on b. This check is waived");
});
