import { Ajv, type ErrorObject, type ValidateFunction } from "ajv";
import type { Static, TSchema } from "typebox";
import { unknownName } from "./nearest-name.ts";

// Checking our own schemas against the meta-schema would add to every start-up, as would tidying the code.
const ajv = new Ajv({
  meta: false,
  validateSchema: false,
  allowUnionTypes: true,
  verbose: true,
  code: { optimize: false },
});

/** Compiles on first use, and ajv keeps the result. */
export function validatorFor<Schema extends TSchema>(schema: Schema): ValidateFunction<Static<Schema>> {
  return ajv.compile<Static<Schema>>(schema);
}

/** For what a person wrote. `refusal` is told the path of the field, then what is wrong with it. */
export function validated<Schema extends TSchema>(
  schema: Schema,
  data: unknown,
  refusal: (problem: string) => Error,
): Static<Schema> {
  const validate = validatorFor(schema);
  if (validate(data)) return data;
  throw refusal(validate.errors?.map(describeError).join(" ") ?? "");
}

function describeError({ instancePath, keyword, params, message, parentSchema, data }: ErrorObject): string {
  const path = instancePath.split("/").slice(1);
  if (keyword === "additionalProperties") {
    const field = params.additionalProperty;
    return `${[...path, field].join(".")}: ${unknownName("field", field, Object.keys(parentSchema?.properties ?? {}))}`;
  }
  const found = typeof data === "object" && data !== null ? "" : `, but is ${JSON.stringify(data)}`;
  return `${path.join(".") || "the file"}: ${message?.replaceAll(",", " or ")}${found}.`;
}
