import { compareText, groupBy } from "../../collections.ts";
import { parseWrittenDate } from "../../tables/dates.ts";
import type { Item } from "../files/items.ts";
import type { Student } from "../student.ts";
import { decodeText } from "../text.ts";
import { type Claim, type LayoutReader, mayHoldCode, nobodys } from "./layout.ts";

/** What `<assignment>_<username>_attempt_<stamp>[_<file>]` says. The word "attempt" is translated. */
interface Upload {
  item: Item;
  /** The assignment and the username, either of which may hold underscores. */
  head: string;
  time: string;
  /** Absent for the receipt. */
  file?: string;
}

interface Receipt {
  name?: string;
  username?: string;
  assignment?: string;
  /** On the clock of the zone that the receipt names. */
  time?: string;
  /** The student's own name for each stored file. */
  ownNames: Map<string, string>;
}

interface HandIn {
  head: string;
  time: string;
  receipt?: Receipt;
  files: Item[];
}

const NAME = /^(.+?_.+?)_\p{L}+_(\d{4}-\d\d-\d\d)-(\d\d-\d\d-\d\d)(?:\.txt|_(.+))$/u;
const CLOCKS_AGREE_MS = 60_000;
const LONGEST_RECEIPT = 1024 * 1024;

export const blackboard: LayoutReader = {
  layout: "blackboard",
  recognises: ({ name }) => NAME.test(name),
  async read(items) {
    const strays = new Map(items.filter(({ name }) => !NAME.test(name)).map((item) => [item.name, item]));
    const attempts: HandIn[] = [];
    for (const uploads of groupBy(items.flatMap(parse), ({ head, time }) => head + time).values()) {
      attempts.push(await attemptOf(uploads, strays));
    }
    attempts.sort((a, b) => compareText(a.time, b.time));
    const assignment = assignmentOf(attempts);
    const claims = [...groupBy(attempts, ({ head }) => head).values()].map((own) => claimOf(own, assignment));
    return { claims, unattributed: [...strays.values()].map(nobodys) };
  },
};

function parse(item: Item): Upload[] {
  const [, head, day, clock, file] = NAME.exec(item.name) ?? [];
  return head ? [{ item, head, time: `${day}T${clock.replaceAll("-", ":")}`, file }] : [];
}

/** A receipt may claim a file whose name was mangled, but never one that bears another student's name. */
async function attemptOf(uploads: Upload[], strays: Map<string, Item>): Promise<HandIn> {
  const receipt = await readReceipt(uploads.find(({ file }) => !file)?.item);
  const files = uploads.flatMap(({ item, file }) =>
    file ? [{ ...item, name: receipt?.ownNames.get(item.name) ?? file }] : [],
  );
  for (const [stored, name] of receipt?.ownNames ?? []) {
    const item = strays.get(stored);
    if (item) files.push({ ...item, name });
    strays.delete(stored);
  }
  return { head: uploads[0].head, time: uploads[0].time, receipt, files };
}

async function readReceipt(item: Item | undefined): Promise<Receipt | undefined> {
  if (item?.kind !== "file" || (await item.size()) > LONGEST_RECEIPT) return undefined;
  const lines = decodeText(await item.read())
    .normalize("NFC")
    .trim()
    .split(/\r\n?|\n/);
  // Labels are translated, so lines are known by their place. The list of files follows the student's text.
  const afterLabel = (line = ""): string => line.slice(line.indexOf(":") + 1).trim();
  const [, name, username] = /^(.*?)(?: \(([^()\s]+)\))?$/.exec(afterLabel(lines[0])) ?? [];
  const listed = lines
    .slice(lines.findLastIndex((line) => /^\S/.test(line)) + 1)
    .map((line) => afterLabel(line))
    .filter(Boolean);
  const ownNames = new Map<string, string>();
  for (let index = 0; index + 1 < listed.length; index += 2) {
    const ownName = listed[index].split(/[\\/]/).at(-1);
    if (ownName && !/^\.+$/.test(ownName)) ownNames.set(listed[index + 1], ownName);
  }
  const time = parseWrittenDate(afterLabel(lines[2]).replace(/( o.clock)? [A-Z]{3,5}$/, ""));
  return { name, username, assignment: afterLabel(lines[1]), time, ownNames };
}

/** The beginning that all the names share, as the receipts tell it or else as far as the names agree. */
function assignmentOf(attempts: HandIn[]): string {
  for (const { head, receipt } of attempts) {
    if (receipt?.username && head.endsWith(`_${receipt.username}`)) {
      return head.slice(0, -receipt.username.length - 1);
    }
  }
  const words = attempts[0].head.split("_").slice(0, -1);
  while (words.length > 1 && !attempts.every(({ head }) => head.startsWith(`${words.join("_")}_`)))
    words.pop();
  return words.join("_");
}

function claimOf(attempts: HandIn[], assignment: string): Claim {
  const latest = attempts[attempts.length - 1];
  const counted = attempts.findLast(({ files }) => files.length > 0) ?? latest;
  const { head, time, receipt, files } = counted;
  const inName = (head.startsWith(`${assignment}_`) && head.slice(assignment.length + 1)) || head;
  const id = receipt?.username ?? inName;
  // A group has its name where a username would be, but a number there is a student's.
  const label = receipt?.name || (/^\d+$/.test(id) ? undefined : id);
  const student: Student = {
    id,
    ...(receipt?.name && { name: receipt.name }),
    submittedAt: time,
    flags: [],
    lms: { username: id, ...(label && { label }), assignment: receipt?.assignment || assignment },
  };
  const earlier = attempts.slice(0, attempts.indexOf(counted)).filter((attempt) => attempt.files.length > 0);
  if (earlier.length > 0) student.earlierAttempts = earlier.map((attempt) => attempt.time);
  if (receipt?.time && Math.abs(Date.parse(`${receipt.time}Z`) - Date.parse(`${time}Z`)) > CLOCKS_AGREE_MS) {
    student.possibleTimes = [time, receipt.time];
    student.flags.push(`The file's name says ${time}, but the receipt says ${receipt.time}.`);
  }
  if (files.length === 0) student.unsettled = true;
  if (files.length === 0) student.flags.push("Made an attempt with no files.");
  else if (counted !== latest) student.flags.push("The last attempt has no files, so an earlier one counts.");
  if (!files.some(mayHoldCode) && earlier.some((attempt) => attempt.files.some(mayHoldCode))) {
    student.flags.push("The attempt that counts has no code, but an earlier one has.");
  }
  return { student, attempts: files.length > 0 ? [files] : [] };
}
