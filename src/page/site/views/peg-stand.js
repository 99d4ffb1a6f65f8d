// The picture of a peg game: pegs on a stand, and disks that fly between them.

import { fill, motionTime, svg } from '../dom.js';

const PITCH = 150;
const DISK = { width: 112, height: 28 };
/** A taller pile is drawn at this height, and its count tells the rest. */
const TALLEST = 12;
const FLIGHT_MS = 550;

export class PegStand {
  #changes = svg('g');
  element = svg('svg', { class: 'peg-stand', role: 'img' });
  /** @type {number[]} */
  #heights = [];
  #left = 0;

  /**
   * @param {number[]} counts
   * @param {boolean} isMove Whether the disks fly from where they were.
   */
  show(counts, isMove) {
    const total = counts.reduce((sum, count) => sum + count);
    const floor = 150 + DISK.height * Math.max(9, Math.min(total, TALLEST));
    const width = Math.max(5, counts.length) * PITCH + 60;
    const [before, heights] = [this.#heights, counts.map((count) => Math.min(count, TALLEST))];
    [this.#heights, this.#left] = [heights, (width - (counts.length - 1) * PITCH) / 2];
    const place = (/** @type {number} */ peg, /** @type {number} */ level) =>
      `translate(${this.#x(peg)}px, ${floor - (level + 1) * DISK.height}px)`;
    const aloft = (/** @type {number} */ peg) => `translate(${this.#x(peg)}px, 66px)`;
    const lifted = before.flatMap((height, peg) =>
      Array.from({ length: Math.max(0, height - heights[peg]) }, (_, index) => [
        peg,
        height - 1 - index,
      ]),
    );

    const disks = heights.flatMap((height, peg) =>
      Array.from({ length: height }, (_, level) => {
        const disk = svg(
          'g',
          'disk',
          svg('rect', { x: -DISK.width / 2, width: DISK.width, height: DISK.height - 2, rx: 13 }),
          svg('path', { d: 'M-40 7H40' }),
        );
        disk.style.transform = place(peg, level);
        const [source, from] = (isMove && level >= before[peg] && lifted.shift()) || [];
        if (source !== undefined && from !== undefined) {
          const transform = [place(source, from), aloft(source), aloft(peg), place(peg, level)];
          const delay = motionTime(50 * (level - before[peg]));
          disk.animate(
            { transform },
            { duration: motionTime(FLIGHT_MS), delay, easing: 'ease-in-out', fill: 'backwards' },
          );
        }
        return disk;
      }),
    );
    const pegs = counts.map((count, peg) => {
      const [x, isGoal] = [this.#x(peg), peg === counts.length - 1];
      return svg(
        'g',
        isGoal ? 'peg goal-peg' : 'peg',
        svg('rect', { x: x - 7, y: 105, width: 14, height: floor - 95, rx: 7 }),
        svg('text', { class: 'count', x, y: floor + 62 }, String(count)),
        svg(
          'text',
          { class: 'name', x, y: floor + 90 },
          isGoal ? `Peg ${peg + 1} · goal` : `Peg ${peg + 1}`,
        ),
      );
    });
    const stand = {
      x: this.#left - PITCH / 2,
      y: floor,
      width: counts.length * PITCH,
      height: 20,
      rx: 8,
    };
    this.element.setAttribute('viewBox', `0 0 ${width} ${floor + 120}`);
    this.element.setAttribute('aria-label', `Disks on the pegs: ${counts.join(', ')}`);
    this.element.style.minWidth = `${counts.length * 44}px`;
    fill(this.element, ...pegs, svg('rect', { class: 'stand', ...stand }), ...disks, this.#changes);
    this.preview([]);
  }

  /**
   * Writes above each peg what a rule would do to it.
   * @param {number[]} changes
   */
  preview(changes) {
    fill(
      this.#changes,
      ...changes.map(
        (change, peg) =>
          change !== 0 &&
          svg(
            'text',
            { class: `change ${change > 0 ? 'gain' : 'cost'}`, x: this.#x(peg), y: 75 },
            signed(change),
          ),
      ),
    );
  }

  /** @param {number} peg */
  #x(peg) {
    return this.#left + peg * PITCH;
  }
}

/** @param {number} change */
export function signed(change) {
  return change > 0 ? `+${change}` : `−${-change}`;
}
