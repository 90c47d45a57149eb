// A seeded source of choices.

export class Random {
  /** @param {number} seed */
  constructor(seed) {
    this.state = seed;
  }

  /** Thirty-two bits, by a Weyl sequence and an integer hash. */
  word() {
    this.state = (this.state + 0x9e3779b9) >>> 0;
    let bits = Math.imul(this.state ^ (this.state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return (bits ^ (bits >>> 15)) >>> 0;
  }

  /** Both ends included. @param {number} low @param {number} high */
  between(low, high) {
    return low + (this.word() % (high - low + 1));
  }

  /** @param {number} probability */
  chance(probability) {
    return this.word() < probability * 2 ** 32;
  }

  /** @template T @param {readonly T[]} items */
  pick(items) {
    return items[this.word() % items.length];
  }

  /** @template T @param {number} low @param {number} high @param {(index: number) => T} make */
  several(low, high, make) {
    return Array.from({ length: this.between(low, high) }, (_, index) => make(index));
  }

  /** Bits that favour what breaks arithmetic: runs of ones and of zeros, and their neighbours. @param {number} width */
  bits(width) {
    const uniform = (BigInt(this.word()) << 32n) | BigInt(this.word());
    const power = () => 1n << BigInt(this.between(0, width));
    const shapes = [
      () => uniform,
      () => uniform % power(),
      () => uniform * power(),
      () => power() - power(),
      () => power() + BigInt(this.between(-2, 1)),
      () => BigInt(this.between(-4, 8)),
    ];
    return BigInt.asUintN(width, this.pick(shapes)());
  }
}
