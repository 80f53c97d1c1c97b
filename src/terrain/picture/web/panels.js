// The figures and the key around the map. All text goes in as text, never as markup.

import { cssColor } from "./relief.js";
import { drawSymbol, roundBelow, shortNumber } from "./view.js";

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

export function showFigures(id, figures) {
  const pair = ([name, value]) => element("div", element("dt", name), element("dd", value));
  document.getElementById(id).replaceChildren(...figures.map(pair));
}

export function cellFigures(scene, relief, block) {
  const { rows, columns, coordinates, inDegrees } = scene.frame;
  const row = rows[Math.floor(block / columns.length)];
  const column = columns[block % columns.length];
  const figures = [["cell", `[${row}, ${column}]`]];
  if (coordinates) {
    const { x, y } = new DOMMatrix(coordinates).transformPoint({ x: column + 0.5, y: row + 0.5 });
    const text = (value) => (inDegrees ? value.toFixed(5) : shortNumber(value, 9));
    figures.push([inDegrees ? "longitude, latitude" : "x, y", `${text(x)}, ${text(y)}`]);
  }
  const height = (value, digits) => `${shortNumber(value, digits)} ${scene.unit}`.trim();
  if (Number.isNaN(relief.ground[block])) return [...figures, ["height", "no data"]];
  figures.push(["height", height(relief.ground[block])]);
  const water = relief.water[block];
  if (scene.theme === "flood" || scene.theme === "lakes") {
    figures.push(["reached at", Number.isNaN(water) ? "never" : height(water)]);
    if (water <= relief.level) figures.push(["depth", height(relief.depthAt(block), 4)]);
  } else if (water > relief.ground[block]) {
    figures.push(["water level", height(water)], ["depth", height(relief.depthAt(block), 4)]);
  }
  return figures;
}

function keyBar({ label, colors, ticks }) {
  const bar = element("div");
  bar.className = "ramp";
  bar.style.background = `linear-gradient(to right, ${colors.map(cssColor)})`;
  for (const [share, text] of ticks) {
    bar.appendChild(element("span", text)).style.left = `${100 * share}%`;
  }
  return element("li", label, bar);
}

function keySign({ label, color, width, outline }) {
  const sign = Object.assign(element("canvas"), { width: 44, height: 32 });
  const pen = sign.getContext("2d");
  pen.setTransform(2, 0, 0, 2, 22, 16);
  if (outline) {
    pen.scale(0.78, 0.78);
    drawSymbol(pen, new Path2D(outline), color);
  } else {
    // Each lies on the colour of low ground, so that a dark line shows on a dark page.
    pen.fillStyle = width > 0 ? "#f4f1e6" : "#8a929b";
    pen.fillRect(-11, -7, 22, 14);
    pen.fillStyle = cssColor(color);
    pen.fillRect(-10.5, -(width || 13) / 2, 21, width || 13);
  }
  return element("li", sign, label);
}

function floodDepthBar(scene, { deepest, hasSea, stop }) {
  const ticks = [[0, "0"]];
  if (deepest > 0 && deepest < Infinity) {
    const step = roundBelow(deepest / 2);
    for (let value = step; value < 0.78 * deepest; value += step) {
      ticks.push([value / deepest, shortNumber(value)]);
    }
    const mayBeDeeper = hasSea && scene.sampled && stop.deepest > deepest;
    ticks.push([1, shortNumber(deepest, 4) + (mayBeDeeper ? "+" : "")]);
  }
  return {
    label: scene.unit ? `water depth, ${scene.unit}` : "water depth",
    colors: scene.palette.depth.colors,
    ticks,
  };
}

export function showKey(scene, relief) {
  const bars =
    scene.theme === "flood" ? [floodDepthBar(scene, relief), ...scene.key.bars] : scene.key.bars;
  document
    .getElementById("key")
    .replaceChildren(...bars.map(keyBar), ...scene.key.signs.map(keySign));
}
