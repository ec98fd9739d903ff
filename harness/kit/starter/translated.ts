import { scopeOf } from "../../lab/declarations.ts";
import type { Lab } from "../../lab/lab.ts";
import type { StepPaper } from "../../paper/paper.ts";
import { definitionOf } from "../../source/code.ts";
import type { KitLanguage } from "../dialects.ts";
import { JAVASCRIPT_STUBS } from "./javascript-stubs.ts";
import { PYTHON_STUBS } from "./python-stubs.ts";
import { indented, NOT_STARTED, type Synopsis } from "./stub-writer.ts";
import { Stubs } from "./stubs.ts";
import type { Brief } from "./surroundings.ts";

/** Words that are a name in one language and reserved in the other. */
const RESERVED = {
  py: /^(lambda|def|from|global|is|as|pass|not|and|or|del|elif|except|raise|assert|nonlocal)$/,
  js: /^(var|new|function|default|case|switch|const|let|this|do|delete|enum|export|eval|arguments|static|package|private|public|interface|void|typeof|catch|throw|null)$/,
};
const CONSTANTS = { True: "true", False: "false", None: "null" };
const LITERAL = /^(-?[\d.]+(e[+-]?\d+)?|"[^"\\]*"|'[^'\\]*')$/i;

function defaultIn(language: KitLanguage, source: string): string {
  const pair = Object.entries(CONSTANTS).find((spellings) => spellings.includes(source));
  if (LITERAL.test(source)) return source;
  return language === "py" ? (pair?.[0] ?? "None") : (pair?.[1] ?? "undefined");
}

function typeOf(name: string, step: string, lab: Lab): string {
  const input = scopeOf(lab, lab.checks.find((check) => check.step === step)?.design ?? {}, "").get(name);
  if (input?.kind !== "drawn") return input?.kind === "size" || name === "seed" ? "number" : "any";
  return (input.dtype === "bool" ? "boolean" : "number") + "[]".repeat(input.dimensions.length);
}

function synopsisOf(step: string, brief: Brief): Synopsis | undefined {
  const definition = definitionOf(step, brief.solution);
  const stubs = definition && new Stubs(definition.file, brief);
  const statement = definition && stubs?.statementOf(definition.name);
  return statement && stubs?.writer.synopsis(definition.name, statement, stubs.around);
}

/** With no solution, only a step's name is known. */
function stubOf(step: StepPaper, language: KitLanguage, lab: Lab, brief: Brief): string {
  const synopsis = synopsisOf(step.name, brief);
  const { doc = "", defaults = {} } = synopsis ?? {};
  const parameters = step.parameters.map(({ name }, i) => {
    const safe = RESERVED[language === "py" ? "py" : "js"].test(name)
      ? `${name}_`
      : name || `argument${i + 1}`;
    const type = language === "ts" ? `: ${typeOf(name, step.name, lab)}` : "";
    const sign = language === "py" ? "=" : " = ";
    return safe + type + (Object.hasOwn(defaults, name) ? sign + defaultIn(language, defaults[name]) : "");
  });
  const rest = { py: "*args, **kwargs", js: "...args", ts: "...args: any[]" }[language];
  const list = synopsis ? parameters.join(", ") : rest;
  if (language === "py") {
    const docstring = doc && `"""${doc.replace(/\\|"(?="|$)/g, "\\$&")}"""\n`;
    const body = indented(docstring + PYTHON_STUBS.raising(NOT_STARTED), "    ");
    if (step.form !== "class") return `def ${step.name}(${list}):\n${body}`;
    return `class ${step.name}:\n${indented(`def __init__(self, ${list}):\n${body}`, "    ")}`;
  }
  const comment =
    doc && `/**\n${doc.replaceAll("*/", "* /").replace(/^/gm, " * ").replace(/ +$/gm, "")}\n */\n`;
  const body = `(${list}) {\n  ${JAVASCRIPT_STUBS.raising(NOT_STARTED)}\n}`;
  if (step.form !== "class") return `${comment}export function ${step.name}${body}`;
  return `${comment}export class ${step.name} {\n${indented(`constructor${body}`, "  ")}\n}`;
}

/** Stubs in a language in which the lab has no solution. */
export function translatedStubs(steps: StepPaper[], language: KitLanguage, lab: Lab, brief: Brief): string {
  const stubs = steps.map((step) => stubOf(step, language, lab, brief));
  const parts = language === "py" ? ["import numpy as np", ...stubs] : stubs;
  return `${parts.join((language === "py" ? PYTHON_STUBS : JAVASCRIPT_STUBS).gap)}\n`;
}
