import type { Figure } from "../../properties/figures/figure.ts";
import type { Result } from "../scoring/result.ts";

export interface Report {
  result: Result;
  figures: Figure[];
}

export interface Format {
  /** Figures take further calls of the student's code. */
  drawsFigures: boolean;
  render(report: Report): Promise<string>;
}

const feedback = (format: "text" | "markdown" | "html"): Format => ({
  drawsFigures: format !== "markdown",
  async render(report) {
    const { renderFeedback } = await import("../reports/feedback.ts");
    return renderFeedback(format, { ...report, colour: process.stdout.hasColors?.() ?? false });
  },
});

export const FORMATS = {
  text: feedback("text"),
  json: { drawsFigures: false, render: async ({ result }) => `${JSON.stringify(result, null, 2)}\n` },
  markdown: feedback("markdown"),
  html: feedback("html"),
} satisfies Record<string, Format>;
