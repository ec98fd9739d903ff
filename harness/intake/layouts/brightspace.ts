import { compareText, groupBy } from "../../collections.ts";
import { parseWrittenDate } from "../../tables/dates.ts";
import { withoutExtension } from "../files/file-kinds.ts";
import type { Item } from "../files/items.ts";
import type { Student } from "../student.ts";
import { type Claim, type LayoutReader, parseNames, uploadsIn } from "./layout.ts";

/** What `<n>-<m> - <label> - <date>[ - <file>]` says. */
interface Upload {
  key: string;
  label: string;
  /** The date as written, which tells attempts apart even when it cannot be read. */
  written?: string;
  date?: string;
  file?: string;
  /** The name without the file's part. */
  folder: string;
}

type Placed = Upload & { item: Item };

const KEY = /^(\d+-\d+) ?- (.+)$/;
const SEPARATOR = " - ";
const DATE_LIKE = /\b20\d\d\b.*\d\d/;

export const brightspace: LayoutReader = {
  layout: "brightspace",
  recognises: ({ name }) => KEY.test(name),
  async read(items, { downloadName }) {
    const uploads = items.filter(({ name }) => name !== "index.html");
    const { parsed, unattributed } = parseNames(uploads, parse);
    const byKey = groupBy(parsed, ({ key }) => key);
    const byUser = groupBy(byKey.keys(), userOf);
    const claims: Claim[] = [];
    for (const [key, own] of byKey) {
      claims.push(await claimOf(byUser.get(userOf(key))?.length === 1 ? userOf(key) : key, own));
    }
    const [, assignment] = /^(.+) Download /.exec(downloadName) ?? [];
    if (assignment) for (const { student } of claims) student.lms.assignment = assignment;
    return { claims, unattributed };
  },
};

function userOf(key: string): string {
  return key.split("-")[0];
}

function parse({ kind, name }: Item): Upload | undefined {
  const [, key, rest] = KEY.exec(name) ?? [];
  if (!key) return undefined;
  const parts = rest.split(SEPARATOR);
  const isFolder = kind === "folder";
  const dateAt = parts.findIndex((part, index) => index > 0 && DATE_LIKE.test(part));
  const endsInFile = !isFolder && (dateAt < 0 || dateAt < parts.length - 1);
  if (!isFolder && !endsInFile) parts[dateAt] = withoutExtension(parts[dateAt]);
  const fileAt = endsInFile ? (dateAt < 0 ? parts.length - 1 : dateAt + 1) : parts.length;
  const file = parts.slice(fileAt).join(SEPARATOR);
  const written = dateAt < 0 ? undefined : parts[dateAt];
  return {
    key,
    label: parts.slice(0, dateAt < 0 ? Math.max(1, fileAt) : dateAt).join(SEPARATOR),
    written,
    date: written && parseWrittenDate(written),
    file,
    folder: file ? name.slice(0, -file.length - SEPARATOR.length) : name,
  };
}

async function claimOf(id: string, uploads: Placed[]): Promise<Claim> {
  const inOrder = uploads.toSorted((a, b) => compareText(a.date ?? "", b.date ?? ""));
  const attempts = [...groupBy(inOrder, ({ written }) => written).values()];
  const { label, date, folder } = inOrder[inOrder.length - 1];
  const [, studentNumber, name] = /^#?(\d{4,})[\s_,-]+(\D.*)$/.exec(label) ?? [label, undefined, label];
  const student: Student = {
    id,
    name,
    ...(studentNumber && { studentNumber }),
    ...(date && { submittedAt: date }),
    flags: [],
    lms: { label: name, brightspaceFolder: folder },
  };
  const earlier = attempts.slice(0, -1).flatMap(([first]) => first.date ?? []);
  if (earlier.length > 0) student.earlierAttempts = earlier;
  const unread = inOrder.find((upload) => upload.written && !upload.date);
  if (unread && attempts.length > 1) {
    student.doubts = [
      `The date "${unread.written}" cannot be read, so it is not known which attempt counts.`,
    ];
  } else if (unread) {
    student.flags.push(`The date "${unread.written}" cannot be read.`);
  }
  const contentsOfAttempt = async (attempt: Placed[]): Promise<Item[]> =>
    (await Promise.all(attempt.map(({ item, file }) => uploadsIn(item, file)))).flat();
  return { student, attempts: await Promise.all(attempts.map(contentsOfAttempt)) };
}
