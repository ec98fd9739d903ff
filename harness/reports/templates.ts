import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import Handlebars from "handlebars";
import { assetPath } from "../assets.ts";

export type Helpers = Record<string, Handlebars.HelperDelegate>;
type Templates = Record<string, Handlebars.TemplateDelegate>;

const folders = new Map<string, Templates>();

/**
 * Fills a file under `templates/`, such as `feedback/page.html.hbs`. Values are escaped in a file
 * named `*.html.hbs` or `*.xml.hbs`, and nowhere else. The files beside it are its partials.
 */
export function renderTemplate(path: string, context: object, helpers: Helpers = {}): string {
  const partials = templatesIn(posix.dirname(path));
  return partials[posix.basename(path)](context, { partials, helpers });
}

function templatesIn(folder: string): Templates {
  const templates = folders.get(folder) ?? readTemplates(assetPath(`templates/${folder}`));
  folders.set(folder, templates);
  return templates;
}

/** Handlebars puts off the work of compiling until a template is first used. */
function readTemplates(folder: string): Templates {
  const files = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
  return Object.fromEntries(
    files.map(({ name }) => {
      const options = { noEscape: !/\.(html|xml)\.hbs$/.test(name), preventIndent: true };
      return [name, Handlebars.compile(readFileSync(`${folder}/${name}`, "utf8"), options)];
    }),
  );
}
