// Which series, categories and values of one chart are those of the other.
import type { ChartData, Datum, Series } from '../../interpret/chart/data.ts'
import { count } from '../../marks/collections.ts'
import type { Cell } from '../../record/types.ts'
import { evened, type Sameness } from '../parts/names.ts'
import { onBoth, Pairing } from '../parts/pairing.ts'
import type { Both } from '../types.ts'
import { type Tolerance, toleranceOf } from './tolerance.ts'

/** The share of its values that a series or category must keep, to be the same one under a new name. */
const KEPT_WHEN_RENAMED = 0.6

export interface Match extends Tolerance {
  data: Both<ChartData>
  series: Pairing<Series>
  /** Absent where the rows are places on a scale, and so have no names. */
  categories?: Pairing<Cell> | undefined
  /** For each pair of series. */
  values: Pairing<Datum>[]
}

export function matchData(data: Both<ChartData>, isSame: Sameness): Match {
  const tolerance = toleranceOf(data)
  const { agree, isOnScale, isSamePlace } = tolerance
  const categories = isOnScale
    ? undefined
    : pairByName(
        onBoth(data, (own) => own.categories),
        (cell) => cell,
        isSame,
      )

  const isSameRow = (a: Datum, b: Datum): boolean => {
    if (!a.category || !b.category) return a.cell.row === b.cell.row && !hasPartner(a) && !hasPartner(b)
    return categories ? categories.partnerOf(a.category) === b.category : isSamePlace(a.category, b.category)
  }
  const hasPartner = ({ category }: Datum) => category && categories?.partnerOf(category)
  const pairValues = (a: Series, b: Series): Pairing<Datum> => {
    const values = new Pairing([a.data, b.data])
    values.pairBy((first, second) => isSameRow(first, second) && 1 + Number(agree(first, second)))
    return values
  }
  const keptShare = (pairs: Both<Datum>[]): number => {
    const share = count(pairs, ([a, b]) => agree(a, b)) / (pairs.length || 1)
    return share >= KEPT_WHEN_RENAMED ? share : 0
  }

  const series = pairByName(
    onBoth(data, (own) => own.series),
    ({ name }) => name,
    isSame,
  )
  series.pairBy((a, b) => keptShare(pairValues(a, b).pairs))
  // Those without names go by their order, and a chart's only series is the other's.
  const isOnly = data.every((own) => own.series.length === 1)
  series.pairBy((a, b) => isOnly || (!a.name && !b.name))

  const valuesIn = (a: Cell, b: Cell) =>
    series.pairs.flatMap(([first, second]): Both<Datum>[] => {
      const [before, after] = [datumAt(first, a), datumAt(second, b)]
      return before && after ? [[before, after]] : []
    })
  const keepsItsPlace = (a: Cell, b: Cell) => {
    const [first, second] = [data[0].categories, data[1].categories]
    const [previous, otherPrevious] = [first[first.indexOf(a) - 1], second[second.indexOf(b) - 1]]
    return a.row === b.row || (previous !== undefined && categories?.partnerOf(previous) === otherPrevious)
  }
  categories?.pairBy((a, b) => keepsItsPlace(a, b) && keptShare(valuesIn(a, b)))
  return { ...tolerance, data, series, categories, values: series.pairs.map(([a, b]) => pairValues(a, b)) }
}

const datumAt = ({ data }: Series, category: Cell): Datum | undefined => data.find((own) => own.category === category)

/** Equal names go first, so that a slip of OCR never takes the partner of another. */
function pairByName<Part>(parts: Both<Part[]>, nameOf: (part: Part) => Cell | undefined, isSame: Sameness) {
  const pairing = new Pairing(parts)
  const keys = new Map(parts.flat().map((part) => [part, evened(nameOf(part)?.text ?? '')]))
  const areNamed = (a: Part, b: Part) => Boolean(keys.get(a) && keys.get(b))
  pairing.pairBy((a, b) => areNamed(a, b) && keys.get(a) === keys.get(b))
  pairing.pairBy((a, b) => areNamed(a, b) && isSame(nameOf(a)!.text, nameOf(b)!.text))
  return pairing
}
