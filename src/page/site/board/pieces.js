// The pieces on a board, and how they move from one position to the next.

import { motionTime, svg } from '../dom.js';
import { same } from './grid.js';

/** @import {Grid} from './grid.js' */
/** @import {Piece, Spot} from '../types.js' */
/**
 * A move to animate, of which the first `seen` hops have been shown already.
 * @typedef {{path: Spot[], taken: Spot[][], seen?: number}} Motion
 */

const HOP_MS = 230;
const LONGEST_MOVE_MS = 1800;
const FADE_MS = 200;

/** @param {[number, number]} point @param {number} scale */
function placed([x, y], scale = 1) {
  return `translate(${x}px, ${y}px) scale(${scale})`;
}

export class Pieces {
  element = svg('g', 'pieces');
  /** @type {Map<string, {piece: Piece, node: SVGElement}>} */
  #drawn = new Map();

  clear() {
    this.#drawn.clear();
    this.element.replaceChildren();
  }

  /** @param {Spot} spot */
  at(spot) {
    return [...this.#drawn.values()].find(({ piece }) => !piece.faded && same(piece.at, spot));
  }

  /**
   * Holds the piece of `spot` under the pointer.
   * @param {Spot} spot
   * @param {[number, number]} point
   */
  carry(spot, point) {
    const node = this.at(spot)?.node;
    if (!node) return;
    if (node.nextSibling) this.element.append(node);
    node.style.transform = placed(point, 1.12);
  }

  /** @param {Grid} grid @param {Piece[]} pieces @param {Motion} [motion] */
  draw(grid, pieces, motion) {
    this.element.getAnimations({ subtree: true }).forEach((animation) => animation.finish());
    const path = motion?.path.slice(motion.seen) ?? [];
    const taken = motion?.taken.slice(motion.seen) ?? [];
    const hopTime = motionTime(Math.min(HOP_MS, LONGEST_MOVE_MS / Math.max(1, taken.length)));
    /**
     * A piece changes just as the jump passes over it.
     * @param {Piece} piece
     * @returns {KeyframeAnimationOptions}
     */
    const timing = (piece) => {
      const hop = taken.findIndex((spots) => spots.some((spot) => same(spot, piece.at)));
      return {
        duration: motionTime(FADE_MS),
        delay: hop < 0 ? 0 : (hop + 0.5) * hopTime,
        fill: 'backwards',
      };
    };
    const wasTaken = (/** @type {Piece} */ piece) =>
      motion?.taken.flat().some((spot) => same(spot, piece.at));

    const before = this.#drawn;
    this.#drawn = new Map();
    for (const piece of pieces) {
      const key = `${piece.kind} ${piece.at}`;
      const old = before.get(key);
      before.delete(key);
      const node =
        old?.node ?? svg('g', { 'data-piece': key }, svg('use', { href: `#${piece.kind}` }));
      if (!old) this.element.prepend(node);
      this.#drawn.set(key, { piece, node });
      node.style.transform = placed(grid.centre(piece.at));
      node.classList.toggle('faded', !!piece.faded);
      if (piece.faded && !old?.piece.faded) node.animate({ opacity: 1, offset: 0 }, timing(piece));
      if (!old && wasTaken(piece)) node.animate({ opacity: [0, 1] }, timing(piece));
    }
    for (const { piece, node } of before.values()) {
      if (!wasTaken(piece)) node.remove();
      else
        node.animate({ opacity: 0 }, { ...timing(piece), fill: 'both' }).onfinish = () =>
          node.remove();
    }
    const mover = motion && this.at(motion.path[motion.path.length - 1]);
    if (!mover) return;
    this.element.append(mover.node);
    if (path.length > 1) {
      mover.node.animate(flight(grid, path, taken), hopTime * taken.length);
    } else if (motion.path.length === 1) {
      const dropped = {
        transform: placed(grid.centre(mover.piece.at), 1.35),
        opacity: 0,
        offset: 0,
      };
      mover.node.animate(dropped, { duration: motionTime(FADE_MS), easing: 'ease-out' });
    }
  }
}

/**
 * A piece slides for a step, and rises towards the eye for a jump.
 * @param {Grid} grid
 * @param {Spot[]} path
 * @param {Spot[][]} taken
 */
function flight(grid, path, taken) {
  const points = path.map((spot) => grid.centre(spot));
  const hops = taken.flatMap((over, hop) => {
    const [[x, y], [toX, toY]] = points.slice(hop);
    return [
      { transform: placed([x, y]), easing: 'ease-in' },
      {
        transform: placed([(x + toX) / 2, (y + toY) / 2], over.length ? 1.25 : 1),
        easing: 'ease-out',
      },
    ];
  });
  return [...hops, { transform: placed(points[points.length - 1]) }];
}
