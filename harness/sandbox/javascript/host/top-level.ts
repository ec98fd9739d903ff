import type { Note } from "../../contract.ts";
import { LIMITS } from "../../limits.ts";
import type { Location } from "../../outcome.ts";
import type { LoadRequest } from "../../protocol.ts";
import { send } from "./channel.ts";
import { describeError } from "./locations.ts";

interface Statement {
  id: string;
  location: Location;
}

/** Stands for promise callbacks that top-level code left behind, which belong to no one statement. */
const LEFTOVERS = "leftovers";

/** Decides which top-level statements run, and tells the parent which one to blame if the process is lost. */
export class TopLevel {
  readonly notes: Note[] = [];
  readonly #skip: Set<string>;
  readonly #definitionsOnly: boolean;
  #current: Statement | undefined;
  #lastAction: Statement | undefined;
  #isLoading = true;

  constructor({ skip, definitionsOnly }: LoadRequest) {
    this.#skip = new Set(skip);
    this.#definitionsOnly = definitionsOnly || this.#skip.has(LEFTOVERS);
  }

  get isLoading(): boolean {
    return this.#isLoading;
  }

  enter(statement: Statement, isDefinition: boolean): boolean {
    if (this.#skip.has(statement.id) || (this.#definitionsOnly && !isDefinition)) return false;
    if (!isDefinition) this.#lastAction = statement;
    this.#announce(statement);
    return true;
  }

  /** Runs another module, then takes the blame back. */
  visit<Result>(load: () => Result): Result {
    const outer = this.#current;
    const result = load();
    if (outer && outer !== this.#current) this.#announce(outer);
    return result;
  }

  enterLeftovers(): void {
    if (this.#lastAction) this.#announce({ id: LEFTOVERS, location: this.#lastAction.location });
  }

  /** The note points at the statement that was cut short, even when the error arose in a function. */
  fail(error: unknown, location: Location): void {
    this.note({ message: describeError(error).message, location });
  }

  note(note: Note): void {
    if (this.notes.length < LIMITS.notes) this.notes.push(note);
  }

  /** A module that a step requires later is charged to that step. */
  finish(): void {
    this.#isLoading = false;
  }

  #announce(statement: Statement): void {
    this.#current = statement;
    if (this.#isLoading) send({ type: "statement", ...statement });
  }
}
