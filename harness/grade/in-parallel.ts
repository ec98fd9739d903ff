import pLimit from "p-limit";

/** Runs `task` on every item, `jobs` at a time. After a failure none starts, and those under way finish. */
export async function inParallel<Item>(
  items: Item[],
  jobs: number,
  task: (item: Item) => Promise<void>,
): Promise<void> {
  const failures: unknown[] = [];
  await pLimit(jobs).map(items, async (item) => {
    if (failures.length === 0) await task(item).catch((error: unknown) => failures.push(error));
  });
  if (failures.length > 0) throw failures[0];
}
