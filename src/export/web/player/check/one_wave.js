// Compares one wave, as measured, with the right one. Each aspect is judged apart. Twin: diagnosis/one_wave.rs.
import { LEAST_MOTION, wrapped } from "player/check/wave_probe.js";
import { finding, list, number, ratio, say } from "player/check/words.js";
import {
  TAU,
  degrees,
  distance,
  dot,
  length,
  maxBy,
  mix,
  modulo,
  perpendicular,
  range,
  scale,
  xz,
} from "player/vectors.js";
/** @import { Finding } from "player/check/words.js" */
/** @import { Measured, Profile, Trial } from "player/data.js" */

const THETAS = range(128).map((step) => (TAU * step) / 128);

/** A profile, with what follows from it. */
class Wave {
  /** @param {Profile} profile */
  constructor(profile) {
    const { offsets, direction, wavelength, phase, rate } = profile;
    this.offsets = offsets;
    this.direction = direction;
    this.wavelength = wavelength;
    this.phase = phase;
    this.rate = rate;
    this.earlyRate = profile.early_rate;
    this.speed = (rate * wavelength) / TAU;
    this.low = Math.min(...offsets.map((offset) => offset[1]));
    this.high = Math.max(...offsets.map((offset) => offset[1]));
    this.amplitude = (this.high - this.low) / 2;
    this.hasHeight = this.amplitude > LEAST_MOTION;
    const furthest = (/** @type {number[]} */ way) =>
      Math.max(...offsets.map((offset) => Math.abs(dot(xz(offset), way))));
    /** The furthest that a vertex moves along the wave, and across it. */
    this.along = furthest(direction);
    this.across = furthest(perpendicular(direction));
  }

  /** @param {number} theta */
  offsetAt(theta) {
    const count = this.offsets.length;
    const place = modulo(theta / TAU, 1) * count;
    return mix(this.offsets[Math.floor(place) % count], this.offsets[Math.floor(place + 1) % count], place % 1);
  }

  /** From 0 in the trough to 1 on the crest. @param {number} theta */
  shareAt(theta) {
    return (this.offsetAt(theta)[1] - this.low) / (2 * this.amplitude);
  }

  /** The k of equation 8 that gives this profile, if one does. At theta = 0 that is a half to the power k. */
  exponent() {
    const k = Math.round(-Math.log2(this.shareAt(0)) * 100) / 100;
    return THETAS.every((theta) => Math.abs(this.shareAt(theta) - (Math.sin(theta) * 0.5 + 0.5) ** k) < 5e-3)
      ? k
      : null;
  }
}

/** An irregular wave gives no findings here. @type {(right: Measured, found: Measured, trial: Trial) => Finding[]} */
export function compareWaves(right, found, trial) {
  if (!right.wave) return [];
  const expected = new Wave(right.wave);
  if (found.still) {
    return [
      {
        ...finding("amplitude", "no-wave", number(found.still[1]), number(expected.low), number(expected.high)),
        isNoWave: true,
      },
    ];
  }
  return found.wave ? new WaveComparison(expected, new Wave(found.wave), trial).findings() : [];
}

class WaveComparison {
  /**
   * @param {Wave} right
   * @param {Wave} found
   * @param {Trial} trial
   */
  constructor(right, found, trial) {
    this.right = right;
    this.found = found;
    this.trial = trial;
    this.tolerance = trial.tolerances[0];
    /** The error in theta that moves a point by about half the tolerance. */
    this.angleTolerance = (0.5 * this.tolerance) / Math.max(Math.min(right.amplitude, found.amplitude), 0.05);
    this.scale = found.amplitude / right.amplitude;
  }

  findings() {
    const { right, found } = this;
    const findings = [this.wavelength(), this.direction(), this.amplitude(), this.sideways()];
    if (found.hasHeight && right.hasHeight) {
      findings.push(this.level(), this.shape());
      // If the crests are turned by a right angle, we cannot tell forward from backward.
      if (dot(found.direction, right.direction) > 0.1) findings.push(this.phase(), this.speed());
    }
    return findings.filter((finding) => finding !== null);
  }

  wavelength() {
    const expected = this.right.wavelength;
    const found = this.found.wavelength;
    if (Math.abs(found / expected - 1) <= this.angleTolerance / 12) return null;
    return finding("wavelength", "wavelength", number(found), number(expected), ratio(expected, found, this.trial));
  }

  direction() {
    const expected = this.right.direction;
    const found = this.found.direction;
    const angle = Math.abs(Math.atan2(dot(perpendicular(expected), found), dot(expected, found)));
    if (angle <= this.angleTolerance) return null;
    return finding("direction", "direction", list(found), number(degrees(angle)), list(expected));
  }

