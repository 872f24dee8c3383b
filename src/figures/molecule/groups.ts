// What the words of a label stand for.

/** The bonds that an atom of each element may have, with the likeliest number first. */
export const VALENCES: ReadonlyMap<string, number[]> = new Map(
  Object.entries({
    'H D F Cl Br I Li Na K Cs Ag': [1],
    'O Mg Ca Zn Hg Cu Pd': [2],
    'N B Al Ga Bi': [3],
    'C Si Ge Sn Ti Zr Pt': [4],
    'P As Sb': [5, 3],
    'S Se Te': [6, 4, 2],
  }).flatMap(([symbols, valences]) => symbols.split(' ').map((symbol) => [symbol, valences] as const)),
)

const PHENYL = 'c1ccccc1'

/** Each group's SMILES, which starts at the atom that is bonded. */
export const GROUPS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    Me: 'C',
    Et: 'CC',
    'Pr nPr Prn': 'CCC',
    'iPr Pri isoPr iC3H7 isoC3H7 C3H7i': 'C(C)C',
    'Bu nBu Bun': 'CCCC',
    'iBu Bui isoBu iC4H9': 'CC(C)C',
    'sBu Bus secBu sC4H9 secC4H9': 'C(C)CC',
    'tBu But tertBu tC4H9 tertC4H9 C4H9t': 'C(C)(C)C',
    cPr: 'C1CC1',
    'Cy cHex': 'C1CCCCC1',
    'Hex nHex': 'CCCCCC',
    'Oct nOct': 'CCCCCCCC',
    'Ph C6H5 H5C6': PHENYL,
    C6F5: 'c1c(F)c(F)c(F)c(F)c1F',
    'Tol pTol': 'c1ccc(C)cc1',
    Mes: 'c1c(C)cc(C)cc1C',
    'Bn Bzl': `C${PHENYL}`,
    PMB: 'Cc1ccc(OC)cc1',
    PMP: 'c1ccc(OC)cc1',
    'Tr Trt': `C(${PHENYL})(${PHENYL})${PHENYL}`,
    Ac: 'C(C)=O',
    Bz: `C(=O)${PHENYL}`,
    Piv: 'C(=O)C(C)(C)C',
    'Boc BOC tBoc': 'C(=O)OC(C)(C)C',
    'Cbz CBz CBZ': `C(=O)OC${PHENYL}`,
    'Fmoc FMOC': 'C(=O)OCC1c2ccccc2-c2ccccc12',
    Alloc: 'C(=O)OCC=C',
    Troc: 'C(=O)OCC(Cl)(Cl)Cl',
    Ms: 'S(C)(=O)=O',
    Tf: 'S(=O)(=O)C(F)(F)F',
    'Ts Tos': 'S(=O)(=O)c1ccc(C)cc1',
    TMS: '[Si](C)(C)C',
    TES: '[Si](CC)(CC)CC',
    'TBS TBDMS': '[Si](C)(C)C(C)(C)C',
    TIPS: '[Si](C(C)C)(C(C)C)C(C)C',
    TBDPS: `[Si](${PHENYL})(${PHENYL})C(C)(C)C`,
    MOM: 'COC',
    MEM: 'COCCOC',
    SEM: 'COCC[Si](C)(C)C',
    THP: 'C1CCCCO1',
    'Bpin BPin pinB': 'B1OC(C)(C)C(C)(C)O1',
    N3: 'N=[N+]=[N-]',
    'PO3H2 H2O3P': 'P(=O)(O)O',
  }).flatMap(([names, smiles]) => names.split(' ').map((name) => [name, smiles] as const)),
)

/** What stands for any of several groups, such as R1 or Ar. */
export const VARIABLE = /(?:Ar|Alk|Hal|Het|PG|[RXYZ](?![a-z])|R[a-f])\d{0,2}['′’″]*/

/** What is written beside a molecule as a part of its salt or its crystal, though it has no charge. */
export const ADDUCT = /^(HCl|HBr|HI|H2O|H2SO4|CF3CO2H|CF3COOH|CH3SO3H|CH3COOH)$/
