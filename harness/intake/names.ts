/** Without accents, in lower case. */
export function fold(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

export function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/** Letters and digits only, for comparing headers and names however they are typed. */
export function squash(text: string): string {
  return wordsOf(fold(text)).join("");
}

/** With accents, without them, and with the accented letters left out, as when they were garbled. */
export const SPELLINGS: Array<(name: string) => string> = [
  (name) => name.toLowerCase(),
  fold,
  (name) => name.replace(/[^ -~]|\?/g, "").toLowerCase(),
];

/** Whether a download's label could be this person's name. Canvas runs the words together. */
export function couldName(label: string, name: string): boolean {
  return SPELLINGS.some((spell) => {
    const letters = wordsOf(spell(label)).join("");
    const words = wordsOf(spell(name));
    const telling = words.filter((word) => !/^[a-z\d]$/.test(word));
    return (telling.length > 0 ? telling : words).some((word) => letters.includes(word));
  });
}

export function looksLikeGroup(label: string): boolean {
  return /(\b|_)(groupe?|gruppe|grupo|team|equipe)(\b|\d|_)|(group|team)\d+$|^\d+$/.test(fold(label));
}
