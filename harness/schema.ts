import { Ajv, type ValidateFunction } from "ajv";
import type { Static, TSchema } from "typebox";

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
