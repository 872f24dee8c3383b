// Mends the SMILES that OpenChemLib writes, so that other toolkits read the same molecule in it.

/** An atom between two opposite slashes, the second of which opens a branch; or closes a ring. */
const BEFORE_BRANCH = /(?:\/(?:[A-Z]|\[[^\]]+\])\(\\|\\(?:[A-Z]|\[[^\]]+\])\(\/)/y
const BEFORE_RING = /(\/(?:[A-Z]|\[[^\]]+\]))\\(?=[\d%])|(\\(?:[A-Z]|\[[^\]]+\]))\/(?=[\d%])/g

export function standardized(smiles: string): string {
  // It puts needless brackets around some aromatic atoms, and has a sign of its own for a wildcard.
  const plain = smiles.replace(/\[([nos])\]/g, '$1').replaceAll('[?]', '*')
  return withSidesApart(plain).replace(BEFORE_RING, '$1$2')
}

/**
 * It writes C/C(\F)=C/C, which puts both neighbours of an atom on one side of its double bond. The first slash is the
 * right one. Turning all those in the branch keeps the geometry of any double bond there.
 */
function withSidesApart(smiles: string): string {
  let text = smiles
  for (let at = 0; at < text.length; at++) {
    BEFORE_BRANCH.lastIndex = at
    if (!BEFORE_BRANCH.test(text)) continue
    const start = BEFORE_BRANCH.lastIndex - 1
    let end = start
    for (let depth = 1; depth > 0; end++) depth += Number(text[end] === '(') - Number(text[end] === ')')
    const turned = text.slice(start, end).replace(/[/\\]/g, (slash) => (slash === '/' ? '\\' : '/'))
    text = text.slice(0, start) + turned + text.slice(end)
  }
  return text
}
