import { compareText } from "../../collections.ts";
import { isNotebook, languageOf, languageOfFile } from "../../source/language.ts";
import { readNotebook } from "../../source/notebook.ts";
import { Refusal } from "../limits.ts";
import type { Program, SourceFile, Submission } from "../submission.ts";
import { linkModules, type Module, offersOf } from "./modules.ts";
import {
  areRivals,
  bareName,
  type Candidate,
  candidateOf,
  isNamedAside,
  survivorsOf,
  WHOLE_PROGRAM,
} from "./precedence.ts";
import { filesWrittenBy } from "./written-files.ts";

export interface ProgramOptions {
  /** The names of the lab's functions and classes. With none, the work is one whole program. */
  steps: string[];
  /** The starter's files. They match in any folder and any language. The default is `lab`. */
  handoutFiles?: string[];
  /** The paths of the course's own modules, which are never graded. */
  given?: string[];
}

/** `problem` is for the student, and `doubts` are for the TA. */
type Choice = ({ program: Program } | { problem: string }) & { doubts?: string[] };

const DECLARATIONS = /\.d\.[cm]?ts$/;
const TOOLING = /(^|\/)(__init__\.py|setup\.py|[^/]+\.config\.\w+)$/;
const OTHER_KERNEL = /^(r|ir|julia.*|octave|matlab|scala|java|kotlin|c\+\+.*|rust|go|haskell)$/i;
/** Candidates are compared in pairs. */
const MOST_CANDIDATES = 200;

/** Which files to load, or why that cannot be told. */
export function chooseProgram(submission: Submission, options: ProgramOptions): Choice {
  const refuse = (problem: string): Choice => ({ problem, doubts: [`The work was not run. ${problem}`] });
  if (submission.refusal) return refuse(submission.refusal);
  try {
    return choose(submission, options);
  } catch (error) {
    if (error instanceof Refusal) return refuse(error.message);
    throw error;
  }
}

function choose(submission: Submission, options: ProgramOptions): Choice {
  const { steps, given = [] } = options;
  const isOwn = (path: string): boolean =>
    languageOf(path) !== undefined &&
    !DECLARATIONS.test(path) &&
    !given.some((name) => `/${path}`.endsWith(`/${name}`));
  const written = filesWrittenBy(submission.files);
  const files = withWritten(submission.files, written, steps);
  const unread = submission.unread ?? [];
  const own = files.map(({ path }) => path).filter(isOwn);
  if (own.length === 0) throw unread.length > 0 ? new Refusal(unread[0].reason) : noCode(options);

  const named =
    own.length === 1 && unread.length === 0 ? own[0] : own.find((path) => path === submission.entry);
  // A notebook may write the steps to a file that it never imports.
  if (named && (written.length === 0 || steps.length === 0)) return { program: programOf([named], files) };

  const modules = linkModules([...files, ...unread.map(({ path }) => ({ path, text: "" }))], steps);
  for (const { file, defines } of modules) if (!isOwn(file.path)) defines.clear();
  const handoutNames = (options.handoutFiles ?? ["lab"]).map(bareName);
  const isHandout = (path: string): boolean => handoutNames.includes(bareName(path)) || path === named;
  const readable = modules.slice(0, files.length).filter(({ file }) => isOwn(file.path));
  const offering = withSteps(readable, steps, isHandout);
  const handedIn = readable.filter(({ file }) => !written.some(({ path }) => path === file.path));
  const chosen = settle(offering.length > 0 ? offering : wholePrograms(handedIn, isHandout), steps);
  if (chosen.length === 0) throw noCode(options);

  const loaded = new Set(chosen.flatMap(({ reach }) => [...reach].map(({ file }) => file.path)));
  const needed = unread.find(({ path }) => loaded.has(path));
  if (needed) throw new Refusal(needed.reason);
  const entries = chosen.map(({ path }) => path);
  const started = new Set(chosen.flatMap(({ started }) => started)).size;
  // An untouched starter is exported as 0, so nothing beside it may go unseen.
  const unseen = readable
    .filter(
      ({ file, defines, outline }) =>
        started === 0 &&
        defines.size === 0 &&
        !loaded.has(file.path) &&
        outline.definitions.length > 0 &&
        !TOOLING.test(file.path),
    )
    .map(({ file }) => ({ path: file.path, reason: "It has none of the lab's function names." }));
  const doubts = [...unread, ...unseen]
    .filter(
      ({ path }) =>
        !isNamedAside(path, entries[0]) && (isHandout(path) || started < Math.max(steps.length, 1)),
    )
    .slice(0, 1)
    .map(({ path, reason }) => `${entries[0]} was graded, but the work may be in ${path}. ${reason}`);
  const linked = modules.slice(0, files.length).map(({ file }) => file);
  return { program: programOf(entries, linked), ...(doubts.length > 0 && { doubts }) };
}

