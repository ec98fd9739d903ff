import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import type { Static, TSchema } from "typebox";
import { errorCode, GraderError, messageOf, UsageError } from "../errors.ts";
import type { Student } from "../intake/student.ts";
import type { Figure } from "../paper/figure.ts";
import { validatorFor } from "../schema.ts";
import { type Content, isDiskFull, readIfPresent, writeAtomically } from "./disk.ts";
import { storedName } from "./file-names.ts";
import { acquireLock, type Lock } from "./lock.ts";
import { runOfVersion1 } from "./migrate-run.ts";
import { keepPrivate } from "./privacy.ts";
import {
  FORMAT_VERSION,
  type Grading,
  GradingSchema,
  type Ledger,
  LedgerSchema,
  type Reported,
  ReportedSchema,
  type Run,
  RunSchema,
  SeedSchema,
} from "./schemas.ts";

/** Its presence marks a folder as ours. It is not hidden, so that copies and CI artifacts include it. */
export const STORE = "labgrade-store";
export const MARKS_FILE = "marks.csv";
/** The folder of the markers' files. */
export const MARKING = "marking";
const OUR_NAMES = ["results.json", "grades.csv", "index.html", "feedback", "work"];
const OUR_OTHER_NAMES = [STORE, MARKS_FILE, MARKING, "export"];

/** The marks file as it was last read, relative to the output folder. */
export const MARKS_COPY = `${STORE}/marks-as-last-read.csv`;

/** An output folder, and the run that it is to show. */
export interface Setting<Access extends StoreReader = Store> {
  store: Access;
  run: Run;
  seed: string;
}

/** Reads an output folder's store. */
export class StoreReader {
  constructor(readonly outDir: string) {}

  seed(): string | undefined {
    const fix = "Restore it, or delete it to grade everyone again with a new seed.";
    return this.readVital("seed.json", SeedSchema, fix)?.seed;
  }

  run(): Run | undefined {
    const run = this.readVital(
      "run.json",
      RunSchema,
      "Delete it and run `labgrade grade` again with --lab; no mark is lost.",
    );
    return run && (run.download ? run : runOfVersion1(run));
  }

  ledger(): Ledger | undefined {
    const fix =
      "Restore it, or delete it to take every entry in marks.csv as made for the work that was last graded.";
    return this.readVital("decisions.json", LedgerSchema, fix);
  }

  /** Where an instructor's lab keeps its paper. */
  paperPath(): string {
    return this.path("paper.json");
  }

  /** The run and its seed, for commands that grade nothing themselves. */
  finishedRun(): { run: Run; seed: string } {
    const [run, seed] = [this.run(), this.seed()];
    if (run?.finished && seed !== undefined) return { run, seed };
    throw new UsageError(
      existsSync(this.path())
        ? `${this.outDir} is incomplete: its run was interrupted or is still going. Run the same command again to finish it.`
        : `${this.outDir} is not an output folder of labgrade grade: it has no ${STORE} folder.`,
    );
  }

  /** A damaged file counts as none, so the student is graded again. */
  grading(id: string): Grading | undefined {
    return this.read(gradingFile(id), GradingSchema);
  }

  /** Students who have a stored grading and are not among `ids`. */
  studentsBeyond(ids: string[]): Student[] {
    const known = new Set(ids.map(gradingFile));
    return readdirSync(this.path("students"))
      .map((name) => `students/${name}`)
      .filter((file) => file.endsWith(".json") && !known.has(file))
      .flatMap((file) => {
        const student = this.read(file, GradingSchema)?.student;
        return student && gradingFile(student.id) === file ? [student] : [];
      });
  }

  reported(): Reported | undefined {
    return this.read("reported.json", ReportedSchema);
  }

  protected path(...parts: string[]): string {
    return join(this.outDir, STORE, ...parts);
  }

  private readVital<Schema extends TSchema>(
    file: string,
    schema: Schema,
    fix: string,
  ): Static<Schema> | undefined {
    const data = this.read(file, schema);
    if (data === undefined && existsSync(this.path(file)))
      throw new UsageError(`${this.path(file)} is damaged. ${fix}`);
    return data;
  }

  private read<Schema extends TSchema>(file: string, schema: Schema): Static<Schema> | undefined {
    const { formatVersion, ...data } = parseObject(readIfPresent(this.path(file)));
    if (typeof formatVersion === "number" && formatVersion > FORMAT_VERSION) {
      throw new UsageError(
        `${this.path(file)} has formatVersion ${formatVersion}, from a newer labgrade. Upgrade labgrade, or use another folder.`,
      );
    }
    const stored: unknown = data;
    const isKnown = formatVersion === FORMAT_VERSION || formatVersion === 1;
    return isKnown && validatorFor(schema)(stored) ? stored : undefined;
  }
}

