import { serveStatic } from "@hono/node-server/serve-static";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import Type, { type Static, type TSchema } from "typebox";
import { assetPath } from "../assets.ts";
import { messageOf, UsageError } from "../errors.ts";
import { FILE, type Line, MEND } from "../marks/entries.ts";
import { append } from "../marks/journal.ts";
import { LineSchema } from "../marks/line-schema.ts";
import { forStudent } from "../publish/feedback-pages.ts";
import { renderFigures, renderPage } from "../reports/page.ts";
import { renderTemplate } from "../reports/templates.ts";
import { validated } from "../schema.ts";
import { unpackFigures } from "../store/store.ts";
import { linesFor, undoing } from "./changes.ts";
import { actionsOf, classView } from "./class-view.ts";
import type { Desk } from "./desk.ts";
import { guard, type Keys, POLICIES } from "./guard.ts";
import type { Publisher } from "./publisher.ts";
import { readAttachment, studentView } from "./student-view.ts";
import type { Pulse } from "./views.ts";

const MOST_BYTES = 32 * 2 ** 20;
const MOST_ACTIONS = 300;
/** A marker whose page has been silent for this long has left. */
const PRESENT_MS = 15_000;

const Marker = Type.String({ minLength: 1, maxLength: 60 });
const Ids = Type.Array(Type.String());
const Changes = Type.Object({ by: Marker, changes: Type.Array(LineSchema), seen: Ids });
const Undoing = Type.Object({ by: Marker, ids: Ids, isRestoring: Type.Boolean() });

export function routes(desk: Desk, publisher: Publisher, keys: Keys, marker: Pulse["marker"]): Hono {
  const app = new Hono().use(guard(keys), bodyLimit({ maxSize: MOST_BYTES }));
  app.onError((error, context) => context.text(messageOf(error), error instanceof UsageError ? 400 : 500));
  addShell(app, keys);
  app.use("/api/*", (_, next) => {
    desk.refresh();
    return next();
  });
  addViews(app, desk);

  const whereabouts = new Map<string, { student: string; at: number }>();
  app.get("/api/pulse", (context) => {
    const { by = "", student = "" } = context.req.query();
    whereabouts.set(by, { student, at: Date.now() });
    const others = [...whereabouts].flatMap(([name, { student, at }]) =>
      name && name !== by && Date.now() - at < PRESENT_MS ? { marker: name, student } : [],
    );
    const { version, problem } = desk;
    return context.json({ version, problem, marker, reports: publisher.state(), others } satisfies Pulse);
  });

  /** The answer goes out only once the lines are on the disk. */
  const write = (context: Context, by: string, lines: () => Line[]): Response => {
    desk.refresh();
    if (desk.problem) throw new UsageError(desk.problem);
    const wanted = lines();
    const entries = wanted.length > 0 ? append(desk.outDir, by, wanted) : [];
    desk.refresh();
    if (entries.some(({ set, undo }) => undo || set === FILE || set === MEND)) publisher.hurry();
    return context.json(entries.map(({ id }) => id));
  };
  app.post("/api/changes", async (context) => {
    const { by, changes, seen } = await bodyOf(context, Changes);
    return write(context, by, () => linesFor(desk, changes, seen));
  });
  app.post("/api/undo", async (context) => {
    const { by, ids, isRestoring } = await bodyOf(context, Undoing);
    return write(context, by, () => undoing(desk, ids, isRestoring));
  });
  return app;
}

function addShell(app: Hono, keys: Keys): void {
  const assets = `/assets/${keys.assets}/`;
  const shell = (name: "desk" | "viewer") => (context: Context) => {
    context.header(
      "Content-Security-Policy",
      POLICIES[name](`http://${context.req.header("Host")}${assets}`),
    );
    return context.html(renderTemplate(`desk/${name}.html.hbs`, { assets }));
  };
  app.get("/", shell("desk"));
  app.get(`${assets}viewer.html`, shell("viewer"));
  app.get(
    `${assets}*`,
    (context, next) => {
      context.header("Access-Control-Allow-Origin", "null");
      context.header("Cache-Control", "private, max-age=86400");
      return next();
    },
    serveStatic({
      root: assetPath("dist/desk"),
      rewriteRequestPath: (path) => path.slice(assets.length - 1),
    }),
  );
}

function addViews(app: Hono, desk: Desk): void {
  const idIn = ({ req }: Context): string => req.query("student") ?? "";
  app.get("/api/class", (context) => context.json(classView(desk)));
  app.get("/api/student", (context) => context.json(studentView(desk, idIn(context))));
  app.get("/api/history", (context) => context.json(actionsOf(desk, () => true).slice(0, MOST_ACTIONS)));
  // Never under a type that a browser would show or run.
  app.get("/api/attachment", (context) => {
    const { name, bytes } = readAttachment(desk, idIn(context), Number(context.req.query("position")));
    context.header("Content-Type", "application/octet-stream");
    context.header("Content-Disposition", `attachment; filename="${name.replace(/[^\w.-]/g, "_")}"`);
    return context.body(new Uint8Array(bytes));
  });
  app.get("/api/:page{figures|feedback}", (context) => {
    const seat = desk.seat(idIn(context));
    const packed = desk.figuresOf(seat);
    const result = { ...forStudent(seat.result), id: "", name: undefined, entry: undefined };
    const render = context.req.param("page") === "figures" ? renderFigures : renderPage;
    context.header("Content-Security-Policy", POLICIES.page);
    return context.html(render(result, packed ? unpackFigures(packed) : []));
  });
}

async function bodyOf<Schema extends TSchema>({ req }: Context, schema: Schema): Promise<Static<Schema>> {
  const body: unknown = await req.json().catch(() => undefined);
  return validated(schema, body, (problem) => new UsageError(problem));
}
