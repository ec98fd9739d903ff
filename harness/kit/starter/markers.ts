import type { SyntaxNode } from "@lezer/common";
import { UsageError } from "../../errors.ts";
import { GAP_MESSAGE } from "../../judging/stubs.ts";
import type { Unit } from "../../source/code.ts";
import { childrenOf, type Edit, edited, within } from "../../source/tree.ts";
import { indented } from "./stub-writer.ts";
import type { Stubs } from "./stubs.ts";

/** nbgrader's and Otter's spellings, in a comment of either language or of Markdown. */
const FENCE = /(?:^|#|\/\/|\/\*|<!--)[\s#=*_-]*(BEGIN|END)[ _-](SOLUTION|HIDDEN TESTS|MARK SCHEME)\b/;
/** In another letter case it must be the whole comment, or it could be a sentence. */
const LOOSE_FENCE = /(?:#|\/\/|\/\*|<!--)[\s#=*_-]*(BEGIN|END)[ _-](SOLUTION|HIDDEN TESTS)[\s#=*_/>-]*$/i;
/** After code. By itself, `# SOLUTION` is only a heading. */
const ONE_LINE = /^\s*[^\s#/*].*?(#+|\/\/) ?(SOLUTION(?: NO PROMPT)?|SEED)\s*$/;
/** Some courses open with the heading alone, and close with `END SOLUTION`. */
const HEADING = /^\s*(#+|\/\/) ?SOLUTION\s*$/;
const PROMPT_FENCE = /^[ \t]*(?:(?:"""|''');?\s*)?(?:#|\/\/) ?(?:BEGIN|END) PROMPT[ \t]*\n?/gm;
const LIST = /^(ArgList|(Array|Dictionary|Object|Set)Expression)$/;
const ASSIGNED = /^((?:(?:export|const|let|var) +)*[\w.,[\] ]+?) *=(?!=)/;

/** Whole lines that students must not see. */
interface Region {
  from: number;
  to: number;
  /** Otherwise it is only taken out. */
  isAnswer: boolean;
  /** It is made of lines that are each marked, whose targets students are shown. */
  isByLine?: boolean;
}

/** `place` names the file or cell, for messages. */
export function regionsIn(source: string, place: string): Region[] {
  const regions: Region[] = [];
  let open: { from: number; kind: string; line: number } | undefined;
  let heading: typeof open;
  for (const [i, { 0: line, index: from }] of [...source.matchAll(/[^\n]*\n|[^\n]+/g)].entries()) {
    const to = from + line.length;
    const [, end, kind] = (FENCE.exec(line) ?? LOOSE_FENCE.exec(line) ?? []).map((word) =>
      word.toUpperCase(),
    );
    if (HEADING.test(line)) heading ??= { from, kind: "SOLUTION", line: i + 1 };
    if (end === "END" && kind === "SOLUTION") open ??= heading;
    if (end) heading = undefined;
    if (end === "BEGIN" && !open) open = { from, kind, line: i + 1 };
    else if (end === "END" && open?.kind === kind) {
      regions.push({ from: open.from, to, isAnswer: kind === "SOLUTION" });
      open = undefined;
    } else if (end && (open?.kind ?? kind) === kind) {
      const fault = open
        ? `follows another, on line ${open.line}, with no END between them`
        : "has no BEGIN before it";
      throw new UsageError(`${place}, line ${i + 1}: this ${end} ${kind} ${fault}. Pair the comments up.`);
    } else if (!open) {
      const mark = ONE_LINE.exec(line)?.[2];
      const last = regions.at(-1);
      if (mark === "SEED") regions.push({ from, to, isAnswer: false });
      else if (mark && last?.isByLine && last.to === from) last.to = to;
      else if (mark) regions.push({ from, to, isAnswer: true, isByLine: true });
    }
  }
  if (open)
    throw new UsageError(
      `${place}, line ${open.line}: this BEGIN ${open.kind} has no END ${open.kind}. Add one.`,
    );
  return regions;
}

const placeOfUnit = ({ file, cell }: Unit): string => (cell ? `${file.path}, cell ${cell}` : file.path);

export const isMarked = (unit: Unit): boolean =>
  regionsIn(unit.source, placeOfUnit(unit)).some(({ isAnswer }) => isAnswer);

export const WRITTEN_ANSWER = "*Write your answer here.*";

export function textOutsideMarkers(source: string, place: string): string {
  const edits = regionsIn(source, place).map((region) => ({
    ...region,
    text: region.isAnswer ? `${WRITTEN_ANSWER}\n` : "",
  }));
  return edited(source, edits);
}

export function codeOutsideMarkers(unit: Unit, stubs: Stubs): string {
  const { source } = unit;
  const nodes = unit.statements.flatMap(({ node }) => within(node));
  const edits = regionsIn(source, placeOfUnit(unit)).map((marked): Edit => {
    // Items can go from a list, but any other part of a statement would leave it broken.
    const first = nodes.find((node) => node.from >= marked.from && !node.name.endsWith("Comment"));
    const isItems = !marked.isByLine && LIST.test(first?.parent?.name ?? "");
    const region = marked.isAnswer && !isItems ? wholeStatements(marked, nodes, source) : marked;
    return { ...region, text: region.isAnswer ? `${gapFor(region, nodes, unit, stubs)}\n` : "" };
  });
  return edited(source, edits).replace(PROMPT_FENCE, "");
}

const isStatement = ({ name, parent }: SyntaxNode): boolean =>
  /^(Script|Body|Block|ClassBody)$/.test(parent?.name ?? "") && !/^[:{}]$|Comment$/.test(name);

/** A mark on one line of a longer statement hides all of it. */
function wholeStatements(region: Region, nodes: SyntaxNode[], source: string): Region {
  const touched = nodes.filter(
    (node) =>
      isStatement(node) &&
      node.from < region.to &&
      node.to > region.from &&
      !within(node).some(({ name }) => /^(Body|Block|ClassBody)$/.test(name)),
  );
  const first = Math.min(region.from, ...touched.map(({ from }) => source.lastIndexOf("\n", from) + 1));
  const last = Math.max(
    region.to,
    ...touched.map(({ to }) => source.indexOf("\n", to - 1) + 1 || source.length),
  );
  return { ...region, from: first, to: last };
}

/** What stands for an answer. The file still loads, and a step that reaches it is not started. */
function gapFor({ from, to, isByLine }: Region, nodes: SyntaxNode[], unit: Unit, stubs: Stubs): string {
  const { source } = unit;
  const { writer, around } = stubs;
  const inside = nodes.filter(
    (node) => node.from >= from && node.from < to && !node.name.endsWith("Comment"),
  );
  const [first] = inside;
  const lineStart = first ? source.lastIndexOf("\n", first.from) + 1 : from;
  const indent = /^[ \t]*/.exec(source.slice(lineStart))?.[0] ?? "";
  const holder = first && isStatement(first) ? first.parent : null;
  const statements = childrenOf(holder).filter(
    (node) => isStatement(node) && node.from >= from && node.from < to,
  );
  const targets = isByLine
    ? statements.flatMap((node) => ASSIGNED.exec(source.slice(node.from, node.to))?.[1] ?? [])
    : [];
  const prompt = [
    `${writer.comment} YOUR CODE HERE`,
    ...targets.map((target) => `${writer.comment} ${target} = ...`),
  ].join("\n");
  if (!holder) return indented(prompt, indent);
  if (holder.name === "Script") return stubs.textOf(unit, from, to) || prompt;

  let owner: SyntaxNode | null = holder;
  while (owner && !writer.functions.test(owner.name) && !owner.name.startsWith("Class")) owner = owner.parent;
  if (owner && writer.functions.test(owner.name))
    return indented(`${prompt}\n${writer.raising(GAP_MESSAGE)}`, indent);
  const methods = owner ? statements.map((node) => writer.member(node, source, around)).filter(Boolean) : [];
  return indented(methods.join("\n\n") || (holder.name === "Body" ? `${prompt}\npass` : prompt), indent);
}