/** An output folder that this process alone may change. */
export class Store extends StoreReader {
  private lock?: Lock;

  /** Runs `job` with the folder, which is made if need be. Other runs wait for one that `isBrief`. */
  static async using<Outcome>(
    outDir: string,
    job: (store: Store) => Promise<Outcome>,
    { isBrief = false } = {},
  ): Promise<Outcome> {
    const store = new Store(outDir);
    try {
      await store.claim(isBrief);
      const outcome = await job(store);
      store.protect();
      return outcome;
    } catch (error) {
      throw explained(error, outDir);
    } finally {
      store.lock?.release();
    }
  }

  /** `file` is relative to the output folder. */
  async write(file: string, content: Content): Promise<void> {
    this.lock?.assertHeld();
    await writeAtomically(join(this.outDir, file), content, { scratch: this.path("scratch") });
  }

  saveSeed(seed: string): Promise<void> {
    return this.save("seed.json", { seed });
  }

  saveRun(run: Run): Promise<void> {
    return this.save("run.json", run);
  }

  saveGrading(grading: Grading): Promise<void> {
    return this.save(gradingFile(grading.student.id), grading);
  }

  dropGrading(id: string): void {
    rmSync(this.path(gradingFile(id)));
  }

  saveLedger(ledger: Ledger): Promise<void> {
    return this.save("decisions.json", ledger);
  }

  saveReported(reported: Reported): Promise<void> {
    return this.save("reported.json", reported);
  }

  private save(file: string, data: object): Promise<void> {
    return this.write(join(STORE, file), `${JSON.stringify({ formatVersion: FORMAT_VERSION, ...data })}\n`);
  }

  private async claim(isBrief: boolean): Promise<void> {
    if (!existsSync(this.path())) refuseToClobber(this.outDir);
    const isNew = mkdirSync(this.outDir, { recursive: true }) !== undefined;
    if (isNew) keepPrivate(this.outDir, [this.outDir], isNew);
    mkdirSync(this.path("students"), { recursive: true });
    this.lock = await acquireLock(this.path(), this.outDir, isBrief);
    rmSync(this.path("scratch"), { recursive: true, force: true });
    mkdirSync(this.path("scratch"));
    mkdirSync(join(this.outDir, "feedback"), { recursive: true });
    this.protect();
  }

  /** A folder that also holds other things is not ours to close, so then only our part of it is. */
  private protect(): void {
    const ours = [...OUR_NAMES, ...OUR_OTHER_NAMES];
    const isAllOurs = readdirSync(this.outDir).every((name) => ours.includes(name) || name === ".DS_Store");
    const paths = [...ours.map((name) => join(this.outDir, name)), this.path("seed.json")];
    keepPrivate(this.outDir, isAllOurs ? [this.outDir, ...paths] : paths);
  }
}

/** Relative to the output folder, for messages. */
export function gradingPath(id: string): string {
  return `${STORE}/${gradingFile(id)}`;
}

export function packFigures(figures: Figure[]): string {
  return gzipSync(JSON.stringify(figures), { level: 1 }).toString("base64");
}

export function unpackFigures(packed: string): Figure[] {
  return JSON.parse(gunzipSync(Buffer.from(packed, "base64")).toString());
}

function gradingFile(id: string): string {
  return `students/${storedName(id)}.json`;
}

function parseObject(bytes: Buffer | undefined): Record<string, unknown> {
  try {
    return { ...JSON.parse(bytes?.toString() ?? "{}") };
  } catch {
    return {};
  }
}

export function refuseToClobber(outDir: string): void {
  const stats = statSync(outDir, { throwIfNoEntry: false });
  if (!stats) return;
  if (!stats.isDirectory()) throw new UsageError(`${outDir} is a file. Give --out a folder.`);
  const taken = readdirSync(outDir).filter((name) => OUR_NAMES.includes(name.toLowerCase()));
  if (taken.length > 0) {
    throw new UsageError(
      `${outDir} is not an output folder of labgrade, and its ${taken.join(", ")} would be overwritten. Choose another --out.`,
    );
  }
}

function explained(error: unknown, outDir: string): unknown {
  if (errorCode(error) === undefined) return error;
  const [cause, fix] = isDiskFull(error)
    ? ["the disk is full", "Free some space"]
    : [messageOf(error), "Put that right (close the file, if it is open)"];
  return new GraderError(
    `Could not go on in ${outDir}: ${cause}. Marks saved so far are safe. ${fix}, then run the same command to resume.`,
    { cause: error },
  );
}
