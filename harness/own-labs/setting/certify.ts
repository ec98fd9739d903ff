import { isFloat, LabProblem, SEED } from "../../lab/declarations.ts";
import type { Outcome } from "../../sandbox/outcome.ts";
import { findBox, opaqueIn } from "../../values/boxes.ts";
import { NUDGES, nudged } from "../../values/nudges.ts";
import { brief, numbersIn } from "../../values/numbers.ts";
import type { Value } from "../../values/shape.ts";
import { judgeArguments, objectionIn } from "../judges.ts";
import { RUN_OUTPUTS, runOutputs } from "../program-judges.ts";
import { gapOf, type OwnCase } from "../questions.ts";
import { type Author, type Inputs, Rejection, rejectionOf } from "./author.ts";
import type { Draw } from "./draws.ts";
import type { CheckPlan } from "./plan.ts";

export const LEAST_TOLERANCE = 1e-6;
export const MOST_TOLERANCE = 1e-3;
/** A tolerance is this many times the movement that was seen. */
export const MARGIN = 10;
/** What sums of 32-bit numbers lose, in whatever order they are added. */
const SINGLE_TOLERANCE = 2e-5;
/** What an honest solver may lose before a system magnifies it. */
export const ROUNDING = 1e-14;

/** A case on which right answers agree. */
export interface Certified extends OwnCase {
  draw: Draw;
  /** The solution's own result is steady, but another solver's might not be. Better cases are preferred. */
  isIllConditioned?: boolean;
  /** The result holds NaN or an infinity, which neither the inputs nor the solution name. */
  isBreakdown?: boolean;
}

/** `fresh` is the draw again with the same sizes, for a check that ignores some inputs. */
export interface Candidate {
  draw: Draw;
  fresh?: Draw;
}

/** Turns one check's draws into cases, or says why each cannot be one. */
export class Certifier {
  constructor(
    private readonly author: Author,
    private readonly check: CheckPlan,
  ) {}

