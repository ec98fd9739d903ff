const MEBIBYTE = 2 ** 20;

/** Every limit of the sandbox, apart from the CPU time of a round, which its step sets. */
export const LIMITS = {
  /** Resident memory of the whole process. */
  memoryBytes: 512 * MEBIBYTE,
  /** CPU time for one top-level statement. */
  statementSeconds: 2,
  /** CPU time for all top-level code. Past it, only definitions are run. */
  topLevelSeconds: 5,
  /** Processes that top-level code may lose before only definitions are run. */
  topLevelLosses: 4,
  /** CPU time for a host to start, or to compile a program. */
  startSeconds: 30,
  /** By the clock, for Python to load its libraries. A virus scanner can make the first time take a minute. */
  pythonStartSeconds: 180,
  /** Time asleep or blocked, in one round or one top-level statement. */
  idleSeconds: 5,
  /** CPU time and time asleep, over all of one submission's rounds. Slow honest work takes about 20. */
  submissionSeconds: 120,
  /** A function hangs when a step has timed out and one call of that function alone takes this long. */
  stuckSeconds: 0.8,
  /** For each later call of a function that hangs. */
  hangingHelperSeconds: 0.2,
  /** In a traced round, a function's later calls go unreported. */
  reportedCalls: 100,
  /** A round pays for its messages to stand-ins, so from the first it gets this many times its CPU time. */
  standInFactor: 4,
  /** One of a lab's given files. */
  givenFileBytes: 64 * MEBIBYTE,
  frameBytes: 4 * MEBIBYTE,
  /** All messages of one load or one round, apart from questions to stand-ins, which are not kept. */
  exchangeBytes: 16 * MEBIBYTE,
  /** Hosts replace whatever lies deeper in a value by a description. */
  valueDepth: 12,
  printedCharacters: 8000,
  /** For the call that a failure shows. */
  callPrintedCharacters: 2000,
  /** Of variables in one watched call: in all, after any one line, and the size of each as JSON. */
  sightings: 200,
  sightingsOfALine: 6,
  sightingCharacters: 8000,
  programPrintedCharacters: 200_000,
  /** Processes that a whole program may lose and be run again, without the statement that lost each. */
  runLosses: 3,
  /** All of a program's reruns together get this many times the limit of one run. */
  rerunsFactor: 10,
  /** The figures of one run. `host/programs/gallery.py` keeps to this, and has the limits on their points. */
  plots: 100,
  /** CPU time for the pictures of one run, which is not charged to the program. */
  drawingSeconds: 15,
  picturePixels: 3000,
  messageCharacters: 1000,
  notes: 100,
} as const;
