import type { Item } from "../files/items.ts";
import type { Student } from "../student.ts";
import type { Metadata } from "./gradescope-metadata.ts";
import { type Claim, type LayoutReader, nobodys, uploadsIn } from "./layout.ts";

export const GRADESCOPE_METADATA = "submission_metadata.yml";
const FOLDER = /^submission_\d+$/;

export const gradescope: LayoutReader = {
  layout: "gradescope",
  recognises: ({ name }) => name === GRADESCOPE_METADATA || FOLDER.test(name),
  async read(items) {
    const metadata = items.find(({ name }) => name === GRADESCOPE_METADATA);
    // Only this layout pays for loading a YAML parser.
    const { readMetadata } = await import("./gradescope-metadata.ts");
    const records = readMetadata(metadata?.kind === "file" ? String(await metadata.read()) : "");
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
