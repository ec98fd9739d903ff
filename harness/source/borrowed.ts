import type { Language } from "../intake/submission.ts";

export const EXPORT = /^export\s+(default\s+)?/;

const originalOf = (name: string): string => `${name}_of_the_solution`;

/** `name` as a whole word that is no attribute. */
const wordOf = (name: string): string => `(?<![\\p{ID_Continue}$.])${name.replace(/[$.]/g, "\\$&")}`;
const END = "(?![\\p{ID_Continue}$])";

/**
 * A mistake's code as it must read inside the file that it imports, where `solution.loss` and the `right` of
 * `loss as right` have no meaning. They become the definition that it replaces, which `keptAside` keeps.
 */
export function withoutImports(text: string, imports: string[], replaced: string[]): string {
  const inside = (name: string): string => (replaced.includes(name) ? originalOf(name) : name);
  return imports.reduce((code, line) => {
    const whole = /^import\s+(?:\*\s+as\s+|[\w.]+\s+as\s+)?([\w.$]+)/.exec(line)?.[1];
    if (whole) return code.replace(new RegExp(`${wordOf(whole)}\\.(\\w+)`, "gu"), (_, name) => inside(name));
    return [...line.matchAll(/(\w+)\s+as\s+(\w+)/g)].reduce(
      (changed, [, name, alias]) => changed.replace(new RegExp(wordOf(alias) + END, "gu"), inside(name)),
      code,
    );
  }, text);
}

/** A definition that is about to be replaced, under the name by which a mistake can still call it. */
export function keptAside(definition: string, name: string, language: Language): string {
  if (language === "python") return `${definition}\n${originalOf(name)} = ${name}`;
  return definition.replace(EXPORT, "").replace(new RegExp(wordOf(name) + END, "u"), originalOf(name));
}
