import { groupBy } from "../../collections.ts";
import { isData } from "../files/file-kinds.ts";
import { kindOf } from "../files/identify.ts";
import type { Item } from "../files/items.ts";
import { type Claim, type Claims, mayHoldCode, nobodys, titleOf, uploadsIn } from "./layout.ts";

const REPORT = /\.(pdf|docx?|odt|rtf|pages|md|txt|html?|tex)$/i;

/** One file, folder or zip for each student. A document of the same name, such as a report, goes with it. */
export async function readFolder(items: Item[], { documentsAlone = false } = {}): Promise<Claims> {
  const found: Claims = { claims: [], unattributed: [] };
  for (const [stem, namesakes] of groupBy(items, titleOf)) {
    const works = namesakes.some(mayHoldCode) ? namesakes.filter(mayHoldCode) : await disguisedIn(namesakes);
    if (documentsAlone && works.length === 0)
      works.push(...namesakes.filter(({ name }) => REPORT.test(name)).slice(0, 1));
    const documents = namesakes.filter((item) => !works.includes(item));
    if (works.length === 0) found.unattributed.push(...documents.map(nobodys));
    const clash = `${works.map(({ name }) => name).join(" and ")} share a name, so each was graded by itself. Remove one.`;
    for (const item of works) {
      const student: Claim["student"] =
        works.length === 1
          ? { id: stem, flags: [], lms: {} }
          : { id: item.name, flags: [], doubts: [clash], lms: {} };
      const attempts = [[...(await uploadsIn(item)), ...documents]];
      found.claims.push({ student, attempts, path: item.kind === "link" ? undefined : item.diskPath });
    }
  }
  return found;
}

/** Code or an archive under another name, such as `zcote.txt`. */
async function disguisedIn(items: Item[]): Promise<Item[]> {
  const kinds = await Promise.all(
    items.map((item) => item.kind === "file" && !isData(item.name) && kindOf(item.name, item)),
  );
  return items.filter((_, index) => kinds[index]);
}

export async function areRepositories(items: Item[]): Promise<boolean> {
  const works = items.filter(mayHoldCode);
  let clones = 0;
  for (const item of works) {
    if (item.kind === "folder" && (await item.list()).some(({ name }) => name === ".git")) clones++;
  }
  return 2 * clones > works.length;
}
