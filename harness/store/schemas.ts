import Type, { type Static } from "typebox";
import type { Layout, Student } from "../intake/student.ts";
import type { Lab } from "../lab/lab.ts";
import { FindingsSchema } from "../scoring/result.ts";

/** Of every file in the store. Version 1 is read too: see migrate.ts. */
export const FORMAT_VERSION = 2;
/** Of results.json, which has only gained fields. */
export const RESULTS_VERSION = 1;

const Texts = Type.Array(Type.String());
const Points = Type.Union([Type.Number(), Type.Null()]);

// These two are checked on their way in, so this need only catch a damaged file.
const StudentSchema = Type.Unsafe<Student>(
  Type.Object({ id: Type.String(), flags: Texts, lms: Type.Object({}) }),
);
const LabSchema = Type.Unsafe<Lab>(
  Type.Object({
    name: Type.String(),
    checks: Type.Array(Type.Object({ step: Type.String(), id: Type.String(), points: Type.Number() })),
    manual: Type.Array(Type.Object({ id: Type.String(), points: Type.Number() })),
    graceMinutes: Type.Number(),
    late: Type.Array(Type.Object({ percent: Type.Number() })),
  }),
);

export const SeedSchema = Type.Object({ seed: Type.String() });

/** The last time that a student's work was graded to the end. */
export const GradingSchema = Type.Object({
  /** As they were at that attempt. */
  student: StudentSchema,
  fingerprint: Type.String(),
  /** Covers the lab's checks and import rules, the seed and the grader. */
  conditions: Type.String(),
  /** Covers the lab's checks and import rules alone. */
  content: Type.Optional(Type.String()),
  /** For Python work: covers the versions of the interpreter and its libraries. */
  runtime: Type.Optional(Type.String()),
  findings: FindingsSchema,
  /** Gzipped JSON in base64: the bulk of the file, and needed only when a page is drawn. */
  figures: Type.String(),
  flags: Texts,
  /** What came of a copy in which a marker chose a file or mended lines. `key` is the digest of that change. */
  amended: Type.Optional(
    Type.Object({
      key: Type.String(),
      findings: Type.Optional(FindingsSchema),
      figures: Type.Optional(Type.String()),
      error: Type.Optional(Type.String()),
    }),
  ),
  /** Only from version 1: the LMS's time and the TA's entries when this work took the place of other work. */
  replaced: Type.Optional(
    Type.Object({
      submittedAt: Type.Optional(Type.String()),
      submitted: Type.Optional(Type.String()),
      override: Type.Optional(Type.Number()),
    }),
  ),
});

const MemberSchema = Type.Object({
  student: StudentSchema,
  /** `vanished` work was graded before, and is no longer in the download. */
  work: Type.Enum(["present", "missing", "vanished"]),
  /** Where the work lies, when `check` can read it there. */
  path: Type.Optional(Type.String()),
  /** The grader's fault in the latest run. */
  error: Type.Optional(Type.String()),
  /** Of the work that the grader failed on. */
  fingerprint: Type.Optional(Type.String()),
  /** Where their work is in the run's `download.found`. */
  source: Type.Optional(Type.Integer()),
});

const ShardSchema = Type.Object({
  index: Type.Integer(),
  count: Type.Integer(),
  classIds: Texts,
  /** Covers every student of the download and their work. */
  classDigest: Type.String(),
});

export const RunSchema = Type.Object({
  finished: Type.Boolean(),
  lab: LabSchema,
  /** A built-in name, or an absolute path. */
  labSource: Type.String(),
  /** False while `--lab` has never been given. */
  labChosen: Type.Optional(Type.Boolean()),
  /** Where the output folder was, so that the lab and the roster can be found when they all move. */
  home: Type.Optional(Type.String()),
  /** An absolute path. */
  roster: Type.Optional(Type.String()),
  python: Type.String(),
  /** Whether `--python` named it, so that later runs keep it. */
  pythonChosen: Type.Optional(Type.Boolean()),
  grader: Type.String(),
  layout: Type.Unsafe<Layout>(Type.String()),
  unattributed: Texts,
  /** What the download said before any roster did, so that `export` can read the roster again. */
  download: Type.Optional(
    Type.Object({
      found: Type.Array(Type.Object({ student: StudentSchema, hasWork: Type.Boolean() })),
      unattributed: Texts,
    }),
  ),
  shard: Type.Optional(ShardSchema),
  /** Sorted by id. */
  members: Type.Array(MemberSchema),
});

const StandingSchema = Type.Object({
  id: Type.String(),
  status: Type.String(),
  score: Points,
  finalScore: Points,
  isHeld: Type.Optional(Type.Boolean()),
});

/** What the reports last said. */
export const ReportedSchema = Type.Object({
  classPage: Type.String(),
  standings: Type.Array(StandingSchema),
});

/** Stands for the work of a student who handed nothing in. */
export const NO_WORK = "none";

/** What a person had before them. */
const BasisSchema = Type.Object({
  /** The fingerprint of the work that it is about. Absent for what is about the person, as an extension is. */
  work: Type.Optional(Type.String()),
  outOf: Type.Optional(Type.Number()),
  /** For `confirm`: the keys of the holds that it releases. */
  holds: Type.Optional(Texts),
});

/** One cell that a person filled in. */
const DecisionSchema = Type.Object({
  column: Type.String(),
  /** As it was understood, so that a spreadsheet's new spelling is no new decision. */
  value: Type.Union([Type.String(), Type.Number()]),
  ...BasisSchema.properties,
});

/** What the reports last showed of a student, and what people have decided for them. */
const DossierSchema = Type.Object({
  id: Type.String(),
  work: Type.Optional(Type.String()),
  /** The keys of the holds that stood, confirmed or not. */
  holds: Type.Optional(Texts),
  /** The roster's time, and the work that it first came with. */
  listed: Type.Optional(Type.Object({ time: Type.String(), work: Type.Optional(Type.String()) })),
  /** Those in marks.csv. */
  decisions: Type.Array(DecisionSchema),
  /** By id, for lines of the markers' files that do not say what they were made for. */
  bound: Type.Optional(Type.Record(Type.String(), BasisSchema)),
});

/** What people entered, and for which work and maxima. */
export const LedgerSchema = Type.Object({
  /** What each column of marks was out of, by its header. */
  maxima: Type.Record(Type.String(), Type.Number()),
  students: Type.Array(DossierSchema),
  /** How many lines each marker had written. */
  lines: Type.Optional(Type.Record(Type.String(), Type.Integer())),
});

export type Basis = Static<typeof BasisSchema>;
export type Decision = Static<typeof DecisionSchema>;
export type Dossier = Static<typeof DossierSchema>;
export type Ledger = Static<typeof LedgerSchema>;
export type Grading = Static<typeof GradingSchema>;
export type Member = Static<typeof MemberSchema>;
export type Shard = Static<typeof ShardSchema>;
export type Run = Static<typeof RunSchema>;
export type Standing = Static<typeof StandingSchema>;
export type Reported = Static<typeof ReportedSchema>;

/** Every student of the class, including those of other shards. */
export function classIds({ members, shard }: Run): string[] {
  return [...new Set([...(shard?.classIds ?? []), ...members.map(({ student }) => student.id)])];
}
