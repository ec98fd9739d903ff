import { LIMITS } from "./limits.ts";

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

  read(): { text: string; truncated: boolean } {
    return { text: this.#text.slice(0, this.limit), truncated: this.budget === 0 };
  }
}

export function shorten(message: string): string {
  const limit = LIMITS.messageCharacters;
  return message.length > limit ? `${message.slice(0, limit)}…` : message;
}
