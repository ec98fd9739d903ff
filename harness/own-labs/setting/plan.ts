import {
  type CheckDesign,
  type DrawnInput,
  type Input,
  LabProblem,
  OUTPUTS,
  refuseNarrow,
  type Scope,
  SEED,
  SEEDS,
  scopeOf,
} from "../../lab/declarations.ts";
import type { FolderContents } from "../../lab/folder.ts";
import type { Lab, LabCheck } from "../../lab/lab.ts";
import { unknownName } from "../../nearest-name.ts";
import { PROGRAM_STEP } from "../../paper/paper.ts";
import type { Scenario } from "../../sandbox/contract.ts";
import { type Definition, definitionOf } from "../../source/code.ts";
import type { SourceParameter } from "../../source/statement.ts";
import type { Signature } from "../../values/shape.ts";
import { NO_SCENARIO } from "../program-judges.ts";
import { fromChecks, unknownFunction } from "./checks-file.ts";

/** A function to call, with the names of what it receives. Without a scenario it is the solution's. */
export interface Callee {
  name: string;
  takes: string[];
  scenario?: Scenario;
}

/** One check of a lab's own, with every name in it resolved. */
export interface CheckPlan {
  step: string;
  id: string;
  /** Where it stands in the lab file. */
  field: string;
  design: CheckDesign;
  call: Callee;
  judge?: Callee & { scenario: Scenario };
  /** Each after those that it is made from. */
  inputs: Map<string, Input & { field: string; callee?: Callee }>;
}

export interface Plan {
  steps: Signature[];
  /** The solution's functions that make inputs, and are not steps. */
  makers: Signature[];
  checks: CheckPlan[];
}

/** Of one drawn input. Every student is sent a dozen cases or more. */
const MOST_ENTRIES = 1_000_000;

const SEED_INPUT: Input & { field: string } = {
  kind: "drawn",
  dtype: "int64",
  dimensions: [],
  range: SEEDS,
  field: SEED,
};

const isWhole = (lab: Lab, step: string): boolean => lab.program !== undefined && step === PROGRAM_STEP;

export async function planLab(lab: Lab, contents: FolderContents): Promise<Plan> {
  const checks: CheckPlan[] = [];
  for (const check of lab.checks.filter(({ design }) => !design?.leaks))
    checks.push(await new Planner(lab, contents, check).plan());
  const names = [...new Set(checks.map(({ step }) => step))].filter((step) => !isWhole(lab, step));
  const makers = checks.flatMap(({ inputs }) =>
    [...inputs.values()].flatMap(({ callee }) => (callee && !callee.scenario ? [callee.name] : [])),
  );
  const signatures = (some: string[]): Signature[] =>
    some.map((name) => signatureOf(name, definitionOf(name, contents.solution)));
  return {
    steps: signatures(names),
    makers: signatures([...new Set(makers)].filter((name) => !names.includes(name))),
    checks,
  };
}

export function signatureOf(name: string, definition: Definition | undefined): Signature {
  const { isClass = /^\p{Lu}/u.test(name), parameters = [] } = definition?.callable ?? {};
  const form = definition && !definition.callable ? "variable" : isClass && "class";
  return {
    name,
    ...(form && { form }),
    parameters: parameters.map((each) => ({
      name: each.name ?? "",
      shape: { kind: "any" },
      ...(each.isKeyword && { isKeyword: true }),
    })),
    returns: { kind: "any" },
  };
}

class Planner {
  readonly #field: string;
  readonly #design: CheckDesign;
  readonly #scope: Scope;
  readonly #inputs: CheckPlan["inputs"] = new Map();
  /** Defaults that have to be passed, since a later parameter has an input. */
  readonly #defaults: Scope = new Map();

  constructor(
    private readonly lab: Lab,
    private readonly contents: FolderContents,
    private readonly check: LabCheck,
  ) {
    this.#field = `steps.${check.step}.${check.id}`;
    this.#design = check.design ?? {};
    this.#scope = new Map([[SEED, SEED_INPUT], ...scopeOf(lab, this.#design, this.#field)]);
  }

