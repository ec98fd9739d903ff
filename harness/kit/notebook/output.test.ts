import { expect, test } from "vitest";
import { loadLab } from "../../lab/load.ts";
import { inlineAsset } from "../../reports/inline-asset.ts";
import { renderPage } from "../../reports/page.ts";
import { renderTemplate } from "../../reports/templates.ts";
import { launchBrowser, skipBrowserTests } from "../../reports/testing/browser.ts";
import { unscored } from "../../scoring/score.ts";

const MARKUP = '"></iframe></pre><style>p { color: red }</style>';

test.skipIf(skipBrowserTests)(
  "a cell's report follows the notebook's theme, and leaves its page alone",
  async () => {
    const result = unscored({ id: "", lab: loadLab("overfitting"), status: "error", message: MARKUP });
    const output = renderTemplate("notebook/output.html.hbs", {
      remarks: [MARKUP],
      text: MARKUP,
      page: renderPage(result, []),
      script: inlineAsset("notebook/frame.js").text,
    });
    const browser = await launchBrowser();
    try {
      const page = await browser.newPage({ colorScheme: "dark" });
      await page.setContent(`<body style="color: black"><p>Outside</p>${output}`);
      const report = page.frameLocator("iframe").locator("body");
      const styleOf = (element, name) => element.evaluate((node, name) => getComputedStyle(node)[name], name);
      const brightness = async () => Number(/\d+/.exec(await styleOf(report, "backgroundColor"))[0]);
      expect(await report.innerText()).toContain(MARKUP);
      expect(await styleOf(page.locator("p"), "color")).toBe("rgb(0, 0, 0)");
      expect(await styleOf(page.locator("body"), "backgroundColor")).toBe("rgba(0, 0, 0, 0)");
      expect(await report.evaluate(({ offsetHeight }) => Math.abs(offsetHeight - innerHeight))).toBeLessThan(
        2,
      );
      expect(await brightness()).toBeGreaterThan(200);
      await page.evaluate('document.body.style.color = "white"');
      await expect.poll(brightness, { timeout: 30_000 }).toBeLessThan(50);
    } finally {
      await browser.close();
    }
  },
);
