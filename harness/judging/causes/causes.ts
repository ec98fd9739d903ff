import type { Program } from "../../intake/submission.ts";
import type { Paper, StepPaper } from "../../paper/paper.ts";
import { counted } from "../../reports/view/wording.ts";
import type { Findings, Verdict } from "../../scoring/result.ts";
import { Reading, sameName } from "../../source/reading.ts";
import { pythonName } from "../../values/shape.ts";
import { type Place, placesIn } from "../verdicts/code-frame.ts";
import {
  answerInTextCell,
  answerOutOfReach,
  answerReplacedByStub,
  type Explanation,
} from "./absent-answers.ts";
import { isSyntaxError, type Loss, lossBehind, lossesIn, type Note } from "./lost-names.ts";
import { wrongSignature } from "./signatures.ts";

const MOST_NOTES = 20;
const MISSING = /^There is no \w+ named \S+\./;
/** The call gave no result, whether by an error or by passing a limit. A scenario's assertion is a verdict. */
const STOPPED = /It stopped with an error: (?!AssertionError)|(^|\. )The (code|program|process|submission) /;
/** Errors that no input brings on. */
const SLIP =
  /It stopped with an error: (Name|Reference|UnboundLocal|Import|ModuleNotFound|NotAllowed)Error|\(\) (missing|takes|got) /;

/** Words each failure by its cause, where that is not where it showed. No status changes. */
export function withCauses(findings: Findings, program: Program, paper: Paper): Findings {
  if (findings.failure) return findings;
  const inquiry = new Inquiry(findings.notes, program, paper);
  const verdicts = findings.verdicts.map((verdict) => {
    const step = paper.steps.find(({ name }) => name === verdict.step);
    const isLost = (verdict.status === "failed" || verdict.status === "blocked") && !verdict.causes?.length;
    return isLost && step && !step.isWhole ? inquiry.explain(verdict, step) : verdict;
  });
  return { ...findings, verdicts, notes: inquiry.harmlessNotes() };
}

class Inquiry {
  readonly #reading: Reading;
  readonly #losses: Loss[];
  /** Those that cost marks, and so are told with a step and not among the notes. */
  readonly #told = new Set<Loss>();
  readonly #place: ReturnType<typeof placesIn>;
  readonly #isOwnLab: boolean;

  constructor(notes: Note[], program: Program, paper: Paper) {
    this.#reading = Reading.of(program);
    this.#losses = lossesIn(notes, this.#reading);
    this.#place = placesIn(program.files);
    this.#isOwnLab = paper.own !== undefined;
  }

  explain(verdict: Verdict, step: StepPaper): Verdict {
    const { message = "", mistake, hint, notStarted, location, codeFrame, calledFrom, ...rest } = verdict;
    const { counterexample, ...bare } = rest;
    const missing = MISSING.exec(message)?.[0];
    if (missing || notStarted) {
      const cause = this.#whyAbsent(step.name, notStarted === true);
      return cause ? { ...bare, ...cause, message: [missing, cause.message].join(" ").trim() } : verdict;
    }
    const behind = mistake ? undefined : lossBehind({ message, location }, this.#losses, this.#reading);
    if (behind)
      return { ...bare, ...this.#tell(behind.loss, `It uses ${behind.name}, which is never defined`) };

    const spell = this.#reading.isPython && !this.#isOwnLab ? pythonName : String;
    const signature = wrongSignature(verdict, step, this.#reading, spell);
    if (signature) return { ...rest, ...this.#placed(signature), message: `${signature.message} ${message}` };
    // A built-in hint is about wrong values. An instructor's may well be about an input that brings on an error.
    const fitsHint = mistake || !(this.#isOwnLab ? SLIP : STOPPED).test(message);
    return { ...verdict, message: this.#asWritten(message, location), hint: fitsHint ? hint : undefined };
  }

  /**
   * In removing types, esbuild numbers a variable that hides another, and errors then use that name.
   * A lead's quote, in backticks, is as written already.
   */
  #asWritten(message: string, location: Verdict["location"]): string {
    if (!location || this.#reading.isPython || !message.includes("It stopped with an error")) return message;
    const line = this.#reading.lineAt(location);
    const words: string[] = line.match(/[\w$]+/g) ?? [];
    return message.replace(/`[^`]*`|\b([A-Za-z_$][\w$]*?)\d+\b/g, (name, stem) =>
      !words.includes(name) && words.includes(stem) ? stem : name,
    );
  }

  harmlessNotes(): Note[] {
    return this.#losses
      .filter((loss) => !this.#told.has(loss))
      .slice(0, MOST_NOTES)
      .map(({ note, echoes }) => {
        const others = `That also stopped ${counted(echoes, "later statement")}.`;
        return echoes > 0 ? { ...note, message: `${note.message.replace(/\.?$/, ".")} ${others}` } : note;
      });
  }

  #whyAbsent(step: string, isStub: boolean): Note | undefined {
    const loss = this.#losses.find(
      ({ note, names }) =>
        (!isStub || isSyntaxError(note)) && [...names].some((name) => sameName(name, step)),
    );
    if (loss) return this.#tell(loss, "Your code for it never runs");
    const reading = this.#reading;
    const found =
      answerInTextCell(step, reading) ?? (isStub ? answerReplacedByStub : answerOutOfReach)(step, reading);
    return found && this.#placed(found);
  }

  #tell(loss: Loss, effect: string): Note {
    const { note } = loss;
    this.#told.add(loss);
    const unit = note.location?.cell === undefined ? note.location?.file : `cell ${note.location.cell}`;
    const reason = isSyntaxError(note) ? `${unit} has a syntax error` : "this top-level code failed";
    const error = note.message.replace(" This statement was passed over.", "");
    return { ...note, message: `${effect}, because ${reason}. ${error}` };
  }

  /** A text cell has a location and no code frame. */
  #placed({ message, location }: Explanation): Place & { message: string } {
    return { message, location, ...this.#place(location) };
  }
}
