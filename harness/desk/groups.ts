import { groupBy } from "../collections.ts";
import { stepNames } from "../lab/lab.ts";
import { checkName } from "../marks/entered-points.ts";
import { NOTE } from "../marks/entries.ts";
import type { CheckResult } from "../scoring/result.ts";
import { addPoints, earnsPoints } from "../scoring/score.ts";
import { digest } from "../store/digest.ts";
import type { Desk, Seat } from "./desk.ts";
import type { Group } from "./views.ts";

const ways = new WeakMap<Seat, Map<string, string>>();

/**
 * For each step that the student failed, the key of their group: the checks that they lost, with the mistakes
 * that explain them in full, or else the results themselves.
 */
export function waysOf(seat: Seat): Map<string, string> {
  const known = ways.get(seat);
  if (known) return known;
  const { result, findings } = seat;
  const lost = result.failure ? [] : result.checks.filter((check) => !earnsPoints(check));
  const keys = [...groupBy(lost, ({ step }) => step)].flatMap(([step, checks]): Array<[string, string]> => {
    const lead = leadOf(checks);
    if (!lead || lead.notStarted) return [];
    const named = lead.hasOtherFault ? undefined : (lead.mistakes ?? lead.mistake);
    const way = named ?? findings?.behaviours?.[step] ?? [lead.message, lead.counterexample];
    const losses = checks.map(({ id, status, credit }) => [id, status, credit]);
    return [[step, `${step}:${digest([way, losses]).slice(0, 8)}`]];
  });
  ways.set(seat, new Map(keys));
  return new Map(keys);
}

function leadOf(checks: CheckResult[]): CheckResult | undefined {
  return checks.find((check) => check.status === "failed" && !earnsPoints(check));
}

export function stepField({ columns }: Desk, step: string): string {
  return columns.find(({ header }) => header === `step ${step}`)?.header ?? step;
}

/** In the lab's order, and the largest first. */
export function groupsOf(desk: Desk): Group[] {
  const all = [...desk.seats.values()].flatMap((seat) =>
    [...waysOf(seat)].map(([step, key]) => ({ seat, step, key })),
  );
  const steps = stepNames(desk.run.lab);
  return [...groupBy(all, ({ key }) => key)]
    .map(([key, same]) => groupOf(desk, key, same))
    .sort((a, b) => b.members.length - a.members.length || steps.indexOf(a.step) - steps.indexOf(b.step));
}

function groupOf(desk: Desk, key: string, members: Array<{ seat: Seat; step: string }>): Group {
  const [{ step }] = members;
  const [field, seats] = [stepField(desk, step), members.map(({ seat }) => seat)];
  const checks = seats[0].result.checks.filter((check) => check.step === step);
  const fields = [field, ...checks.map(checkName)];
  const entriesOf = ({ settled }: Seat, names: string[]) =>
    names.flatMap((name) => settled.claims.get(name) ?? []).map(({ entry }) => entry);
  const given = seats.map((seat) => entriesOf(seat, [field, NOTE]).filter(({ group }) => group === key));
  const latest = given.flat().sort((a, b) => (b.at ?? "").localeCompare(a.at ?? ""));
  const points = latest.find(({ set }) => set !== NOTE);
  const lead = leadOf(checks);
  return {
    key,
    step,
    field,
    mistake: lead?.mistakes?.join(", ") ?? lead?.mistake,
    message: lead?.message,
    example: lead?.counterexample,
    earned: addPoints(
      checks.map((check) => check.maxPoints * (earnsPoints(check) ? 1 : (check.credit ?? 0))),
    ),
    outOf: addPoints(checks.map(({ maxPoints }) => maxPoints)),
    members: seats.map((seat, index) => ({
      id: seat.result.id,
      work: seat.dossier.work,
      isApart: entriesOf(seat, fields).some(({ group }) => group !== key),
      isCovered: given[index].length > 0,
    })),
    points: points && Number(points.value),
    comment: points?.reason ?? latest.find(({ set }) => set === NOTE)?.value?.toString(),
    seen: latest.map(({ id }) => id),
  };
}
