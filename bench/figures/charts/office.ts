// A chart as a flat OpenDocument drawing, which LibreOffice lays out and converts.
import type { Spec } from './specs.ts'

const SPACES = Object.entries({
  office: 'office',
  style: 'style',
  text: 'text',
  table: 'table',
  draw: 'drawing',
  chart: 'chart',
  number: 'datastyle',
  fo: 'xsl-fo-compatible',
  svg: 'svg-compatible',
})
  .map(([prefix, name]) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`)
  .join(' ')
const CLASSES = {
  bar: 'bar',
  stack: 'bar',
  mixed: 'bar',
  line: 'line',
  area: 'area',
  scatter: 'scatter',
  pie: 'circle',
  ring: 'ring',
}
const LEGENDS = { inside: 'top', right: 'end', below: 'bottom', direct: 'start' }
const WHOLE = '<number:number number:decimal-places="0" number:min-integer-digits="1" number:grouping="true"/>'
const TICKS = {
  plain: '<number:number number:min-integer-digits="1"/>',
  grouped: WHOLE,
  percent: `${WHOLE}<number:text> %</number:text>`,
  dollars: `<number:text>$</number:text>${WHOLE}`,
}

const document = (kind: string, inside: string) =>
  `<office:document ${SPACES} office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.${kind}">${inside}</office:document>`
const titled = (text: string) => text && `<chart:title chart:style-name="plain"><text:p>${text}</text:p></chart:title>`
const isRound = ({ form }: Spec) => form === 'pie' || form === 'ring'

export function officeDrawing(spec: Spec): string {
  const [width, height] = spec.size
  const size = `svg:width="${width}in" svg:height="${height}in"`
  const chart = `<office:automatic-styles>${stylesOf(spec)}</office:automatic-styles>
    <office:body><office:chart><chart:chart ${size} chart:class="chart:${classOf(spec)}">
    ${titled(spec.title)}${legendOf(spec)}${plotOf(spec)}${tableOf(spec)}</chart:chart></office:chart></office:body>`
  return `<?xml version="1.0" encoding="UTF-8"?>\n${document(
    'graphics',
    `<office:styles/><office:automatic-styles><style:page-layout style:name="sheet">
    <style:page-layout-properties fo:margin="0in" fo:page-width="${width}in" fo:page-height="${height}in"/>
    </style:page-layout></office:automatic-styles>
    <office:master-styles><style:master-page style:name="master" style:page-layout-name="sheet"/></office:master-styles>
    <office:body><office:drawing><draw:page draw:master-page-name="master"><draw:frame svg:x="0in" svg:y="0in" ${size}>
    <draw:object>${document('chart', chart)}</draw:object></draw:frame></draw:page></office:drawing></office:body>`,
  )}`
}

const classOf = ({ form, domain }: Spec) => (domain === 'numbers' ? 'scatter' : CLASSES[form])

function legendOf(spec: Spec): string {
  const isNeeded = isRound(spec) ? spec.legend !== 'direct' : spec.series.length > 1
  return isNeeded ? `<chart:legend chart:legend-position="${LEGENDS[spec.legend]}" chart:style-name="plain"/>` : ''
}

function stylesOf(spec: Spec): string {
  const { form, colors } = spec
  const style = (name: string, chart: string, graphic = '', format = '') =>
    `<style:style style:name="${name}" style:family="chart" ${format && `style:data-style-name="${format}"`}>
    <style:chart-properties ${chart}/><style:graphic-properties ${graphic}/>
    <style:text-properties fo:font-family="${spec.font}" fo:font-size="${spec.fontSize}pt"/></style:style>`
  const axis = 'chart:display-label="true" chart:link-data-style-to-source="false"'
  const gray = 'svg:stroke-color="#b3b3b3"'
  const isMarked = form === 'scatter' || spec.markers
  const labels = `chart:data-label-number="${spec.printed ? 'value' : 'none'}" chart:data-label-text="${isRound(spec) && spec.legend === 'direct'}"`
  const paint = (color: string, at: number) =>
    style(
      `paint${at}`,
      `${labels} chart:symbol-type="${isMarked ? 'automatic' : 'none'}" chart:pie-offset="${spec.exploded && at === 1 ? 15 : 0}"`,
      `draw:fill-color="${color}" svg:stroke-color="${color}" svg:stroke-width="0.06cm"
      draw:stroke="${form === 'line' || (form === 'mixed' && at > 0) ? 'solid' : 'none'}"`,
    )
  return [
    `<number:number-style style:name="amount">${TICKS[spec.ticks]}</number:number-style>`,
    '<number:date-style style:name="day"><number:year number:style="long"/><number:text>-</number:text><number:month number:style="long"/><number:text>-</number:text><number:day number:style="long"/></number:date-style>',
    style('plain', ''),
    style('plot', `chart:vertical="${spec.horizontal}" chart:stacked="${form === 'stack' || form === 'area'}"`),
    style(
      'keys',
      `${axis} text:line-break="true" chart:axis-label-position="outside-start" ${spec.turn ? `style:rotation-angle="${spec.turn}"` : ''}`,
      gray,
      spec.domain === 'dates' ? 'day' : '',
    ),
    style('values', `${axis} chart:logarithmic="${spec.log}"`, gray, 'amount'),
    style('second', `${axis} chart:axis-position="end"`, gray),
    style('grid', '', gray),
    style(
      'wall',
      '',
      `${gray} draw:stroke="solid" draw:fill="${spec.whim < 0.3 ? 'solid' : 'none'}" draw:fill-color="#eeeeee"`,
    ),
    ...colors.map(paint),
  ].join('\n')
}

function plotOf(spec: Spec): string {
  const { keys, series, form } = spec
  const range = (column: number) => `local-table.$${'ABCDE'[column]}$2:.$${'ABCDE'[column]}$${keys.length + 1}`
  const isScatter = classOf(spec) === 'scatter'
  const axis = (dimension: string, name: string, style: string, inside: string) =>
    `<chart:axis chart:dimension="${dimension}" chart:name="${name}" chart:style-name="${style}">${inside}</chart:axis>`
  const categories = isScatter ? '' : `<chart:categories table:cell-range-address="${range(0)}"/>`
  const grid = spec.grid ? '<chart:grid chart:style-name="grid" chart:class="major"/>' : ''
  const points = keys.map((_, row) => `<chart:data-point chart:style-name="paint${row}"/>`).join('')
  const drawn = series.map(
    (_, at) => `<chart:series chart:style-name="paint${at}" chart:values-cell-range-address="${range(at + 1)}"
    chart:label-cell-address="local-table.$${'BCDE'[at]}$1" chart:class="chart:${form === 'mixed' && at > 0 ? 'line' : isRound(spec) ? 'circle' : classOf(spec)}"
    chart:attached-axis="${spec.second && at === series.length - 1 ? 'secondary' : 'primary'}-y">
    ${isScatter ? `<chart:domain table:cell-range-address="${range(0)}"/>` : ''}${isRound(spec) ? points : ''}</chart:series>`,
  )
  const axes = isRound(spec)
    ? axis('x', 'primary-x', 'plain', categories)
    : axis('x', 'primary-x', 'keys', titled(spec.keyTitle) + categories) +
      axis('y', 'primary-y', 'values', titled(spec.valueTitle) + grid) +
      (spec.second ? axis('y', 'secondary-y', 'second', '') : '')
  return `<chart:plot-area chart:style-name="plot" chart:data-source-has-labels="both">
    ${axes}${drawn.join('')}<chart:wall chart:style-name="wall"/></chart:plot-area>`
}

function tableOf({ keys, series, domain }: Spec): string {
  const cell = (value: string | number) =>
    `<table:table-cell office:value-type=${typeof value === 'number' ? `"float" office:value="${value}"` : '"string"'}><text:p>${value}</text:p></table:table-cell>`
  const row = (values: (string | number)[]) => `<table:table-row>${values.map(cell).join('')}</table:table-row>`
  const rows = keys.map((key, at) =>
    row([domain === 'numbers' ? Number(key) : key, ...series.map(({ values }) => values[at]!)]),
  )
  return `<table:table table:name="local-table">
    <table:table-header-columns><table:table-column/></table:table-header-columns>
    <table:table-columns><table:table-column table:number-columns-repeated="${series.length}"/></table:table-columns>
    <table:table-header-rows>${row(['', ...series.map(({ name }) => name)])}</table:table-header-rows>
    <table:table-rows>${rows.join('')}</table:table-rows></table:table>`
}
