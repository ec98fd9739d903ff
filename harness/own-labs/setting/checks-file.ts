import { messageOf } from "../../errors.ts";
import type { SourceFile } from "../../intake/submission.ts";
import { LabProblem } from "../../lab/declarations.ts";
import type { FolderContents } from "../../lab/folder.ts";
import { unknownName } from "../../nearest-name.ts";
import type { Scenario } from "../../sandbox/contract.ts";
import {
  type Definition,
  definitionOf,
  definitionsIn,
  languageIn,
  neededBy,
  sliceOf,
  statementsOf,
} from "../../source/code.ts";
import { stemOf } from "../../source/language.ts";

export function unknownFunction(name: string, files: SourceFile[]): string {
  const functions = definitionsIn(files).flatMap((other) => (other.callable ? [other.name] : []));
  return unknownName("function", name, functions);
}

/** A function of the lab's checks file, with just the code that it needs. Without a role it is a maker. */
export async function fromChecks(
  { checks, solution, given }: FolderContents,
  name: string,
  field: string,
  role?: "scenario" | "judge",
): Promise<{ definition: Definition; scenario: Scenario }> {
  if (!checks)
    throw new LabProblem(
      `${field}: there is no checks.py, checks.ts or checks.js to find ${name} in. Write it beside the lab file.`,
    );
  const definition = definitionOf(name, [checks]);
  if (!definition) throw new LabProblem(`${field}: in ${checks.path}, ${unknownFunction(name, [checks])}`);
  if (role === "scenario" && solution.length > 0 && languageIn(checks) !== languageIn(solution[0])) {
    throw new LabProblem(
      `${field}: a scenario runs beside the solution, so ${checks.path} must be in its language.`,
    );
  }
  if (role === "scenario" && definition.callable?.parameters.length === 0) {
    throw new LabProblem(
      `${field}: ${name} in ${checks.path} needs a first parameter, for the work under test.`,
    );
  }
  const stems = solution
    .map(({ path }) => stemOf(path))
    .filter((stem) => !given.some(({ path }) => stemOf(path) === stem));
  const borrowed = neededBy([definition.name], statementsOf(checks)).find(({ imports }) =>
    [...stems, "solution"].includes(imports?.replace(/^\.+\/?/, "").split(/[./]/)[0] ?? ""),
  );
  if (borrowed) {
    throw new LabProblem(
      `${field}: ${checks.path} imports the solution, which students would then receive. A judge can take "expected", and an input can be "madeBy" the solution.`,
    );
  }
  const source = await compiled(sliceOf(checks, [definition.name]), checks, field);
  const scenario = {
    name: definition.name,
    language: languageIn(checks),
    source,
    takesWork: role === "scenario",
  };
  return { definition, scenario };
}

async function compiled(source: string, file: SourceFile, field: string): Promise<string> {
  if (languageIn(file) === "python") return source;
  const { transform } = await import("esbuild");
  try {
    return (
      await transform(source, {
        loader: "ts",
        format: "cjs",
        target: "es2024",
        sourcefile: file.path,
        logLevel: "silent",
      })
    ).code;
  } catch (error) {
    throw new LabProblem(`${field}: ${messageOf(error).split("\n").at(-1)}`);
  }
}
