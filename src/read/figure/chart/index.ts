import type { Tracer } from '../canvas.ts'
import { mayBeChart } from './gate.ts'

export const chartTracer: Tracer = async (canvas, insisted) =>
  insisted || mayBeChart(canvas) ? (await import('./trace.ts')).traceChart(canvas) : undefined
