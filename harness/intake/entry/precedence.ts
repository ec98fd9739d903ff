import { posix } from "node:path";
import { compareText } from "../../collections.ts";
import { isNotebook } from "../../source/language.ts";
import { withoutExtension } from "../files/file-kinds.ts";
import { type Module, reachOf } from "./modules.ts";

/** A file that could be graded. */
export interface Candidate {
  module: Module;
  path: string;
  /** It has the name of one of the starter's files. */
  isHandout: boolean;
  /** The module that defines each step on offer. */
  offers: Map<string, Module>;
  /** The steps on offer that are more than stubs. */
  started: string[];
  reach: Set<Module>;
  /** Equal for two files that would run the same code. */
  essence: string;
}

/** Stands for the steps where there are none to go by. No function has this name. */
export const WHOLE_PROGRAM = "(program)";

/** Words in a path that say it is not the work itself. Colab calls the work itself "Copy of lab". */
const ASIDE =
  /^(tests?|spec|conftest|scratch|scratchpad|old|older|backups?|bak|orig|original|archive|previous|draft|tmp|temp|copy|dist|build|bundle|vendor)$/;
/** Words that say it may have replaced the handout's file. */
const LATER =
  /^(final|fix|fixed|new|latest|updated?|revised|corrected|completed?|done|(re)?submi\w+|solutions?|answers?|[1-9])$/;

export function candidateOf(module: Module, offers: Candidate["offers"], isHandout: boolean): Candidate {
  const reach = reachOf(module);
  return {
    module,
    path: module.file.path,
    isHandout,
    offers,
    started: [...offers].filter(([step, origin]) => origin.defines.get(step)).map(([step]) => step),
    reach,
    essence: [...reach].map(({ outline }) => withoutBlanks(outline.code)).join("\0"),
  };
}

/** Those that no other replaces, by four rules in turn. None holds both ways, and a circle settles nothing. */
export function survivorsOf(candidates: Candidate[]): Candidate[] {
  return [isUntouched, isAside, isCopy, isOutranked].reduce((field, givesWay) => {
    const left = field.filter((one) => !field.some((other) => clash(one, other) && givesWay(one, other)));
    return left.length > 0 ? left : field;
  }, candidates);
}

/** They hold two versions of a step, neither built on the other, or they cannot run together. */
export function areRivals(one: Candidate, other: Candidate): boolean {
  if (differInLanguage(one, other)) return true;
  return [...one.offers].some(([step, origin]) => {
    const otherOrigin = other.offers.get(step);
    return otherOrigin !== undefined && !one.reach.has(otherOrigin) && !other.reach.has(origin);
  });
}

/** Whether `path` has a word that sets it aside, which `other` lacks. */
export function isNamedAside(path: string, other = ""): boolean {
  return wordsOnlyIn(path, other).some((word) => ASIDE.test(word));
}

function clash(one: Candidate, other: Candidate): boolean {
  const sharesStep = [...one.offers.keys()].some((step) => other.offers.has(step));
  return one !== other && (sharesStep || differInLanguage(one, other));
}

/** A starter gives way to work, and to a starter with more stubs, whose steps would else seem to be missing. */
function isUntouched(one: Candidate, other: Candidate): boolean {
  return one.started.length === 0 && (other.started.length > 0 || other.offers.size > one.offers.size);
}

/** A test, a backup or a build's output. */
function isAside(one: Candidate, other: Candidate): boolean {
  if (isNamedAside(other.path, one.path) || (ageOf(one) < ageOf(other) && covers(one, other))) return false;
  if (isNamedAside(one.path, other.path)) return other.isHandout || covers(other, one);
  const isCompiled = /\.[cm]?js$/.test(one.path) && /\.[cm]?ts$/.test(other.path);
  return isCompiled && bareName(one.path) === bareName(other.path) && covers(other, one);
}

/** Either would get the same marks, or one is the other's export from before it was finished. */
function areTwins(one: Candidate, other: Candidate): boolean {
  const areStarters = [one, other].every(
    ({ started, offers }) => started.length === 0 && !offers.has(WHOLE_PROGRAM),
  );
  return areStarters || one.essence === other.essence || isExport(one, other) || isExport(other, one);
}

/** Of twins, the one that is further along stays. Failing that, the one that would do best against a third file. */
function isCopy(one: Candidate, other: Candidate): boolean {
  if (!areTwins(one, other)) return false;
  const order =
    other.started.length - one.started.length ||
    ageOf(one) - ageOf(other) ||
    Number(other.isHandout) - Number(one.isHandout) ||
    Number(isNotebook(one.path)) - Number(isNotebook(other.path)) ||
    one.path.length - other.path.length;
  return (order || compareText(one.path, other.path)) > 0;
}

/** The notebook defines all that the script does, in the same words. A whole program is more than that. */
function isExport(script: Candidate, notebook: Candidate): boolean {
  if (isNotebook(script.path) || !isNotebook(notebook.path) || script.offers.has(WHOLE_PROGRAM)) return false;
  const [exported, original] = [script, notebook].map(
    ({ module }) =>
      new Map(module.outline.definitions.map(({ name, code }) => [name, code && withoutBlanks(code)])),
  );
  const sameImports = [...script.reach].every(
    (module) => module === script.module || notebook.reach.has(module),
  );
  return sameImports && [...exported].every(([name, code]) => code && original.get(name) === code);
}

/** The other has all that this one has, and is a later attempt, most of the lab, or the handout's own file. */
function isOutranked(one: Candidate, other: Candidate): boolean {
  if (!covers(other, one)) return false;
  if (ageOf(one) !== ageOf(other)) return ageOf(one) > ageOf(other) && !one.reach.has(other.module);
  if (2 * one.started.length < other.started.length && !one.isHandout) return true;
  if (!other.isHandout || wordsOnlyIn(one.path, other.path).some((word) => LATER.test(word))) return false;
  // With no stubs to look for, a starter that was never touched shows only by being the shorter.
  if (one.offers.has(WHOLE_PROGRAM) && other.essence.length < one.essence.length) return false;
  return !one.isHandout || one.path.split("/").length > other.path.split("/").length;
}

function covers(one: Candidate, other: Candidate): boolean {
  return other.started.every((step) => one.started.includes(step));
}

function ageOf({ module }: Candidate): number {
  return module.file.age ?? 0;
}

const differInLanguage = (one: Candidate, other: Candidate): boolean =>
  one.module.language !== other.module.language;

/** A file's name, whatever its folder, language or letter case. */
export function bareName(path: string): string {
  return withoutExtension(posix.basename(path)).toLowerCase();
}

function wordsOnlyIn(path: string, other: string): string[] {
  const [own, shared] = [path, other].map(
    (text): string[] =>
      text
        .replace(/(?<=[a-z])[A-Z]/g, " $&")
        .toLowerCase()
        .replace(/copy of/g, "")
        .match(/[a-z]+|\d+/g) ?? [],
  );
  for (const word of shared) if (own.includes(word)) own.splice(own.indexOf(word), 1);
  return own;
}

function withoutBlanks(code: string): string {
  return code
    .split("\n")
    .map((line) => line.trimEnd())
    .filter(Boolean)
    .join("\n");
}
