import type { Figure } from "../paper/figure.ts";
import type { Result } from "../scoring/result.ts";
import { type Chart, chartOf } from "./chart/chart.ts";
import { picturesAmong } from "./chart/picture.ts";
import { type InlineAsset, inlineAsset } from "./inline-asset.ts";
import { type Helpers, renderTemplate } from "./templates.ts";
import { STATE_SYMBOLS, type StepView } from "./view/steps.ts";
import { viewOf } from "./view/view.ts";
import { MAX_TEXT_LENGTH, wordingFor } from "./view/wording.ts";

const MAX_PAGE_BYTES = 290_000;
/** The limits on each piece of text, tried in turn until the page is small enough. */
const TEXT_LENGTHS = [MAX_TEXT_LENGTH, 300, 60];

const HELPERS: Helpers = {
  symbol: (state: StepView["state"]) => STATE_SYMBOLS[state],
  is: Object.is,
  json: (value: unknown) => JSON.stringify(value),
  frameLines: (frame: string) => frame.split("\n").map((text) => ({ text, marked: text.startsWith(">") })),
};

let assets: { style: InlineAsset; script: InlineAsset } | undefined;

function pageAssets(): NonNullable<typeof assets> {
  assets ??= {
    style: inlineAsset("theme.css", "feedback/page.css", "feedback/chart.css", "feedback/picture.css"),
    script: inlineAsset("feedback/sliders.js"),
  };
  return assets;
}

function helpersFor(result: Result): Helpers {
  const { ours } = wordingFor(result);
  // No-break spaces keep "λ = 1" on one line.
  return { ...HELPERS, spelt: (caption: string) => ours(caption).replaceAll(" = ", "\u00a0=\u00a0") };
}

/** The charts and the student's own pictures alone, for the marking desk. */
export function renderFigures(result: Result, figures: Figure[]): string {
  const shown = {
    charts: figures.filter(({ picture }) => !picture).map(chartOf),
    pictures: picturesAmong(figures),
  };
  return renderTemplate("feedback/figures.html.hbs", { ...pageAssets(), ...shown }, helpersFor(result));
}

/** One file that needs nothing else. Its policy admits its own style and script, and no more. */
export function renderPage(result: Result, figures: Figure[]): string {
  const charts = figures.filter(({ picture }) => !picture).map(chartOf);
  const pictures = picturesAmong(figures);
  const helpers = helpersFor(result);
  const fill = (length: number, shown: Chart[]): string => {
    const view = viewOf(result, wordingFor(result, length));
    return renderTemplate(
      "feedback/page.html.hbs",
      { ...view, ...pageAssets(), charts: shown, pictures },
      helpers,
    );
  };
  // The sandbox has its own limit on pictures.
  const allowed = MAX_PAGE_BYTES + (pictures.length > 0 ? JSON.stringify(pictures).length * 2 : 0);
  for (const length of TEXT_LENGTHS) {
    const page = fill(length, charts);
    if (Buffer.byteLength(page) <= allowed) return page;
  }
  return fill(Math.min(...TEXT_LENGTHS), []);
}
