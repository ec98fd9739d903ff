import { DateTime, Duration } from "luxon";
import { UsageError } from "../errors.ts";
import type { Student } from "../intake/student.ts";
import type { Lab, LateTier } from "../lab/lab.ts";
import type { Result } from "./result.ts";
import { roundPoints } from "./score.ts";

export type LateRule = Pick<Lab, "timeZone" | "due" | "graceMinutes" | "late">;

export interface Timing
  extends Pick<Student, "submittedAt" | "possibleTimes" | "earlierAttempts" | "markedLate" | "hasExtension"> {
  /** Work with no time cannot be taken to be on time. */
  needsTime?: boolean;
  /** This student's own due date, in ISO 8601. */
  extendedTo?: string;
}

export interface Lateness {
  /** Absent when the work is on time, or cannot be shown to be late. */
  late?: Result["late"];
  /** For the TA. */
  flags: string[];
  /** Why the penalty may be wrong. In a class it holds the mark. */
  doubt?: string;
}

/** A tier of 999999999 days would end on no valid date, which no work could meet. */
const FOREVER_DAYS = 1e6;

const ENTER_IT = 'Enter the time under "submitted" in marks.csv';

export function hasLateRule({ due, late }: LateRule): boolean {
  return due !== undefined && late.length > 0;
}

/** What the lab's late rule makes of one attempt. Where the time is in doubt, the mildest reading is given. */
export function lateness(rule: LateRule, timing: Timing): Lateness {
  const times = timesOf(timing);
  if (times.length === 0 || rule.due === undefined) return untimed(rule, timing);
  const { due } = rule;
  const readings = times
    .map((submittedAt) => latenessAt({ ...rule, due }, { ...timing, submittedAt }))
    .sort((a, b) => percentOf(a) - percentOf(b));
  const [mildest] = readings;
  if (readings.some((reading) => percentOf(reading) !== percentOf(mildest))) {
    const doubt = `The work may have come in at ${times.join(" or ")}, and the late penalty depends on which. ${ENTER_IT}.`;
    return { ...mildest, doubt };
  }
  if (!mildest.late) return mildest;
  const { percent } = mildest.late;
  const late =
    times.length > 1 ? { percent, message: `Handed in after the deadline${costOf(percent)}` } : mildest.late;
  const doubt =
    timing.hasExtension && timing.extendedTo === undefined
      ? 'The work is late, but the roster shows an extension. Enter it under "extension" in marks.csv.'
      : mildest.doubt;
  return { ...mildest, late, ...(doubt && { doubt }) };
}

/** A clear time from another source settles an unclear one. */
function timesOf({ submittedAt, possibleTimes = [] }: Timing): string[] {
  const isSettled = submittedAt !== undefined && !possibleTimes.includes(submittedAt);
  return isSettled ? [submittedAt] : [...new Set(possibleTimes)];
}

const percentOf = ({ late }: Lateness): number => late?.percent ?? 0;

const costOf = (percent: number): string =>
  percent < 100 ? `: ${percent}% of the mark is taken off.` : " and too late to earn a mark.";

function untimed(rule: LateRule, { markedLate, possibleTimes, needsTime }: Timing): Lateness {
  if (!hasLateRule(rule)) {
    const lack = rule.due === undefined ? "due date" : "late tiers";
    return {
      flags: markedLate
        ? [`The LMS calls this late, but the lab has no ${lack}, so nothing was taken off.`]
        : [],
    };
  }
  if (markedLate) return { flags: [], doubt: `The LMS calls this late but gives no time. ${ENTER_IT}.` };
  if (possibleTimes)
    return { flags: [], doubt: `The time that is given for this work cannot be read. ${ENTER_IT}.` };
  const doubt = `No time is known for this work. ${ENTER_IT}, or give --roster a file with times, such as Moodle's grading worksheet.`;
  return { flags: [], ...(needsTime && { doubt }) };
}

