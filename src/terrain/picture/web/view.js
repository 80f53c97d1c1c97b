// Shows a part of the map on a canvas, with its lines, markers, scale bar and north arrow.

import { cssColor, INK, PAPER } from "./relief.js";

export function drawSymbol(pen, outline, color) {
  pen.fillStyle = cssColor(color);
  pen.strokeStyle = cssColor(INK);
  pen.lineWidth = 1.3;
  pen.fill(outline);
  pen.stroke(outline);
}

// The greatest of 1, 2 or 5 times a power of ten that is at most `limit`.
export function roundBelow(limit) {
  const power = 10 ** Math.floor(Math.log10(limit));
  return power * ([5, 2].find((digit) => digit * power <= limit) ?? 1);
}

export function shortNumber(value, digits = 7) {
  return String(Number(value.toPrecision(digits)));
}

export class View {
  constructor(canvas, scene, relief) {
    this.canvas = canvas;
    this.scene = scene;
    this.frame = scene.frame;
    this.relief = relief;
    this.paths = scene.strokes.map((stroke) => new Path2D(stroke.path));
    this.symbols = scene.symbols.map((outline) => new Path2D(outline));
    canvas.style.aspectRatio = `${this.frame.width} / ${this.frame.height}`;
    this.showAll();
    new ResizeObserver(() => this.draw()).observe(canvas);
  }

  middle() {
    return { x: this.canvas.clientWidth / 2, y: this.canvas.clientHeight / 2 };
  }

  // The screen's pixels in one of the frame's.
  get scale() {
    const { clientWidth, clientHeight } = this.canvas;
    const fit = Math.min(
      (clientWidth - 16) / this.frame.width,
      (clientHeight - 16) / this.frame.height,
    );
    return fit * this.magnification;
  }

  get frameToScreen() {
    const { x, y } = this.middle();
    return new DOMMatrix()
      .translate(x, y)
      .scale(this.scale)
      .translate(-this.centre.x, -this.centre.y);
  }

  get blocksToScreen() {
    return this.frameToScreen.multiply(new DOMMatrix(this.frame.blocks));
  }

  showAll() {
    this.magnification = 1;
    this.centre = { x: this.frame.width / 2, y: this.frame.height / 2 };
    this.draw();
  }

  pan(right, down) {
    const within = (value, size) => Math.max(0, Math.min(size, value));
    this.centre = {
      x: within(this.centre.x - right / this.scale, this.frame.width),
      y: within(this.centre.y - down / this.scale, this.frame.height),
    };
    this.draw();
  }

  // A key moves the map by a block, once blocks are large enough to tell apart.
  step(right, down) {
    const side = this.scale * this.frame.blockSide;
    const pixels = side >= 8 ? side : 32;
    this.pan(right * pixels, down * pixels);
  }

  zoom(factor, fixed = this.middle()) {
    const most = (this.magnification * 120) / (this.scale * this.frame.blockSide);
    const magnification = Math.max(1, Math.min(most, this.magnification * factor));
    const shift = 1 - magnification / this.magnification;
    this.magnification = magnification;
    this.pan((fixed.x - this.middle().x) * shift, (fixed.y - this.middle().y) * shift);
  }

  blockAt(point) {
    const { x, y } = this.blocksToScreen.inverse().transformPoint(point);
    const { rows, columns } = this.frame;
    if (!(x >= 0 && y >= 0 && x < columns.length && y < rows.length)) return null;
    return Math.floor(y) * columns.length + Math.floor(x);
  }

  shownMarkers() {
    return this.scene.markers.filter(({ rank }) => rank === 0 || rank <= this.relief.stop.value);
  }

  markerAt(point) {
    const toScreen = this.frameToScreen;
    return this.shownMarkers().findLast((marker) => {
      const { x, y } = toScreen.transformPoint({ x: marker.x, y: marker.y });
      return Math.hypot(x - point.x, y - point.y) < 9;
    });
  }