/** A file that was handed in is what the notebook wrote, or newer, unless it is still the starter. */
function withWritten(files: SourceFile[], written: SourceFile[], steps: string[]): SourceFile[] {
  const byPath = new Map(files.map((file) => [file.path, file]));
  for (const file of written) {
    const handedIn = byPath.get(file.path);
    const defined = handedIn ? [...linkModules([handedIn], steps)[0].defines.values()] : [false];
    if (defined.length > 0 && !defined.includes(true)) byPath.set(file.path, file);
  }
  return [...byPath.values()];
}

function programOf(entries: string[], files: SourceFile[]): Program {
  const first = files.find(({ path }) => path === entries[0]) as SourceFile;
  const notebook = isNotebook(first.path) ? readNotebook(first.text) : undefined;
  if (notebook && "problem" in notebook) throw new Refusal(`${first.path}: ${notebook.problem}`);
  if (notebook && OTHER_KERNEL.test(notebook.kernel)) {
    throw new Refusal(
      `${first.path} is a notebook for ${notebook.kernel}. Only Python, TypeScript and JavaScript can be graded.`,
    );
  }
  return { language: languageOfFile(first) ?? "javascript", entries, files };
}

/** The files that define steps, and a handout's file that gathers them from others. */
function withSteps(modules: Module[], steps: string[], isHandout: (path: string) => boolean): Candidate[] {
  return fewEnough(modules.filter(({ file, defines }) => defines.size > 0 || isHandout(file.path)))
    .map((module) => candidateOf(module, offersOf(module, steps), isHandout(module.file.path)))
    .filter(({ offers }) => offers.size > 0);
}

/** The files that no other imports. Where the lab has steps, one is loaded to find them or name what it lacks. */
function wholePrograms(modules: Module[], isHandout: (path: string) => boolean): Candidate[] {
  const preferring = (some: Module[], isBetter: (module: Module) => boolean): Module[] =>
    some.some(isBetter) ? some.filter(isBetter) : some;
  const scripts = preferring(modules, ({ file }) => !TOOLING.test(file.path));
  // A test imports the program, and is not it.
  const imported = new Set(
    scripts.flatMap(({ file, imports }) =>
      imports.map(({ module }) => module).filter((module) => !isNamedAside(file.path, module.file.path)),
    ),
  );
  const roots = preferring(scripts, (module) => !imported.has(module));
  return fewEnough(preferring(roots, ({ language }) => language === "python")).map((module) => {
    module.defines.set(WHOLE_PROGRAM, !module.outline.onlyDefines);
    return candidateOf(module, new Map([[WHOLE_PROGRAM, module]]), isHandout(module.file.path));
  });
}

/** The fewest files that offer every step. One that builds on another comes first. */
function settle(candidates: Candidate[], steps: string[]): Candidate[] {
  const left = survivorsOf(candidates);
  const rivals = left.filter((one) => left.some((other) => areRivals(one, other)));
  if (rivals.length > 0) {
    const paths = listed(rivals.map(({ path }) => path));
    if (steps.length === 0 || !rivals[0].offers.has(WHOLE_PROGRAM)) throw rivalry(paths);
    throw new Refusal(
      `None of ${paths} defines a function of this lab, such as ${steps[0]}. Check the functions' names against the handout.`,
    );
  }
  const offered = new Set<string>();
  return left
    .toSorted((a, b) => b.reach.size - a.reach.size || compareText(a.path, b.path))
    .filter(({ offers }) => {
      const before = offered.size;
      for (const step of offers.keys()) offered.add(step);
      return offered.size > before;
    });
}

function fewEnough(modules: Module[]): Module[] {
  if (modules.length > MOST_CANDIDATES) throw rivalry(listed(modules.map(({ file }) => file.path)));
  return modules;
}

function noCode({ steps, handoutFiles }: ProgramOptions): Refusal {
  const example =
    handoutFiles?.[0] ?? (steps.length > 0 ? "lab.ts, lab.js, lab.py or lab.ipynb" : "lab.py or lab.ipynb");
  const content =
    steps.length > 0 ? `defines the lab's functions, starting with ${steps[0]}` : "holds the program";
  return new Refusal(`No code was found. Hand in a file such as ${example} that ${content}.`);
}

function rivalry(paths: string): Refusal {
  return new Refusal(
    `More than one file could be the submission: ${paths} differ. Keep only the one that should be graded.`,
  );
}

function listed(paths: string[]): string {
  const shown = paths.toSorted(compareText).slice(0, 6);
  if (paths.length > shown.length) shown.push(`${paths.length - shown.length} more`);
  return `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`;
}
