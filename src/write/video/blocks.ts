// What a video's notes are made of. Markdown and text each have their way to write these.
import type { Time } from '../../record/time.ts'
import type { Content, Node } from '../../record/types.ts'

export interface Line {
  content: Content
  /** In Markdown, a link to this moment opens the line. */
  time?: Time
  /** Puts that link at the end. */
  linkLast?: boolean
}

export interface Item extends Line {
  under?: Block[]
}

export type Block =
  | ({ kind: 'heading'; level: number } & Line)
  | ({ kind: 'paragraph' } & Line)
  /** What was said, set apart from what was shown. */
  | { kind: 'quote'; lines: Line[] }
  /** Short lines after a label, in one paragraph. */
  | { kind: 'row'; label: string; lines: Line[] }
  | { kind: 'list'; items: Item[]; numbered?: boolean }
  /** Text has no pictures. */
  | { kind: 'picture'; file: string; alt: string }
  /** Written as they are in a page. */
  | { kind: 'nodes'; nodes: readonly Node[] }
