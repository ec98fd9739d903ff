import { unknownName } from "../nearest-name.ts";
import { builtInContents } from "../paper/built-in.ts";
import { PROGRAM_STEP } from "../paper/paper.ts";
import { type CheckDesign, LabProblem, scopeOf } from "./declarations.ts";
import type { Lab, LabCheck } from "./lab.ts";
import type { LabFile } from "./schema.ts";

type Steps = NonNullable<LabFile["steps"]>;
type Setting = NonNullable<NonNullable<Steps[string]>[string]>;

function parts(setting: Setting): [Partial<Omit<LabCheck, "design">>, CheckDesign] {
  const entries = Object.entries(typeof setting === "number" ? { points: setting } : setting);
  const isRubric = ([field]: [string, unknown]): boolean =>
    ["points", "hidden", "waived", "bonus"].includes(field);
  return [
    Object.fromEntries(entries.filter(isRubric)),
    Object.fromEntries(entries.filter((entry) => !isRubric(entry))),
  ];
}

const isEmpty = (design: CheckDesign): boolean => Object.keys(design).length === 0;

/** What a file says of how its checks work, which only a lab with checks of its own has reason to. */
export function designsIn(steps: Steps = {}): CheckDesign[] {
  const settings = Object.values(steps).flatMap((checks) => Object.values(checks ?? {}));
  return settings
    .flatMap((setting) => (setting ? [parts(setting)[1]] : []))
    .filter((design) => !isEmpty(design));
}

/** The checks of `lab`, which are still those that it inherits, after one file's changes. */
export function applySteps(lab: Lab, steps: Steps): LabCheck[] {
  const builtIn = builtInContents().checks;
  const checks = new Map(lab.checks.map((check) => [`${check.step}.${check.id}`, check]));
  for (const [step, settings] of Object.entries(steps)) {
    const inherited = lab.checks.filter((check) => check.step === step);
    const isOwnStep = lab.folder !== undefined && inherited.every(({ design }) => design);
    const ids = (isOwnStep ? inherited : [...builtIn, ...inherited]).flatMap((check) =>
      check.step === step ? [check.id] : [],
    );
    if (ids.length === 0 && !(isOwnStep && settings)) {
      const names = (isOwnStep ? lab.checks : builtIn).map((check) => check.step);
      const offer = lab.folder ? "" : ' To grade a function of your own, name your "solution".';
      throw new LabProblem(`steps.${step}: ${unknownName("step", step, names)}${offer}`);
    }
    for (const [id, setting] of settings
      ? Object.entries(settings)
      : ids.map((each) => [each, null] as const)) {
      const key = `${step}.${id}`;
      const earlier = checks.get(key);
      const [rubric, design] = parts(setting ?? {});
      const isOwn = earlier
        ? earlier.design !== undefined
        : setting !== null && (isOwnStep || !isEmpty(design));
      if (!isOwn && !ids.includes(id))
        throw new LabProblem(`steps.${key}: ${unknownName(`check of ${step}`, id, ids)}`);
      if (setting === null) {
        checks.delete(key);
        continue;
      }
      const { points, hidden = false, waived, bonus } = { ...earlier, ...rubric };
      if (points === undefined) throw new LabProblem(`steps.${key}.points: a new check needs its points.`);
      if (!isEmpty(design) && (!isOwn || (!isOwnStep && !lab.program))) {
        throw new LabProblem(
          `steps.${key}.${Object.keys(design)[0]}: ${step} is built in, so its checks take only "points", "hidden", "waived" and "bonus".`,
        );
      }
      const own = isOwn && { design: checked(lab, { ...earlier?.design, ...design }, `steps.${key}`) };
      checks.set(key, {
        step,
        id,
        points,
        hidden,
        ...(waived && { waived }),
        ...(bonus && { bonus }),
        ...own,
      });
    }
  }
  return [...checks.values()];
}

function checked(lab: Lab, design: CheckDesign, field: string): CheckDesign {
  const ways = (["judge", "ignores", "leaks"] as const).filter((way) => design[way] !== undefined);
  if (ways.length > 1)
    throw new LabProblem(`${field}: "${ways[0]}" and "${ways[1]}" do not combine. Make them two checks.`);
  if (design.leaks && !(lab.program && field.startsWith(`steps.${PROGRAM_STEP}.`)))
    throw new LabProblem(
      `${field}.leaks: it belongs under the step "program", in a lab that has "program": {}.`,
    );
  if (design.leaks && design.scenario)
    throw new LabProblem(`${field}: "leaks" and "scenario" do not combine. Make them two checks.`);
  scopeOf(lab, design, field);
  return design;
}