  async certify(candidates: Candidate[]): Promise<Array<Certified | Rejection>> {
    const inputs = await this.author.inputsFor(
      this.check,
      candidates.map(({ draw }) => draw),
    );
    const results: Array<Certified | Rejection> = [];
    for (const [i, made] of inputs.entries()) {
      const lost = results.find((result) => result instanceof Rejection && result.kind === "lost");
      results.push(made instanceof Rejection ? made : (lost ?? (await this.#certify(candidates[i], made))));
    }
    return results;
  }

  async #certify({ draw, fresh }: Candidate, inputs: Inputs): Promise<Certified | Rejection> {
    const { judge } = this.check;
    const args = this.#argsFrom(inputs);
    const calls = [args, args, ...(judge ? [] : this.#nudgedCalls(draw, inputs))];
    const [outcome, ...others] = await this.#solve(calls, true);
    if (outcome.kind !== "returned") return rejectionOf(this.#subject(), outcome);
    const testCase: Certified = {
      args,
      expected: outcome.value,
      tolerance: this.#floor(outcome.value),
      draw,
    };
    if (judge) return this.#judged(testCase, inputs, others);

    const [repeat, ...nudges] = others.map((other) =>
      other.kind === "returned" ? gapOf(other, outcome.value) : undefined,
    );
    if (!(Number(repeat) <= testCase.tolerance / MARGIN)) {
      return new Rejection(
        `${this.#subject()} gives different results for the same input. A random answer needs a "judge".`,
        "random",
      );
    }
    const opaque = opaqueIn(outcome.value);
    if (opaque !== undefined) {
      throw new LabProblem(
        `${this.check.field}: the result of ${this.check.call.name} holds a ${opaque}, which cannot be compared. Write a "scenario" that uses it and returns data.`,
      );
    }
    // A nudge may break what the solution insists on, such as a sum of exactly 1. It then shows nothing.
    const movement = Math.max(0, ...nudges.map((gap) => gap ?? 0));
    const most = Math.max(MOST_TOLERANCE, testCase.tolerance);
    if (MARGIN * movement > most) {
      const change = Number.isFinite(movement) ? `moves by ${brief(movement, 2)}` : "changes";
      return new Rejection(
        `the result ${change} when the inputs are rounded to 32 bits, so right answers would disagree. Narrow the ranges, or use a "judge".`,
      );
    }
    const bySolver = ROUNDING * (outcome.amplification ?? 0);
    const tolerance = Math.max(testCase.tolerance, MARGIN * movement, Math.min(bySolver, most));
    const measured = {
      ...testCase,
      tolerance: Number(brief(tolerance, 2)),
      isIllConditioned: bySolver > most / MARGIN,
      isBreakdown: this.#isBreakdown(testCase),
    };
    return fresh ? this.#paired(measured, fresh) : measured;
  }

  #isBreakdown({ args, expected }: Certified): boolean {
    const isMeant = (number: number): boolean => {
      const word = Number.isNaN(number) ? /\bnan\b/i : /\binf(inity)?\b/i;
      return this.author.contents.solution.some(({ text }) => word.test(text));
    };
    const odd = numbersIn(expected).find((number) => !Number.isFinite(number));
    return odd !== undefined && !isMeant(odd) && numbersIn(args).every(Number.isFinite);
  }

  #subject(): string {
    const { call, step } = this.check;
    return call.scenario ? `the scenario ${call.name}, on the solution,` : `the solution's ${step}`;
  }

  #floor(expected: Value): number {
    const isSingle = findBox(expected, (box) => "dtype" in box && /^float(16|32)$/.test(box.dtype));
    return Math.max(LEAST_TOLERANCE, this.check.design.tolerance ?? 0, isSingle ? SINGLE_TOLERANCE : 0);
  }

  #argsFrom(inputs: Inputs): Value[] {
    return this.check.call.takes.map((name) => inputs[name]);
  }

  /** A lab with no solution expects nothing in particular. */
  async #solve(calls: Value[][], watchesSolvers?: true): Promise<Outcome[]> {
    const { solution } = this.author;
    if (!solution) return calls.map(() => ({ kind: "returned", value: null }));
    if (!watchesSolvers || this.check.judge) return this.author.ask(solution, this.check, calls);
    const [first, ...rest] = calls;
    const watched = await this.author.ask(solution, this.check, [first], { watchesSolvers });
    return watched[0].kind === "returned" ? [...watched, ...(await this.#solve(rest))] : watched;
  }

  /** A choice and the end of a range are exact, as the lab wrote them. */
  #nudgedCalls(draw: Draw, inputs: Inputs): Value[][] {
    const isExact = (name: string): boolean => {
      const input = this.check.inputs.get(name);
      if (input?.kind !== "drawn") return input?.kind !== "made";
      return !isFloat(input.dtype) || (input.range?.includes(draw[name] as number) ?? false);
    };
    const { takes } = this.check.call;
    if (takes.every(isExact)) return [];
    return NUDGES.map((nudge) =>
      takes.map((name) => (isExact(name) ? inputs[name] : nudged(inputs[name], nudge))),
    );
  }

  async #judged(testCase: Certified, inputs: Inputs, repeats: Outcome[]): Promise<Certified | Rejection> {
    const judge = this.check.judge as NonNullable<CheckPlan["judge"]>;
    const forJudge = Object.fromEntries(
      judge.takes.flatMap((name) => (Object.hasOwn(inputs, name) ? [[name, inputs[name]]] : [])),
    );
    const judged = { ...testCase, forJudge };
    if (!this.author.solution) return judged;
    const results = [
      testCase.expected,
      ...repeats.flatMap((repeat) => (repeat.kind === "returned" ? [repeat.value] : [])),
    ];
    const takesRun = judge.takes.some((name) => RUN_OUTPUTS.includes(name) && !(name in forJudge));
    const ofRun = takesRun ? runOutputs(await this.author.solution.wholeRun(), judge.takes) : {};
    const withRun = { ...judged, forJudge: { ...ofRun, ...forJudge } };
    const calls = results.map((result) => judgeArguments(judge, result, withRun));
    for (const outcome of await this.author.workshop.runCheck(judge.scenario, calls)) {
      const objection = objectionIn(outcome);
      if (objection?.raised && outcome.kind !== "returned")
        return rejectionOf(`the judge ${judge.name}, on the solution's result,`, outcome);
      if (objection)
        return new Rejection(`the judge ${judge.name} rejects the solution: ${objection.sentence}`);
    }
    return judged;
  }

  async #paired(testCase: Certified, fresh: Draw): Promise<Certified | Rejection> {
    const { design, field } = this.check;
    const ignores = design.ignores ?? [];
    const [others] = await this.author.inputsFor(this.check, [fresh]);
    if (others instanceof Rejection) return others;
    // What is made from an ignored input is made again, and everything else stays as it was.
    const [inputs] = await this.author.inputsFor(
      this.check,
      [testCase.draw],
      [Object.fromEntries(ignores.map((name) => [name, others[name]]))],
    );
    if (inputs instanceof Rejection) return inputs;
    const [moved, redrawn] = [this.#argsFrom(inputs), this.#argsFrom(others)];
    if (JSON.stringify(moved) === JSON.stringify(testCase.args)) {
      return new Rejection(
        `drawing ${ignores.join(" and ")} again changes nothing. A maker can take "${SEED}" to vary.`,
      );
    }
    const [afterMove, afterRedraw] = await this.#solve([moved, redrawn]);
    if (afterMove.kind !== "returned") return rejectionOf(this.#subject(), afterMove);
    const differs = (outcome: Outcome): boolean => gapOf(outcome, testCase.expected) > testCase.tolerance;
    if (differs(afterMove)) {
      throw new LabProblem(
        `${field}.ignores: the result of ${this.#subject().replace(/,$/, "")} changes when ${ignores.join(" and ")} is drawn again. Mend the solution, or return only the part that must stay.`,
      );
    }
    const tellsApart = !this.author.solution || (afterRedraw.kind === "returned" && differs(afterRedraw));
    return { ...testCase, moved, ...(tellsApart && { redrawn }) };
  }
}
