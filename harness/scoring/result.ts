import Type, { type Static } from "typebox";
import { EditSchema } from "../marks/line-schema.ts";

const LocationSchema = Type.Object({
  file: Type.String(),
  line: Type.Integer(),
  cell: Type.Optional(Type.Integer({ description: "In a notebook, `line` counts within this cell." })),
});

const placeFields = {
  location: Type.Optional(LocationSchema),
  codeFrame: Type.Optional(Type.String({ description: "The student's lines around the location." })),
  calledFrom: Type.Optional(
    Type.Array(Type.Object({ location: LocationSchema, code: Type.String() }), {
      description: "The student's lines that led to the location, from the nearest outward.",
    }),
  ),
};

const NoteSchema = Type.Object({ message: Type.String(), ...placeFields });

const PrintedSchema = Type.Object({ text: Type.String(), truncated: Type.Boolean() });

/** A longer call is left out, since one that is cut short would not run. */
export const MAX_CALL_LENGTH = 12_000;

const CounterexampleSchema = Type.Object({
  inputs: Type.Array(Type.Object({ name: Type.String(), value: Type.String() })),
  expected: Type.Optional(Type.String()),
  actual: Type.Optional(Type.String()),
  tolerance: Type.Optional(Type.Number()),
  call: Type.Optional(
    Type.String({ description: "Code that repeats the failure when it is pasted below the student's own." }),
  ),
  scenario: Type.Optional(
    Type.String({ description: "The lab's function that took the inputs, if not the step." }),
  ),
  printed: Type.Optional(PrintedSchema),
  variables: Type.Optional(
    Type.Array(Type.Object({ location: LocationSchema, name: Type.String(), values: Type.String() }), {
      description: "The first values that the step's own lines gave its variables in that call.",
    }),
  ),
});

const verdictFields = {
  id: Type.String(),
  step: Type.String(),
  title: Type.String({ description: "The rule, as a sentence." }),
  status: Type.Enum(["passed", "failed", "carried", "blocked", "not-run"]),
  message: Type.Optional(Type.String()),
  mistake: Type.Optional(Type.String({ description: "An id from the catalogue of known mistakes." })),
  mistakes: Type.Optional(
    Type.Array(Type.String(), { description: "Every mistake that was named. `mistake` is the first." }),
  ),
  hasOtherFault: Type.Optional(
    Type.Boolean({ description: "The named mistakes do not explain all that is wrong." }),
  ),
  hint: Type.Optional(Type.String()),
  counterexample: Type.Optional(CounterexampleSchema),
  causes: Type.Optional(
    Type.Array(Type.String(), { description: "The steps whose fault this check is carried or blocked by." }),
  ),
  notStarted: Type.Optional(Type.Boolean({ description: "The step is still the starter's stub." })),
  ...placeFields,
};

const VerdictSchema = Type.Object(verdictFields);

const Bonus = Type.Optional(Type.Boolean({ description: "Its points count, and do not raise the maximum." }));

const CheckResultSchema = Type.Object({
  ...verdictFields,
  points: Type.Number(),
  maxPoints: Type.Number(),
  entered: Type.Optional(Type.Boolean({ description: "A person set the points, whatever the status." })),
  hidden: Type.Optional(Type.Boolean({ description: "Left out of students' self-checks." })),
  bonus: Bonus,
  waived: Type.Optional(Type.Boolean({ description: "The lab gives everyone its points." })),
  credit: Type.Optional(
    Type.Number({ description: "The share of its points that the lab allows this mistake." }),
  ),
});

const runFields = {
  language: Type.Optional(Type.Enum(["javascript", "python"])),
  entry: Type.Optional(Type.String({ description: "The file that was graded." })),
  ownNames: Type.Optional(
    Type.Boolean({ description: "The lab's names are an instructor's, and are never respelt." }),
  ),
  unconfined: Type.Optional(Type.Boolean({ description: "The code ran without confinement." })),
  failure: Type.Optional(NoteSchema),
  notes: Type.Array(NoteSchema, { description: "Top-level code that was passed over, at no cost." }),
  printed: Type.Optional(PrintedSchema),
};

/** What running a submission showed. It holds no points, so a new rubric can score it again. */
export const FindingsSchema = Type.Object({
  ...runFields,
  verdicts: Type.Array(VerdictSchema),
  /** Why these verdicts may be wrong, as sentences for the TA. In a class, each holds the mark. */
  doubts: Type.Optional(Type.Array(Type.String())),
  /** For each step that failed, a digest of its results on the paper. */
  behaviours: Type.Optional(Type.Record(Type.String(), Type.String())),
  /** What the TA should know, though the verdicts stand. */
  flags: Type.Optional(Type.Array(Type.String())),
});

export const ResultSchema = Type.Object({
  id: Type.String(),
  name: Type.Optional(Type.String()),
  lab: Type.String(),
  status: Type.Enum(["graded", "missing", "error"]),
  error: Type.Optional(Type.String({ description: "The grader's fault, when the status is `error`." })),
  score: Type.Union([Type.Number(), Type.Null()], { description: "Automatic points." }),
  maxScore: Type.Number(),
  finalScore: Type.Union([Type.Number(), Type.Null()], {
    description: "After manual marks, overrides and the late rule. Null while a mark is owed or held.",
  }),
  maxFinalScore: Type.Number({ description: "Automatic and manual points available." }),
  manual: Type.Array(
    Type.Object({
      id: Type.String(),
      title: Type.String(),
      points: Type.Union([Type.Number(), Type.Null()], { description: "Null while the mark is owed." }),
      maxPoints: Type.Number(),
      bonus: Bonus,
      items: Type.Optional(
        Type.Array(Type.Object({ points: Type.Number(), comment: Type.String() }), {
          description: "The rubric's items that a marker gave.",
        }),
      ),
    }),
  ),
  remarks: Type.Optional(
    Type.Array(
      Type.Object({
        text: Type.String(),
        about: Type.Optional(Type.String({ description: "A step, a check or a mark." })),
        points: Type.Optional(Type.Number()),
        maxPoints: Type.Optional(Type.Number()),
        location: Type.Optional(LocationSchema),
        code: Type.Optional(Type.String({ description: "The line that it is about." })),
      }),
      { description: "From markers to the student: reasons for points, and notes." },
    ),
  ),
  mended: Type.Optional(
    Type.Object(
      { edits: Type.Array(EditSchema), deduction: Type.Number(), reason: Type.Optional(Type.String()) },
      { description: "A copy with these lines changed was graded. The deduction comes off `score`." },
    ),
  ),
  late: Type.Optional(Type.Object({ percent: Type.Number(), message: Type.String() })),
  overridden: Type.Optional(Type.Boolean()),
  comment: Type.Optional(Type.String({ description: "From the TA to the student." })),
  held: Type.Optional(
    Type.Array(Type.String(), {
      description: "For the TA only: why the mark is held. Empty when it is not.",
    }),
  ),
  flags: Type.Optional(
    Type.Array(Type.String(), { description: "For the TA only: what is worth knowing, and holds no mark." }),
  ),
  replay: Type.Optional(Type.String({ description: "For the TA only: a command that repeats this run." })),
  ...runFields,
  checks: Type.Array(CheckResultSchema),
});

/** One check in words, once each fault is charged to the step that made it. */
export type Verdict = Static<typeof VerdictSchema>;
export type Findings = Static<typeof FindingsSchema>;
/** A verdict with its points. */
export type CheckResult = Static<typeof CheckResultSchema>;
export type Result = Static<typeof ResultSchema>;
