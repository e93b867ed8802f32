// Measures one wave from its vertices: its direction, length, phase, speed and profile. Twin: diagnosis/wave_probe.rs.
import { BLOWN_UP } from "player/check/outcome.js";
import {
  TAU,
  add,
  dot,
  fromAngle,
  isFinite,
  length,
  lift,
  modulo,
  normalize,
  perpendicular,
  range,
  scale,
  stepped,
  subtract,
  sum,
} from "player/vectors.js";
/** @import { Measured, Profile, Vector } from "player/data.js" */
/** @import { Probe } from "player/gl/capture.js" */

/** Metres. Less is no wave. */
export const LEAST_MOTION = 2e-4;
const PROFILE_POINTS = 256;
const ORIGIN = [0, 0];

/** Into -pi..pi. @type {(angle: number) => number} */
export const wrapped = (angle) => modulo(angle + Math.PI, TAU) - Math.PI;
/** @type {(start: Vector, span: Vector, count: number) => Vector[]} */
const line = (start, span, count) => range(count).map((index) => stepped(start, span, index / count));

/** The probe's surface has one directional wave. @type {(probe: Probe) => Measured} */
export function measureWave(probe) {
  const wave = new WaveProbe(probe);
  const scattered = range(64).map((index) => scale(fromAngle(2.4 * index), 2.7 * Math.sqrt(index)));
  const offsets = wave.offsets(scattered);
  if (!offsets.every(isFinite)) return {};
  // Without a height, a sideways motion still shows where the crests would be.
  const spread = range(3).map((axis) =>
    Math.max(...offsets.map((offset) => Math.abs(offset[axis] - offsets[0][axis]))),
  );
  if (Math.max(...spread) < LEAST_MOTION) return { still: offsets[0] };
  if (spread[1] < LEAST_MOTION) wave.axis = spread.indexOf(Math.max(...spread));
  return { wave: wave.profile(scattered, probe.surface.values.direction.slice(0, 2), spread[wave.axis]) };
}

class WaveProbe {
  /** The coordinate of the offset in which the wave is looked for. */
  axis = 1;
  time = 0;

  /** @param {Probe} probe */
  constructor(probe) {
    this.probe = probe;
  }

  /** @param {Vector[]} rests */
  offsets(rests) {
    const positions = this.probe.with({ iTime: [this.time] }).positions(rests);
    return positions.map((position, index) => subtract(position, lift(rests[index])));
  }

  /** @param {Vector[]} rests */
  signal(rests) {
    return this.offsets(rests).map((offset) => offset[this.axis]);
  }

  /** @type {(scattered: Vector[], d: Vector, swing: number) => Profile | undefined} */
  profile(scattered, d, swing) {
    const rough = this.roughDirection(scattered, d);
    const roughLength = this.period(rough);
    if (roughLength === null) return undefined;
    // The phase should not change along a crest. If it does, the change gives the error in the direction.
    const here = this.phase(ORIGIN, scale(rough, roughLength));
    const aside = this.phase(scale(perpendicular(rough), roughLength), scale(rough, roughLength));
    const turnsPerMetre = scale(stepped(rough, perpendicular(rough), wrapped(aside - here) / TAU), 1 / roughLength);
    const direction = normalize(turnsPerMetre);
    const wavelength = 1 / length(turnsPerMetre);
    const period = scale(direction, wavelength);

    const first = this.signal(line(ORIGIN, period, 32));
    const shifted = this.signal(line(stepped(period, perpendicular(period), 1.7), period, 32));
    if (!first.every((value, index) => Math.abs(value - shifted[index]) < 0.02 * swing)) return undefined;
    const phase = this.phase(ORIGIN, period);
    const offsets = this.offsets(line(scale(period, -phase / TAU), period, PROFILE_POINTS));
    const [, early_rate, rate] = this.rates(period, phase);
    const isSound = Number.isFinite(rate) && offsets.every((offset) => length(offset) < BLOWN_UP);
    return isSound ? { direction, wavelength, phase, rate, early_rate, offsets } : undefined;
  }

  /** The direction in which the signal changes most. @type {(scattered: Vector[], d: Vector) => Vector} */
  roughDirection(scattered, d) {
    const at = (/** @type {Vector} */ step) => this.signal(scattered.map((point) => add(point, step)));
    const alongX = subtract(at([0.01, 0]), at([-0.01, 0]));
    const alongZ = subtract(at([0, 0.01]), at([0, -0.01]));
    // Doubling each slope's angle makes uphill and downhill agree.
    const doubled = Math.atan2(2 * dot(alongX, alongZ), dot(alongX, alongX) - dot(alongZ, alongZ));
    const direction = fromAngle(doubled / 2);
    return dot(direction, d) < 0 ? scale(direction, -1) : direction;
  }

  /** Metres from one rise through the middle level to the next like it. It tries ever longer lines. @param {Vector} direction */
  period(direction) {
    const POINTS = 2048;
    for (const metres of [1, 8, 64, 512, 4096, 32768]) {
      const signal = this.signal(line(scale(direction, -metres / 2), scale(direction, metres), POINTS));
      const rises = risesOf(signal);
      // A profile may rise several times in one period.
      for (let perPeriod = 1; perPeriod <= 4 && rises.length > 3 * perPeriod; perPeriod++) {
        const periods = Math.floor((rises.length - 1) / perPeriod);
        const period = (rises[periods * perPeriod] - rises[0]) / periods;
        if (repeatsAfter(signal, period)) return (period * metres) / POINTS;
      }
    }
    return null;
  }

  /** The theta at `start` of the sine that best fits the signal over one `period`. @type {(start: Vector, period: Vector) => number} */
  phase(start, period) {
    const signal = this.signal(line(start, period, PROFILE_POINTS));
    /** @param {(angle: number) => number} wave */
    const share = (wave) => sum(signal.map((value, index) => value * wave((TAU * index) / PROFILE_POINTS)));
    return Math.atan2(share(Math.cos), share(Math.sin));
  }

  /** A phase is known only up to whole turns. The speed from each short wait tells the turns in the next, longer one. @type {(period: Vector, phase: number) => number[]} */
  rates(period, phase) {
    const rates = [];
    let rate = 0;
    for (const time of [0.004, 0.1, 0.6]) {
      this.time = time;
      rate += wrapped(this.phase(ORIGIN, period) - phase - rate * time) / time;
      rates.push(rate);
    }
    return rates;
  }
}

/** The places, in samples, at which it rises through its middle level after having been well below it. @param {number[]} signal */
function risesOf(signal) {
  const low = Math.min(...signal);
  const high = Math.max(...signal);
  const middle = (low + high) / 2;
  const rises = [];
  let wasLow = false;
  for (let index = 0; index + 1 < signal.length; index++) {
    wasLow ||= signal[index] < middle - 0.1 * (high - low);
    if (wasLow && signal[index + 1] >= middle) {
      rises.push(index + (middle - signal[index]) / (signal[index + 1] - signal[index]));
      wasLow = false;
    }
  }
  return rises;
}

/** @type {(signal: number[], period: number) => boolean} */
function repeatsAfter(signal, period) {
  const swing = Math.max(...signal) - Math.min(...signal);
  const whole = Math.floor(period);
  for (let index = 0; index + whole + 1 < signal.length; index++) {
    const later = signal[index + whole] + (signal[index + whole + 1] - signal[index + whole]) * (period - whole);
    if (!(Math.abs(later - signal[index]) < 0.05 * swing)) return false;
  }
  return swing > LEAST_MOTION;
}
