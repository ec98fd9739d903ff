import { afterEach, expect, test, vi } from "vitest";
import { meterFor } from "./usage.ts";
import { Watchdog } from "./watchdog.ts";

afterEach(() => vi.useRealTimers());

async function lossAfterAMinute(usageAt, begin = (watchdog) => watchdog.allow(2)) {
  vi.useFakeTimers();
  let seconds = 0;
  let loss: unknown;
  const read = async () => ({ cpuSeconds: 0, residentBytes: 0, mayBeAsleep: false, ...usageAt(++seconds) });
  begin(
    new Watchdog({ intervalSeconds: 1, read }, 0, ({ kind }) => {
      loss ??= kind;
    }),
  );
  await vi.advanceTimersByTimeAsync(60_000);
  return loss;
}

test.each([
  ["waits for a core", () => ({}), undefined],
  ["gets a sliver of a core", (t) => ({ cpuSeconds: 50 + t / 100, mayBeAsleep: true }), undefined],
  ["spins", (t) => ({ cpuSeconds: t }), "timeout"],
  ["sleeps", () => ({ mayBeAsleep: true }), "timeout"],
  ["grows", (t) => ({ residentBytes: t * 1e8 }), "memory"],
])("a process that %s", async (_, usageAt, loss) => {
  expect(await lossAfterAMinute(usageAt)).toBe(loss);
});

test("a process may sleep between rounds", async () => {
  expect(
    await lossAfterAMinute(
      () => ({ mayBeAsleep: true }),
      (watchdog) => watchdog.rest(),
    ),
  ).toBeUndefined();
});

test("a process that waits for a busy grader to read its message is not asleep", async () => {
  let watchdog: Watchdog;
  const waiting = () => {
    setImmediate(() => watchdog.hear());
    return { mayBeAsleep: true };
  };
  const loss = await lossAfterAMinute(waiting, (started) => {
    watchdog = started;
    watchdog.allow(2);
  });
  expect(loss).toBeUndefined();
});

test("this platform's meter agrees with the process itself", async () => {
  const cpuSeconds = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;
  const before = cpuSeconds();
  const usage = await meterFor(process.platform).read(process.pid);
  expect(usage.cpuSeconds).toBeGreaterThan(before - 0.1);
  expect(usage.cpuSeconds).toBeLessThan(cpuSeconds() + 0.1);
  expect(usage.residentBytes / process.memoryUsage.rss()).toBeCloseTo(1, 0);
});
