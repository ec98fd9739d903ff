import { createHmac } from "node:crypto";
import Type, { type Static } from "typebox";
import { GraderError } from "../../errors.ts";
import { validatorFor } from "../../schema.ts";
import { type Lateness, type LateRule, lateness } from "../../scoring/late.ts";

const Dates = Type.Optional(
  Type.Union([
    Type.Object({ due_date: Type.Optional(Type.Union([Type.String(), Type.Null()])) }),
    Type.Null(),
  ]),
);

const MetadataSchema = Type.Object({
  id: Type.Optional(Type.Union([Type.Number(), Type.String()])),
  created_at: Type.String(),
  assignment: Dates,
  users: Type.Optional(Type.Array(Type.Object({ assignment: Dates }))),
});

/** The parts of Gradescope's `submission_metadata.json` that bear on a mark. */
export type Metadata = Static<typeof MetadataSchema>;

export function parseMetadata(json: string): Metadata {
  const metadata: unknown = JSON.parse(json);
  const isMetadata = validatorFor(MetadataSchema);
  if (isMetadata(metadata)) return metadata;
  const [problem] = isMetadata.errors ?? [];
  throw new GraderError(`submission_metadata.json${problem.instancePath} ${problem.message}.`);
}

/** Resubmitting draws new cases, while running one attempt again repeats them. */
export function seedOf(metadata: Metadata, secret: string): string {
  return createHmac("sha256", secret)
    .update(`${metadata.id} ${metadata.created_at}`)
    .digest("hex")
    .slice(0, 32);
}

/** Gradescope's dates are the ones that students see. A group has its members' longest extension. */
export function latenessOf(metadata: Metadata, rule: LateRule): Lateness {
  const ownDates = (metadata.users ?? []).flatMap((user) => user.assignment?.due_date ?? []);
  return lateness(
    { ...rule, due: metadata.assignment?.due_date ?? rule.due },
    {
      submittedAt: metadata.created_at,
      extendedTo: ownDates.sort((a, b) => Date.parse(a) - Date.parse(b)).at(-1),
    },
  );
}
