import type { StepBrief } from "../../paper/paper.ts";
import type { Shape } from "../../values/shape.ts";
import { type Dialect, respell, typeName } from "../dialects.ts";

type RecordShape = Extract<Shape, { kind: "record" }>;

interface Typed {
  name: string;
  type: string;
}

export interface StepView {
  name: string;
  parameters: Typed[];
  returns: string;
  summary: string;
  details: string[];
  /** The summary and details, wrapped for a comment. */
  comment: string[];
  /** The signature does not fit on one line. */
  isLong: boolean;
}

/** What students implement, spelt for one language. Stubs, handout and published types all render this. */
export interface InterfaceView {
  records: Array<{ name: string; fields: Typed[] }>;
  steps: StepView[];
}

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

export function describeStep(step: StepBrief, dialect: Dialect): StepView {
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

export function describeInterface(steps: StepBrief[], dialect: Dialect): InterfaceView {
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
