import type { Lab } from "../lab/lab.ts";
import type { OwnLab } from "../own-labs/panel.ts";
import type { Machine } from "../own-labs/workshop.ts";
import { builtInPanel } from "../paper/built-in.ts";
import type { Panel } from "../paper/course.ts";

/** A lab may extend a built-in one and add checks of its own. Each part is then a lab by itself. */
export function builtInAndOwn(lab: Lab): { builtIn?: Lab; own?: OwnLab } {
  const [builtIn, own] = [false, true].map((isOwn) =>
    lab.checks.filter(({ design }) => (design !== undefined) === isOwn),
  );
  return {
    builtIn: builtIn.length > 0 || own.length === 0 ? { ...lab, checks: builtIn } : undefined,
    own: lab.folder && own.length > 0 ? { ...lab, folder: lab.folder, checks: own } : undefined,
  };
}

export function joined(panels: Panel[]): Panel {
  return {
    judges: Object.assign({}, ...panels.map(({ judges }) => judges)),
    drawFigures: panels.find(({ drawFigures }) => drawFigures)?.drawFigures,
    given: panels.flatMap(({ given = [] }) => given),
    async close() {
      await Promise.all(panels.map((panel) => panel.close?.()));
    },
  };
}

/** The judges of a lab whose paper is recorded, as in a kit. It imports nothing that sets a paper. */
export async function openPanel(lab: Lab, machine: Machine): Promise<Panel> {
  const { builtIn, own } = builtInAndOwn(lab);
  return joined([
    ...(builtIn ? [await builtInPanel()] : []),
    ...(own ? [(await import("../own-labs/panel.ts")).ownPanel(own, machine)] : []),
  ]);
}
