import type { Value } from "../../harness/values/shape.ts";

/** The true function is `sin(2π·cycles·x + phase)`, and `noise` is a standard deviation. */
export interface Settings {
  cycles: number;
  phase: number;
  noise: number;
  train: number;
  validation: number;
  maxOrder: number;
}

export const DEFAULT_SETTINGS: Settings = {
  cycles: 2,
  phase: Math.PI / 2,
  noise: 0.25,
  train: 12,
  validation: 120,
  maxOrder: 11,
};

/** Outside these, the experiment shows nothing, or a student's points cannot be told from their curves. */
const RANGES: Record<keyof Settings, [low: number, high: number, whole?: true]> = {
  cycles: [0.25, 5],
  phase: [-7, 7],
  noise: [0.01, 1],
  train: [6, 100, true],
  validation: [20, 1000, true],
  maxOrder: [3, 15, true],
};

export const settingsFrom = (given: Record<string, Value> = {}): Settings => ({
  ...DEFAULT_SETTINGS,
  ...given,
});

/** The first thing wrong with a lab file's settings, with the path of its field. */
export function settingsProblem(given: Record<string, Value>): string | undefined {
  for (const [name, value] of Object.entries(given)) {
    if (!Object.hasOwn(RANGES, name)) {
      return `settings.${name}: there is no such setting. The settings are ${Object.keys(RANGES).join(", ")}.`;
    }
    const [low, high, whole] = RANGES[name as keyof Settings];
    if (typeof value !== "number" || value < low || value > high || (whole && !Number.isInteger(value))) {
      return `settings.${name}: must be a ${whole ? "whole " : ""}number from ${low} to ${high}, but is ${JSON.stringify(value)}.`;
    }
  }
  const { train, validation, maxOrder } = settingsFrom(given);
  if (maxOrder >= train) {
    return `settings.maxOrder: a fit of order ${maxOrder} needs more than the ${train} training points. Lower it, or raise settings.train.`;
  }
  if (validation === train) {
    return `settings.validation: must differ from settings.train, which is ${train}, since the two sets are told apart by their sizes.`;
  }
  return undefined;
}

export const trueFunction = ({ cycles, phase }: Settings, x: number): number =>
  Math.sin(2 * Math.PI * cycles * x + phase);

export const decimal = (value: number): string => String(Number(value.toPrecision(10)));

function angle(radians: number): string {
  const parts = [1, 2, 3, 4, 6, 8].find((each) => Math.abs(Math.sin(radians * each)) < 1e-9);
  if (!parts) return decimal(radians);
  const times = Math.round((radians * parts) / Math.PI);
  return `${times === 1 ? "" : times}π${parts === 1 ? "" : `/${parts}`}`;
}

export function formula({ cycles, phase }: Settings): string {
  const shift = phase === 0 ? "" : ` ${phase > 0 ? "+" : "−"} ${angle(Math.abs(phase))}`;
  return `sin(${cycles === 0.5 ? "" : decimal(2 * cycles)}πx${shift})`;
}
