import type { Language } from "../intake/submission.ts";

/** Lines that only one of the languages has. */
const TELLTALES: Record<Language, RegExp> = {
  python:
    /^(def \w+ ?\(|class \w+(\(.{0,200}\))?:|from [\w.]+ import |import [\w.]+( as \w+)?(, ?[\w.]+)*[ \t]*\r?$|\w+ = lambda\b)/m,
  javascript:
    /^(export (default|function|const|let|class|async|\{|\*)|(async )?function\*? \w+ ?[(<]|(const|let|var) (\w+ ?[=:]|[{[])|import .{0,400}["'];?\r?$|(module\.)?exports\b.{0,80}=)/m,
};

/** Undefined when the text shows neither language, or both. */
export function languageIn(text: string): Language | undefined {
  const shown = (["python", "javascript"] as const).filter((language) => TELLTALES[language].test(text));
  return shown.length === 1 ? shown[0] : undefined;
}