  amplitude() {
    const expected = this.right.amplitude;
    const found = this.found.amplitude;
    if (Math.abs(found - expected) <= 0.7 * this.tolerance) return null;
    const message = say("amplitude", number(2 * found), number(2 * expected), ratio(expected, found, this.trial));
    return /** @type {Finding} */ ({ aspect: "amplitude", message, isNoWave: found === 0 });
  }

  level() {
    const { right, found } = this;
    // A wave that is only too high has grown from its middle, from its troughs, or from 0.
    const gaps = [
      (right.low + right.high - found.low - found.high) / 2,
      right.low - found.low,
      this.scale * right.low - found.low,
    ];
    if (gaps.some((gap) => Math.abs(gap) <= 0.7 * this.tolerance)) return null;
    return finding("level", "level", ...[found.low, found.high, right.low, right.high].map(number));
  }

  phase() {
    const ahead = Math.abs(wrapped(this.found.phase - this.right.phase));
    if (ahead <= this.angleTolerance) return null;
    const habit = { 90: ", as cos is from sin", 180: ", which turns it upside down" }[Math.round(degrees(ahead))] ?? "";
    return finding("phase", "phase", ...[this.found.phase, this.right.phase, ahead].map(degrees).map(number), habit);
  }

  speed() {
    const { right, found } = this;
    const allowed = 2 * this.angleTolerance * Math.max(Math.abs(found.rate / right.rate), 1);
    if (Math.abs(found.rate - found.earlyRate) > 20 * allowed && Math.abs(right.rate - right.earlyRate) < allowed) {
      const early = (found.earlyRate * found.wavelength) / TAU;
      return finding("speed", "uneven-speed", number(early), number(found.speed), number(right.speed));
    }
    const isNear = (/** @type {number} */ rate) => Math.abs(found.rate - rate) <= allowed;
    if (isNear(right.rate) || isNear((right.rate * right.wavelength) / found.wavelength)) return null;
    const motion = found.speed * right.speed < 0 ? "crests-backward" : "crests-move";
    const yours = say(Math.abs(found.rate) < allowed ? "crests-still" : motion, number(Math.abs(found.speed)));
    return finding("speed", "speed", yours, number(right.speed), ratio(right.speed, found.speed, this.trial));
  }

  shape() {
    const { right, found } = this;
    const gap = (/** @type {number} */ theta) => Math.abs(right.shareAt(theta) - found.shareAt(theta));
    const theta = maxBy(THETAS, gap);
    if (gap(theta) <= 2 * this.angleTolerance) return null;
    const rightExponent = right.exponent();
    const foundExponent = found.exponent();
    if (rightExponent !== null && foundExponent !== null)
      return finding("shape", "exponent", number(foundExponent), number(rightExponent));
    return finding(
      "shape",
      "profile",
      degrees(theta).toFixed(0),
      number(found.shareAt(theta)),
      number(right.shareAt(theta)),
    );
  }

  sideways() {
    const { right, found, tolerance } = this;
    if (this.direction()) return null;
    // The sideways motion may follow the shader's crests or the correct ones. q A may also use a wrong A or w.
    /** @type {(shift: number, factor: number) => number} */
    const gap = (shift, factor) =>
      Math.max(
        ...THETAS.map((theta) => distance(xz(found.offsetAt(theta - shift)), scale(xz(right.offsetAt(theta)), factor))),
      );
    const leastGap = (/** @type {number} */ factor) => Math.min(gap(0, factor), gap(right.phase - found.phase, factor));
    const clamped = this.trial.surface.values.A[0] / Math.max(right.along, right.across);
    const factors = [1, this.scale, Math.min(found.wavelength / right.wavelength, clamped)];
    const reachesAsFar =
      Math.abs(found.along - right.along) <= tolerance && Math.abs(found.across - right.across) <= tolerance;
    if (!found.hasHeight && reachesAsFar) return null;
    if (factors.some((factor) => factor > 1e-3 && leastGap(factor) <= 0.7 * tolerance * Math.max(factor, 1)))
      return null;

    const along = number(found.along);
    const rightAlong = number(right.along);
    const share = found.along / right.along;
    if (length([found.along, found.across]) < tolerance) return finding("sideways", "not-sideways", rightAlong);
    if (found.across > tolerance + right.across)
      return finding("sideways", "sideways-across", number(found.across), along, rightAlong);
    if (leastGap(-share) <= tolerance && leastGap(share) > tolerance)
      return finding("sideways", "sideways-reversed", along, rightAlong);
    if (Math.abs(found.along - right.along * clamped) < tolerance && clamped > 1.01) {
      return finding("sideways", "q-is-one", along, rightAlong, number(1 / clamped));
    }
    if (Math.abs(found.along - right.along) <= 0.5 * tolerance) return finding("sideways", "sideways-moment", along);
    return finding("sideways", "sideways-size", along, rightAlong, ratio(right.along, found.along, this.trial));
  }
}
