import type { MistakeId } from "../../explanations.ts";

/** Whose mean and deviation. `own` are those of whatever points are being predicted. */
export type Source = "train" | "validation" | "both" | "own";

/** One way, right or wrong, of getting from the points to a fit. */
export interface Method {
  scaling: "standard" | "none" | "centred" | "variance" | "x-first";
  /** The statistics of the fit. */
  source: Source;
  /** Where they differ for predictions away from the training points. */
  later?: { mean: Source; deviation: Source } | "none";
  /** The deviation divides by n − 1. That only rescales λ, except against a penalised bias. */
  sample?: true;
  bias: "free" | "penalised" | "none";
  /** The points that are fitted. */
  rows: Source;
  mistakes: MistakeId[];
}

type Change = Partial<Method>;

export const LEAST_SQUARES: Method = {
  scaling: "none",
  source: "train",
  bias: "free",
  rows: "train",
  mistakes: [],
};

export const RIDGE: Method = { ...LEAST_SQUARES, scaling: "standard" };

const crossed = (methods: Method[], changes: Change[]): Method[] =>
  methods.flatMap((method) =>
    changes.map((change) => ({
      ...method,
      ...change,
      mistakes: [...method.mistakes, ...(change.mistakes ?? [])],
    })),
  );

const refit = (mean: Source, deviation: Source): Change => ({
  later: { mean, deviation },
  mistakes: ["scaler-refit"],
});

/** These show even in a fit with no penalty. */
const LATER_SCALINGS: Change[] = [
  refit("own", "own"),
  refit("validation", "validation"),
  refit("both", "both"),
  refit("own", "train"),
  refit("train", "own"),
  { later: "none", mistakes: ["held-out-unscaled"] },
];

const OTHER_STATISTICS: Change[] = [
  ...LATER_SCALINGS,
  { source: "both", mistakes: ["scaler-fit-on-all"] },
  { source: "validation", mistakes: ["scaler-fit-on-all"] },
];

const OTHER_SCALINGS: Change[] = [
  { scaling: "none", mistakes: ["scaling-skipped"] },
  { scaling: "centred", mistakes: ["scaling-skipped"] },
  { scaling: "variance", mistakes: ["variance-for-deviation"] },
  { scaling: "x-first", mistakes: ["scaled-before-powers"] },
];

const OTHER_ROWS: Change[] = (["validation", "both", "own"] as const).map((rows) => ({
  rows,
  mistakes: ["fits-on-held-out-rows"],
}));

const NO_BIAS: Change = { bias: "none", mistakes: ["bias-missing"] };
const BIASES: Change[] = [{}, { bias: "penalised" }];
const DEVIATIONS: Change[] = [{}, { sample: true }];

/** The mistakes that `scaler-fit-on-train-only` alone answers for. */
export const SCALER_MISTAKES = OTHER_STATISTICS.flatMap(({ mistakes = [] }) => mistakes);

export const WRONG_FITS: Method[] = [
  ...crossed([LEAST_SQUARES], [...OTHER_ROWS, NO_BIAS]),
  ...crossed(crossed([RIDGE], LATER_SCALINGS), DEVIATIONS),
  ...crossed([RIDGE], [NO_BIAS]),
];

export const RIGHT_RIDGES: Method[] = crossed(crossed([RIDGE], DEVIATIONS), BIASES);

const WRONG_SCALINGS = [
  ...crossed(crossed([RIDGE], OTHER_STATISTICS), DEVIATIONS),
  ...crossed([RIDGE], OTHER_SCALINGS),
];

/** Single mistakes come before pairs of them. */
export const WRONG_RIDGES: Method[] = [
  ...crossed(WRONG_SCALINGS, BIASES),
  ...crossed(crossed([RIDGE], OTHER_ROWS), [...BIASES, { source: "both" }, { source: "validation" }]),
  ...crossed([RIDGE, ...WRONG_SCALINGS], [NO_BIAS]),
];
