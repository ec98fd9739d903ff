/**
 * What a file seems to define and import. It only chooses among files, and running decides what is there.
 * A file with a syntax error still has one, so that it is chosen and the student hears about that error.
 */
export interface Outline {
  /** In the file's order. */
  definitions: Definition[];
  /** Found as they are asked for, so that a limit can stop at absurdly many. */
  imports: Iterable<Import>;
  /** The file without its comments. */
  code: string;
  /** Running it would do no more than define things. */
  onlyDefines?: boolean;
}

export interface Definition {
  name: string;
  /** It does nothing yet, as in a starter. */
  isStub: boolean;
  /** The statement, where it is known. */
  code?: string;
  /** A plain value or an import, and so no version of a step. */
  isSetting?: boolean;
}

export interface Import {
  /** Where the imported file may be within the submission, in order of preference. */
  paths: string[];
  /** The canonical names that the importing file offers as its own. */
  passesOn: ReadonlySet<string> | "all";
}
