import { listOf } from "../../reports/view/wording.ts";
import { LIMITS } from "../../sandbox/limits.ts";
import type { Findings, Verdict } from "../../scoring/result.ts";
import { isUndefined, type Records } from "../blame/records.ts";

const OUT_OF_TIME_DOUBT = `The submission passed its limit of ${LIMITS.submissionSeconds} s, so some steps were not fully checked.`;

/** What the TA is told beside the verdicts. A doubt holds the mark. */
export function remarksForStaff(
  records: Records,
  verdicts: Verdict[],
  { ranOutOfTime, hasSolution }: { ranOutOfTime: boolean; hasSolution: boolean },
): Pick<Findings, "doubts" | "flags"> {
  const doubts = [
    ...(ranOutOfTime ? [OUT_OF_TIME_DOUBT] : []),
    ...remarksIn(records, verdicts, "doubt"),
    ...(hasSolution && !ranOutOfTime ? inseparable(records, verdicts) : []),
  ];
  const flags = remarksIn(records, verdicts, "flag");
  return { ...(doubts.length > 0 && { doubts }), ...(flags.length > 0 && { flags }) };
}

/** A step that no stand-in could part from its faulty helper may be right, and must not pay for that helper. */
function inseparable(records: Records, verdicts: Verdict[]): string[] {
  const isWritten = (name: string): boolean => {
    const record = records.get(name);
    return (
      record !== undefined &&
      !isUndefined(record) &&
      !verdicts.some(({ step, notStarted }) => step === name && notStarted)
    );
  };
  const doubts = verdicts.flatMap(({ step, status, causes = [] }) =>
    status === "blocked" && causes.length > 0 && causes.every(isWritten)
      ? [
          `${step} could not be judged apart from the faulty ${listOf(causes)}, so it earns nothing, though it may be right. To give it points, add the column "${step}".`,
        ]
      : [],
  );
  return [...new Set(doubts)];
}

/** What the judges have to tell the TA of the checks that ended as failed. */
function remarksIn(records: Records, verdicts: Verdict[], kind: "doubt" | "flag"): string[] {
  const remarks = [...records.values()].flatMap(({ step, own, assisted }) =>
    step.checks.flatMap(({ id }, i) => {
      const isFailed = verdicts.some(
        (verdict) => verdict.step === step.name && verdict.id === id && verdict.status === "failed",
      );
      return [own, assisted].flatMap((attempt) => {
        const ruling = attempt?.rulings[i];
        return (isFailed && ruling?.status === "failed" && ruling[kind]) || [];
      });
    }),
  );
  return [...new Set(remarks)];
}
