import type { SourceFile } from "../../intake/submission.ts";
import { isNotebook, languageOfFile } from "../language.ts";
import { studentsCells } from "../self-check-cells.ts";
import { outlineJavaScript } from "./javascript.ts";
import type { Outline } from "./outline.ts";
import { outlinePython } from "./python.ts";

export function outlineOf(file: SourceFile): Outline {
  const language = languageOfFile(file);
  if (!language) return { definitions: [], imports: [], code: file.text };
  const units = isNotebook(file.path) ? studentsCells(file.text).map(({ source }) => source) : [file.text];
  const texts = units.map((text) => text.replace(/\r\n?/g, "\n"));
  return language === "python"
    ? outlinePython(file.path, texts)
    : outlineJavaScript(file.path, texts.join("\n"));
}
