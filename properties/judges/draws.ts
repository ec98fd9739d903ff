import { equality } from "../../harness/paper/rules.ts";
import { average, brief, isClose, numbersIn, REPEAT_TOLERANCE } from "../../harness/values/numbers.ts";
import type { Value } from "../../harness/values/shape.ts";
import type { Flaw, Rule } from "./rule.ts";

type Rows = number[][];

/** A right answer strays this many standard errors about once in 10⁹ tries. */
export const STANDARD_ERRORS = 6.2;

/** Smaller samples are too far from the normal approximation to judge. */
const SAMPLE_TO_JUDGE = 1000;

/** The share of a Gaussian that lies there. */
const WITHIN_HALF_A_DEVIATION = 0.383;

/** Compares sizes only, and refuses numbers that are not finite. */
const shapeFlaw = (answer: Value, like: Value): Flaw | undefined => {
  const odd = numbersIn(answer).find((value) => !Number.isFinite(value));
  if (odd !== undefined) return { symptom: `The result holds ${odd}.` };
  const flaw = equality.flawIn(answer, { args: [], expected: like, tolerance: Number.POSITIVE_INFINITY });
  return flaw && { symptom: flaw.symptom };
};

const zeros = (length: number): number[] => new Array(length).fill(0);

export const freshNetwork: Rule = {
  flawIn(answer, { args }) {
    const [nFeatures, nHidden] = args as number[];
    const units = zeros(nHidden);
    const misshapen = shapeFlaw(answer, {
      W1: zeros(nFeatures).map(() => units),
      b1: units,
      W2: units,
      b2: 0,
    });
    if (misshapen) return misshapen;
    const { W1, b1 } = answer as { W1: Rows; b1: number[] };
    const incoming = b1.map((bias, unit) => [bias, ...W1.map((row) => row[unit])].join());
    const twin = incoming.findIndex((weights, unit) => incoming.indexOf(weights) !== unit);
    if (twin < 0) return undefined;
    return {
      symptom: `Hidden units ${incoming.indexOf(incoming[twin])} and ${twin} have the same weights and bias.`,
      mistake: new Set(incoming).size === 1 ? "symmetric-initialisation" : undefined,
    };
  },
  randomParts: (answer) => ({ "the weights": answer }),
};

/** The lab's handout states this curve, so it is no secret of the reference. */
export type NoisyWave = { angularFrequency: number; phase: number; noiseVariance: number };

export const noisyWave: Rule = {
  flawIn(answer, { args, expected }) {
    const [n] = args as number[];
    const wave = expected as NoisyWave;
    const grid = zeros(n).map((_, i) => [i / (n - 1)]);
    const misshapen = shapeFlaw(answer, { X: grid, y: zeros(n) });
    if (misshapen) return misshapen;
    const { X, y } = answer as { X: Rows; y: number[] };
    const uneven = equality.flawIn({ X }, { args, expected: { X: grid }, tolerance: REPEAT_TOLERANCE });
    if (uneven) return { symptom: uneven.symptom };
    if (n < SAMPLE_TO_JUDGE) return undefined;
    const angles = grid.map(([x]) => wave.angularFrequency * x + wave.phase);
    const noise = y.map((target, i) => target - Math.sin(angles[i]));
    return noiseFlaw(noise, angles, wave.noiseVariance);
  },
  randomParts: (answer) => ({ "the noise": answer }),
};

