// Plays the steps that the solver worked out. Each sets some styles in the drawing.

const scene = JSON.parse(document.getElementById("scene").textContent);
const slider = document.getElementById("slider");
const sentence = document.getElementById("sentence");
const playButton = document.getElementById("play");
const last = scene.steps.length - 1;
const beat = Math.min(900, Math.max(60, 40000 / scene.steps.length));

// For each step on show, the styles that it replaced.
const replaced = [];
let timer = null;

function apply(changes) {
  return changes.map(([id, property, value]) => {
    const { style } = document.getElementById(id);
    const before = style.getPropertyValue(property);
    style.setProperty(property, value);
    return [id, property, before];
  });
}

function goTo(wanted) {
  const step = Math.max(0, Math.min(last, wanted));
  while (replaced.length > step + 1) apply(replaced.pop().reverse());
  while (replaced.length <= step) replaced.push(apply(scene.steps[replaced.length].changes));
  slider.value = step;
  slider.setAttribute("aria-valuetext", scene.steps[step].sentence);
  sentence.textContent = scene.steps[step].sentence;
}

function pause() {
  clearInterval(timer);
  timer = null;
  playButton.textContent = "Play";
  sentence.setAttribute("aria-live", "polite");
}

function play() {
  goTo(slider.valueAsNumber === last ? 0 : slider.valueAsNumber + 1);
  playButton.textContent = "Pause";
  // A screen reader could not keep up.
  sentence.setAttribute("aria-live", "off");
  timer = setInterval(() => {
    goTo(slider.valueAsNumber + 1);
    if (slider.valueAsNumber === last) pause();
  }, beat);
}

function stepBy(count) {
  pause();
  goTo(slider.valueAsNumber + count);
}

const toggle = () => (timer === null ? play() : pause());

slider.max = last;
slider.addEventListener("input", () => stepBy(0));
playButton.addEventListener("click", toggle);
document.getElementById("back").addEventListener("click", () => stepBy(-1));
document.getElementById("next").addEventListener("click", () => stepBy(1));
document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const count = { ArrowLeft: -1, ArrowRight: 1, Home: -last, End: last }[event.key];
  if (count !== undefined) stepBy(count);
  else if (event.key === " " && event.target.tagName !== "BUTTON") toggle();
  else return;
  event.preventDefault();
});

// The drawing grows to fill the screen's height, but never shrinks to fit it.
const drawing = document.querySelector("#stage > svg");
drawing.style.setProperty("--own-height", `${drawing.getAttribute("height")}px`);

goTo(0);
// Laying the first step out now keeps its tiles from gliding in from the corner.
document.body.getBoundingClientRect();
document.body.style.setProperty("--glide", `${Math.min(250, 0.7 * beat)}ms`);
