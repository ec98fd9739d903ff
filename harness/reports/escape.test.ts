import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { markdownBlock, markdownCode, markdownText, terminalText, visibleText } from "./escape.ts";
import { htmlText } from "./templates.ts";

describe("visibleText", () => {
  it("spells out escapes, bidi controls and broken surrogates", () => {
    expect(visibleText("\x1b[2J\u202eabc\u0085\ud800")).toBe("\\u001b[2J\\u202eabc\\u0085\\ud800");
  });

  it("keeps names, emoji, tabs and line breaks", () => {
    const text = "Zoë\t李\nمی\u200cخواهم 👩\u200d🔬";
    expect(visibleText(text)).toBe(text);
  });

  it("turns a carriage return into a line break, so that nothing is overwritten", () => {
    expect(visibleText("10%\r20%\r\ndone")).toBe("10%\n20%\ndone");
  });
});

describe("terminalText", () => {
  it("leaves no workflow command, however the pieces are put together", () => {
    const piece = fc.constantFrom(":", "::", "#", "##", "[", " ", "\t", "\u00a0", "\u200b", "\n", "\r", "a");
    const leavesNone = fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
      const output = terminalText(pieces.join("")).replaceAll("\u200b", "");
      expect(output).not.toMatch(/^\s*::|##\[/m);
    });
    fc.assert(leavesNone, { seed: 1, numRuns: 2000 });
  });

  it("leaves a slice in the middle of a line alone", () => {
    expect(terminalText("x[::2] # every [other]")).toBe("x[::2] # every [other]");
  });
});

it("escapes HTML for content and attributes", () => {
  expect(htmlText(`<a href="x">&\u202e`)).toBe("&lt;a href&#x3D;&quot;x&quot;&gt;&amp;\\u202e");
});

describe("Markdown", () => {
  it.each([
    ["<img src=x>", "\\<img src=x\\>"],
    ["![a](https://example.test)", "!\\[a\\](https\\://example.test)"],
    ["www.example.test @ta $x$", "www\\.example.test \\@ta \\$x\\$"],
    ["a\n\n# b | c", "a \\# b \\| c"],
    ["  - item", "\\- item"],
    ["1. item", "1\\. item"],
    ["Expected 0.5: got 1.", "Expected 0.5: got 1."],
  ])("keeps %j as text", (text, escaped) => {
    expect(markdownText(text)).toBe(escaped);
  });

  it("fences code with more backticks than it holds", () => {
    expect(markdownBlock("```\n<b>")).toBe("````text\n```\n<b>\n````");
    expect(markdownCode("`a`\nb")).toBe("`` `a` b ``");
  });
});
