import type { Language } from "../../intake/submission.ts";
import type { Evidence } from "../../paper/interview.ts";
import type { StepPaper } from "../../paper/paper.ts";
import { MAX_CALL_LENGTH } from "../../scoring/result.ts";
import { boxedAs, WRITERS } from "./literals.ts";

/** How one student's code is written. */
export interface Dialect {
  language: Language;
  /** A name as their language spells it. */
  spell(name: string): string;
  /** A function's name as they spelt it, if they have defined it. */
  defined(name: string): string | undefined;
}

/** What a scenario takes for the student's work, when it is pasted below that work. */
function workIn(source: string, { language, defined }: Dialect, imports: Set<string>): string {
  if (language === "python") {
    imports.add("import sys");
    return "sys.modules[__name__]";
  }
  const fields = [...new Set(source.match(/[\w$]+/g))].flatMap((name) => {
    const theirs = defined(name);
    if (theirs === undefined) return [];
    return theirs === name ? name : `${name}: ${theirs}`;
  });
  return `{ ${fields.join(", ")} }`;
}

/**
 * Code that makes the failing call when it is pasted below the student's own. It defines no variable, which could
 * hide their use of a global. A call that is too long to show whole is not shown.
 */
export function callFor(evidence: Evidence, step: StepPaper, dialect: Dialect): string | undefined {
  const { args, sent, scenario, names = step.parameters.map(({ name }) => name) } = evidence;
  const { language, spell, defined } = dialect;
  if (step.isWhole) return undefined;
  const [comment, indent] = language === "python" ? ["  #", "    "] : [" //", "  "];
  const imports = new Set<string>();
  const lines = (sent ?? args).map((value, i) => {
    const parameter = scenario ? undefined : step.parameters[i];
    const code = WRITERS[language](parameter ? boxedAs(value, parameter.shape) : value, imports);
    const isNamed = parameter?.isKeyword && language === "python";
    return isNamed ? `${parameter.name}=${code},` : `${code},${comment} ${spell(names[i])}`;
  });
  if (scenario?.takesWork) lines.unshift(`${workIn(scenario.source, dialect, imports)},${comment} your work`);
  const callee = scenario?.name ?? defined(step.name) ?? spell(step.name);
  const made = `${callee}(\n${lines.map((line) => `${indent}${line}\n`).join("")})`;
  const source = scenario?.source.trim();
  const code =
    language === "python"
      ? [
          ...[...imports].filter((line) => !source?.includes(line)),
          ...(source ? [source, ""] : []),
          `print(${made})`,
        ]
      : // In a block, the scenario's names cannot clash with the student's.
        source
        ? ["{", source, `console.log(${made});`, "}"]
        : [`console.log(${made});`];
  const text = code.join("\n");
  return text.length <= MAX_CALL_LENGTH ? text : undefined;
}
