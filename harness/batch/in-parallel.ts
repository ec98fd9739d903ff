/** Runs `task` on every item, `jobs` at a time. After a failure none starts, and those under way finish. */
export async function inParallel<Item>(
  items: Item[],
  jobs: number,
  task: (item: Item) => Promise<void>,
): Promise<void> {
  const waiting = items.toReversed();
  const failures: unknown[] = [];
  async function worker(): Promise<void> {
    for (let item = waiting.pop(); item !== undefined && failures.length === 0; item = waiting.pop()) {
      await task(item).catch((error: unknown) => failures.push(error));
    }
  }
  await Promise.all(Array.from({ length: Math.min(jobs, items.length) }, worker));
  if (failures.length > 0) throw failures[0];
}
