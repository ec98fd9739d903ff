import seedrandom from "seedrandom";
import { normal, permutation } from "../reference/sampling.ts";

export interface Random {
  uniform(low: number, high: number): number;
  normal(deviation?: number): number;
  /** Both ends included. */
  integer(low: number, high: number): number;
  pick<Item>(items: readonly Item[]): Item;
  shuffled<Item>(items: readonly Item[]): Item[];
  /** A seed as students receive them: a non-negative integer below 2³¹. */
  seed(): number;
  /** Present where data are to be easy to work with by hand: small whole numbers, none twice in a short run. */
  whole?(): number;
}

export function randomFrom(key: string): Random {
  const next = seedrandom(`${key}.`);
  const integer = (low: number, high: number): number => low + Math.floor(next() * (high - low + 1));
  return {
    uniform: (low, high) => low + next() * (high - low),
    normal: (deviation = 1) => deviation * normal(next),
    integer,
    pick: (items) => items[integer(0, items.length - 1)],
    shuffled: (items) => permutation(items.length, next).map((i) => items[i]),
    seed: () => integer(0, 2 ** 31 - 1),
  };
}

const WHOLE_NUMBERS = [-3, -2, -1, 1, 2, 3, 4, 5];

/** For a counterexample. */
export function plainRandomFrom(key: string): Random {
  const random = randomFrom(key);
  const deck: number[] = [];
  return {
    ...random,
    seed: () => random.integer(1, 9),
    whole() {
      if (deck.length === 0) deck.push(...random.shuffled(WHOLE_NUMBERS));
      return Number(deck.pop());
    },
  };
}

/** Short numbers keep counterexamples readable and the recorded paper small. */
export function rounded(value: number, decimals: number): number {
  return Number(value.toFixed(decimals)) + 0;
}

const MAX_DRAWS = 20_000;

/** Draws until `draw` accepts its own result, which it refuses by returning undefined. */
export function certified<Drawn>(what: string, draw: () => Drawn | undefined): Drawn {
  for (let attempt = 0; attempt < MAX_DRAWS; attempt++) {
    const drawn = draw();
    if (drawn !== undefined) return drawn;
  }
  throw new Error(`No certified ${what} in ${MAX_DRAWS} draws.`);
}
