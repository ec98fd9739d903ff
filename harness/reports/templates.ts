import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { posix } from "node:path";
import { runInThisContext } from "node:vm";
import Handlebars from "handlebars";
import { assetPath } from "../assets.ts";
import { visibleText } from "./escape.ts";

export type Helpers = Record<string, Handlebars.HelperDelegate>;
type Templates = Record<string, Handlebars.TemplateDelegate>;

interface Source {
  name: string;
  text: string;
  options: CompileOptions;
}

/** JavaScript by template text, so that an edited template is never taken for its old self. */
type Precompiled = Record<string, string | undefined>;

const folders = new Map<string, Templates>();

/**
 * Fills a file under `templates/`, such as `feedback/page.html.hbs`. Values are escaped in a file
 * named `*.html.hbs` or `*.xml.hbs`, and nowhere else. The files beside it are its partials.
 */
export function renderTemplate(path: string, context: object, helpers: Helpers = {}): string {
  const folder = posix.dirname(path);
  const partials = folders.get(folder) ?? templatesIn(folder);
  folders.set(folder, partials);
  return partials[posix.basename(path)](context, { partials, helpers });
}

/** For an element's content or a quoted attribute, in HTML or XML. */
export function htmlText(text: string): string {
  return Handlebars.escapeExpression(visibleText(text));
}

/** For the build. Compiling the feedback's templates would take a tenth of a self-check's time. */
export function precompileTemplates(folder: string): void {
  const entries = sourcesIn(folder).map((source) => [
    keyOf(source),
    Handlebars.precompile(source.text, source.options),
  ]);
  mkdirSync(assetPath("dist/templates"), { recursive: true });
  writeFileSync(precompiledPath(folder), JSON.stringify(Object.fromEntries(entries)));
}

const precompiledPath = (folder: string): string => assetPath(`dist/templates/${folder}.json`);

const keyOf = ({ name, text }: Source): string => `${name}\n${text}`;

function templatesIn(folder: string): Templates {
  const path = precompiledPath(folder);
  const precompiled: Precompiled = existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {};
  return Object.fromEntries(
    sourcesIn(folder).map((source) => {
      const code = precompiled[keyOf(source)];
      const template = code
        ? Handlebars.template(runInThisContext(`(${code})`))
        : Handlebars.compile(source.text, source.options);
      return [source.name, template];
    }),
  );
}

function sourcesIn(folder: string): Source[] {
  return readdirSync(assetPath(`templates/${folder}`))
    .filter((name) => name.endsWith(".hbs"))
    .map((name) => ({
      name,
      text: readFileSync(assetPath(`templates/${folder}/${name}`), "utf8"),
      options: { noEscape: !/\.(html|xml)\.hbs$/.test(name), preventIndent: true },
    }));
}
