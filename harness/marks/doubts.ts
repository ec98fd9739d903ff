import { OWN_TIMES } from "../intake/student.ts";
import { contentOf, type Lab } from "../lab/lab.ts";
import { hasLateRule, type Timing } from "../scoring/late.ts";
import type { Findings, Result } from "../scoring/result.ts";
import { digest } from "../store/digest.ts";
import type { Grading, Member, Run } from "../store/schemas.ts";
import { gradingPath } from "../store/store.ts";
import { areAllEntered } from "./entered-points.ts";
import type { Hold } from "./holds.ts";

export function contentDigest(lab: Lab): string {
  return digest(contentOf(lab));
}

/** Whether all work should have a time. Canvas says which is late, and a roster may time only the late. */
export function expectsTimes({ layout, members }: Run): boolean {
  if (layout === "canvas") return false;
  if (layout === "moodle" || OWN_TIMES.includes(layout)) return true;
  const present = members.filter(({ work }) => work === "present");
  const timed = present.filter(({ student }) => student.submittedAt ?? student.possibleTimes);
  return 2 * timed.length > present.length;
}

/** Work that has left the download is as late as it was, unless the roster now says otherwise. */
export function timingOf({ student, work }: Member, grading: Grading | undefined): Timing {
  if (work !== "vanished" || !grading) return student;
  const { submittedAt } = grading.student;
  const kept = { ...grading.student, hasExtension: student.hasExtension ?? grading.student.hasExtension };
  if (!student.possibleTimes) return kept;
  return { ...kept, possibleTimes: [...(submittedAt ? [submittedAt] : []), ...student.possibleTimes] };
}

/** What the download and the roster leave open about whose work this is. */
export function ownerDoubts(run: Run, { student, work }: Member, grading: Grading | undefined): Hold[] {
  const reasons = [...(student.doubts ?? [])];
  if (student.unsettled && work !== "vanished") reasons.push(...student.flags);
  const group = work === "vanished" ? grading?.student.group : undefined;
  if (group && run.members.some((other) => other.work === "present" && other.student.group === group)) {
    reasons.push(
      `This mark is for the work of ${group}, whose members no longer include this student. ${toDrop(student.id)}`,
    );
  }
  return reasons.map((reason) => ({ key: reason, reason }));
}

export function toDrop(id: string): string {
  return `To drop it, delete ${gradingPath(id)}.`;
}

/** For work that took the place of other work, while the roster's time stayed. */
export function keptItsTime({ lab, layout }: Run): Hold[] {
  const reason =
    layout === "moodle"
      ? "The work has changed, but its time in the worksheet has not. Download the worksheet again."
      : "The work has changed, but its time in the roster has not. Correct the time.";
  return hasLateRule(lab) ? [{ key: "roster's time", reason }] : [];
}

export interface Evidence {
  member: Member;
  grading: Grading;
  /** From `contentDigest`, for the lab as it is now. */
  content: string;
  /** A sentence that names the lab that the work seems to be for. */
  otherLab(): string | undefined;
}

/** Why what the grader found may not be what the work deserves. */
export function findingDoubts(result: Result, { member, grading, content, otherLab }: Evidence): Hold[] {
  if (result.status !== "graded" || areAllEntered(result.checks)) return [];
  const { findings } = grading;
  const holds = (findings.doubts ?? []).map((reason) => ({ key: reason, reason }));
  if (member.error !== undefined) {
    const whose = member.fingerprint === grading.fingerprint ? "an earlier run" : "earlier work";
    const reason = `The grader failed, so the score and the pages are those of ${whose}. ${member.error}`;
    holds.push({ key: "grader failed", reason });
  }
  if ((grading.content ?? content) !== content) {
    const reason = "The lab's checks have changed, and the work is no longer in the download. Put it back.";
    holds.push({ key: `graded before ${content}`, reason });
  }
  if (findings.failure || (earnsNothing(result) && !isUntouched(findings))) {
    const cause = findings.failure
      ? `The work could not be run: ${findings.failure.message}`
      : "The work earns no automatic points, and is not an untouched starter.";
    // A doubt from the run already says why.
    const reason = [findings.doubts?.length ? "" : cause, otherLab()].join(" ").trim();
    if (reason) holds.push({ key: "no points", reason });
  }
  return holds;
}

/** What a waiver gives to everybody says nothing of this work. */
function earnsNothing({ checks }: Result): boolean {
  const telling = checks.filter(
    ({ maxPoints, waived, entered, status }) => maxPoints > 0 && (!waived || entered || status === "passed"),
  );
  return telling.length > 0 && telling.every(({ points }) => points === 0);
}

function isUntouched({ verdicts }: Findings): boolean {
  return verdicts.every(({ notStarted }) => notStarted);
}
