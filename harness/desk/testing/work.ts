import { labFile, RIGHT, WRONG } from "../../grade/testing/classroom.ts";

export const LAB = labFile(0, {
  steps: { addBiasColumn: { values: 10 }, polynomialFeatures: { values: 5 } },
  manual: {
    report: {
      title: "Report",
      points: 10,
      rubric: { plots: { points: -3, comment: "No plots." }, axes: { points: -1, comment: "No labels." } },
    },
  },
  timeZone: "UTC",
  due: "2027-01-29T23:30",
  late: [{ percent: 50 }],
});
export const POWERS =
  "export const polynomialFeatures = (X, degree) => X.map((row) => Array.from({ length: degree }, (_, i) => row.map((x) => x ** (i + 1))).flat());\n";
export const SLIP = POWERS.replace("polynomialFeatures", "polynomialFeatrues");
const biasOf = (expression: string): string =>
  `export const addBiasColumn = (X) => X.map((row) => ${expression});\n${POWERS}`;
export const SCRIPT = "console.log('a student ran'); top.document.title = 'ran'";

export const WORK = {
  "ada/lab.js": RIGHT + POWERS,
  // The same results by other code, and other results.
  "bo/lab.js": biasOf("[7, ...row]"),
  "cy/lab.js": biasOf("[Math.sqrt(7) ** 2].concat(row)"),
  "di/lab.js": biasOf("[9, ...row]"),
  "eli/lab.js": RIGHT + SLIP,
  "fay/a.js": RIGHT + POWERS,
  "fay/b.js": WRONG + POWERS,
  "gus/lab.js": `// </code><img src=x onerror="${SCRIPT}">\n${RIGHT}${POWERS}`,
  "gus/notes.html": `<h1>A page</h1><script>${SCRIPT}</script><img src=x onerror="${SCRIPT}">`,
  "gus/notes.md": `# Some text\n<img src=x onerror="${SCRIPT}"> [go](javascript:alert(1)) $x^2$`,
  "gus/plot.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="${SCRIPT}"/>`,
};
