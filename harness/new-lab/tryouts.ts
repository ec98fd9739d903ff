import { LabProblem } from "../lab/declarations.ts";
import type { FolderContents } from "../lab/folder.ts";
import type { Lab } from "../lab/lab.ts";
import { varies } from "../own-labs/judges.ts";
import { Author } from "../own-labs/setting/author.ts";
import { CaseSource } from "../own-labs/setting/case-source.ts";
import type { Certified } from "../own-labs/setting/certify.ts";
import { planLab, signatureOf } from "../own-labs/setting/plan.ts";
import type { Machine } from "../own-labs/workshop.ts";
import { definitionOf } from "../source/code.ts";
import { plain } from "../values/boxes.ts";
import { numbersIn } from "../values/numbers.ts";
import type { Design } from "./designs.ts";
import { checksFile, DIALECTS } from "./dialects.ts";
import type { Materials } from "./materials.ts";

/** A design on which most draws fail is a wrong guess, even if patience would find its cases. */
const GLANCE = { draws: 6, good: 3 };
const SEED = "new";
const LENIENT_JUDGE = "labgrade_accepts";

/** Why these cases would not tell right work from wrong. */
function weaknessOf(cases: Certified[], design: Design): string | undefined {
  const results = cases.map(({ expected }) => plain(expected));
  if (!numbersIn(results).every(Number.isFinite))
    return "its results are not finite on the inputs that were tried.";
  const isOneCase =
    design.repeated.length > 0 &&
    cases.every(({ args }) => JSON.stringify(args) === JSON.stringify(cases[0].args));
  const isEmpty = results.every((result) => /^(null|\[\]|\{\})$/.test(JSON.stringify(result)));
  return isEmpty || !(isOneCase || varies(results))
    ? "it gives the same result on every input that was tried."
    : undefined;
}

/** Tries designs on the solution, all in one process. */
export class Tryouts {
  readonly author: Author;
  readonly #contents: FolderContents;

  constructor(
    private readonly lab: Lab,
    private readonly materials: Materials,
    names: string[],
    machine: Machine,
  ) {
    const { solution, given } = materials;
    this.#contents = { solution, given, mistakes: new Map() };
    const steps = names.map((name) => signatureOf(name, definitionOf(name, solution)));
    this.author = new Author(lab, this.#contents, { steps, makers: [], checks: [] }, machine);
  }

  /** The first design that works, or the likeliest with what is wrong with it. A random step need only run. */
  async best(designs: Iterable<Design>, isRandom: boolean): Promise<{ design?: Design; fault?: string }> {
    const tried = new Map<string, Design>();
    for (const design of designs) {
      const key = JSON.stringify([design.sizes, design.inputs, design.functions]);
      if (tried.has(key)) continue;
      tried.set(key, design);
      const fault = await this.#faultOf(design, isRandom, false);
      if (!fault) return { design };
      // Each such try costs the whole time limit.
      if (fault.includes("did not finish")) return { design, fault };
    }
    const [design] = tried.values();
    if (!design) return { fault: "it takes an object that cannot be written as data." };
    return {
      design,
      fault:
        (await this.#faultOf(design, isRandom, true)) ??
        "the solution fails, or is unsteady, on most of the inputs that were tried.",
    };
  }

  async #faultOf(design: Design, isRandom: boolean, isThorough: boolean): Promise<string | undefined> {
    const { step, sizes, inputs, scenario, functions } = design;
    const { language } = this.materials;
    const judge = isRandom ? LENIENT_JUDGE : undefined;
    const check = {
      step,
      id: "values",
      points: 1,
      hidden: false,
      design: { sizes, inputs, scenario, judge },
    };
    const checks = checksFile(language, [
      ...Object.values(functions),
      DIALECTS[language].define(LENIENT_JUDGE, ["result"], ["return"]),
    ]);
    try {
      const plan = await planLab({ ...this.lab, checks: [check] }, { ...this.#contents, checks });
      const source = new CaseSource(this.author, plan.checks[0], SEED);
      const glanced = isThorough ? [] : await source.more(GLANCE.draws);
      if (!isThorough && glanced.length < GLANCE.good) return "few draws give a case.";
      return weaknessOf([...glanced, ...(await source.cases())], design);
    } catch (error) {
      if (!(error instanceof LabProblem)) throw error;
      return error.message.replace(/^\S+: (no case can be drawn, since )?/, "");
    }
  }
}
