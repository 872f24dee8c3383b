// High dynamic range to ordinary colours, as a player shows it. As stored, it is grey and pale. These filters are in
// every build of ffmpeg, which its own tone mapper is not.

/** The light up to so many times that of white paper is told apart. */
const HEADROOM = 4
/** Light up to this share of white is kept as it is, and the rest is eased into what is left. */
const KNEE = 0.7
const LEVEL = '(val/maxval)'

/** By ffprobe's name of the transfer: a level's light over that of white paper, after ITU-R BT.2100 and BT.2408. */
const LIGHT: Record<string, string> = {
  smpte2084: `st(0,pow(${LEVEL},1/78.84375));pow(max(ld(0)-0.8359375,0)/(18.8515625-18.6875*ld(0)),6.27739)*10000/203`,
  'arib-std-b67': `pow(if(lte(${LEVEL},0.5),${LEVEL}^2/3,(exp((${LEVEL}-0.55991)/0.17883)+0.28467)/12)/0.26496,1.2)`,
}

/** From the primaries of BT.2020 to those of BT.709. */
const PRIMARIES = 'rr=1.6605:rg=-0.5876:rb=-0.0728:gr=-0.1246:gg=1.1329:gb=-0.0083:br=-0.0182:bg=-0.1006:bb=1.1187'

const eachChannel = (formula: string): string => `lutrgb=${[...'rgb'].map((one) => `${one}='${formula}'`).join(':')}`

/** The filters for frames of this transfer; none for an ordinary one. */
export function toneFilters(transfer = ''): string[] {
  if (!Object.hasOwn(LIGHT, transfer)) return []
  const light = `${LEVEL}*${HEADROOM}`
  const eased = `if(lte(${light},${KNEE}),${light},1-(1-${KNEE})*exp((${KNEE}-${light})/(1-${KNEE})))`
  return [
    'format=rgb48le',
    eachChannel(`${LIGHT[transfer]}*maxval/${HEADROOM}`),
    `colorchannelmixer=${PRIMARIES}`,
    eachChannel(`pow(${eased},1/2.4)*maxval`),
  ]
}
