import { SingleBar } from "cli-progress";

export interface Progress {
  update(done: number, total: number): void;
  stop(): void;
}

const LINES_WHEN_PIPED = 20;

/** On standard error: a bar in a terminal, and a few plain lines in a log. */
export function createProgress(): Progress {
  return process.stderr.isTTY ? bar() : lines();
}

function bar(): Progress {
  const display = new SingleBar({
    format: "Grading {bar} {value}/{total} in {duration_formatted}",
    barCompleteChar: "█",
    barIncompleteChar: "░",
    barsize: 30,
    // Otherwise it turns wrapping off, and a killed run would leave the terminal so.
    linewrap: true,
    clearOnComplete: true,
    stopOnComplete: true,
  });
  return {
    update: (done, total) => (done === 0 ? display.start(total, 0) : display.update(done)),
    stop: () => display.stop(),
  };
}

function lines(): Progress {
  return {
    update(done, total) {
      const isDue = done === total || done % Math.ceil(total / LINES_WHEN_PIPED) === 0;
      if (isDue && total > 0) process.stderr.write(`Grading ${done}/${total}\n`);
    },
    stop() {},
  };
}
