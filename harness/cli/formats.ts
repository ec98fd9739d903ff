import type { Feedback } from "../reports/feedback.ts";
import type { Result } from "../scoring/result.ts";

export interface Format {
  /** Figures take further calls of the student's code. */
  drawsFigures: boolean;
  /** The platform takes any exit code but 0 for a broken grader. */
  ignoresGate?: true;
  render(report: Feedback, path: string): Promise<string>;
}

const feedback = (format: "text" | "markdown" | "html"): Format => ({
  drawsFigures: format !== "markdown",
  async render(report) {
    const { renderFeedback } = await import("../reports/feedback.ts");
    return renderFeedback(format, { ...report, colour: process.stdout.hasColors?.() ?? false });
  },
});

/** Printed into a GitHub log, `##[` would start a command, so it is written as JSON's escape. */
const json = (convert: (result: Result) => Promise<object>): Format => ({
  drawsFigures: false,
  render: async ({ result }) =>
    `${JSON.stringify(await convert(result), null, 2).replaceAll("#[", "#\\u005b")}\n`,
});

export const FORMATS = {
  text: feedback("text"),
  json: json(async (result) => result),
  markdown: feedback("markdown"),
  html: feedback("html"),
  junit: {
    drawsFigures: false,
    render: async ({ result }) => (await import("../platforms/junit.ts")).junitReport(result),
  },
  github: {
    drawsFigures: false,
    render: async (report, path) => (await import("../platforms/github.ts")).reportToGithub(report, path),
  },
  gradescope: json(async (result) => (await import("../platforms/gradescope.ts")).gradescopeResults(result)),
  classroom50: {
    ...json(async (result) => (await import("../platforms/classroom50.ts")).reportToRunner(result)),
    ignoresGate: true,
  },
  prairielearn: json(async (result) =>
    (await import("../platforms/prairielearn.ts")).prairieLearnResults(result),
  ),
} satisfies Record<string, Format>;
