import { groupBy } from "../../collections.ts";
import type { Item } from "../files/items.ts";
import { looksLikeGroup } from "../names.ts";
import type { Student } from "../student.ts";
import { type Claim, type LayoutReader, parseNames, TEXT_ONLY, uploadsIn } from "./layout.ts";

interface Upload {
  label: string;
  /** Absent for the default group. */
  participant?: string;
  plugin: string;
  /** Present when the download has no folders. */
  file?: string;
}

const NAME = /^(.*?)_(?:(\d*)_)?assignsubmission_([a-z\d]+)(?:_(.*))?$/;

export const moodle: LayoutReader = {
  layout: "moodle",
  recognises: ({ name }) => NAME.test(name),
  async read(items) {
    const { parsed, unattributed } = parseNames(items, parse);
    const claims: Claim[] = [];
    for (const uploads of groupBy(parsed, ({ label, participant }) => `${label}_${participant}`).values()) {
      claims.push(await claimOf(uploads));
    }
    return { claims, unattributed };
  },
};

function parse({ name }: Item): Upload | undefined {
  const [, label, participant, plugin, file] = NAME.exec(name) ?? [];
  return plugin ? { label, participant: participant || undefined, plugin, file } : undefined;
}

async function claimOf(uploads: Array<Upload & { item: Item }>): Promise<Claim> {
  const { label, participant, file } = uploads[0];
  // Groups are numbered apart from participants, so the two can have the same number.
  const id = participant && looksLikeGroup(label) ? `group-${participant}` : participant;
  const student: Student = { id: id ?? label, flags: [], lms: {} };
  // Blind marking hides the name.
  if (label !== "Participant") student.name = student.lms.label = label;
  if (participant) {
    student.lms.moodleId = participant;
    // Unlike `moodleId`, this stays with the members of a group.
    student.lms.moodleFolder = `${label}_${participant}`;
    // Before 4.1, Moodle wrote and expected one more underscore.
    student.lms.moodleFolderEnd = file === undefined ? "assignsubmission_file" : "assignsubmission_file_";
  }
  if (!uploads.some(({ plugin }) => plugin === "file")) student.flags.push(TEXT_ONLY);
  const contents = await Promise.all(uploads.map((upload) => uploadsIn(upload.item, upload.file)));
  return { student, attempts: [contents.flat()] };
}
