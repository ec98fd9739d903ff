import { join } from "node:path";
import type { SourceFile, Submission } from "../../intake/submission.ts";
import { authorOf, inLab, type OwnLab } from "../../own-labs/course.ts";
import type { Author } from "../../own-labs/setting/author.ts";
import type { Machine } from "../../own-labs/workshop.ts";
import type { Panel } from "../../paper/course.ts";
import { definitionOf, laidOver, statementsOf } from "../../source/code.ts";
import { EQUIVALENTS_FILE, readEquivalents } from "../equivalents.ts";
import { submissionsIn } from "../fixtures.ts";
import type { Material } from "../material.ts";
import { mutationsOf } from "../mutation/solution-mutants.ts";
import { Inquest } from "./inquest.ts";
import { warningsFor } from "./warnings.ts";

function codeOf(name: string, files: SourceFile[]): string | undefined {
  const spelt = definitionOf(name, files)?.name ?? "";
  const statement = files.flatMap(statementsOf).findLast(({ binds }) => binds.includes(spelt));
  return statement?.unit.source.slice(statement.from, statement.to);
}

/** The steps that a mistake changes. It may copy others as they are, or change only a helper. */
function faultsOf(mistake: SourceFile, { plan, contents }: Author): string[] | undefined {
  const faults = plan.steps
    .map(({ name }) => name)
    .filter((name) => ![undefined, codeOf(name, contents.solution)].includes(codeOf(name, [mistake])));
  return faults.length > 0 ? faults : undefined;
}

/** An instructor's lab is audited with its solution and what lies beside it. `lab` has only its own checks. */
export async function ownMaterial(lab: OwnLab, machine: Machine, panel: Panel): Promise<Material> {
  const author = await inLab(lab, authorOf(lab, machine));
  const { contents, plan } = author;
  const steps = plan.steps.map(({ name }) => name);
  const handedIn = (files: SourceFile[]): Submission => {
    const { entries } = author.programOf(files);
    return { files, entry: entries.length === 1 ? entries[0] : undefined };
  };
  const hasSolution = contents.solution.length > 0;
  const inScenarios = plan.checks
    .flatMap(({ call }) => call.scenario?.source.match(/(?<=\.)\w+/g) ?? [])
    .filter((name) => definitionOf(name, contents.solution)?.callable);
  const mutations = mutationsOf(contents.solution, [...steps, ...inScenarios]);
  const equivalents = readEquivalents(join(lab.folder.path, EQUIVALENTS_FILE), steps);
  const inquest = new Inquest(author);
  // The solution has nothing for the built-in steps of a lab that extends one.
  const ofSolution = (name: string, files: SourceFile[]) => ({
    name,
    submission: handedIn(files),
    checks: lab.checks,
  });

  return {
    right: async () => [
      ...(hasSolution
        ? [{ ...ofSolution(String(lab.folder.solution), contents.solution), faults: [], leaks: [] }]
        : []),
      ...(await submissionsIn(join(lab.folder.path, "right"), "right")),
    ],
    wrong: () => submissionsIn(join(lab.folder.path, "wrong"), "wrong"),
    mistakes: () =>
      [...contents.mistakes].map(([mistake, file]) => ({
        ...ofSolution(file.path, laidOver(contents.solution, file)),
        mistake,
        faults: faultsOf(file, author),
      })),
    mutations: async () => mutations,
    equivalents,
    handedIn,
    explain: (mutation, paper, screen) => inquest.explain(mutation, paper, screen),
    async warnings(paper, screen) {
      const stale = [...equivalents].filter((name) => !mutations.some((mutation) => mutation.name === name));
      const found = hasSolution ? await warningsFor({ author, panel, paper, screen }) : [];
      return [
        ...found,
        ...stale.map(
          (name) => `${EQUIVALENTS_FILE} names a mutant that the solution no longer has. Remove it: ${name}`,
        ),
      ];
    },
    close: () => author.workshop.close(),
  };
}