  async plan(): Promise<CheckPlan> {
    const { step, id } = this.check;
    const [field, design] = [this.#field, this.#design];
    const { scenario, judge: judgeName, ignores = [] } = design;
    const own = this.#step();
    const call = scenario ? await this.#inChecks(scenario, `${field}.scenario`, "scenario") : own();
    const judge = judgeName ? await this.#inChecks(judgeName, `${field}.judge`, "judge") : undefined;
    if (
      this.contents.solution.length === 0 &&
      (judge ? judge.takes.includes("expected") : ignores.length === 0)
    ) {
      throw new LabProblem(`${field}: it needs the right answer, and the lab has no "solution". Name one.`);
    }
    for (const name of [...call.takes, ...(judge?.takes ?? [])]) await this.#need(name, []);
    const stray = ignores.find((name) => !this.#inputs.has(name));
    if (stray !== undefined) {
      throw new LabProblem(
        `${field}.ignores: ${unknownName(`input of ${call.name} called`, stray, [...this.#inputs.keys()])}`,
      );
    }
    return { step, id, field, design, call, judge, inputs: this.#inputs };
  }

  /** Its parameters need inputs only where no scenario calls it. */
  #step(): () => Callee {
    const { step } = this.check;
    const { solution } = this.contents;
    if (isWhole(this.lab, step)) {
      if (this.#design.scenario ?? this.#design.judge)
        return () => ({ name: step, takes: [], scenario: NO_SCENARIO });
      throw new LabProblem(
        `${this.#field}: a check of the whole program needs a "scenario", a "judge" or "leaks".`,
      );
    }
    const definition = definitionOf(step, solution);
    if (!definition && (solution.length > 0 || !this.#design.scenario)) {
      const fault =
        solution.length > 0
          ? `in ${this.lab.folder?.solution}, ${unknownFunction(step, solution)}`
          : `the lab has no "solution" to find it in. Name one.`;
      throw new LabProblem(`steps.${step}: ${fault}`);
    }
    return () => ({ name: step, takes: this.#takes(definition as Definition, this.#field, "step") });
  }

  /** Trailing parameters with a default and no input are left out. */
  #takes(
    { name, file, callable }: Definition,
    field: string,
    role?: "step" | "scenario" | "judge",
  ): string[] {
    if (!callable) {
      throw new LabProblem(
        `${field}: ${name} in ${file.path} is not a plain function, so its parameters do not show. Use it through a "scenario".`,
      );
    }
    const outputs = isWhole(this.lab, this.check.step) ? OUTPUTS : OUTPUTS.slice(0, 2);
    const isKnown = (each: SourceParameter): boolean =>
      this.#scope.has(each.name ?? "") || (role === "judge" && outputs.includes(each.name ?? ""));
    const parameters = callable.parameters.slice(role === "scenario" ? 1 : 0);
    const taken = parameters.slice(
      0,
      parameters.findLastIndex((each) => isKnown(each) || !each.isOptional) + 1,
    );
    const nameOf = (each: SourceParameter): string => {
      if (isKnown(each)) return String(each.name);
      // Students see the names in the call. A maker or a judge may have another default under the same one.
      const key = role === "step" || role === "scenario" ? String(each.name) : `${name}.${each.name}`;
      this.#defaults.set(key, { kind: "choice", values: [each.byDefault ?? null], field });
      return key;
    };
    const lacking = taken.find((each) => !isKnown(each) && !(each.name && each.byDefault !== undefined));
    if (!lacking) return taken.map(nameOf);
    const where = `${name} in ${file.path}`;
    if (!lacking.name)
      throw new LabProblem(
        `${field}: ${where} unpacks a parameter, which so has no name. Call it through a "scenario".`,
      );
    throw new LabProblem(
      `${field}: ${where} takes ${lacking.name}, which is not declared. Add it to "inputs", as in "${lacking.name}": "float[n]".`,
    );
  }

  async #inChecks(
    name: string,
    field: string,
    role?: "scenario" | "judge",
  ): Promise<Callee & { scenario: Scenario }> {
    const { definition, scenario } = await fromChecks(this.contents, name, field, role);
    return { name, takes: this.#takes(definition, field, role), scenario };
  }

  async #maker(name: string, field: string): Promise<Callee> {
    const { checks, solution } = this.contents;
    const definition = definitionOf(name, solution);
    if (checks && definitionOf(name, [checks])) return this.#inChecks(name, field);
    if (definition) return { name, takes: this.#takes(definition, field) };
    throw new LabProblem(
      `${field}: in the solution and the checks, ${unknownFunction(name, [...solution, ...(checks ? [checks] : [])])}`,
    );
  }

  async #need(name: string, neededFor: string[]): Promise<void> {
    const input = this.#scope.get(name) ?? this.#defaults.get(name);
    if (!input || this.#inputs.has(name)) return;
    if (neededFor.includes(name)) {
      throw new LabProblem(
        `${input.field}: ${[...neededFor, name].join(" is made from ")}. Give one of them another name.`,
      );
    }
    const callee =
      input.kind === "made" ? await this.#maker(input.maker, `${input.field}.madeBy`) : undefined;
    const sizes =
      input.kind === "drawn" ? input.dimensions.filter((length) => typeof length === "string") : [];
    const odd = sizes.find((size) => this.#scope.get(size)?.kind !== "size");
    if (odd !== undefined)
      throw new LabProblem(
        `${input.field}: ${odd} is not a size. Add it to "sizes", as in "${odd}": [2, 8].`,
      );
    if (input.kind === "drawn" && this.#mostEntries(input) > MOST_ENTRIES) {
      throw new LabProblem(
        `${input.field}: at its largest it holds over ${MOST_ENTRIES.toLocaleString("en")} numbers. Make the sizes smaller, or put the data in given/.`,
      );
    }
    if (input.kind === "drawn" && input.range)
      refuseNarrow(input.range, input.dtype, this.#mostEntries(input), `${input.field}.range`);
    for (const part of [...sizes, ...(callee?.takes ?? [])]) await this.#need(part, [...neededFor, name]);
    this.#inputs.set(name, { ...input, callee });
  }

  #mostEntries({ dimensions }: DrawnInput): number {
    const longest = (length: string | number): number =>
      typeof length === "number" ? length : Object(this.#scope.get(length)).range[1];
    return dimensions.reduce<number>((count, length) => count * Math.max(1, longest(length)), 1);
  }
}
