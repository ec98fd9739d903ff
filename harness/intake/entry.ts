import { posix } from "node:path";
import { isNotebook, languageOf, withoutExtension } from "./file-kinds.ts";
import { compareText } from "./items.ts";
import { Refusal } from "./limits.ts";
import { linkModules, type Module, offersOf, reachOf } from "./modules.ts";
import type { Program, SourceFile, Submission } from "./submission.ts";

type Choice = { program: Program } | { problem: string };

/** A file that offers some of the lab's steps. */
interface Candidate {
  module: Module;
  path: string;
  /** The module that defines each step on offer. */
  offers: Map<string, Module>;
  /** The steps on offer that are more than stubs. */
  started: string[];
  reach: Set<Module>;
  /** Equal for two files that would run the same code. */
  essence: string;
}

const DECLARATIONS = /\.d\.[cm]?ts$/;
const TEST =
  /(^|\/)((tests?|__tests__)\/|(test_[^/]*|conftest|tests?)\.\w+$)|([._-]test|\.spec)(-\d)?\.\w+$/i;
const TOOLING = /(^|\/)(__init__\.py|setup\.py|[^/]+\.config\.\w+)$/;
/** Candidates are compared in pairs. */
const MOST_CANDIDATES = 200;

/** Which files to load, or a sentence for the student on why that cannot be told. */
export function chooseProgram(submission: Submission, stepNames: string[]): Choice {
  if (submission.refusal) return { problem: submission.refusal };
  if (submission.entry) return programOf([submission.entry], submission.files);
  const sources = submission.files.filter(({ path }) => isSource(path));
  if (sources.length === 0) {
    return {
      problem: `No code was found. Hand in a file such as lab.ts, lab.js, lab.py or lab.ipynb that defines the lab's functions, starting with ${stepNames[0]}.`,
    };
  }
  if (sources.length === 1) return programOf([sources[0].path], submission.files);

  try {
    const modules = linkModules(submission.files, stepNames);
    const entries = chooseEntries(
      modules.filter(({ file }) => isSource(file.path)),
      stepNames,
    );
    return programOf(
      entries,
      modules.map(({ file }) => file),
    );
  } catch (error) {
    if (error instanceof Refusal) return { problem: error.message };
    throw error;
  }
}

function isSource(path: string): boolean {
  return languageOf(path) !== undefined && !DECLARATIONS.test(path);
}

function programOf(entries: string[], files: SourceFile[]): Choice {
  return { program: { language: languageOf(entries[0]) ?? "javascript", entries, files } };
}

function chooseEntries(modules: Module[], stepNames: string[]): string[] {
  const definers = modules.filter(({ defines }) => defines.size > 0);
  if (definers.length === 0) return loneRoot(modules, stepNames);
  if (definers.length > MOST_CANDIDATES) throw rivalry(definers.map(({ file }) => file.path));

  const gatherers = modules.filter(({ defines, imports }) => defines.size === 0 && imports.length > 1);
  let candidates = [...definers, ...gatherers.slice(0, MOST_CANDIDATES)]
    .map((module) => candidateOf(module, stepNames))
    .filter(({ offers }) => offers.size > 0)
    .sort(byPreference);
  for (const givesWay of REASONS_TO_GIVE_WAY) {
    const field = candidates;
    candidates = field.filter((one) => !field.some((other) => one !== other && givesWay(one, other)));
  }
  const rivals = candidates.filter((one) => candidates.some((other) => areRivals(one, other)));
  if (rivals.length > 0) throw rivalry(rivals.map(({ path }) => path));
  return cover(candidates);
}

function candidateOf(module: Module, stepNames: string[]): Candidate {
  const offers = offersOf(module, stepNames);
  const reach = reachOf(module);
  return {
    module,
    path: module.file.path,
    offers,
    started: [...offers].filter(([step, origin]) => origin.defines.get(step)).map(([step]) => step),
    reach,
    essence: [...reach].map(({ code }) => withoutBlanks(code)).join("\0"),
  };
}

function withoutBlanks(code: string): string {
  return code
    .split("\n")
    .map((line) => line.trimEnd())
    .filter(Boolean)
    .join("\n");
}

