const MB = 1024 * 1024;

/** For one submission. What is never read, such as a data file, counts only towards `files`. */
export const LIMITS = {
  /** Of what must be held whole: a report, or the zips within other archives. */
  fileBytes: 250 * MB,
  /** Of what is read and let go: the contents of gzipped files, or notebooks with their outputs. */
  unpackedBytes: 2000 * MB,
  codeBytes: 10 * MB,
  codeFiles: 10_000,
  files: 200_000,
  imports: 20_000,
  archiveDepth: 5,
  folderDepth: 50,
} as const;

/** The work itself is why it cannot be graded. The message is a sentence for the student and the TA. */
export class Refusal extends Error {}

export function refuseOver(limit: keyof typeof LIMITS, amount: number, subject: string): void {
  if (amount > LIMITS[limit]) throw overLimit(limit, subject);
}

export function overLimit(limit: keyof typeof LIMITS, subject: string): Refusal {
  const most = LIMITS[limit];
  const stated = limit.endsWith("Bytes")
    ? `${(most / MB).toLocaleString("en")} MB`
    : most.toLocaleString("en");
  return new Refusal(`${subject} is over the limit of ${stated}. Hand in only what the lab asks for.`);
}
