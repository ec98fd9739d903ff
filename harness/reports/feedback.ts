import picocolors from "picocolors";
import type { Figure } from "../paper/figure.ts";
import type { Result } from "../scoring/result.ts";
import { textChart } from "./chart/text-chart.ts";
import { markdownBlock, markdownCode, markdownText, withoutWorkflowCommands } from "./escape.ts";
import { renderPage } from "./page.ts";
import { type Helpers, renderTemplate } from "./templates.ts";
import type { Fact, Problem } from "./view/problems.ts";
import { STATE_SYMBOLS, type StepView } from "./view/steps.ts";
import { viewOf } from "./view/view.ts";
import { wordingFor } from "./view/wording.ts";

export type FeedbackFormat = "text" | "markdown" | "html";

export interface Feedback {
  result: Result;
  figures: Figure[];
  /** For the terminal only. */
  colour?: boolean;
}

/** A student's report. Whatever its format, it may be printed to a CI log. */
export function renderFeedback(
  format: FeedbackFormat,
  { result, figures, colour = false }: Feedback,
): string {
  if (format === "html") return withoutWorkflowCommands(renderPage(result, figures));
  const view = viewOf(result, wordingFor(result));
  const report =
    format === "text"
      ? renderTemplate(
          "feedback/report.txt.hbs",
          { ...view, chart: textChart(figures) },
          terminalHelpers(view.steps, colour),
        )
      : renderTemplate("feedback/report.md.hbs", view, MARKDOWN_HELPERS);
  return withoutWorkflowCommands(`${report.trimEnd()}\n`);
}

/** One problem as the terminal shows it, for platforms that list the checks themselves. */
export function renderProblem(problem: Problem): string {
  return renderTemplate("feedback/problem.txt.hbs", problem, terminalHelpers([], false)).trim();
}

const FACT_LABEL_WIDTH = 11;

/** Indents every line but the first, which the template places. */
function indent(text: string, width: number): string {
  return text.replace(/\n(?=.)/g, `\n${" ".repeat(width)}`);
}

function factText({ label, lines }: Fact, paint: (label: string) => string = String): string {
  return paint(label.padEnd(FACT_LABEL_WIDTH)) + indent(lines.join("\n"), FACT_LABEL_WIDTH);
}

function terminalHelpers(steps: StepView[], colour: boolean): Helpers {
  const { bold, dim, red, green, yellow, cyan } = picocolors.createColors(colour);
  const paints = {
    fix: red,
    failed: red,
    done: green,
    passed: green,
    next: cyan,
    carried: cyan,
    waived: cyan,
    blocked: yellow,
  };
  const cellsOf = ({ name, points }: StepView): string[] => [name, ...points.split(" / ")];
  const widths = [0, 1, 2].map((i) => Math.max(...steps.map((step) => cellsOf(step)[i].length)));
  return {
    bold,
    dim,
    indent,
    paint: (state: keyof typeof paints, text: string) => paints[state](text),
    symbol: (state: keyof typeof paints & StepView["state"]) => paints[state](STATE_SYMBOLS[state]),
    columns: (step: StepView) => {
      const [name, earned, available] = cellsOf(step);
      return `${name.padEnd(widths[0])}  ${earned.padStart(widths[1])} / ${available.padEnd(widths[2])}`;
    },
    fact: (label: string, lines: string | string[]) =>
      indent(factText({ label, lines: [lines].flat() }, dim), 4),
    is: Object.is,
    list: (names: string[]) => names.join(", "),
  };
}

const MARKDOWN_HELPERS: Helpers = {
  md: markdownText,
  code: markdownCode,
  block: markdownBlock,
  factBlock: (facts: Fact[]) => markdownBlock(facts.map((fact) => factText(fact)).join("\n")),
  symbol: (state: StepView["state"]) => STATE_SYMBOLS[state],
};
