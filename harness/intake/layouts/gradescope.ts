import { parseWrittenDate } from "../dates.ts";
import type { Item } from "../items.ts";
import type { Student } from "../student.ts";
import { type Claim, type LayoutReader, nobodys, uploadsIn } from "./layout.ts";

/** What the metadata says of one active submission. */
interface Metadata {
  submitters: Array<{ name?: string; sid?: string; email?: string }>;
  createdAt?: string;
  history: Array<{ id?: string; createdAt?: string }>;
}

export const GRADESCOPE_METADATA = "submission_metadata.yml";
const FOLDER = /^submission_\d+$/;
/** The autograder's output, which is most of the file and is not needed. */
const RESULTS = /^( +):results:.*\n(?:\1 .*\n|\n)*/gm;

export const gradescope: LayoutReader = {
  layout: "gradescope",
  recognises: ({ name }) => name === GRADESCOPE_METADATA || FOLDER.test(name),
  async read(items) {
    const metadata = items.find(({ name }) => name === GRADESCOPE_METADATA);
    const records = await readMetadata(metadata?.kind === "file" ? String(await metadata.read()) : "");
    const inactive = new Set([...records.values()].flatMap(({ history }) => history.map(({ id }) => id)));
    const folders = new Map(items.filter(({ name }) => FOLDER.test(name)).map((item) => [item.name, item]));
    const unattributed = items.filter((item) => !gradescope.recognises(item)).map(nobodys);
    const claims: Claim[] = [];
    for (const name of new Set([...folders.keys(), ...records.keys()])) {
      const record = records.get(name);
      if (!record && inactive.has(name.replace("submission_", ""))) {
        unattributed.push(`${name} is not its student's active submission, so it was not graded.`);
      } else {
        claims.push(...(await claimsOf(name, record, folders.get(name))));
      }
    }
    return { claims, unattributed };
  },
};

/** Each record is parsed alone, so that memory stays flat and one that is damaged costs no other. */
async function readMetadata(text: string): Promise<Map<string, Metadata>> {
  const { parseDocument, isSeq } = await import("yaml");
  const records = new Map<string, Metadata>();
  const chunks = text
    .replaceAll("\r\n", "\n")
    .replace(/^(\uFEFF|\.\.\.$|---$)/gm, "")
    .replace(RESULTS, "")
    .split(/^(?=["']?submission_\d+["']?:)/m);
  for (const chunk of chunks) {
    const [name] = /submission_\d+/.exec(chunk) ?? [];
    if (!name) continue;
    // The failsafe schema keeps `00412` as text.
    const document = parseDocument(chunk, { schema: "failsafe", uniqueKeys: false });
    const textAt = (...path: Array<string | number>): string | undefined => {
      const value = document.getIn([name, ...path]);
      return typeof value === "string" && !/^(null|~|)$/.test(value) ? value.normalize("NFC") : undefined;
    };
    const indicesOf = (key: string): number[] => {
      const list = document.getIn([name, key]);
      return isSeq(list) ? [...list.items.keys()] : [];
    };
    records.set(name, {
      submitters: indicesOf(":submitters").map((index) => ({
        name: textAt(":submitters", index, ":name"),
        sid: textAt(":submitters", index, ":sid"),
        email: textAt(":submitters", index, ":email"),
      })),
      createdAt: parseWrittenDate(textAt(":created_at") ?? ""),
      history: indicesOf(":history").map((index) => ({
        id: textAt(":history", index, ":id"),
        createdAt: parseWrittenDate(textAt(":history", index, ":created_at") ?? ""),
      })),
    });
  }
  return records;
}

async function claimsOf(folderName: string, record?: Metadata, folder?: Item): Promise<Claim[]> {
  const attempts = folder ? [await uploadsIn(folder)] : [];
  if (!record?.submitters.length) {
    const flags = [`${GRADESCOPE_METADATA} does not say whose work this is.`];
    return [{ student: { id: folderName, flags, lms: {} }, attempts }];
  }
  const { submitters, createdAt, history } = record;
  const earlier = history
    .flatMap((attempt) => attempt.createdAt ?? [])
    .filter((time) => Date.parse(time) < Date.parse(createdAt ?? ""));
  return submitters.map(({ name, sid, email }) => {
    const student: Student = {
      id: sid ?? email ?? folderName,
      ...(name && { name }),
      ...(sid && { studentNumber: sid }),
      ...(createdAt && { submittedAt: createdAt }),
      ...(earlier.length > 0 && { earlierAttempts: earlier }),
      ...(submitters.length > 1 && { group: folderName }),
      ...(!folder && { unsettled: true }),
      flags: folder ? [] : [`The download lacks the folder ${folderName}.`],
      lms: email ? { email } : {},
    };
    return { student, attempts };
  });
}