function latenessAt(rule: LateRule & { due: string }, timing: Timing & { submittedAt: string }): Lateness {
  const due = deadlineOf(timing.extendedTo ?? rule.due, rule);
  const submitted = arrivalOf(timing.submittedAt, rule);
  const meets = (time: DateTime, deadline: DateTime): boolean =>
    time.toMillis() - deadline.toMillis() <= rule.graceMinutes * 60_000;
  if (meets(submitted, due)) return { flags: [] };

  const when = hasClock(timing.submittedAt)
    ? `Handed in ${display(submitted)}, ${delay(due, submitted)} after the deadline`
    : `Handed in ${submitted.toFormat("d LLL yyyy")}, after the deadline`;
  if (rule.late.length === 0)
    return { flags: [`${when}. The lab has no late tiers, so nothing was taken off.`] };

  const endOf = (tier: LateTier): DateTime | undefined => tierEnd(tier, due, rule);
  const tier = rule.late.find((candidate) => meets(submitted, endOf(candidate) ?? submitted));
  const flags: string[] = [];
  if (!tier) flags.push(`${when} and past the last late tier, so the mark is 0.`);
  const replaced = timing.earlierAttempts?.some((time) => meets(arrivalOf(time, rule), due));
  if (replaced) flags.push("This late attempt replaced one that was on time.");
  if (tier && rule.late.map(endOf).some((end) => end !== undefined && end <= due)) {
    flags.push(`Late after an extension that outlasts a late tier, so the ${tier.percent}% tier applied.`);
  }
  const percent = tier?.percent ?? 100;
  const doubt =
    "This attempt is too late to earn a mark, but an earlier one was on time. Decide which counts.";
  return {
    late: { percent, message: when + costOf(percent) },
    flags,
    ...(replaced && percent === 100 && { doubt }),
  };
}

/** A tier takes its percentage of the mark earned, not of the marks available. */
export function afterPenalty(mark: number, percent: number): number {
  return roundPoints((mark * (100 - percent)) / 100, 4);
}

/** A date with no time means the end of that day. In an hour that clocks repeat, the later one counts. */
export function deadlineOf(iso: string, rule: Pick<LateRule, "timeZone">): DateTime {
  return DateTime.max(...readingsOf(iso, rule));
}

/** In an hour that clocks repeat, the student gets the benefit of the doubt. */
function arrivalOf(iso: string, rule: LateRule): DateTime {
  return DateTime.min(...readingsOf(iso, rule));
}

const hasClock = (iso: string): boolean => /[T ]/i.test(iso);

function readingsOf(
  text: string,
  { timeZone = "utc" }: Pick<LateRule, "timeZone">,
): [DateTime, ...DateTime[]] {
  const iso = text.replace(" ", "T");
  const time = DateTime.fromISO(iso, { zone: timeZone, locale: "en-US" });
  if (!time.isValid) throw new UsageError(`"${text}" is not a date such as 2027-01-29T23:30.`);
  const exact = hasClock(iso) ? time : time.endOf("day");
  const moment = exact.minus(exact.millisecond);
  const hasOffset = /T.*[Z+-]/i.test(iso);
  return hasOffset ? [moment] : [moment, ...moment.getPossibleOffsets()];
}

/** Days are calendar days, so a tier ends at the same time on the clock across a change to summer time. */
export function tierEnd(
  tier: LateTier,
  due: DateTime,
  rule: Pick<LateRule, "timeZone">,
): DateTime | undefined {
  if (tier.until !== undefined) return deadlineOf(tier.until, rule);
  return tier.days === undefined ? undefined : due.plus({ days: Math.min(tier.days, FOREVER_DAYS) });
}

function display(time: DateTime): string {
  return time.toFormat("d LLL yyyy 'at' HH:mm ZZZZ");
}

/** The largest unit and the next, such as "2 days, 3 hours". */
function delay(due: DateTime, submitted: DateTime): string {
  const parts = submitted.diff(due, ["days", "hours", "minutes", "seconds"]).toObject();
  const units = Object.entries(parts);
  const first = units.findIndex(([, amount]) => amount > 0);
  const largest = units.slice(first, first + 2).filter(([, amount]) => amount > 0);
  return Duration.fromObject(Object.fromEntries(largest), { locale: "en-US" }).toHuman();
}
