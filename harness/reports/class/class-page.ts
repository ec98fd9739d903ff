import { join } from "node:path";
import type { Lab } from "../../lab/lab.ts";
import type { Result } from "../../scoring/result.ts";
import { readSavedWork, type SavedWork } from "../../store/work.ts";
import { visibleText } from "../escape.ts";
import { inlineAsset } from "../inline-asset.ts";
import { renderTemplate } from "../templates.ts";
import { concernsOf } from "./attention.ts";
import { type ClassEntry, isHeld } from "./entry.ts";
import { formatPoints, rowOf } from "./rows.ts";
import { type ComparedEntry, similarWork } from "./similar.ts";
import { checkRates, distributionOf, mistakeCounts, type Tagger } from "./statistics.ts";

export interface ClassPageInput {
  outDir: string;
  lab: Lab;
  seed: string;
  /** Files that belong to nobody, one sentence each. */
  unattributed: string[];
  entries: ClassEntry[];
}

const STYLES = ["theme.css", "class/base.css", "class/overview.css", "class/similar.css", "class/table.css"];

type KeptEntry = ComparedEntry & Pick<SavedWork, "attachments">;

/** `index.html`. It holds every mark and the private seed, so it is for staff only. */
export function renderClassPage({ outDir, lab, seed, unattributed, entries }: ClassPageInput): string {
  const tags = new Map<Result, string[]>(entries.map(({ result }) => [result, []]));
  const tag: Tagger = (result, name) => tags.get(result)?.push(name);
  const results = entries.map(({ result }) => result);
  const graded = results.filter(({ status }) => status === "graded");
  const kept = entries.flatMap((entry) => keptEntry(outDir, entry) ?? []);
  const files = new Map(kept.map((work) => [work.entry, work]));
  const { leads, setAside } = similarWork(outDir, kept, tag);

  const sections = {
    concerns: concernsOf(entries, files, unattributed, tag),
    distribution: graded.length > 0 && distributionOf(graded, tag),
    mistakes: folded(mistakeCounts(lab, graded, tag), 6),
    checks: folded(checkRates(lab, graded, tag), 10),
    leads: folded(leads, 10),
    setAside,
  };
  const rows = entries.map((entry) =>
    rowOf(entry, files.get(entry)?.attachments, tags.get(entry.result) ?? []),
  );
  const page = renderTemplate("class/index.html.hbs", {
    ...sections,
    rows,
    lab,
    seed,
    style: inlineAsset(...STYLES),
    script: inlineAsset("class/table.js"),
    maxScore: formatPoints(results[0]?.maxScore ?? null),
    maxFinalScore: formatPoints(results[0]?.maxFinalScore ?? null),
    counts: {
      students: entries.length,
      graded: graded.length,
      missing: results.filter(({ status }) => status === "missing").length,
      held: results.filter(isHeld).length,
      late: results.filter(({ late }) => late).length,
      compared: kept.length,
      lost: entries.filter((entry) => entry.workDir !== undefined && !files.has(entry)).length,
    },
  });
  return visibleText(page);
}

function keptEntry(outDir: string, entry: ClassEntry): KeptEntry | undefined {
  const { workDir } = entry;
  if (workDir === undefined) return undefined;
  const saved = readSavedWork(join(outDir, workDir));
  if (!saved) return undefined;
  const { sources, attachments, sketch } = saved;
  return {
    entry,
    workDir,
    sources,
    attachments,
    language: sketch.language,
    hashes: Uint32Array.from(sketch.hashes),
  };
}

/** A long list shows its first few, and folds the rest away. */
function folded<Item>(all: Item[], shown: number): { all: Item[]; first: Item[]; rest: Item[] } {
  return { all, first: all.slice(0, shown), rest: all.slice(shown) };
}
