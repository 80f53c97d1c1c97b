// Colours the sample for a stop of the slider. It only compares what the engine worked out.

// These are in the order of Cover in relief.hpp.
const [GROUND, NO_DATA, WATER, SEA, SOURCE, WALL, CUT, KEPT_DRY, START_LAKE, END_LAKE, JOINED] =
  Array(11).keys();
export const PAPER = 0xffffff;
export const INK = 0x1f2328;

function decode(Type, base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Type(bytes.buffer);
}

function mixed(from, to, share) {
  const rest = 1 - share;
  return (
    (((from >> 16) * rest + (to >> 16) * share + 0.5) << 16) |
    ((((from >> 8) & 255) * rest + ((to >> 8) & 255) * share + 0.5) << 8) |
    ((from & 255) * rest + (to & 255) * share + 0.5)
  );
}

function rampColor(colors, share) {
  const place = (share > 0 ? Math.min(share, 1) : 0) * (colors.length - 1);
  const below = Math.min(Math.floor(place), colors.length - 2);
  return mixed(colors[below], colors[below + 1], place - below);
}

export function cssColor(color) {
  return `#${color.toString(16).padStart(6, "0")}`;
}

export class Relief {
  constructor(scene) {
    this.theme = scene.theme;
    this.palette = scene.palette;
    this.ground = decode(Float32Array, scene.ground);
    this.water = decode(Float32Array, scene.water);
    this.covers = decode(Uint8Array, scene.covers);
    this.light = decode(Int8Array, scene.light);
    this.regions = decode(Uint16Array, scene.regions);
    this.hasSea = this.covers.some(
      (cover, block) => cover === SEA && !Number.isNaN(this.water[block]),
    );
    this.canvas = document.createElement("canvas");
    this.canvas.width = scene.frame.columns.length;
    this.canvas.height = scene.frame.rows.length;
    this.image = new ImageData(this.canvas.width, this.canvas.height);
    this.dry = Uint32Array.from(this.covers, (_, block) => this.dryColor(block));
  }

  shaded(color, block, strength) {
    const light = this.light[block];
    return mixed(color, light > 0 ? PAPER : INK, (strength * Math.abs(light)) / 127);
  }

  dryColor(block) {
    const { ground, covers, tints, tintShare } = this.palette;
    let color = Number.isNaN(this.ground[block])
      ? covers[NO_DATA]
      : rampColor(ground.colors, (this.ground[block] - ground.low) / (ground.high - ground.low));
    if (this.theme === "drainage" && this.regions[block] > 0) {
      color = mixed(color, tints[(this.regions[block] - 1) % tints.length], tintShare);
    }
    return this.shaded(color, block, this.palette.groundShading);
  }

  coverAt(block) {
    const cover = this.covers[block];
    if (cover === SOURCE || cover === WALL || cover === CUT) return cover;
    if (Number.isNaN(this.ground[block])) return cover === SEA ? SEA : GROUND;
    const isReached = this.water[block] <= this.level;
    switch (this.theme) {
      case "flood":
        if (isReached) return cover === SEA ? SEA : WATER;
        return this.ground[block] <= this.level ? KEPT_DRY : GROUND;
      case "lakes":
        if (cover === SEA) return SEA;
        if (cover === JOINED) return this.isLastStop ? JOINED : GROUND;
        return isReached && (cover === START_LAKE || cover === END_LAKE) ? cover : GROUND;
      case "hollows":
        return this.regions[block] > this.stop.value ? GROUND : cover;
      default:
        return cover;
    }
  }

  depthAt(block) {
    const surface =
      this.theme === "flood" || this.theme === "lakes" ? this.level : this.water[block];
    return surface - this.ground[block];
  }

  // The end of the depth ramp. It leaves out a sea, whose depths would make all land one colour.
  findDeepest() {
    if (this.theme !== "flood") return this.palette.depth.high;
    if (!this.hasSea) return this.stop.deepest;
    let deepest = 0;
    for (let block = 0; block < this.covers.length; block++) {
      if (this.coverAt(block) === WATER) deepest = Math.max(deepest, this.depthAt(block));
    }
    return deepest;
  }

  paint(stop, isLastStop) {
    this.stop = stop;
    this.isLastStop = isLastStop;
    this.level = Math.fround(stop.value);
    this.deepest = this.findDeepest();
    const { depth, covers, waterShading } = this.palette;
    const pixels = new DataView(this.image.data.buffer);
    for (let block = 0; block < this.covers.length; block++) {
      const cover = this.coverAt(block);
      let color = this.dry[block];
      if (cover === WATER) {
        const wet = this.shaded(
          rampColor(depth.colors, this.depthAt(block) / this.deepest),
          block,
          waterShading,
        );
        color = this.theme === "ponds" ? mixed(color, wet, stop.value) : wet;
      } else if (cover !== GROUND) {
        color = this.shaded(covers[cover], block, waterShading);
      }
      pixels.setUint32(4 * block, (color << 8) | 255);
    }
    this.canvas.getContext("2d").putImageData(this.image, 0, 0);
  }

  isDark(block) {
    return this.image.data[4 * block + 1] < 140;
  }
}
