// Joins the slider, the pointer and the keys to the map.

import { cellFigures, showFigures, showKey } from "./panels.js";
import { Relief } from "./relief.js";
import { View } from "./view.js";

const scene = JSON.parse(document.getElementById("scene").textContent);
const slider = document.getElementById("slider");
const canvas = document.getElementById("map");
const relief = new Relief(scene);
const view = new View(canvas, scene, relief);

function setStop() {
  const stop = scene.slider.stops[slider.valueAsNumber];
  relief.paint(stop, slider.valueAsNumber === scene.slider.stops.length - 1);
  view.draw();
  document.getElementById("setting").textContent = stop.text;
  slider.setAttribute("aria-valuetext", stop.text);
  showFigures("totals", stop.figures);
  showKey(scene, relief);
}

function pointAt(point) {
  const block = view.blockAt(point);
  if (block !== null) showFigures("pointed", cellFigures(scene, relief, block));
}

function pick(point) {
  pointAt(point);
  const block = view.blockAt(point);
  const region = block === null ? 0 : (relief.regions[block] ?? 0);
  // A marker may stand just outside its hollow.
  const number = view.markerAt(point)?.rank || region;
  showFigures("picked", scene.features[number - 1] ?? []);
}

// The pointers that are down, by their ids. One pans the map, and two zoom it.
const pointers = new Map();
let travel = 0;
const placeOf = (event) => ({ x: event.offsetX, y: event.offsetY });
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

canvas.addEventListener("pointerdown", (event) => {
  canvas.setPointerCapture(event.pointerId);
  if (pointers.size === 0) travel = 0;
  pointers.set(event.pointerId, placeOf(event));
});
canvas.addEventListener("pointermove", (event) => {
  const now = placeOf(event);
  const before = pointers.get(event.pointerId);
  if (!before) return pointAt(now);
  const other = [...pointers.values()].find((place) => place !== before);
  if (other) view.zoom(distance(now, other) / distance(before, other) || 1, other);
  else view.pan(now.x - before.x, now.y - before.y);
  travel += distance(now, before);
  pointers.set(event.pointerId, now);
});
canvas.addEventListener("pointerup", (event) => {
  pointers.delete(event.pointerId);
  if (travel < 6) pick(placeOf(event));
});
canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
// A touchpad sends many small steps where a wheel sends one large one.
function zoomByWheel(event) {
  event.preventDefault();
  const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 40 * event.deltaY;
  view.zoom(1.005 ** -Math.max(-50, Math.min(50, pixels)), placeOf(event));
}
canvas.addEventListener("wheel", zoomByWheel, { passive: false });

const keyActions = {
  ArrowLeft: () => view.step(1, 0),
  ArrowRight: () => view.step(-1, 0),
  ArrowUp: () => view.step(0, 1),
  ArrowDown: () => view.step(0, -1),
  "+": () => view.zoom(1.5),
  "=": () => view.zoom(1.5),
  "-": () => view.zoom(1 / 1.5),
  0: () => view.showAll(),
  Enter: () => pick(view.middle()),
};
canvas.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || !keyActions[event.key]) return;
  event.preventDefault();
  keyActions[event.key]();
  pointAt(view.middle());
});
for (const type of ["focus", "blur"]) canvas.addEventListener(type, () => view.draw());
document.getElementById("zoom-in").addEventListener("click", keyActions["+"]);
document.getElementById("zoom-out").addEventListener("click", keyActions["-"]);
document.getElementById("zoom-all").addEventListener("click", keyActions[0]);

document.getElementById("slider-name").textContent = scene.slider.name;
slider.max = scene.slider.stops.length - 1;
slider.value = scene.slider.first;
slider.addEventListener("input", setStop);
showFigures("pointed", [
  ["cell", scene.features.length > 0 ? "Point, or click for more" : "Point at the map"],
]);
setStop();
