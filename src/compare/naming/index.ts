import type { Both, Difference, Region, Subject } from '../types.ts'

export async function nameRegions(_subjects: Both<Subject>, regions: Region[]): Promise<Difference[]> {
  return regions.map(({ change, boxes }) => ({ change, boxes, label: 'region' }))
}