  draw() {
    const { canvas } = this;
    if (!this.relief.stop || !(this.scale > 0)) return;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, {
      lineCap: "round",
      lineJoin: "round",
      textAlign: "center",
      textBaseline: "middle",
    });
    const layers = [
      this.drawRelief,
      this.drawStrokes,
      this.drawMarkers,
      this.drawHeights,
      this.drawScale,
      this.drawSight,
    ];
    for (const layer of layers) {
      pen.save();
      layer.call(this, pen);
      pen.restore();
    }
  }

  drawRelief(pen) {
    pen.setTransform(pen.getTransform().multiply(this.blocksToScreen));
    pen.imageSmoothingEnabled = this.scale * this.frame.blockSide < 2.5;
    pen.imageSmoothingQuality = "high";
    pen.drawImage(this.relief.canvas, 0, 0);
  }

  drawStrokes(pen) {
    pen.setTransform(pen.getTransform().multiply(this.frameToScreen));
    this.scene.strokes.forEach(({ color, width, order }, index) => {
      if (order > 0 && order < this.relief.stop.value) return;
      pen.strokeStyle = cssColor(color);
      // Lines thicken more slowly than the map grows.
      pen.lineWidth = (width * Math.min(2, Math.sqrt(this.scale))) / this.scale;
      pen.stroke(this.paths[index]);
    });
  }

  get showsHeights() {
    return this.scale * this.frame.blockSide >= 44;
  }

  drawMarkers(pen) {
    const toScreen = this.frameToScreen;
    // Beside a height, a marker moves to the corner of its cell.
    const aside = this.showsHeights ? 0.3 * this.scale * this.frame.blockSide : 0;
    pen.font = "600 8px system-ui, sans-serif";
    for (const marker of this.shownMarkers()) {
      const { x, y } = toScreen.transformPoint({ x: marker.x, y: marker.y });
      const size = marker.text ? 1.45 : 1.1;
      pen.save();
      pen.transform(size, 0, 0, size, x + (marker.symbol === 2 ? aside : -aside), y - aside);
      drawSymbol(pen, this.symbols[marker.symbol], marker.color);
      pen.fillStyle = cssColor(INK);
      pen.fillText(marker.text, 0, 0.5);
      pen.restore();
    }
  }

  drawHeights(pen) {
    if (!this.showsHeights) return;
    const toScreen = this.blocksToScreen;
    const { x, y } = toScreen.inverse().transformPoint(this.middle());
    const side = this.scale * this.frame.blockSide;
    const reach = Math.ceil(Math.hypot(this.middle().x, this.middle().y) / side) + 1;
    const near = (index, count) => [
      Math.max(0, Math.floor(index) - reach),
      Math.min(count, index + reach),
    ];
    const [top, bottom] = near(y, this.frame.rows.length);
    const [left, right] = near(x, this.frame.columns.length);
    pen.font = "13px system-ui, sans-serif";
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        const block = row * this.frame.columns.length + column;
        if (Number.isNaN(this.relief.ground[block])) continue;
        const at = toScreen.transformPoint({ x: column + 0.5, y: row + 0.5 });
        const text = shortNumber(this.relief.ground[block], 5);
        // The cell's own colour clears any line from behind the number.
        pen.fillStyle = `rgb(${this.relief.image.data.subarray(4 * block, 4 * block + 3)})`;
        const room = Math.min(side - 4, pen.measureText(text).width + 10);
        pen.fillRect(at.x - room / 2, at.y - 10, room, 20);
        pen.fillStyle = cssColor(this.relief.isDark(block) ? PAPER : INK);
        pen.fillText(text, at.x, at.y, side - 10);
      }
    }
  }

  drawScale(pen) {
    const { scale, scaleNote, north, inMetres } = this.frame;
    if (scale === null) return;
    const length = roundBelow((100 * scale) / this.scale);
    const pixels = (length * this.scale) / scale;
    const inKilometres = inMetres && length >= 1000;
    const unit = inKilometres ? "km" : inMetres ? "m" : "map units";
    const text = `${shortNumber(inKilometres ? length / 1000 : length)} ${unit} ${scaleNote}`;
    pen.font = "12px system-ui, sans-serif";
    pen.textAlign = "left";
    pen.translate(8, this.canvas.clientHeight - 20);
    const end = pixels + 16 + pen.measureText(text).width;
    pen.fillStyle = "#ffffffd8";
    pen.fillRect(0, -12, end + (north === null ? 2 : 38), 24);
    pen.fillStyle = cssColor(INK);
    pen.fillRect(6, -2, pixels, 4);
    pen.fillText(text, pixels + 12, 0);
    if (north === null) return;
    pen.fillText("N", end + 6, 0);
    pen.translate(end + 26, 0);
    pen.rotate(north);
    pen.fill(new Path2D("M0 -9 5 8 0 4 -5 8z"));
  }

  // The keys point at the middle of the view.
  drawSight(pen) {
    if (!this.canvas.matches(":focus-visible")) return;
    const sight = new Path2D(
      `M${this.middle().x} ${this.middle().y}m-14 0h8m12 0h8m-14 -14v8m0 12v8`,
    );
    for (const [color, width] of [
      [PAPER, 4],
      [INK, 2],
    ]) {
      pen.strokeStyle = cssColor(color);
      pen.lineWidth = width;
      pen.stroke(sight);
    }
  }
}
