import { LIMITS, Refusal } from "../limits.ts";
import { type FolderItem, type Item, isClutter } from "./items.ts";

interface Branch {
  folders: Map<string, Branch>;
  leaves: Map<string, Item>;
}

/** Makes folders of an archive's flat list of paths. */
export class ArchiveTree {
  readonly #root: Branch = { folders: new Map(), leaves: new Map() };

  /** Returns whether the entry was kept. Nobody will ask for what lies in clutter. */
  add(path: string, itemNamed: (name: string) => Item): boolean {
    // Anything deeper is refused with its submission, so it need not be kept.
    const segments = pathSegments(path).slice(0, 2 * LIMITS.folderDepth);
    const leaf = /[\\/]$/.test(path) ? undefined : segments.pop();
    let branch = this.#root;
    for (const segment of segments) {
      const next = branch.folders.get(segment) ?? { folders: new Map(), leaves: new Map() };
      branch.folders.set(segment, next);
      if (isClutter(segment)) return false;
      branch = next;
    }
    if (leaf) branch.leaves.set(leaf, itemNamed(leaf));
    return leaf !== undefined && !isClutter(leaf);
  }

  folder(name: string, { folders, leaves } = this.#root): FolderItem {
    const list = async (): Promise<Item[]> => [
      ...[...folders].map(([childName, child]) => this.folder(childName, child)),
      ...leaves.values(),
    ];
    return { kind: "folder", name, list };
  }
}

/** Absolute paths, drives and `..` are dropped, so that every name stays inside its archive. */
export function pathSegments(name: string): string[] {
  return name
    .normalize("NFC")
    .replace(/^[a-z]:(?=[\\/])/i, "")
    .split(/[\\/]/)
    .filter((segment) => !/^\.{0,2}$/.test(segment));
}

export function cannotOpen(name: string, cause: string): Refusal {
  return new Refusal(`${name} cannot be opened: ${cause}. Hand in a new zip, without a password.`);
}
