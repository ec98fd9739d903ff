/** The command or one of its files is wrong. The message names the cause and the fix. */
export class UsageError extends Error {}

/** The grader or its machine is at fault, so the student gets no score rather than a zero. */
export class GraderError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function errorCode(error: unknown): unknown {
  return error instanceof Error && "code" in error ? error.code : undefined;
}
