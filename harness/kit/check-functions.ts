import type { JudgedQuestion } from "../own-labs/questions.ts";
import type { Paper } from "../paper/paper.ts";
import type { Scenario } from "../sandbox/contract.ts";
import type { Recording } from "./recording.ts";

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