/** The file that offers most comes first; then one that defines steps over a script that imports them. */
function byPreference(a: Candidate, b: Candidate): number {
  return (
    b.offers.size - a.offers.size ||
    Math.sign(b.module.defines.size) - Math.sign(a.module.defines.size) ||
    b.reach.size - a.reach.size ||
    ageOf(a) - ageOf(b) ||
    Number(isNotebook(a.path)) - Number(isNotebook(b.path)) ||
    a.path.length - b.path.length ||
    compareText(a.path, b.path)
  );
}

/** In order. None holds both ways, so a candidate always remains. */
const REASONS_TO_GIVE_WAY: Array<(one: Candidate, other: Candidate) => boolean> = [
  function isUntouchedStarter(one, other) {
    return one.started.length === 0 && other.started.length > 0;
  },
  function isTest(one, other) {
    return TEST.test(one.path) && !TEST.test(other.path);
  },
  function isCompiled(one, other) {
    const [stem, otherStem] = [one, other].map(({ path }) => withoutExtension(posix.basename(path)));
    return (
      /\.[cm]?js$/.test(one.path) && /\.[cm]?ts$/.test(other.path) && stem === otherStem && covers(other, one)
    );
  },
  function isCopy(one, other) {
    return one.essence === other.essence && byPreference(one, other) > 0;
  },
  function wasResubmitted(one, other) {
    return ageOf(one) > ageOf(other) && covers(other, one) && !one.reach.has(other.module);
  },
  function isFragment(one, other) {
    return covers(other, one) && 2 * one.started.length < other.started.length && ageOf(one) >= ageOf(other);
  },
];

function covers(one: Candidate, other: Candidate): boolean {
  return other.started.every((step) => one.started.includes(step));
}

function ageOf({ module }: Candidate): number {
  return module.file.age ?? 0;
}

/** They hold two versions of a step, neither built on the other, or they cannot run together. */
function areRivals(one: Candidate, other: Candidate): boolean {
  if (languageOf(one.path) !== languageOf(other.path)) return true;
  return [...one.offers].some(([step, origin]) => {
    const otherOrigin = other.offers.get(step);
    return otherOrigin !== undefined && !one.reach.has(otherOrigin) && !other.reach.has(origin);
  });
}

/** The fewest files that offer every step. One that wraps another's step is preferred, and comes first. */
function cover(candidates: Candidate[]): string[] {
  const wraps = (one: Candidate, other: Candidate): boolean =>
    one.module.defines.size > 0 && one.reach.has(other.module) && !other.reach.has(one.module);
  const offered = new Set<string>();
  const entries = candidates.filter((one) => {
    const wanted = [...one.offers.keys()].filter(
      (step) =>
        !offered.has(step) && !candidates.some((other) => wraps(other, one) && other.offers.has(step)),
    );
    for (const step of wanted) offered.add(step);
    return wanted.length > 0;
  });
  return entries
    .sort((a, b) => b.reach.size - a.reach.size || compareText(a.path, b.path))
    .map(({ path }) => path);
}

/** With no step in sight, the one file that nothing imports is loaded, to name what it lacks. */
function loneRoot(modules: Module[], stepNames: string[]): string[] {
  const own = modules.filter(({ file }) => !TEST.test(file.path) && !TOOLING.test(file.path));
  const imported = new Set(own.flatMap(({ imports }) => imports.map(({ module }) => module)));
  const roots = own.filter((module) => !imported.has(module));
  if (roots.length === 1) return [roots[0].file.path];
  const paths = listed(modules.map(({ file }) => file.path));
  throw new Refusal(
    `None of ${paths} defines a function of this lab, such as ${stepNames[0]}. Check the functions' names against the handout.`,
  );
}

function rivalry(paths: string[]): Refusal {
  return new Refusal(
    `More than one file could be the submission: ${listed(paths)} each define functions of this lab. Keep only the one that should be graded.`,
  );
}

function listed(paths: string[]): string {
  const shown = paths.toSorted(compareText).slice(0, 6);
  if (paths.length > shown.length) shown.push(`${paths.length - shown.length} more`);
  return `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`;
}
