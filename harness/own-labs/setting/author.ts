import type { Program, SourceFile } from "../../intake/submission.ts";
import { LabProblem, SEED } from "../../lab/declarations.ts";
import type { FolderContents } from "../../lab/folder.ts";
import type { Lab } from "../../lab/lab.ts";
import { placeOf } from "../../reports/view/wording.ts";
import type { Manner, Round } from "../../sandbox/contract.ts";
import type { Outcome } from "../../sandbox/outcome.ts";
import { definitionsIn, languageIn } from "../../source/code.ts";
import { asArrays } from "../../values/align.ts";
import { boxOf, itemsIn, opaqueIn } from "../../values/boxes.ts";
import { canonicalName, type Value } from "../../values/shape.ts";
import { AUTHOR_SECONDS, type Machine, type SharedSession, Workshop } from "../workshop.ts";
import { boxed, type Draw } from "./draws.ts";
import type { Callee, CheckPlan, Plan } from "./plan.ts";

/** Boxed, by name. */
export type Inputs = Record<string, Value>;

/** Why a draw gives no case. It completes "…, since". */
export class Rejection {
  constructor(
    readonly reason: string,
    readonly kind?: "random" | "lost",
  ) {}
}

export function rejectionOf(what: string, outcome: Exclude<Outcome, { kind: "returned" }>): Rejection {
  if (outcome.kind !== "threw") return new Rejection(`${what} did not finish. ${outcome.message}`, "lost");
  const place = outcome.location ? ` at ${placeOf(outcome.location)}` : "";
  const hint = outcome.message.includes("types.SimpleNamespace")
    ? ' A made instance keeps its methods only if its class is in given/. Make any other inside a "scenario".'
    : "";
  return new Rejection(`${what} raises${place}: ${outcome.message.replace(/\.?$/, ".")}${hint}`);
}

/** The instructor's side of a lab: it makes inputs, and gives the solution's results. */
export class Author {
  readonly workshop: Workshop;
  readonly solution: SharedSession | undefined;
  /** For one round of the solution's calls. */
  cpuSeconds = AUTHOR_SECONDS;

  constructor(
    readonly lab: Lab,
    readonly contents: FolderContents,
    readonly plan: Plan,
    machine: Machine,
  ) {
    this.workshop = new Workshop(
      lab,
      machine,
      contents.given,
      [...plan.steps, ...plan.makers],
      contents.checks?.text,
    );
    if (contents.solution.length > 0)
      this.solution = this.workshop.session(this.programOf(contents.solution));
  }

  /** The solution, or a changed copy of it. Every file that defines anything wanted is loaded. */
  programOf(files: SourceFile[]): Program {
    const wanted = [...this.plan.steps, ...this.plan.makers].map(({ name }) => canonicalName(name));
    const defining = definitionsIn(this.contents.solution).filter(({ name }) =>
      wanted.includes(canonicalName(name)),
    );
    const isFolder = !this.lab.folder?.solution?.endsWith(files[0].path);
    const entries = [...(isFolder ? [] : [files[0].path]), ...defining.map(({ file }) => file.path)];
    return {
      language: languageIn(files[0]),
      entries: entries.length > 0 ? [...new Set(entries)] : [files[0].path],
      files,
    };
  }

  /** The check's calls, made of any program. */
  ask(
    session: SharedSession,
    { step, call, design }: CheckPlan,
    calls: Value[][],
    manner?: Manner & Pick<Round, "patienceSeconds">,
  ): Promise<Outcome[]> {
    const cpuSeconds = Math.max(this.cpuSeconds, design.cpuSeconds ?? 0);
    return session.run({ step, scenario: call.scenario, calls, cpuSeconds, ...manner });
  }

  /** Each draw's inputs. Those in `given`, which has an entry for each draw, are not drawn or made. */
  async inputsFor(check: CheckPlan, draws: Draw[], given: Inputs[] = []): Promise<Array<Inputs | Rejection>> {
    const all: Array<Inputs | Rejection> = draws.map((_, i) => ({ ...given[i] }));
    const tuples = new Map<string, Outcome>();
    for (const [name, input] of check.inputs) {
      const open = all.flatMap((inputs, i) =>
        inputs instanceof Rejection || Object.hasOwn(inputs, name) ? [] : [{ inputs, i }],
      );
      if (input.kind !== "made") {
        for (const { inputs, i } of open) {
          if (input.kind === "choice") inputs[name] = chosen(input.values, Number(draws[i][name]));
          else inputs[name] = input.kind === "size" ? draws[i][name] : boxed(input, draws[i], name);
        }
        continue;
      }
      const callee = input.callee as Callee;
      const fresh = open.filter(({ i }) => !tuples.has(`${input.field} ${i}`));
      const calls = fresh.map(({ inputs }) => callee.takes.map((each) => inputs[each]));
      // Two makers that draw from a global generator must not draw the same numbers.
      const seeds = fresh.map(
        ({ i }) => (Number(draws[i][SEED]) + [...check.inputs.keys()].indexOf(name)) % 2 ** 31,
      );
      const outcomes = await this.#make(callee, calls, seeds);
      for (const [at, { i }] of fresh.entries()) tuples.set(`${input.field} ${i}`, outcomes[at]);
      for (const { inputs, i } of open) {
        const outcome = tuples.get(`${input.field} ${i}`) as Outcome;
        if (outcome.kind === "returned") inputs[name] = this.#part(outcome.value, name, input, callee);
        else all[i] = rejectionOf(`the maker ${callee.name}`, outcome);
      }
    }
    return all;
  }

  /** JavaScript has no arrays of its own, so Python is given those that it expects. */
  portable(value: Value, language = this.contents.solution.map(languageIn)[0]): Value {
    return language === "python" || boxOf(value) ? value : asArrays(value);
  }

  async #make({ name, scenario }: Callee, calls: Value[][], seeds: number[]): Promise<Outcome[]> {
    if (scenario) return this.workshop.runCheck(scenario, calls, seeds);
    return (this.solution as SharedSession).run({ step: name, calls, seeds, cpuSeconds: this.cpuSeconds });
  }

  #part(
    made: Value,
    name: string,
    { field, part }: { field: string; part?: { index: number; of: number } },
    maker: Callee,
  ): Value {
    const items = part && itemsIn(made);
    if (part && items?.length !== part.of) {
      throw new LabProblem(
        `${field}: ${maker.name} must return ${part.of} values, one for each name, but returns ${items?.length ?? 1}.`,
      );
    }
    const value = items && part ? items[part.index] : made;
    const opaque = opaqueIn(value);
    if (opaque === undefined) return this.portable(value, maker.scenario?.language);
    throw new LabProblem(
      `${field}: ${maker.name} makes ${name} with a ${opaque} in it, which cannot pass from one process to another. Make that inside a "scenario".`,
    );
  }
}

/** JSON does not tell 1.0 from 1, so beside a fraction every number is a float. */
function chosen(values: Value[], position: number): Value {
  const value = values[position];
  const hasFraction = values.some((other) => typeof other === "number" && !Number.isInteger(other));
  return hasFraction && Number.isInteger(value) ? { $: "float", data: value } : value;
}
