// What the detector and the classifier share.
import type { Bitmap } from '../../marks/types.ts'
import { doubting } from '../models/checks.ts'
import type { ModelId } from '../models/index.ts'
import type { Inference, Outputs, Tensor } from '../onnx/types.ts'
import type { Services } from '../services.ts'

/** Weights of another shape fail to build, and a user's own of the same shape are welcome, so there is no sample. */
export async function look(
  id: ModelId,
  built: Inference['built'],
  { width, height, pixels }: Bitmap,
  others: Tensor[],
  services: Services,
): Promise<Outputs> {
  const found = await services.findModel(id)
  const inputs = [{ shape: [1, height, width, 4], data: pixels }, ...others]
  return services
    .infer({ path: found.files.model!, built, content: found.content, inputs })
    .catch(doubting([found], services))
}
