const MB = 1024 * 1024;

/** For one submission. Clutter, such as `node_modules`, counts only towards `archiveEntries`. */
export const LIMITS = {
  fileBytes: 250 * MB,
  expandedBytes: 500 * MB,
  codeBytes: 10 * MB,
  notebookBytes: 200 * MB,
  files: 10_000,
  imports: 20_000,
  archiveEntries: 200_000,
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
  const stated = limit.endsWith("Bytes") ? `${most / MB} MB` : most.toLocaleString("en");
  return new Refusal(`${subject} is over the limit of ${stated}. Hand in only what the lab asks for.`);
}
