import { languageOf } from "./file-kinds.ts";
import { outlineJavaScript } from "./outline-javascript.ts";
import { outlinePython } from "./outline-python.ts";
import type { SourceFile } from "./submission.ts";

/**
 * What a file seems to define and import. It is found by patterns rather than by parsing, so that a file
 * with a syntax error is still chosen, and the student hears about that error.
 */
export interface Outline {
  /** In the file's order. A stub does nothing but say that it is not started. */
  definitions: Array<{ name: string; isStub: boolean }>;
  /** Found as they are asked for, so that a limit can stop at absurdly many. */
  imports: Iterable<Import>;
  /** The file without its comments. */
  code: string;
}

export interface Import {
  /** Where the imported file may be within the submission, in order of preference. */
  paths: string[];
  /** The canonical names that the importing file offers as its own. */
  passesOn: ReadonlySet<string> | "all";
}

export function outlineOf(file: SourceFile): Outline {
  const language = languageOf(file.path);
  if (!language) return { definitions: [], imports: [], code: file.text };
  return language === "python" ? outlinePython(file) : outlineJavaScript(file);
}
