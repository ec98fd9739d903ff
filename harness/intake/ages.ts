import type { Attachment } from "./student.ts";
import type { SourceFile } from "./submission.ts";

/** Beside a kept copy of layered attempts, so that a replay chooses the same entry file. */
export const AGES_FILE = "labgrade-attempts.index";

/** Undefined when all the files are of one attempt. */
export function formatAges(files: SourceFile[]): string | undefined {
  const lines = files.flatMap(({ path, age }) => (age ? [`${age} ${path}\n`] : []));
  return lines.length > 0 ? lines.join("") : undefined;
}

export async function withAges(files: SourceFile[], attachments: Attachment[]): Promise<SourceFile[]> {
  const text = String((await attachments.find(({ path }) => path === AGES_FILE)?.read()) ?? "");
  const ages = new Map([...text.matchAll(/^(\d+) (.+)$/gm)].map(([, age, path]) => [path, Number(age)]));
  return files.map((file) => (ages.has(file.path) ? { ...file, age: ages.get(file.path) } : file));
}
