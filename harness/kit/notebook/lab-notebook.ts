import { decodeText } from "../../intake/text.ts";
import type { Lab } from "../../lab/lab.ts";
import { isNotebook } from "../../source/language.ts";
import { formatNotebook, type NewCell, storedCells } from "../../source/notebook.ts";
import { pythonStatements } from "../../source/python.ts";
import { canonicalName } from "../../values/shape.ts";
import type { Edition } from "../edition.ts";
import { type Handout, isTask, renderPart } from "../handout/handout.ts";
import type { Work } from "../work-files.ts";
import { wheelName } from "./wheel.ts";

export const NOTEBOOK = "lab.ipynb";

export interface NotebookParts {
  handout: Handout;
  edition: Edition;
  /** The instructor's handout.md. */
  task?: string | Buffer;
  /** The instructor's starter that becomes the notebook. */
  main?: { path: string; text: string };
  /** The starters that stay files. */
  modules: string[];
}

const code = (source: string): NewCell => ({ cell_type: "code", source });
const prose = (source: string): NewCell => ({ cell_type: "markdown", source });

const namesSetIn = (cell: NewCell): string[] =>
  cell.cell_type === "code"
    ? pythonStatements(cell.source).flatMap(({ binds, imports }) => (imports === undefined ? binds : []))
    : [];

/** The solution's own file becomes the notebook. The modules of a folder import each other, so they stay files. */
export function notebookStarters(
  own: Work,
  { folder }: Lab,
): Pick<NotebookParts, "main"> & { modules: Work } {
  const paths = Object.keys(own);
  const isFolder = paths.length > 1 && !/\.py$/i.test(folder?.solution ?? "");
  const path = paths.find(isNotebook) ?? (isFolder ? undefined : paths.at(0));
  const modules = Object.fromEntries(Object.entries(own).filter(([other]) => other !== path));
  return { main: path === undefined ? undefined : { path, text: own[path] }, modules };
}

/** A cell for each step, with the comments above it, and one for whatever lies between two steps. */
function cellsOfScript(text: string, steps: string[]): NewCell[] {
  const endOfLine = (at: number): number => `${text}\n`.indexOf("\n", text.slice(0, at).trimEnd().length);
  const statements = pythonStatements(text);
  const cuts = statements.flatMap(({ binds, to }, i) =>
    binds.some((name) => steps.includes(canonicalName(name)))
      ? [i > 0 ? endOfLine(statements[i - 1].to) : 0, endOfLine(to)]
      : [],
  );
  return [0, ...cuts].map((from, i) => code(text.slice(from, cuts[i]).replace(/^\s*\n/, "")));
}

/** With a check after the cell that last sets each step. Steps that no cell sets are checked at the end. */
function withChecks(
  cells: NewCell[],
  steps: Handout["steps"],
  checkOf: (step: string) => NewCell,
): NewCell[] {
  const defined = cells.map((cell) => namesSetIn(cell).map(canonicalName));
  const lastToSet = (step: string): number => {
    const place = defined.findLastIndex((names) => names.includes(canonicalName(step)));
    return place < 0 ? cells.length - 1 : place;
  };
  return cells.flatMap((cell, i) => [
    cell,
    ...steps.filter(({ name }) => lastToSet(name) === i).map(({ name }) => checkOf(name)),
  ]);
}

function instructorsCells({ main, modules, handout }: NotebookParts): NewCell[] {
  const names = modules.map((path) => path.replace(/\.py$/, "").replaceAll("/", "."));
  const imports = names.filter((name) => !name.endsWith("__init__")).map((name) => `import ${name}`);
  if (!main) {
    return imports.length > 0
      ? [code(["# The checks read these files as saved.", ...imports].join("\n"))]
      : [];
  }
  const steps = handout.steps.map(({ name }) => canonicalName(name));
  return isNotebook(main.path) ? storedCells<NewCell>(main.text) : cellsOfScript(main.text, steps);
}

/** The handout, a stub for each step and a check after each. */
export function labNotebook(parts: NotebookParts): string {
  const { handout, edition, task } = parts;
  const theirs = instructorsCells(parts).filter((cell) => cell.source.trim());
  const names = theirs.flatMap(namesSetIn);
  // A lab may have a `check` of its own.
  const isTaken = names.some((name) => /^(check|check_saved|use_kit)$/.test(name));
  const prefix = isTaken ? "selfcheck." : "";
  const context = {
    ...handout,
    prefix,
    lab: JSON.stringify(edition.lab),
    version: edition.version,
    wheel: wheelName(edition.version),
  };
  const part = (name: string, own: object = {}): string => renderPart(name, { ...context, ...own });
  const checkOf = (step: string): NewCell => code(`${prefix}check(${JSON.stringify(step)})`);
  const checked = handout.steps.filter(({ checks, isWhole }) => checks.length > 0 && !isWhole);

  const defined = names.map(canonicalName);
  const functions = handout.builtIn.flatMap((step) => [
    prose(part("step.md", step)),
    ...(defined.includes(canonicalName(step.name)) ? [] : [code(part("stub.py", step))]),
    ...(checked.includes(step) ? [checkOf(step.name)] : []),
  ]);
  const tasks = handout.task?.details.filter(isTask) ?? [];
  const program = [
    code("import matplotlib.pyplot as plt\nimport numpy as np"),
    ...tasks.flatMap((detail) => [prose(detail), code("# Your code goes here.")]),
  ];
  const needsRoom = handout.isOneProgram && !handout.task && theirs.length <= 1;
  const cells = [
    prose(part("notebook-start.md")),
    code(part("notebook-setup.py")),
    prose(decodeText(Buffer.from(task ?? ""))),
    ...withChecks(
      theirs,
      checked.filter(({ isOwn }) => isOwn),
      checkOf,
    ),
    ...(functions.length > 0 ? [prose(part("conventions.md")), code(part("preamble.py")), ...functions] : []),
    ...(handout.task ? [prose(part("task.md", { tasksFollow: true })), ...program] : []),
    ...(needsRoom ? [code("# Your code goes here.")] : []),
    prose("## Check everything\n\nThis checks the cells as you have run them."),
    code(`${prefix}check()`),
    prose(part("questions.md")),
    prose(handout.hasDiscussion && handout.questions.length > 0 ? "*Write your discussion here.*" : ""),
    prose(part("marks.md")),
    prose("## Hand in\n\nSave the notebook, then run this cell. It checks the saved file as your TA will."),
    code(`${prefix}check_saved()`),
  ];
  return formatNotebook(cells, "python");
}
