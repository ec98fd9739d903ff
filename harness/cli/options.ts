import { InvalidArgumentError, Option } from "commander";
import { ANY_PYTHON } from "../sandbox/python/interpreters.ts";

export const labOption = (): Option =>
  new Option("--lab <name-or-file>", "a built-in lab, a JSON lab file or a lab's folder").default(
    "model-selection",
  );

export const pythonOption = (): Option =>
  new Option("--python <path>", "the Python interpreter").default(
    ANY_PYTHON,
    "the first that is found with numpy",
  );

export const unconfinedOption = (): Option =>
  new Option("--unconfined", "run Python even where it cannot be confined; only for code that you trust");

export const forgetOption = (): Option =>
  new Option("--forget-vanished", "go on though entries have gone from marks.csv or from the markers' files");

export function parsePercent(text: string): number {
  const percent = Number(text.replace(/%$/, "") || Number.NaN);
  if (!(percent >= 0 && percent <= 100))
    throw new InvalidArgumentError("It takes a percentage from 0 to 100.");
  return percent;
}

export function parseCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("It takes a whole number from 1.");
  return Number(text);
}

export function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) < 2 ** 16) return Number(text);
  throw new InvalidArgumentError("It takes a whole number up to 65535.");
}

export function parseShard(text: string): { index: number; count: number } {
  const [index, count] = (/^(\d{1,5})\/(\d{1,5})$/.exec(text) ?? []).slice(1).map(Number);
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError("It takes I/N with I from 1 to N, such as 2/8.");
}

export function parseMaximum(text: string): number {
  const points = Number(text);
  if (!(Number.isFinite(points) && points > 0)) throw new InvalidArgumentError("It takes a number above 0.");
  return points;
}
