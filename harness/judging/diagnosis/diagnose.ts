import type { Sheet, Trial } from "../../paper/cases.ts";
import { type Panel, rule } from "../../paper/course.ts";
import type { Failure, Solution } from "../../paper/interview.ts";
import type { StepPaper } from "../../paper/paper.ts";
import { brokeDown, type Recognition, recogniseSeveral } from "../../paper/recognise.ts";
import { shownBy } from "../../paper/rules.ts";
import { type Part, partsOf } from "../../values/parts.ts";
import { describeRelation } from "../../values/relations.ts";
import type { Attempt } from "../attempt.ts";
import { conditionOf, inputsOf } from "./conditions.ts";
import { describeDependence, describeLikeness } from "./dependence.ts";
import { type Shrunk, shrink } from "./shrink.ts";

export interface Inquiry {
  step: StepPaper;
  checkId: string;
  attempt: Attempt;
  panel: Panel;
  /** Work that has printed nothing is not called again to hear it. */
  hasPrinted: boolean;
  solution?: Solution;
}

/**
 * The same failure, with all that can be told of it. This runs once the rulings are settled, and leaves alone the
 * fields that blame reads, so that it can change no status.
 */
export async function diagnosed(failure: Failure, inquiry: Inquiry): Promise<Failure> {
  const told = failure.sheet ? await fromSheet(failure, failure.sheet, inquiry) : failure;
  const { evidence } = told;
  if (!evidence) return told;
  const { attempt, hasPrinted } = inquiry;
  const printed = hasPrinted
    ? await attempt.printedBy(evidence.sent ?? evidence.args, evidence.scenario)
    : undefined;
  return { ...told, evidence: { ...evidence, printed } };
}

function recognitionOf({ mistake }: Failure, sheet: Sheet): Recognition | undefined {
  if (!mistake) return sheet.isRandom ? undefined : recogniseSeveral(sheet);
  const byRule = sheet.trials.flatMap(({ flaw }) => flaw?.mistake ?? []);
  // Recorded outputs account for every case, but a rule knows its mistakes only in answers that it can read.
  const unexplained = byRule.length > 0 ? sheet.trials.filter(brokeDown) : [];
  return { mistakes: [...new Set([mistake, ...byRule])], unexplained };
}

/** A tie shows most faults only by accident, and an error says less of a named mistake than a wrong number does. */
function clearestAmong(flawed: Trial[], first: Trial, isNamed: boolean): Trial {
  const isClear = (trial: Trial): boolean => !trial.testCase.isDelicate && !(isNamed && brokeDown(trial));
  return [first, ...flawed].find(isClear) ?? first;
}

async function fromSheet(failure: Failure, sheet: Sheet, inquiry: Inquiry): Promise<Failure> {
  const { step, checkId, attempt, panel, solution } = inquiry;
  const names = sheet.known.names ?? step.parameters.map(({ name }) => name);
  const { mistakes = [], unexplained = [] } = recognitionOf(failure, sheet) ?? {};
  const flawed = sheet.trials.filter(({ flaw }) => flaw);
  const start = unexplained[0] ?? clearestAmong(flawed, sheet.shown, mistakes.length > 0);
  // A simpler case with a wrong answer may show only the named mistake.
  const canShrink = solution && (unexplained.length === 0 || brokeDown(start));
  const shrunk: Shrunk = canShrink
    ? await shrink(start, {
        simpler: (testCase) => solution.simpler({ step: step.name, id: checkId }, testCase),
        judge: (question) => rule(panel, question, attempt.interview),
      })
    : { failing: [], passing: [] };
  const { symptom, evidence, location } =
    shrunk.smallest ?? (start === sheet.shown ? failure : shownBy(start, sheet));

  /** What sets the trials of one fault apart, among them and the cases that were met in shrinking. */
  const when = (marked: Trial[], others: Trial[]): string | undefined => {
    const met = marked.includes(start) ? shrunk : { failing: [], passing: [] };
    const [have, lack] = [marked, others].map((trials) => trials.map(({ testCase }) => testCase));
    return conditionOf([...have, ...met.failing], [...lack, ...met.passing], names);
  };
  const apartFrom = (some: Trial[]): Trial[] => sheet.trials.filter((trial) => !some.includes(trial));
  const sentences: Array<string | undefined> = mistakes
    .filter((mistake) => mistake !== failure.mistake)
    .map((mistake) => sheet.explanations[mistake]);
  if (unexplained.length > 0) {
    const corner = when(unexplained, apartFrom(unexplained));
    sentences.push(`There is another fault too${corner ? `, which shows when ${corner}` : ""}.`);
  } else if (mistakes.length === 0 && !sheet.isRandom) {
    const broken = flawed.filter(brokeDown);
    const wrong = flawed.filter((trial) => !broken.includes(trial));
    const always = when(flawed, apartFrom(flawed));
    const [breaks, errs] = [when(broken, apartFrom(broken)), when(wrong, apartFrom(flawed))];
    if (wrong.length > 0) sentences.push(...(await relationsIn(sheet, apartFrom(broken), names, attempt)));
    if (always) sentences.push(`It goes wrong only when ${always}.`);
    else {
      if (errs) sentences.push(`The result is wrong only when ${errs}.`);
      if (breaks) sentences.push(`It sometimes gives no usable result when ${breaks}.`);
    }
  }
  return {
    ...failure,
    diagnosis: [failure.diagnosis, ...sentences].filter(Boolean).join(" ") || undefined,
    mistakes,
    hasOtherFault: unexplained.length > 0 || undefined,
    symptom,
    evidence,
    location,
  };
}

/** How the answers follow from the right ones, and from the inputs. */
async function relationsIn(
  { known, isCompared }: Sheet,
  returned: Trial[],
  names: string[],
  { interview }: Attempt,
): Promise<Array<string | undefined>> {
  if (!isCompared) return [];
  const comparisons = returned.map(({ testCase, answer }) => ({
    got: answer.kind === "returned" ? answer.value : null,
    wanted: testCase.expected,
    tolerance: testCase.tolerance,
    inputs: inputsOf(testCase, names),
  }));
  const { variations, areTuples } = known;
  const parts: Part[] = partsOf(
    comparisons.map(({ wanted }) => wanted),
    areTuples,
  );
  const relation = describeRelation(comparisons, parts);
  const isConstant = comparisons.every(
    ({ got }) => JSON.stringify(got) === JSON.stringify(comparisons[0].got),
  );
  if (!variations || isConstant) return [relation];
  const asked = interview.through(known.scenario);
  const likeness = relation ? undefined : await describeLikeness(variations, asked);
  return [relation, likeness ?? (await describeDependence(variations, parts, asked))];
}
