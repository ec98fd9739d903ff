import type { Value } from "../values/shape.ts";

/** Whether to make this entry or row odd. It holds of about a third of the entries, and of one at least. */
type Pick = (position: number) => boolean;

interface Oddity {
  /** Completes "x has …". */
  phrase: string;
  leastRank: number;
  /** The entries of an array in order. `width` is how many lie in each row. */
  applyTo(leaves: Value[], width: number, isPicked: Pick, chance: number): Value[];
}

/** What drawn numbers never have unless the lab asks, because right answers may differ on it. */
export const ODDITIES = {
  zeros: {
    phrase: "an exact zero",
    leastRank: 0,
    applyTo: (leaves, _, isPicked) => leaves.map((leaf, i) => (isPicked(i) ? 0 : leaf)),
  },
  ties: {
    phrase: "equal entries",
    leastRank: 1,
    applyTo: (leaves, _, isPicked, chance) =>
      leaves.map((leaf, i) => (isPicked(i) || i === (chance + 1) % leaves.length ? leaves[chance] : leaf)),
  },
  "constant-column": {
    phrase: "a constant column",
    leastRank: 2,
    applyTo: (leaves, width, _, chance) =>
      leaves.map((leaf, i) => (i % width === chance % width ? leaves[chance % width] : leaf)),
  },
  "repeated-rows": {
    phrase: "a repeated row",
    leastRank: 2,
    applyTo: (leaves, width, isPicked, chance) =>
      leaves.map((leaf, i) => {
        const [row, rows] = [Math.floor(i / width), leaves.length / width];
        const original = chance % rows;
        return row === (original + 1) % rows || isPicked(row) ? leaves[original * width + (i % width)] : leaf;
      }),
  },
} satisfies Record<string, Oddity>;

export type OddityName = keyof typeof ODDITIES;

/** Where a draw keeps the oddity that one of its inputs has, or "". No input can have this name. */
export const oddityKey = (input: string): string => `${input} with`;
