import seedrandom from "seedrandom";
import { isFloat, LabProblem, SEED } from "../../lab/declarations.ts";
import { entriesIn } from "../../values/numbers.ts";
import { type Author, Rejection } from "./author.ts";
import { type Candidate, type Certified, Certifier } from "./certify.ts";
import { isCoarse, meets, type Want, wantsOf } from "./coverage.ts";
import { type Draw, drawOf } from "./draws.ts";
import type { CheckPlan } from "./plan.ts";

/** Beside the corners, there are always a few cases that nobody chose. */
const USUAL_CASES = 12;
const LEAST_UNCHOSEN = 4;
/** For results that wrong work can hit by luck. Even at four times in five, it then passes once in 7,000. */
const COARSE_CASES = 40;
/** A kind of case that one draw in twenty gives is then missed on one seed in a million. */
const PATIENCE = { promised: 270, wished: 20 };
/** After this many draws, an ill-conditioned case will do. */
const FUSSINESS = 30;
/** Every student is sent the arguments, and sends the results back. */
const USUAL_ENTRIES = 60_000;
const MOST_LOSSES = 2;

/** One check's cases for one seed. */
export class CaseSource {
  readonly #certifier: Certifier;
  readonly #random: seedrandom.PRNG;
  #isSeldom: Promise<boolean> | undefined;
  readonly #tally = { draws: 0, random: 0, lost: 0 };

  constructor(
    author: Author,
    private readonly check: CheckPlan,
    seed: string,
  ) {
    this.#certifier = new Certifier(author, check);
    this.#random = seedrandom(`${check.step}/${check.id}/${seed}.`);
  }

  /** Every kind that the lab promises, or a `LabProblem` that says why one cannot be had. */
  async cases(): Promise<Certified[]> {
    const cases = new Map<string, Certified>();
    const add = (found: Certified | undefined): unknown =>
      found && cases.set(JSON.stringify([found.args, found.forJudge, found.moved]), found);
    const isBulky = (): boolean =>
      entriesIn([...cases.values()].flatMap(({ args, expected }) => [args, expected])) > USUAL_ENTRIES;
    // First, since a fault that every case shows is not the fault of one corner.
    const first = await this.#find({ promise: "can be drawn", fixed: {} });
    add(first);
    for (const want of wantsOf(this.check)) {
      const isMet = [...cases.values()].some(({ draw }) => meets(draw, want));
      if (!isMet && (want.promise || !isBulky())) add(await this.#find(want));
    }
    // The same sizes twice, so that a result which is remembered by its sizes shows.
    const sizes = Object.entries(first?.draw ?? {}).filter(
      ([name]) => this.check.inputs.get(name)?.kind === "size",
    );
    const { cases: asked } = this.check.design;
    const count = Math.max(LEAST_UNCHOSEN, (asked ?? USUAL_CASES) - cases.size);
    for (let i = 0; i < count && (asked || i === 0 || !isBulky()); i++) {
      add(await this.#find({ fixed: i === 0 ? Object.fromEntries(sizes) : {} }));
    }
    if (!asked && !this.check.judge && isCoarse([...cases.values()].map(({ expected }) => expected))) {
      for (let i = cases.size; i < COARSE_CASES && !isBulky(); i++) add(await this.#find({ fixed: {} }));
    }
    return [...cases.values()];
  }

  /** Further cases, as many as this many draws give. */
  async more(draws: number): Promise<Certified[]> {
    const candidates = Array.from({ length: draws }, () => this.#candidate({ fixed: {} }));
    const results = await this.#certifier.certify(candidates);
    return results.filter(
      (result): result is Certified => !(result instanceof Rejection) && !result.isIllConditioned,
    );
  }

  async #find(want: Want): Promise<Certified | undefined> {
    const reasons = new Map<string, { count: number; reason: string }>();
    let secondBest: Certified | undefined;
    for (let tries = 0; tries < (want.promise ? PATIENCE.promised : PATIENCE.wished); tries++) {
      const [result] = await this.#certifier.certify([this.#candidate(want)]);
      this.#tally.draws++;
      if (result instanceof Rejection) {
        this.#count(result);
        const kind = result.reason.replace(/[\d.e+-]+/g, "");
        reasons.set(kind, { count: (reasons.get(kind)?.count ?? 0) + 1, reason: result.reason });
      } else if (result.isIllConditioned || (result.isBreakdown && (await this.#seldomBreaksDown())))
        secondBest ??= result;
      else return result;
      if (secondBest && tries >= FUSSINESS) break;
    }
    if (!want.promise || secondBest) return want.promise ? secondBest : undefined;
    const [{ reason }] = [...reasons.values()].sort((a, b) => b.count - a.count);
    const fix =
      Object.keys(want.fixed).length > 0
        ? ' If the step is not meant for such input, give this check "sizes" or "inputs" of its own.'
        : "";
    throw new LabProblem(`${this.check.field}: no case ${want.promise}, since ${reason}${fix}`);
  }

  /** Work that guards against a stray 0/0 is as right as a solution that does not. A usual one is the answer. */
  #seldomBreaksDown(): Promise<boolean> {
    this.#isSeldom ??= this.more(40).then(
      (cases) => cases.filter(({ isBreakdown }) => isBreakdown).length < cases.length / 3,
    );
    return this.#isSeldom;
  }

  /** Drawing on would find a case that repeats by luck, or take for ever. */
  #count({ kind, reason }: Rejection): void {
    if (!kind) return;
    const tally = this.#tally;
    const isTooMany = ++tally[kind] > (kind === "lost" ? MOST_LOSSES - 1 : 2 + tally.draws / 4);
    if (isTooMany) throw new LabProblem(`${this.check.field}: ${reason}`);
  }

  #candidate(want: Want): Candidate {
    const { inputs, design } = this.check;
    let draw = this.#draw(want.fixed);
    for (let tries = 0; tries < 2000 && !meets(draw, want); tries++) draw = this.#draw(want.fixed);
    if (!design.ignores) return { draw };
    // Whole numbers and choices often set the shape of what is made, so they stay unless they are ignored.
    const stays = ([name]: [string, unknown]): boolean => {
      const input = inputs.get(name);
      const isNumbers = input?.kind === "drawn" && (input.dimensions.length > 0 || isFloat(input.dtype));
      return name !== SEED && !isNumbers && !design.ignores?.includes(name);
    };
    return { draw, fresh: this.#draw(Object.fromEntries(Object.entries(draw).filter(stays))) };
  }

  #draw(fixed: Draw): Draw {
    return drawOf(this.check.inputs, this.#random.int32(), fixed);
  }
}
