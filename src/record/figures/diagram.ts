import type { Content, NodeBase } from '../types.ts'

/** A flowchart or a diagram of relations. Its children are its `vertex` nodes, and then its `edge` nodes. */
export interface Diagram extends NodeBase {
  type: 'diagram'
  /** The way that most of its edges run. */
  direction?: 'down' | 'up' | 'right' | 'left'
}

/** One whose shape is `group` has the vertices inside it as its children. */
export interface Vertex extends NodeBase, Content {
  type: 'vertex'
  /** 'rectangle', 'rounded', 'stadium', 'ellipse', 'circle', 'diamond', 'hexagon', 'parallelogram', 'trapezoid',
   * 'cylinder', 'group', 'other', or 'none' for bare text. */
  shape: string
}

/** Its text is its label, and may be empty. */
export interface Edge extends NodeBase, Content {
  type: 'edge'
  /** The ids of vertices. */
  from: string
  to: string
  /** Whether it has an arrowhead at `to`. */
  directed: boolean
  /** It has one at `from` too. */
  mutual?: boolean
  dashed?: boolean
}
