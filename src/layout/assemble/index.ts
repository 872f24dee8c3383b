import type { Node } from '../../record/types.ts'
import type { Bookmark, PageDraft } from '../draft.ts'
import { bodyStyleOf } from './blocks.ts'
import { joinContinuations } from './continuations.ts'
import { nestEntries } from './entries.ts'
import { findFurniture } from './furniture.ts'
import { findHeadings } from './headings/index.ts'
import { joinListingsOverPages } from './listings.ts'
import { nestLists } from './lists.ts'
import { linkNotes } from './notes.ts'
import { findStrayRows } from './stray-rows.ts'
import { joinTables } from './tables.ts'

/** Does all that needs more than one page. It consumes the drafts. `witnesses` give evidence, but no nodes. */
export function assemble(pages: PageDraft[], witnesses: PageDraft[] = [], outline: Bookmark[] = []): Node[] {
  const known = [...pages, ...witnesses].sort((a, b) => a.number - b.number)
  const body = bodyStyleOf(known.flatMap((page) => page.blocks))
  findFurniture(known, body)
  findStrayRows(pages)
  findHeadings(known, outline)
  for (const page of pages) linkNotes(page)
  const blocks = pages.flatMap((page) => page.blocks)
  return nestLists(nestEntries(joinListingsOverPages(joinContinuations(joinTables(blocks)))))
}
