import * as z from 'zod';
import { parseJson } from '../text/json.ts';

/** What a repairer made of one task, starting from an explorer's ranking. */
export const repairSchema = z.object({
  instance_id: z.string(),
  resolved: z.boolean(),
  /** The repairer's own cost, in US dollars. */
  price: z.number().nonnegative().optional(),
});
export type Repair = z.infer<typeof repairSchema>;

/** What SWE-bench's harness writes last. A patch that was empty, or that broke the run, was submitted and not resolved. */
const reportSchema = z.object({ submitted_ids: z.array(z.string()), resolved_ids: z.array(z.string()) });

/** mini-swe-agent's. */
const trajectorySchema = z.object({
  instance_id: z.string(),
  info: z.object({ model_stats: z.object({ instance_cost: z.number().nonnegative() }) }),
});

export interface RepairFile {
  name: string;
  text(): Promise<string>;
}

/** Reads the one report among some files, and the prices in any trajectories. Other files are passed over. */
export async function readRepairs(files: readonly RepairFile[], meanPrice?: number): Promise<Repair[]> {
  const reports = new Map<RepairFile, z.infer<typeof reportSchema>>();
  const prices = new Map<string, number>();
  for (const file of files.filter(({ name }) => /\.json$/i.test(name))) {
    const json = parseJson(await file.text());
    if (json === undefined) throw new Error(`${file.name} is not valid JSON. Mend it, or leave it out.`);
    const [report, trajectory] = [reportSchema.safeParse(json).data, trajectorySchema.safeParse(json).data];
    if (report) reports.set(file, report);
    if (trajectory) prices.set(trajectory.instance_id, trajectory.info.model_stats.instance_cost);
  }

  const [report] = reports.values();
  if (!report)
    throw new Error(
      'There is no SWE-bench report here: a .json file with "submitted_ids" and "resolved_ids".',
    );
  if (reports.size > 1)
    throw new Error(
      `There are several reports (${[...reports.keys()].map(({ name }) => name).join(', ')}). Keep one.`,
    );
  const resolved = new Set(report.resolved_ids);
  return [...new Set(report.submitted_ids)].map((instance_id) => ({
    instance_id,
    resolved: resolved.has(instance_id),
    price: prices.get(instance_id) ?? meanPrice,
  }));
}
