import { readFileSync } from "node:fs";
import { assetPath } from "../assets.ts";
import type { Lab } from "../lab/lab.ts";
import type { JudgedQuestion } from "../own-labs/questions.ts";
import type { Paper } from "../paper/paper.ts";
import type { Scenario } from "../sandbox/contract.ts";
import { decode } from "../sandbox/protocol.ts";
import type { Versions } from "../sandbox/python/versions.ts";
import type { KitLanguage } from "./dialects.ts";

/** Relative to the kit's `.labgrade` folder. */
export const RECORDING_FILE = "paper.json";

/** What a kit grades from, in place of the solution. */
export interface Recording {
  lab: Lab;
  language: KitLanguage;
  paper: Paper;
  /** What the course grades Python with. */
  versions: Versions;
}

/** Inside a kit, where given/ lies beside the recording. */
export function readRecording(): Recording {
  const text = readFileSync(assetPath(RECORDING_FILE), "utf8");
  const { lab, ...rest } = decode(text, Number.POSITIVE_INFINITY) as Recording;
  const folder = lab.folder && { ...lab.folder, path: assetPath(".") };
  return { ...rest, lab: { ...lab, folder } };
}

/** Only an instructor's questions have these fields. */
export const questionsIn = ({ steps }: Paper): Array<Partial<JudgedQuestion>> =>
  steps.flatMap(({ checks }) => checks.map(({ question }) => question as Partial<JudgedQuestion>));

/** The scenarios and judges whose code a paper holds. */
export const checkFunctionsIn = (paper: Paper): Scenario[] =>
  questionsIn(paper).flatMap(({ scenario, by }) => [scenario ?? [], by?.scenario ?? []].flat());

/** A judge runs in its own language, whatever the student's is. */
export function languagesOf({
  language,
  paper,
}: Pick<Recording, "language" | "paper">): Record<"runsPython" | "runsJavaScript", boolean> {
  const judged = checkFunctionsIn(paper).map((each) => each.language);
  return {
    runsPython: language === "py" || judged.includes("python"),
    runsJavaScript: language !== "py" || judged.includes("javascript"),
  };
}
