import type { StepBrief } from "../../paper/paper.ts";
import type { Shape, Value } from "../../values/shape.ts";
import { DIALECTS, type KitLanguage, respell } from "../dialects.ts";

const LINE_WIDTH = 88;

/** An argument comes in the containers that a check passes. A result is written plainly. */
function literal(value: Value, shape: Shape, language: KitLanguage, isArgument: boolean): string {
  const isPython = language === "py";
  const inner = (item: Value, of: Shape): string => literal(item, of, language, isArgument);
  if (shape.kind === "list") return `[${(value as Value[]).map((item) => inner(item, shape.of)).join(", ")}]`;
  if (shape.kind === "record") {
    const fields = Object.entries(shape.fields).map(([name, field]) => {
      const key = isPython ? `"${DIALECTS.py.name(name)}"` : name;
      return `${key}: ${inner((value as Record<string, Value>)[name], field)}`;
    });
    return isPython ? `{${fields.join(", ")}}` : `{ ${fields.join(", ")} }`;
  }
  if (typeof value === "boolean" && isPython) return value ? "True" : "False";
  const plain = JSON.stringify(value).replaceAll(",", ", ");
  return isPython && isArgument && Array.isArray(value) ? `np.array(${plain}, float)` : plain;
}

/** Code to paste, with its result in a comment. */
function callOf({ name, parameters, returns, lesson }: StepBrief, language: KitLanguage): string | undefined {
  if (!lesson?.example) return undefined;
  const { args, result, varies } = lesson.example;
  const step = DIALECTS[language].name(name);
  const values = parameters.map(({ shape }, i) => literal(args[i], shape, language, true));
  const short = `${step}(${values.join(", ")})`;
  const comment = language === "py" ? "#" : "//";
  const lines = values.map(
    (value, i) => `    ${value},  ${comment} ${DIALECTS[language].name(parameters[i].name)}`,
  );
  const call = short.length <= LINE_WIDTH ? short : [`${step}(`, ...lines, ")"].join("\n");
  return `${call}\n${comment} ${varies ? "may give" : "gives"} ${literal(result, returns, language, false)}`;
}

export function lessonOf(step: StepBrief, language: KitLanguage) {
  if (!step.lesson) return undefined;
  const [why, working] = [step.lesson.why, step.lesson.working].map((text) =>
    respell(text, DIALECTS[language]),
  );
  return { why, working, call: callOf(step, language), fence: language === "py" ? "python" : language };
}
