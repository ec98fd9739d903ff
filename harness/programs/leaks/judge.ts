import { blocked, type Failure, PASSED, type Ruling, type WholeProgram } from "../../paper/interview.ts";
import { placeOf } from "../../reports/view/wording.ts";
import type { Location } from "../../sandbox/outcome.ts";
import type { DataTable } from "./data-table.ts";
import { type Evaluation, Evaluations, type Final } from "./evaluation.ts";
import { Experiments, type Influence } from "./influence.ts";
import { LEAKS, type LeakId } from "./mistakes.ts";
import { Bench, type Observation } from "./observation.ts";
import { placeOfSelection } from "./selection.ts";
import type { Statistic } from "./trace.ts";

const UNREPEATABLE = blocked(
  "The program does not do the same thing twice. Give its random choices a fixed seed.",
);

/** These learn nothing from the rows that they are fitted on, beyond the names of categories. */
const INNOCENT =
  /^(OneHotEncoder|OrdinalEncoder|Label\w+|PolynomialFeatures|FunctionTransformer|Normalizer)$/;
/** These go by the order in which categories first appear. */
const NUMBERING = /^(factorize|unique)$/;
/** These may move with test rows only when those move a long way. */
const STIFF = /Scaler|Imputer|Select|RFE|^(median|nanmedian|corr|corrwith|min|max)$/;

function leak(mistake: LeakId, symptom: string, location: Location): Failure {
  return { status: "failed", mistake, ...LEAKS[mistake], symptom, location };
}

/** Shows by experiment whether the test rows of `file` reach the final model. When in doubt, it blocks. */
export async function judgeLeaks(program: WholeProgram, file: string, table: DataTable): Promise<Ruling> {
  const { stopped } = program.run;
  if (stopped) return blocked(`The program did not run to its end. ${stopped.message}`);
  const bench = new Bench(program, file);
  const base = await bench.first(table);
  if (!base) return blocked("The program's use of scikit-learn could not be followed to its end.");
  const evaluations = await Evaluations.in(base);
  const final = evaluations.final();
  const { events } = base.trace;
  const since = "use" in final ? events.indexOf(final.use) : 0;
  const failure = events.slice(since).find(({ kind }) => kind === "failure");
  if (failure)
    return blocked(`The program failed at ${placeOf(failure.location)}, where it may use its final model.`);
  const ruling =
    "reason" in final ? blocked(final.reason) : await new Inquiry(bench, base, evaluations).into(final);
  return ruling.status === "blocked" && bench.lastStop
    ? blocked(`${ruling.reason} ${bench.lastStop}`)
    : ruling;
}

class Inquiry {
  constructor(
    private readonly bench: Bench,
    private readonly base: Observation,
    private readonly evaluations: Evaluations,
  ) {}