function noiseFlaw(noise: number[], angles: number[], variance: number): Flaw | undefined {
  const margin = STANDARD_ERRORS / Math.sqrt(noise.length);
  const spread = average(noise.map((value) => value ** 2));
  const hasVariance = (wanted: number): boolean => Math.abs(spread / wanted - 1) <= margin * Math.SQRT2;
  const leansOn = (signal: (i: number) => number): boolean =>
    Math.abs(average(noise.map((value, i) => value * signal(i)))) > margin * Math.sqrt(spread);

  if (noise.every((value) => isClose(value, noise[0], REPEAT_TOLERANCE))) {
    const each = `The noise does not vary: one value, ${brief(noise[0], 3)}, is added to every point. Each point needs its own draw.`;
    return { symptom: isClose(noise[0], 0, REPEAT_TOLERANCE) ? "The targets have no noise." : each };
  }
  if (leansOn((i) => Math.SQRT2 * Math.sin(angles[i])) || leansOn((i) => Math.SQRT2 * Math.cos(angles[i]))) {
    return { symptom: "The targets do not follow the true function." };
  }
  if (leansOn(() => 1)) return { symptom: `The noise averages ${brief(average(noise), 3)} instead of 0.` };
  if (!hasVariance(variance)) {
    return {
      symptom: `The noise has variance ${brief(spread, 3)} instead of ${variance}.`,
      mistake: hasVariance(variance ** 2) ? "variance-for-deviation" : undefined,
    };
  }
  // The share within half a deviation tells a bell from a box or a spike, and has no heavy tail of its own.
  const central = average(noise.map((value) => Number(value ** 2 < variance / 4)));
  if (Math.abs(central - WITHIN_HALF_A_DEVIATION) > margin / 2)
    return { symptom: "The noise is not Gaussian." };
  if (leansOn((i) => (noise[i + 1] ?? 0) / Math.sqrt(spread))) {
    return { symptom: "Neighbouring points do not have independent noise." };
  }
  return undefined;
}

/** Cases hold no zeros, so a zero in the answer is a dropped entry. */
export const invertedDropout: Rule = {
  flawIn(answer, testCase) {
    const [activations, p, training] = testCase.args as [Rows, number, boolean];
    if (!training || p === 0) return equality.flawIn(answer, { ...testCase, expected: activations });
    return shapeFlaw(answer, activations) ?? maskFlaw(answer as Rows, activations, p);
  },
  randomParts: (answer) => ({ "the dropped entries": answer }),
};

function maskFlaw(output: Rows, activations: Rows, p: number): Flaw | undefined {
  const inputs = activations.flat();
  const factors = output.flat().map((value, i) => value / inputs[i]);
  const kept = factors.filter((factor) => factor !== 0);
  const dropped = 1 - kept.length / factors.length;
  const large = factors.length >= SAMPLE_TO_JUDGE;
  const drops = (share: number): boolean =>
    Math.abs(dropped - share) <= STANDARD_ERRORS * Math.sqrt((p * (1 - p)) / factors.length);
  const strayFrom = (wanted: number): number | undefined =>
    kept.find((factor) => !isClose(factor, wanted, REPEAT_TOLERANCE));

  if (large && !drops(p)) {
    return {
      symptom: `With p = ${p}, it drops ${Math.round(100 * dropped)}% of the entries.`,
      mistake: drops(1 - p) ? "dropout-keeps-with-p" : undefined,
    };
  }
  const stray = strayFrom(1 / (1 - p));
  if (stray !== undefined) {
    return {
      symptom: `With p = ${p}, a kept entry is multiplied by ${brief(stray)} instead of ${brief(1 / (1 - p))}.`,
      mistake: large && strayFrom(1) === undefined ? "dropout-not-rescaled" : undefined,
    };
  }
  const masks = output.map((row) => row.map((value) => value === 0));
  if (large && LINES.some((line) => repeatsAlong(masks, line))) {
    return {
      symptom: "It drops whole rows, columns or diagonals, where each entry should be decided by itself.",
    };
  }
  return undefined;
}

const LINES = [
  [0, 1],
  [1, 0],
  [1, 1],
  [1, -1],
];

function repeatsAlong(masks: boolean[][], [down, across]: number[]): boolean {
  return masks.every((mask, i) => mask.every((gone, j) => gone === (masks[i + down]?.[j + across] ?? gone)));
}
