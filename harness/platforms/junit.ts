import { visibleText } from "../reports/escape.ts";
import { wordingFor } from "../reports/view/wording.ts";
import type { CheckResult, Result } from "../scoring/result.ts";
import { earnsPoints } from "../scoring/score.ts";
import { checkName, checksOf, explainCheck, explainFailure, explainGraderError } from "./describe.ts";

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** `#[` is escaped too, so that the report is harmless when it is printed into a GitHub log. */
function escapeXml(text: string): string {
  return visibleText(text).replace(
    /[&<>"\n\t]|(?<=#)\[/g,
    (character) => ENTITIES[character] ?? `&#${character.charCodeAt(0)};`,
  );
}

function element(name: string, attributes: Record<string, string | number | undefined>, inner = ""): string {
  const pairs = Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ` ${key}="${escapeXml(String(value))}"`);
  return `<${name}${pairs.join("")}>${inner}</${name}>`;
}

function problemOf(result: Result, check: CheckResult): "error" | "skipped" | "failure" | undefined {
  if (result.status === "error") return "error";
  if (check.status === "not-run") return "skipped";
  return earnsPoints(check) ? undefined : "failure";
}

function testBody(result: Result, check: CheckResult): string {
  const problem = problemOf(result, check);
  if (problem === undefined)
    return check.message ? element("system-out", {}, escapeXml(explainCheck(check, result))) : "";
  if (problem === "skipped") return element(problem, { message: check.hidden ? "Hidden." : "Not run." });
  const text =
    problem === "error"
      ? explainGraderError(result.error)
      : (explainFailure(result) ?? explainCheck(check, result));
  const message =
    problem === "failure"
      ? wordingFor(result, 200).mixed(check.message ?? check.title)
      : "The grader failed.";
  return element(problem, { message, type: check.mistake }, escapeXml(text));
}

/** One test case for each check. GitLab shows `classname` as the suite, and drops repeated names. */
export function junitReport(result: Result): string {
  const count = (problem: string): number =>
    result.checks.filter((check) => problemOf(result, check) === problem).length;
  const counts = {
    name: result.lab,
    tests: result.checks.length,
    failures: count("failure"),
    errors: count("error"),
    skipped: count("skipped"),
  };
  const cases = checksOf(result).map((check) => {
    const file = check.location?.file ?? result.entry;
    const attributes = { classname: check.step, name: checkName(check), file };
    return `    ${element("testcase", attributes, testBody(result, check))}\n`;
  });
  const suite = element("testsuite", counts, `\n${cases.join("")}  `);
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element("testsuites", counts, `\n  ${suite}\n`)}\n`;
}
