const GROUPED_DIGITS = /^[1-9]\d{0,2}(?:([ ,.'’])\d{3})(?:\1\d{3})*$/;
const EXPONENT = /^(\d)[.,](\d+)E\+(\d+)$/i;
const SPREADSHEET_ERROR = /^(N\/A|DIV\/0!|REF!|VALUE!|NUM!|NAME\?|#+)$/;

/** Without the marks that Brightspace and spreadsheets put around an id to keep it text. */
export function tidy(cell: string): string {
  return cell
    .normalize("NFC")
    .replace(/^="(.*)"$/, "$1")
    .replace(/^#|^'(?=\d)/, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
}

/** An id as it was before a spreadsheet formatted it as a number. One that lost digits stays as it is written. */
export function tidyId(cell: string): string {
  const id = tidy(cell).replace(/[０-９]/g, (digit) => digit.normalize("NFKC"));
  if (SPREADSHEET_ERROR.test(id)) return "";
  if (/^(#|="|')/.test(cell)) return id;
  const [, first, rest, power] = EXPONENT.exec(id) ?? [];
  if (rest?.length === Number(power)) return first + rest;
  if (GROUPED_DIGITS.test(id)) return id.replace(/\D/g, "");
  const whole = id.replace(/(?<=\d{3})[.,]0+$/, "");
  return /^\d+$/.test(whole) || GROUPED_DIGITS.test(whole) ? whole.replace(/\D/g, "") : id;
}

export function isRounded(id: string): boolean {
  return EXPONENT.test(id);
}