  async into(final: Final): Promise<Ruling> {
    if (final.shared.length > 0) return this.#overlap(final);
    const place = await placeOfSelection(this.bench, this.base, this.evaluations, final);
    if (place === "unrepeatable") return UNREPEATABLE;
    if (place === "lost") return blocked("When the scores on the test rows are spoilt, the program fails.");
    if (!place) return this.#influence(final);
    // The set that chose the model is then the validation set.
    if (final.rival) return this.into(final.rival);
    return this.#selection(
      final,
      "When the scores on the test rows were spoilt, another model was evaluated last.",
      place,
    );
  }

  #overlap({ use, fits, rows, shared }: Evaluation): Ruling {
    const [{ model, location, table }] = fits;
    const both = new Set(shared);
    const printsOf = (digest: string): number[] => {
      const origins = this.base.originsOf(digest) ?? [];
      return [...(this.base.trace.sketch(digest).prints ?? [])].filter((_, i) => both.has(origins[i]));
    };
    // A row may have been taken for one that filled its gap, unless both tables hold just the same numbers.
    const fewest = this.base.isToldByNudges(use.table) ? rows.size / 2 : 3;
    const fitted = new Set(printsOf(table));
    if (shared.length < fewest && !printsOf(use.table).some((print) => fitted.has(print)))
      return blocked("It is not clear whether a test row is among the training rows.");
    const count = `${shared.length} of the ${rows.size} rows`;
    const symptom = `The final ${model} is fitted on ${count} that it is scored on at ${placeOf(use.location)}.`;
    return leak("trains-on-test-rows", symptom, location);
  }

  #selection({ isScored, use }: Evaluation, symptom: string, place: Location): Ruling {
    if (isScored) return leak("selects-on-test-rows", symptom, place);
    return blocked(
      `The test rows choose the model used at ${placeOf(use.location)}, but no score of it was seen.`,
    );
  }

  async #influence(test: Evaluation): Promise<Ruling> {
    const experiments = new Experiments(this.bench, this.base, test);
    const { effect, cause, isFaint } = await experiments.run();
    if (effect === "none" && !isFaint) return PASSED;
    if (effect === "unreached")
      return blocked("Changing the test rows in the file did not change what the model is given.");
    if (effect === "lost")
      return blocked(
        `When the test rows' ${cause} are changed, the program fails or splits the rows another way.`,
      );

    const statisticsFor = [test.fits[0].location, test.use.location];
    const control = await this.bench.observe(this.base.table, { statisticsFor });
    const again = control?.trace.uses.find(({ key }) => key === test.use.key);
    if (!control || !again || !experiments.isUnmoved(control, again, test.rows)) return UNREPEATABLE;
    const { statistics } = control.trace.record;
    const numbering = statistics.find(({ name }) => NUMBERING.test(name));
    const suspects = this.#suspects(
      statistics.filter(({ name }) => !NUMBERING.test(name)),
      test,
      effect,
    );
    if (numbering && suspects.length === 0 && (cause === "categories" || cause === "classes"))
      return blocked(
        `Test rows may only set the order in which ${placeOf(numbering.location)} numbers the categories.`,
      );
    if (effect !== "none") return this.#accusation(test, effect, cause, suspects.at(0)?.location);
    const stiff = suspects.find(
      ({ name, owner, rows }) => rows <= this.#rowsKept() && (STIFF.test(name) || STIFF.test(owner)),
    );
    return stiff
      ? blocked(`It is not clear whether test rows move the statistic at ${placeOf(stiff.location)}.`)
      : PASSED;
  }

  /** The rows of the file that any model was given. */
  #rowsKept(): number {
    const tables = this.base.trace.events.flatMap((event) =>
      event.kind === "fit" || event.kind === "use" ? [event.table] : [],
    );
    return new Set([...new Set(tables)].flatMap((table) => [...(this.evaluations.rowsIn(table) ?? [])])).size;
  }

  /** The likeliest first: statistics of test rows, or of more rows than all the others together. */
  #suspects(statistics: Statistic[], { use }: Evaluation, effect: Influence["effect"]): Statistic[] {
    const testRows = this.base.trace.sketch(use.table).rows;
    const kept = this.#rowsKept();
    const holdsTestRows = ({ rows }: Statistic): boolean =>
      effect === "other-rows" ? rows === testRows : rows > kept - testRows / 2;
    // One that comes before some rows are dropped may only be choosing those.
    const rank = ({ rows, name }: Statistic): number =>
      Number(rows > kept + testRows / 4) + Number(/quantile|percentile|sum/.test(name)) / 2;
    return statistics
      .filter((each) => holdsTestRows(each) && !INNOCENT.test(each.owner))
      .sort((a, b) => rank(a) - rank(b));
  }

  #accusation(test: Evaluation, effect: Influence["effect"], cause: string, place?: Location): Ruling {
    const [{ model, location }] = test.fits;
    const when = `When only the ${cause} of ${effect === "other-rows" ? "half " : ""}the test rows were changed,`;
    if (effect === "threshold")
      return this.#selection(
        test,
        `${when} the same probabilities were turned into other labels.`,
        test.use.location,
      );
    if (effect === "settings")
      return this.#selection(test, `${when} the final model's settings changed.`, place ?? location);
    const symptom =
      effect === "fit"
        ? `${when} what the final ${model} is fitted on changed too.`
        : `${when} the other half changed too, on their way to the final ${model}.`;
    return leak(
      "preprocessing-on-test-rows",
      symptom,
      place ?? (effect === "fit" ? location : test.use.location),
    );
  }
}
