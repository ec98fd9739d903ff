import type { StepBrief } from "../../paper/paper.ts";
import type { Shape } from "../../values/shape.ts";
import { type Dialect, respell, typeName } from "../dialects.ts";

type RecordShape = Extract<Shape, { kind: "record" }>;

const COMMENT_LINE = /\S.{0,84}(?=\s|$)|\S+/g;
const SIGNATURE_WIDTH = 76;

/** A record comes after the records that it holds, as Python needs. */
function recordsIn(shape: Shape): RecordShape[] {
  if (shape.kind === "list") return recordsIn(shape.of);
  return shape.kind === "record" ? [...Object.values(shape.fields).flatMap(recordsIn), shape] : [];
}

export function wrap(text: string, bullet: string): string[] {
  const lines = text.match(COMMENT_LINE) ?? [];
  return lines.map((line, index) => (index === 0 ? bullet : " ".repeat(bullet.length)) + line);
}

export function describeStep(step: StepBrief, dialect: Dialect) {
  const name = dialect.name(step.name);
  const parameters = step.parameters.map((parameter) => ({
    name: dialect.name(parameter.name),
    type: typeName(parameter.shape, dialect),
  }));
  const returns = typeName(step.returns, dialect);
  const summary = respell(step.summary, dialect);
  const details = step.details.map((detail) => respell(detail, dialect));
  const bullets = details.flatMap((detail) => wrap(detail, "- "));
  const signature = [name, ...parameters.map((each) => `${each.name}: ${each.type}`), returns].join(", ");
  return {
    name,
    parameters,
    returns,
    summary,
    details,
    comment: [...wrap(summary, ""), ...(bullets.length > 0 ? ["", ...bullets] : [])],
    isLong: signature.length > SIGNATURE_WIDTH,
  };
}

/** What students implement, spelt for one language. Stubs, handout and published types all render this. */
export function describeInterface(steps: StepBrief[], dialect: Dialect) {
  const shapes = steps.flatMap((step) => [...step.parameters.map(({ shape }) => shape), step.returns]);
  const records = new Map(shapes.flatMap(recordsIn).map((record) => [record.name, record]));
  return {
    records: [...records.values()].map(({ name, fields }) => ({
      name,
      fields: Object.entries(fields).map(([field, shape]) => ({
        name: dialect.name(field),
        type: typeName(shape, dialect),
      })),
    })),
    steps: steps.map((step) => describeStep(step, dialect)),
  };
}
