import { randomBytes } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { timingSafeEqual } from "hono/utils/buffer";

/** Any port, since a marker may come through a tunnel. A name that somebody else controls is never taken. */
const LOOPBACK = /^(127\.0\.0\.1|localhost)(:\d+)?$/;

export interface Keys {
  /** Opens the class. */
  token: string;
  /** Opens only our own scripts and fonts. The frame that shows students' files knows this one alone. */
  assets: string;
}

export function newKeys(): Keys {
  return { token: randomBytes(24).toString("hex"), assets: randomBytes(12).toString("hex") };
}

const CLOSED = "default-src 'none'; base-uri 'none'; form-action 'none'";

/** Content security policies. `assets` is the address of that folder. */
export const POLICIES = {
  desk: (assets: string) =>
    `${CLOSED}; script-src ${assets}; style-src ${assets}; connect-src 'self'; frame-src 'self'; img-src data:; frame-ancestors 'none'`,
  /** It has no origin, and can reach nothing but our scripts and fonts. */
  viewer: (assets: string) =>
    `sandbox allow-scripts; ${CLOSED}; script-src ${assets} 'wasm-unsafe-eval'; worker-src blob:; style-src ${assets} 'unsafe-inline'; connect-src ${assets}; font-src ${assets} data: blob:; img-src data: blob:`,
  /** Our own pages of feedback, which carry a stricter policy within. */
  page: "sandbox allow-scripts; frame-ancestors 'self'",
  data: `sandbox; ${CLOSED}`,
};

/** Lets in only requests that name this machine, come from the desk's own page, and bring a key. */
export function guard({ token, assets }: Keys): MiddlewareHandler {
  return async (context, next) => {
    const { req } = context;
    context.header("Content-Security-Policy", POLICIES.data);
    context.header("X-Content-Type-Options", "nosniff");
    context.header("Referrer-Policy", "no-referrer");
    context.header("Cache-Control", "no-store");
    const [host = "", origin] = [req.header("Host"), req.header("Origin")];
    const isAsset = req.method === "GET" && req.path.startsWith(`/assets/${assets}/`);
    const isOurs = origin === undefined || origin === `http://${host}` || (isAsset && origin === "null");
    if (!LOOPBACK.test(host) || !isOurs) return context.text("The desk answers only its own page.", 403);
    if (!isAsset && !(await timingSafeEqual(req.query("token") ?? "", token)))
      return context.text(
        "Open the whole address that `labgrade review` printed. It is new at each start.",
        403,
      );
    return next();
  };
}
