import { PDFDocument, rgb, StandardFonts } from "pdf-lib";

const FILLER =
  "The training error falls with the order of the polynomial, while the validation error turns upwards once the fit follows the noise. ";

/** A written report of three pages that begins with these lines. */
export async function reportPdf(lines: string[], script?: string): Promise<Uint8Array> {
  const pdf = await PDFDocument.create();
  const font = await pdf.embedFont(StandardFonts.TimesRoman);
  for (const number of [1, 2, 3]) {
    const page = pdf.addPage();
    page.drawText(number === 1 ? "Lab report" : `Section ${number}`, { x: 70, y: 770, size: 20, font });
    const text = [...(number === 1 ? lines : []), "", FILLER.repeat(10)].join("\n");
    page.drawText(text, { x: 70, y: 735, size: 11, lineHeight: 15, maxWidth: 455, font });
    const plot = { x: 130, y: 420, borderColor: rgb(0.1, 0.3, 0.7) };
    page.drawSvgPath("M0 0V200H330M5 20C60 170 180 185 330 192M5 10C90 160 200 170 330 40", plot);
  }
  if (script) pdf.addJavaScript("main", script);
  return pdf.save();
}
