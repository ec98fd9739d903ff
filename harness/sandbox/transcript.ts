import { LIMITS } from "./limits.ts";
import type { Printed } from "./outcome.ts";

/** The start of what a program printed. One character past the limit is kept, as proof of truncation. */
export class Transcript {
  #text = "";

  constructor(private readonly limit: number = LIMITS.printedCharacters) {}

  get budget(): number {
    return this.limit + 1 - this.#text.length;
  }

  add(text: string): void {
    this.#text += text.slice(0, this.budget);
  }

  read(): Printed {
    return { text: this.#text.slice(0, this.limit), truncated: this.budget === 0 };
  }
}

export function shortened<Said extends { message: string }>(said: Said): Said {
  const limit = LIMITS.messageCharacters;
  return said.message.length > limit ? { ...said, message: `${said.message.slice(0, limit)}…` } : said;
}
