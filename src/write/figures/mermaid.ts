// A diagram as a Mermaid flowchart, in the syntax that every version since 10 reads.
import type { Content, Diagram, Edge, Node } from '../../record/types.ts'
import { childrenOf } from '../nodes.ts'
import { plain } from '../plain.ts'
import { graphOf } from './diagram.ts'

const INDENT = '  '
const DIRECTIONS = new Map(Object.entries({ down: 'TD', up: 'BT', right: 'LR', left: 'RL' }))
/** What stands before and after a label. Mermaid draws no ellipse, and any shape that is not here is a rectangle. */
const BRACKETS = new Map(
  Object.entries({
    rounded: ['(', ')'],
    stadium: ['([', '])'],
    ellipse: ['([', '])'],
    circle: ['((', '))'],
    diamond: ['{', '}'],
    hexagon: ['{{', '}}'],
    parallelogram: ['[/', '/]'],
    trapezoid: ['[/', '\\]'],
    cylinder: ['[(', ')]'],
  }),
)

/** The characters that Mermaid would not show as they are, even between quotes. Each is written by its number. */
const SPECIAL = new RegExp(
  [
    /["`\\]/, // the end of a label, Markdown, and `\n`
    /[#&](?=[#\w])/, // entities
    /<(?![\s=\d])/, // tags
    /(?<=%)%|(?<=\$)\$|(?<=~)~/, // directives, maths and struck text
    /\*|(?<![\p{L}\d])_|_(?![\p{L}\d])/u, // emphasis
    /(?<=\])\(/, // links
    /^(?:[#>+=-]|\[(?=.*\]:))|(?<=^\d+)[.)](?= |$)/, // Markdown's blocks
    /(?<=fa[a-z]?):/, // icons
    /(?<=direction) /, // a statement, which is found anywhere in a line
    /(?<=styl)e|(?<=classDe)f/, // after these, the semicolon of an entity is taken off
    /ﬂ(?=°)|¶(?=ß)/, // Mermaid's own stand-ins for entities
  ]
    .map(({ source }) => source)
    .join('|'),
  'gu',
)

/** The source of a Mermaid flowchart, which shows each label as it is, whatever it holds. */
export function toMermaid(diagram: Diagram): string {
  const { vertices, edges } = graphOf(diagram)
  const names = new Map([...vertices.keys()].map((id, index) => [id, `n${index + 1}`]))
  const declare = (parent: Node): string[] =>
    childrenOf(parent, 'vertex').flatMap((vertex) => {
      const [name, label, members] = [names.get(vertex.id), quoted(vertex), declare(vertex)]
      if (members.length > 0) return [`subgraph ${name}[${label}]`, ...members.map((line) => INDENT + line), 'end']
      const [open, close] = BRACKETS.get(vertex.shape) ?? ['[', ']']
      return name + open! + label + close
    })
  const lines = [
    ...declare(diagram),
    ...edges.map((edge) => `${names.get(edge.from)} ${linkOf(edge)} ${names.get(edge.to)}`),
    ...[...vertices.values()]
      .filter(({ shape }) => shape === 'none')
      .map(({ id }) => `style ${names.get(id)} fill:none,stroke:none`),
  ]
  const head = `flowchart ${DIRECTIONS.get(diagram.direction ?? '') ?? 'TD'}`
  return `${[head, ...lines.map((line) => INDENT + line)].join('\n')}\n`
}

function linkOf(edge: Edge): string {
  const { directed, mutual, dashed } = edge
  const line = dashed ? '-.-' : directed || mutual ? '--' : '---'
  const link = mutual ? `<${line}>` : directed ? `${line}>` : line
  return edge.text.trim() ? `${link}|${quoted(edge)}|` : link
}

/** An empty label is an error, and a blank one is not. */
function quoted(content: Content): string {
  const lines = plain(content)
    .split(/[\n\r\u2028\u2029]/)
    .map((line) => line.replace(/[\s\p{Cc}]+/gu, ' ').trim())
    .filter(Boolean)
    .map((line) => line.replace(SPECIAL, (character) => `#${character.codePointAt(0)};`))
  return `"${lines.join('<br>') || ' '}"`
}
