import { UsageError } from "../errors.ts";
import { visiblePart } from "../graders/self-check.ts";
import type { Lab } from "../lab/lab.ts";
import { builtInContents } from "../paper/built-in.ts";
import type { Paper } from "../paper/paper.ts";
import type { Versions } from "../sandbox/python/versions.ts";
import type { KitLanguage } from "./dialects.ts";
import type { Recording } from "./recording.ts";
import { questionsIn } from "./recording.ts";

/**
 * What students may know of a lab. Each field is picked, so that a new one stays out until somebody adds it.
 * Of a hidden check, only its points and the step that earns them are kept.
 */
export function record(lab: Lab, whole: Paper, language: KitLanguage, versions: Versions): Recording {
  if (lab.checks.every(({ hidden }) => hidden)) {
    throw new UsageError(`Every check of ${lab.name} is hidden, so a kit would have nothing to run.`);
  }
  const paper = visiblePart(whole, lab);
  const { name, title, allowedImports, forbidden, timeZone, due, graceMinutes, late, program, settings } =
    lab;
  let count = 0;
  const checks = lab.checks.map(({ step, id, points, hidden, waived, bonus, design }) => ({
    step,
    id: hidden ? `hidden-${++count}` : id,
    points,
    hidden,
    waived,
    bonus,
    design: design && {},
  }));
  const nameable = [
    ...Object.keys(builtInContents().mistakes),
    ...questionsIn(paper).flatMap(({ mistakes = [] }) => mistakes.map(({ id }) => id)),
  ];
  const mistakes = Object.fromEntries(
    Object.entries(lab.mistakes ?? {}).filter(([id]) => nameable.includes(id)),
  );
  // A rubric may give the answers away.
  const manual = lab.manual.map(({ id, title, points, bonus }) => ({ id, title, points, bonus }));
  const rules = { manual, allowedImports, forbidden, timeZone, due, graceMinutes, late, program, settings };
  const folder = lab.folder && { path: "", file: "", digest: "" };
  return { lab: { name, title, checks, ...rules, mistakes, folder }, language, paper, versions };
}
