import { groupBy } from "../../collections.ts";
import { isNotebook, languageOf } from "../../source/language.ts";
import { withoutCopySuffix } from "../files/file-kinds.ts";
import type { Item } from "../files/items.ts";
import type { Student } from "../student.ts";
import { type Claim, type LayoutReader, parseNames, TEXT_ONLY } from "./layout.ts";

/** What `<label>[_LATE]_<user>_<attachment>_<file>` says. */
interface Upload {
  /** The student's or group's name, run together. Absent in anonymous grading. */
  label?: string;
  user: string;
  /** Absent for a text or link entry. */
  attachment?: string;
  file: string;
  isLate: boolean;
}

type Placed = Upload & { item: Item; isGuess: boolean };

/** As in `lab_2_400123456_cote.py`, from a plain folder. */
const COURSEWORK = /^(lab|hw|homework|assignment|project|week|exercise)_/i;
const ANONYMOUS = /^(LATE_)?anon_([a-zA-Z\d]+)_(?:(\d+)_(.+)|((?:text|link)\.html))$/;
const AFTER_LABEL = /(?=_(LATE_)?([1-9]\d*)_(?:([1-9]\d*)_(.+)|((?:text|link)\.html))$)/g;

export const canvas: LayoutReader = {
  layout: "canvas",
  recognises: (item) => !COURSEWORK.test(item.name) && readingsOf(item).length > 0,
  async read(items, { rosterIds }) {
    const plain = items.map(readingsOf).flatMap((readings) => (readings.length === 1 ? readings : []));
    const misfit = misfitTo(plain, rosterIds);
    const { parsed, unattributed } = parseNames(items, (item) => {
      const [best, next] = readingsOf(item).sort((a, b) => misfit(a) - misfit(b));
      return best && { ...best, isGuess: next !== undefined && misfit(next) === misfit(best) };
    });
    return { claims: [...groupBy(parsed, ({ user }) => user).values()].map(claimOf), unattributed };
  },
};

/** Labels and file names may both hold numbers, so a name can have several readings. */
function readingsOf({ kind, name }: Item): Upload[] {
  if (kind === "folder") return [];
  const uploadOf = ([, late, user, attachment, file, entry]: string[]): Upload => ({
    user,
    attachment,
    file: file ?? entry,
    isLate: late !== undefined,
  });
  const anonymous = ANONYMOUS.exec(name);
  if (anonymous) return [uploadOf(anonymous)];
  return [...name.matchAll(AFTER_LABEL)]
    .map((match) => ({ ...uploadOf(match), label: name.slice(0, match.index) }))
    .filter(({ label }) => !/_LATE(_|$)/.test(label));
}

/** How unlike the rest of the download a reading is: its user unknown, or its numbers of unusual length. */
function misfitTo(plain: Upload[], rosterIds: Set<string>): (upload: Upload) => number {
  const users = new Set([...rosterIds, ...plain.map(({ user }) => user)]);
  const usualLength = (numbers: string[]): number | undefined =>
    numbers.map(({ length }) => length).sort((a, b) => a - b)[numbers.length >> 1];
  const userLength = usualLength(plain.map(({ user }) => user));
  const attachmentLength = usualLength(plain.flatMap(({ attachment }) => attachment ?? []));
  const gap = (number: string | undefined, usual: number | undefined): number =>
    number && usual ? Math.abs(number.length - usual) : 0;
  return ({ user, attachment }) =>
    (users.has(user) ? 0 : 100) + gap(user, userLength) + gap(attachment, attachmentLength);
}

function claimOf(unsorted: Placed[]): Claim {
  const uploads = unsorted.toSorted((a, b) => Number(a.attachment ?? 0) - Number(b.attachment ?? 0));
  const { label, user, isLate } = uploads[uploads.length - 1];
  // Canvas gives feedback the name of the upload that it answers, so a script suits plain text best.
  const { attachment, item, file } =
    uploads.findLast(({ file }) => languageOf(file) && !isNotebook(file)) ?? uploads[uploads.length - 1];
  const student: Student = { id: user, flags: [], lms: {} };
  if (label !== undefined) Object.assign(student.lms, { canvasId: user, label });
  if (attachment) student.lms.canvasUpload = item.name.slice(0, -file.length);
  else student.flags.push(TEXT_ONLY);
  if (isLate) student.markedLate = true;
  if (isLate && uploads.some((upload) => !upload.isLate)) {
    student.flags.push("A late upload replaces one that was on time.");
  }
  if (uploads.some(({ isGuess }) => isGuess)) {
    student.doubts = [`${item.name} can be read as more than one Canvas id. Give --roster to settle it.`];
  }
  return { student, attempts: attemptsOf(uploads) };
}

/** Canvas numbers a name that is used again. The later upload is laid over the earlier. */
function attemptsOf(uploads: Placed[]): Item[][] {
  const attempts: Item[][] = [];
  for (const [name, versions] of groupBy(uploads, ({ file }) => withoutCopySuffix(file))) {
    // Without `part.py` beside them, `part-1.py` and `part-2.py` may be the student's own names.
    const isReused = versions.some(({ file }) => file === name);
    for (const [age, { item, file }] of versions.toReversed().entries()) {
      attempts[age] ??= [];
      attempts[age].push({ ...item, name: isReused ? name : file });
    }
  }
  return attempts.reverse();
}
