import type { Location } from "../outcome.ts";

/** A place in compiled code: the line from 1, the column from 0. */
export interface Position {
  line: number;
  column: number;
}

export interface TopLevelStatement extends Position {
  /** Defines something, and runs none of the program's own functions or loops. */
  isDefinition: boolean;
}

export interface Import extends Position {
  specifier: string;
  /** `imported` is `*` for the whole module. */
  bindings: { local: string; imported: string }[];
  exportsAll: boolean;
}

export interface Script {
  kind: "script";
  /** A function expression of `SCRIPT_PARAMETERS`. Its first line is ours, and the rest keep their order. */
  text: string;
  statements: TopLevelStatement[];
  imports: Import[];
  /** Absent from CommonJS. */
  exports?: { exported: string; local: string }[];
  /** The mappings of the source map, when types were removed. */
  mappings?: string;
  /** The cells of a notebook, in order. Each has its own mappings. */
  cells?: CompiledCell[];
}

export interface CompiledCell {
  cell: number;
  /** How many lines of the script come before it. */
  linesBefore: number;
  mappings?: string;
}

export type CompiledFile = { path: string } & (
  | Script
  | { kind: "json"; text: string }
  | { kind: "broken"; message: string; line: number }
);

/** What the host is sent. */
export interface Code {
  entries: string[];
  files: CompiledFile[];
  /** CommonJS bundles by package name: those that the program mentions. */
  libraries: Record<string, string>;
}

/** The name by which a script reaches its `Hooks`. */
export const HOOKS = "$labgrade";
export const SCRIPT_PARAMETERS = ["exports", "require", "module", "__filename", "__dirname", HOOKS];

export interface Hooks {
  /** Takes accessors for every top-level name and runs the imports. Returns a promise if one must be awaited. */
  link(scope: Record<string, unknown>): Promise<void> | undefined;
  readonly isLoading: boolean;
  /** Takes accessors for the functions that a wrapper, such as UMD's, declares. */
  expose(wrapper: number, scope: Record<string, unknown>): void;
  /** Whether this top-level statement should run. */
  enter(statement: number): boolean;
  fail(statement: number, error: unknown): void;
  /** Wraps assignments to exported variables, so that importers see them. */
  publish<Result>(result: Result): Result;
  import(specifier: unknown): Promise<unknown>;
  meta: object;
}

/** When a variable's value is reported. It is remembered in any case. */
export type Telling = "always" | "if changed" | "never";

/** What a `Rewrite` reaches by the name `HOOKS`. */
export interface RewriteHooks {
  /** Throws once its loops have run too long. */
  turn(): void;
  see(location: Location, name: string, read: () => unknown, tells: Telling): void;
}

export const LIBRARIES = ["ml-matrix", "seedrandom"];

/** The host's exit code when top-level code awaits a promise that can never settle. */
export const STUCK_EXIT_CODE = 13;
