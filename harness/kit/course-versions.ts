import type { Grader } from "../graders/grader.ts";
import type { Submission } from "../intake/submission.ts";
import { listOf } from "../reports/view/wording.ts";
import { mentions, pipName } from "../sandbox/python/libraries.ts";
import { pythonVersionsMeanwhile, type Versions } from "../sandbox/python/versions.ts";

/** Such as 3.12. Within one series, releases neither add names nor remove them. */
export const seriesOf = (version: string | null | undefined): string | undefined =>
  version?.match(/^\d+\.\d+/)?.[0];

/** Such as "Python 3.12.4 and numpy 2.1.0". Empty when none is known. */
export function describeVersions(versions: Versions, names = Object.keys(versions)): string {
  const known = names.filter((name) => seriesOf(versions[name]));
  const described = known.map((name) => `${name === "python" ? "Python" : pipName(name)} ${versions[name]}`);
  return known.length > 0 ? listOf(described) : "";
}

/** Tells a student whose Python, or a library that the work uses, is of another series than the course's. */
export function comparingVersions(grader: Grader, course: Versions, python: string): Grader {
  const libraries = Object.keys(course).filter((name) => name !== "python");
  // A kit for JavaScript names no versions.
  const asked = course.python ? pythonVersionsMeanwhile(python, libraries) : {};

  function differences(submission: Submission, here: Versions): string[] {
    return Object.keys(course).filter((name) => {
      const [theirs, ours] = [course[name], here[name]].map(seriesOf);
      return theirs && ours && theirs !== ours && (name === "python" || mentions(submission, name));
    });
  }

  return {
    ...grader,
    async examine(submission, options) {
      const examined = await grader.examine(submission, options);
      if (examined.findings.language !== "python") return examined;
      const own = await asked;
      const names = differences(submission, own);
      if (names.length > 0) {
        examined.findings.notes.push({
          message: `You have ${describeVersions(own, names)}, and your course grades with ${describeVersions(course, names)}. Code that runs with one may fail with the other. README.md says how to install the course's versions.`,
        });
      }
      return examined;
    },
  };
}
