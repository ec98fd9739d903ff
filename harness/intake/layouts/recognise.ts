import { basename } from "node:path";
import { isZip, withoutExtension } from "../files/file-kinds.ts";
import { contentsOf, type FolderItem, type Item } from "../files/items.ts";
import { openHandedInZip } from "../files/zip.ts";
import { LIMITS, Refusal } from "../limits.ts";
import type { Layout } from "../student.ts";
import { blackboard } from "./blackboard.ts";
import { brightspace } from "./brightspace.ts";
import { canvas } from "./canvas.ts";
import { areRepositories, readFolder } from "./folder.ts";
import { GRADESCOPE_METADATA, gradescope } from "./gradescope.ts";
import { type Claims, type LayoutReader, mayHoldCode, nobodys, titleOf } from "./layout.ts";
import { moodle } from "./moodle.ts";

/** Canvas comes last, since its names are the least distinctive. */
const READERS = [moodle, blackboard, brightspace, canvas];
const WRAPPER_NAME = /(^|[\W_])(submissions|students|class|hand-?ins)$/i;

interface Found {
  layout: Layout;
  name: string;
  items: Item[];
  read: LayoutReader["read"];
  /** Documents that lay beside a wrapper. */
  outside: Item[];
}

export async function readDownload(
  root: FolderItem,
  rosterIds: Set<string>,
  documentsAlone = false,
): Promise<Claims & { layout: Layout }> {
  const { layout, name, items, read, outside } = await find(root, 0);
  const { claims, unattributed } = await read(items, { rosterIds, downloadName: name, documentsAlone });
  return { layout, claims, unattributed: [...outside.map(nobodys), ...unattributed] };
}

/** A lone folder or zip is one student's work, unless it holds a download or is named like a wrapper. */
async function find(folder: FolderItem, depth: number): Promise<Found> {
  const items = await contentsOf(folder);
  const here = { name: basename(folder.name), items, outside: [] };
  const reader = readerFor(items);
  if (reader) return { ...here, ...reader };
  if (await areRepositories(items)) return { ...here, layout: "repositories", read: readFolder };

  const [only, ...others] = items.filter(mayHoldCode);
  const inner = only && others.length === 0 && depth < LIMITS.archiveDepth && (await asFolder(only));
  if (inner) {
    const found = await find(inner, depth + 1);
    if (found.layout !== "folder" || wraps(folder, only, depth)) {
      return { ...found, outside: [...items.filter((item) => item !== only), ...found.outside] };
    }
  }
  return { ...here, layout: "folder", read: readFolder };
}

function readerFor(items: Item[]): LayoutReader | undefined {
  if (items.some(({ name }) => name === GRADESCOPE_METADATA)) return gradescope;
  return READERS.find(({ recognises }) => {
    const recognised = items.filter(recognises).length;
    return (
      recognised > 0 && recognised >= items.filter((item) => mayHoldCode(item) && !recognises(item)).length
    );
  });
}

/** Zipping a folder wraps it, and so does unzipping into a folder of the same name. */
function wraps(outer: FolderItem, inner: Item, depth: number): boolean {
  const stem = titleOf(inner);
  const isZippedFolder = depth === 0 && inner.kind === "folder" && isZip(outer.name);
  return isZippedFolder || WRAPPER_NAME.test(stem) || stem === withoutExtension(basename(outer.name));
}

async function asFolder(item: Item): Promise<FolderItem | undefined> {
  if (item.kind === "folder") return item;
  if (item.kind === "link" || !isZip(item.name) || (await item.size()) > LIMITS.fileBytes) return undefined;
  return openHandedInZip(item.name, await item.read()).catch((error) => {
    // Then it is one student's zip, and opening their work will say what is wrong.
    if (error instanceof Refusal) return undefined;
    throw error;
  });
}
