const UNSEEN = /(?![\n\t])[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\ufffe\uffff]/gu;

// The runner's string comparison may skip zero-width characters, so they hide nothing here.
const COMMAND_LINE = /^((?:[^\S\n]|\p{DI})*:)(?=\p{DI}*:)/gmu;
const LEGACY_COMMAND = /(#\p{DI}*#)(?=\p{DI}*\[)/gu;

/** Spells out the characters that move a cursor or reorder text. Line breaks and tabs stay. */
export function visibleText(text: string): string {
  return text
    .replace(/\r\n?/g, "\n")
    .replace(UNSEEN, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Breaks up what GitHub Actions would obey in a log. Apply it last, to whole lines. */
export function withoutWorkflowCommands(output: string): string {
  return output.replace(COMMAND_LINE, "$1 ").replace(LEGACY_COMMAND, "$1 ");
}

export function terminalText(text: string): string {
  return withoutWorkflowCommands(visibleText(text));
}

/** One line of prose, also fit for a heading or a table cell. */
export function markdownText(text: string): string {
  return oneLine(text).replace(
    /[\\`*_[\]<>&|~$#@]|:(?=\S)|(?<=www)\.|^[-+=]|(?<=^\d{1,9})[.)](?= |$)/gi,
    "\\$&",
  );
}

/** A code span. It does not belong in a table cell, where a bar would end it. */
export function markdownCode(text: string): string {
  const ticks = backticksAround(text, 1);
  const padding = text.includes("`") ? " " : "";
  return `${ticks}${padding}${oneLine(text) || " "}${padding}${ticks}`;
}

/** A fenced block, to be placed at the start of a line. */
export function markdownBlock(text: string): string {
  const fence = backticksAround(text, 3);
  return `${fence}text\n${visibleText(text).trimEnd()}\n${fence}`;
}

export function oneLine(text: string): string {
  return visibleText(text).replace(/\s+/g, " ").trim();
}

function backticksAround(text: string, least: number): string {
  const runs: string[] = text.match(/`+/g) ?? [];
  return "`".repeat(runs.reduce((most, run) => Math.max(most, run.length + 1), least));
}
