// A screenshot, to ask questions of.
import { PNG } from "pngjs";

/** @typedef {[left: number, top: number, right: number, bottom: number]} Area */

/** The colour of each game's menus. */
export const ACCENTS = { defense: 0x3cb8ff, lander: 0xffc857, paintball: 0xff9a4d };

export class Picture {
  /** @param {Buffer} png */
  constructor(png) {
    this.png = png;
    this.image = PNG.sync.read(png);
  }

  /** The red, green and blue of each pixel. @param {Area} [area] */
  *pixels([left, top, right, bottom] = [0, 0, this.image.width, this.image.height]) {
    for (let y = top; y < bottom; y += 1) {
      for (let x = left; x < right; x += 1) {
        const at = 4 * (y * this.image.width + x);
        yield this.image.data.subarray(at, at + 3);
      }
    }
  }

  /** How many pixels have about the colour `hex`. @param {number} hex @param {Area} [area] */
  count(hex, area) {
    const wanted = [hex >> 16, (hex >> 8) & 255, hex & 255];
    let count = 0;
    for (const pixel of this.pixels(area)) count += Number(wanted.every((it, channel) => Math.abs(it - pixel[channel]) <= 16));
    return count;
  }

  /** The row of a menu's main button, which has the colour `accent`, where it crosses column `x`. @param {number} accent @param {number} x */
  buttonRow(accent, x) {
    const rows = [...Array(this.image.height).keys()].filter((y) => this.count(accent, [x, y, x + 1, y + 1]));
    return rows.length > 30 ? rows[rows.length >> 1] : undefined;
  }

  /** The share of pixels that plainly differ from those of `other`. @param {Picture} other @param {Area} [area] */
  differenceFrom(other, area) {
    const others = other.pixels(area);
    let [all, different] = [0, 0];
    for (const pixel of this.pixels(area)) {
      const theirs = others.next().value ?? [];
      all += 1;
      different += Number(pixel.some((it, channel) => Math.abs(it - theirs[channel]) > 24));
    }
    return different / all;
  }
}
