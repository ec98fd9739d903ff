import { readFileSync } from "node:fs";
import { assetPath } from "../assets.ts";
import { withGivenModules } from "../intake/entry/given-modules.ts";
import type { SourceFile } from "../intake/submission.ts";
import type { Range } from "../lab/declarations.ts";
import { AUTHOR_SECONDS } from "../own-labs/workshop.ts";
import { placeOf } from "../reports/view/wording.ts";
import type { Sandbox } from "../sandbox/contract.ts";
import { type Unit, withUnits } from "../source/code.ts";
import { javaScriptStatements } from "../source/javascript.ts";
import { edited, within } from "../source/tree.ts";
import type { Materials } from "./materials.ts";
import type { Routine } from "./routines.ts";

export interface Numbers {
  type: "float" | "int" | "bool";
  shape: number[];
  /** A sample, along the last axis. A vector is a column. */
  rows: number[][];
  range: Range;
  holder?: "list" | "tensor" | null;
}

/** One argument of a call that the solution's examples made. */
export interface Seen {
  /** The name of its type. */
  kind: string;
  isPassed: boolean;
  numbers?: Numbers | null;
  json?: string;
  /** Code that makes it again. Of a table, some rows. */
  literal?: string;
  /** It is this function or class of the solution. */
  function?: string;
  /** The call that returned it, with its place in the tuple. */
  from?: { call: number; part?: number; of?: number } | null;
}

export interface Call {
  name: string;
  /** A constructor is `__init__` in both languages. */
  method?: string;
  instance?: number;
  args: Record<string, Seen>;
  givesData: boolean;
}

const MAIN_GUARD =
  /require\.main\s*===?\s*module|import\.meta\.main|import\.meta\.url\s*===?\s*(`[^`]*`|[\w.]+(\([^)]*\))?(\.href)?)|process\.argv\[1\]\s*===?\s*\w+\(import\.meta\.url\)/g;

/** What stands under `@example` in a comment, where it is code. */
function documentedExamples(doc: string): string[] {
  return [...doc.replace(/```\w*/g, "").matchAll(/@example([^@]*)/g)]
    .map(([, code]) => code.replace(/^\s*import .*/gm, ""))
    .filter((code) =>
      javaScriptStatements(code).every(({ node }) => !within(node).some(({ type }) => type.isError)),
    )
    .map((code) => `\ntry {${code}\n} catch {}`);
}

/** The unit with each of its functions and classes wrapped by the watcher. */
function watched({ source, statements }: Unit, routines: Routine[], isPython: boolean): string {
  const own = routines.filter(({ statement }) => statements.includes(statement));
  const insertions = own.flatMap(
    ({ name, node, statement, parameters, methods }): Array<[number, string]> => {
      if (isPython) return [[statement.to, `\n${name} = labgrade_watch(${name})`]];
      const takes = [{ name: "", parameters }, ...methods].map((each) => [
        each.name,
        each.parameters.map((one) => one.name),
      ]);
      const start = `labgrade_watch("${name}", ${JSON.stringify(Object.fromEntries(takes))}, `;
      if (!node.name.endsWith("Declaration"))
        return [
          [node.from, start],
          [node.to, ")"],
        ];
      // A function may be called above its declaration.
      return [[node.name === "FunctionDeclaration" ? 0 : statement.to, `;${name} = ${start}${name});`]];
    },
  );
  const text = edited(
    source.replace(/^#!/, isPython ? "#!" : "//"),
    insertions.map(([at, added]) => ({ from: at, to: at, text: added })),
  );
  return isPython
    ? text
    : text.replace(MAIN_GUARD, "true") + own.flatMap(({ doc }) => documentedExamples(doc)).join("");
}

/** Runs the solution's cells, main block, doctests and tests in the sandbox. `troubles` are what failed on the way. */
export async function watchExamples(
  sandbox: Sandbox,
  { language, solution, tests, given }: Materials,
  routines: Routine[],
): Promise<{ calls: Call[]; troubles: string[] }> {
  const isPython = language === "python";
  const extension = isPython ? "py" : "ts";
  const watcher: SourceFile = {
    path: `labgrade_watcher.${extension}`,
    text: readFileSync(assetPath(`harness/new-lab/watchers/watch.${extension}`), "utf8"),
  };
  const own = [...solution, ...tests].map((file) =>
    withUnits(file, (unit) => watched(unit, routines, isPython)),
  );
  const files = [watcher, ...own];
  const { program } = withGivenModules({ language, entries: files.map(({ path }) => path), files }, given);
  const whole = isPython
    ? await sandbox.runWhole(program, { cpuSeconds: AUTHOR_SECONDS, draws: "nothing" })
    : undefined;
  const session = whole?.session ?? (await sandbox.open(program));
  const source = isPython
    ? "def report(work): return work.labgrade_calls()"
    : "const report = (work) => work.labgrade_calls()";
  const scenario = { name: "report", language, source, takesWork: true };
  const [outcome] = await session.run({ step: "", scenario, calls: [[]], cpuSeconds: AUTHOR_SECONDS });
  await session.close();
  const troubles = (whole?.run.failures ?? session.loaded.notes)
    .filter(({ message }) => !message.includes("Enough"))
    // The watcher's lines have moved the solution's.
    .map(({ message, location }) =>
      location ? `${placeOf(location).replace(/(, line |:)\d+$/, "")}: ${message}` : message,
    );
  return outcome.kind === "returned"
    ? { calls: JSON.parse(String(outcome.value)), troubles }
    : { calls: [], troubles: [outcome.message, ...troubles] };
}
