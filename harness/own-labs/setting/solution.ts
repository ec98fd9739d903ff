import type { Solution } from "../../paper/interview.ts";
import { encode, type Replayed, type Use } from "../../sandbox/protocol.ts";
import { languageIn } from "../../source/code.ts";
import { asArrays, dressedLike } from "../../values/align.ts";
import { lenient, opaqueIn } from "../../values/boxes.ts";
import type { Value } from "../../values/shape.ts";
import { type Author, Rejection } from "./author.ts";
import { widened } from "./calibrate.ts";
import { CaseSource } from "./case-source.ts";
import { Certifier } from "./certify.ts";
import { type Draw, simplerDraws } from "./draws.ts";
import { questionFor } from "./set-paper.ts";
import { sparesOf } from "./spares.ts";

/** For one question. A student's code chose its arguments. */
const ANSWER_SECONDS = 5;
const REMEMBERED_CHARACTERS = 20_000_000;

/** A class asks the same things again and again. It forgets everything whenever it is full. */
function remembering<Known>(): (key: string, find: () => Promise<Known>) => Promise<Known> {
  const known = new Map<string, Promise<Known>>();
  let characters = 0;
  return (key, find) => {
    if (!known.has(key)) {
      characters += key.length;
      if (characters > REMEMBERED_CHARACTERS) {
        known.clear();
        characters = key.length;
      }
      known.set(key, find());
    }
    return known.get(key) as Promise<Known>;
  };
}

/** The solution as a stand-in for a faulty step, and as the source of smaller counterexamples. */
export function ownSolution(author: Author): Solution {
  const { plan, solution } = author;
  const [examples, answers] = [remembering<Value[]>(), remembering<Value | undefined>()];
  const spares = sparesOf(author);
  const smallerCases = remembering<Awaited<ReturnType<Certifier["certify"]>>>();

  /** Arguments as the solution's own cases have them. The largest shows best which way a vector lies. */
  const exampleFor = (step: string): Promise<Value[]> =>
    examples(step, async () => {
      const check = plan.checks.find((each) => each.step === step && !each.call.scenario);
      const cases = check ? await new CaseSource(author, check, "example").more(6) : [];
      return cases.map(({ args }) => args).sort((a, b) => encode(b).length - encode(a).length)[0] ?? [];
    });

  async function replay(step: string, [first, ...rest]: Use[]): Promise<Value | undefined> {
    const session = spares.names.includes(step) ? spares.session : solution;
    if (!session || !first || opaqueIn([first, ...rest]) !== undefined) return undefined;
    const example = await exampleFor(step);
    const args = lenient(() => first.args.map((argument, i) => dressedLike(argument, example[i] ?? null)));
    if (!args) return undefined;
    const [outcome] = await session.run({
      step,
      replays: true,
      calls: [[{ ...first, args }, ...rest]],
      cpuSeconds: ANSWER_SECONDS,
    });
    if (outcome.kind !== "returned") return undefined;
    const { result, changes } = outcome.value as Replayed;
    return (opaqueIn(result) ?? "self") === "self" ? { result: author.portable(result), changes } : undefined;
  }

  const answer: Solution["answer"] = (step, history) =>
    answers(`${step} ${encode(history)}`, () => replay(step, history as Use[]));

  return {
    answer,
    spares: async () => spares.names,

    async solve(name, args) {
      const isKnown =
        spares.names.includes(name) || plan.steps.some((step) => step.name === name && !step.form);
      if (!isKnown) return undefined;
      const isPython = author.contents.solution.some((file) => languageIn(file) === "python");
      const call: Use = { use: "call", args: isPython ? args.map(asArrays) : args, keywords: {} };
      return ((await answer(name, [call])) as Replayed | undefined)?.result;
    },

    async *simpler({ step, id }, { recipe }) {
      const check = plan.checks.find((each) => each.step === step && each.id === id);
      if (!check || !recipe) return;
      const certifier = new Certifier(author, check);
      const floor = Number(recipe.floor);
      for (const draw of simplerDraws(check.inputs, recipe.draw as Draw)) {
        const [certified] = await smallerCases(`${check.field} ${encode(draw)}`, () =>
          certifier.certify([{ draw }]),
        );
        if (certified instanceof Rejection || certified.isIllConditioned) continue;
        yield questionFor(check, widened([certified], floor), floor);
      }
    },
  };
}
