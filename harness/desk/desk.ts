import { statSync } from "node:fs";
import { join } from "node:path";
import { messageOf, UsageError } from "../errors.ts";
import { LAB_FILE } from "../lab/load.ts";
import { type Book, readBook, strayDossiers } from "../marks/book.ts";
import type { MarksColumn } from "../marks/columns.ts";
import { markersFiles } from "../marks/journal.ts";
import { type Scored, Scorer } from "../marks/scorer.ts";
import { digest } from "../store/digest.ts";
import type { Grading, Member, Run } from "../store/schemas.ts";
import { gradingPath, MARKS_FILE, STORE, StoreReader } from "../store/store.ts";

export interface Seat extends Scored {
  member: Member;
  /** Its figures are only digests, so that a large class stays small. */
  grading?: Grading;
  stamps: { grading: string; decisions: string };
}

/** An output folder as it is now. It reads and scores as `export` does, and writes nothing. */
export class Desk {
  version = 0;
  /** Why the folder could not be read last time. The rest is then as it was before. */
  problem?: string;
  run: Run;
  book: Book;
  columns: MarksColumn[] = [];
  seats = new Map<string, Seat>();
  private readonly store: StoreReader;
  private readonly seed: string;
  private stamps = { store: "", decisions: "", setting: "" };

  constructor(readonly outDir: string) {
    this.store = new StoreReader(outDir);
    ({ run: this.run, seed: this.seed } = this.store.finishedRun());
    this.book = readBook(this.store, this.run);
    this.refresh();
  }

  /** Changes with anything that people edit. */
  inputStamp(): string {
    const { labSource, roster = "" } = this.run;
    return this.decisionsStamp() + stampOf([labSource, join(labSource, LAB_FILE), roster], true);
  }

  /** Reads whatever has changed on the disk. */
  refresh(): void {
    const stored = ["run.json", "decisions.json", "students"].map((name) => join(this.outDir, STORE, name));
    const now = { store: stampOf(stored), decisions: this.decisionsStamp() };
    if (now.store === this.stamps.store && now.decisions === this.stamps.decisions) return;
    const hasStoreChanged = now.store !== this.stamps.store || this.problem !== undefined;
    Object.assign(this.stamps, now);
    this.version++;
    try {
      if (hasStoreChanged) this.run = this.store.run() ?? this.run;
      this.book = readBook(this.store, this.run);
      this.rescore(hasStoreChanged);
      this.problem = undefined;
    } catch (error) {
      this.problem = messageOf(error);
    }
  }

  seat(id: string): Seat {
    const seat = this.seats.get(id);
    if (!seat) throw new UsageError(`${id} is not in this class.`);
    return seat;
  }

  /** Those who handed in this very work with them. */
  teamOf({ member: { student }, dossier }: Seat): Seat[] {
    if (student.group === undefined) return [];
    return [...this.seats.values()].filter(
      (other) =>
        other.member.student.group === student.group &&
        other.member.student.id !== student.id &&
        other.dossier.work === dossier.work,
    );
  }

  /** As packed in the store. */
  figuresOf({ member, figures }: Seat): string | undefined {
    const grading = this.store.grading(member.student.id);
    return [grading?.figures, grading?.amended?.figures].find((one) => one && digest(one) === figures);
  }

  private decisionsStamp(): string {
    return stampOf([join(this.outDir, MARKS_FILE), ...markersFiles(this.outDir)]);
  }

  /** Only those whose work or entries have changed, unless something has for the whole class. */
  private rescore(hasStoreChanged: boolean): void {
    const { outDir, store, run, seed, book } = this;
    const scorer = new Scorer({ store, run, seed }, book);
    scorer.doubts.lookAtClass();
    if (hasStoreChanged) this.stamps.setting = digest({ ...run, finished: true });
    const { marking, ledger } = book;
    const setting = digest([
      this.stamps.setting,
      [...marking.rubrics],
      marking.strays,
      strayDossiers(book),
      ledger.maxima,
    ]);
    const seats = run.members.map((member): Seat => {
      const { id } = member.student;
      const earlier = this.seats.get(id);
      const stamps = {
        grading:
          earlier && !hasStoreChanged
            ? earlier.stamps.grading
            : member.work + stampOf([join(outDir, gradingPath(id))]),
        decisions: JSON.stringify([setting, scorer.recordOf(id)]),
      };
      const isSameGrading = earlier?.stamps.grading === stamps.grading;
      if (isSameGrading && earlier.stamps.decisions === stamps.decisions) return earlier;
      const grading = isSameGrading ? earlier.grading : this.lightGrading(member);
      return { member, grading, stamps, ...scorer.rescore(member, grading) };
    });
    this.columns = scorer.columns;
    this.seats = new Map(seats.map((seat) => [seat.member.student.id, seat]));
  }

  private lightGrading({ student, work }: Member): Grading | undefined {
    const grading = work === "missing" ? undefined : this.store.grading(student.id);
    if (grading) grading.figures = digest(grading.figures);
    if (grading?.amended?.figures) grading.amended.figures = digest(grading.amended.figures);
    return grading;
  }
}

function stampOf(paths: string[], onlyFiles = false): string {
  const stamps = paths.map((path) => {
    try {
      const stats = statSync(path);
      return onlyFiles && stats.isDirectory() ? "" : [path, stats.ino, stats.size, stats.mtimeMs].join();
    } catch {
      return "";
    }
  });
  return stamps.join(";");
}
