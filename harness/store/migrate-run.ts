import { OWN_TIMES, type Student } from "../intake/student.ts";
import type { Run } from "./schemas.ts";
import { DEFAULT_LAB } from "./sources.ts";

// Version 1 of the store had flags where version 2 has doubts.

const DOUBT = /can be read as more than one Canvas id|share a name, so each|cannot be read\. Check lateness/;
const NO_FILES = /^Made an attempt with no files|^The download lacks the folder/;
const FROM_ROSTER =
  /^The roster|^Not on the roster|^It is not clear whether submission|seems to be a group|^Another row has/;

export function runOfVersion1(run: Run): Run {
  const members = run.members.map((member) => ({ ...member, student: studentOfVersion1(member.student) }));
  const handedIn = members.filter(
    ({ work, student }) => work === "present" || student.flags.some((flag) => NO_FILES.test(flag)),
  );
  const positions = new Map(handedIn.map((member, position) => [member, position]));
  const found = handedIn.map(({ student, work }) => ({
    student: run.roster === undefined ? student : beforeRoster(student, run),
    hasWork: work === "present",
  }));
  return {
    ...run,
    labChosen: run.labSource !== DEFAULT_LAB,
    pythonChosen: run.python !== "python3",
    download: { found, unattributed: run.unattributed },
    members: members.map((member) =>
      member.work === "present" ? { ...member, source: positions.get(member) } : member,
    ),
  };
}

function studentOfVersion1(student: Student): Student {
  const says = (pattern: RegExp): RegExpExecArray | undefined =>
    student.flags.flatMap((flag) => [pattern.exec(flag) ?? undefined]).find(Boolean);
  const twoTimes = says(/^The file's name says (\S+), which was used, but the receipt says (\S+)\. /);
  return {
    ...student,
    flags: student.flags.filter((flag) => !DOUBT.test(flag)),
    doubts: student.flags.filter((flag) => DOUBT.test(flag)),
    ...(says(NO_FILES) && { unsettled: true }),
    ...(says(/An extension counts only once/) && { hasExtension: true }),
    ...(says(/is not one clear date/) && { possibleTimes: [] }),
    ...(twoTimes && { possibleTimes: twoTimes.slice(1) }),
  };
}

/** Without what the roster will say afresh. */
function beforeRoster({ hasExtension: _, ...student }: Student, { layout }: Run): Student {
  const { submittedAt: _time, possibleTimes: _times, ...untimed } = student;
  const flags = student.flags.filter((flag) => !FROM_ROSTER.test(flag));
  return { ...(OWN_TIMES.includes(layout) ? student : untimed), flags };
}
