// Steps through the scenes of each .player element. The element's data-scene, data-step,
// data-steps, data-playing and data-focus (a tile's index) attributes mirror its state.
// The page includes this file as a template, so it must hold none of a template's delimiters.
"use strict";

const GROUNDS = ["card", "floor", "wall", "item", "trail", "head"];
const [VOID, ITEM, HEAD] = [0, 3, 5];
// In CSS pixels.
const OVERVIEW = { width: 700, height: 480, largestCell: 40 };
const LEGIBLE_CELL = 12;
const NAME_HEIGHT = 18;
const DETAIL = { tiles: 13, cell: 24 };

// A scene's grid after some of its steps. A move costs only the steps that it passes.
class Board {
  constructor(scene) {
    this.scene = scene;
    this.grounds = Uint8Array.from(scene.grounds, Number);
    this.glyphs = Array.from(scene.glyphs);
    this.width = Math.max(scene.width, 1);
    this.height = Math.ceil(this.grounds.length / this.width);
    this.step = 0;
    this.undo = [];
  }

  seek(step) {
    const { steps } = this.scene;
    const target = Math.max(0, Math.min(step, steps.length));
    while (this.step < target) {
      for (const [tile, ground, glyph] of steps[this.step++][1]) {
        this.undo.push([tile, this.grounds[tile], this.glyphs[tile]]);
        this.set(tile, ground, glyph);
      }
    }
    while (this.step > target) {
      for (let left = steps[--this.step][1].length; left > 0; left--) this.set(...this.undo.pop());
    }
  }

  set(tile, ground, glyph) {
    this.grounds[tile] = ground;
    this.glyphs[tile] = glyph;
  }

  place(tile) {
    return { row: Math.floor(tile / this.width), column: tile % this.width };
  }

  // The tile at which things happen.
  focus() {
    const changed = this.scene.steps[this.step - 1]?.[1].at(-1)?.[0];
    return [this.grounds.indexOf(HEAD), changed, this.grounds.indexOf(ITEM), 0].find((tile) => tile >= 0);
  }
}

function colour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

function channels(hex) {
  return [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
}

// Draws the rectangle `view` of a board, each tile `view.cell` pixels wide. Above each row in
// `view.named` it leaves a gap for the names of regions, which would otherwise hide tiles.
class Painter {
  constructor(canvas, board, view) {
    Object.assign(this, { board, view });
    // Whole device pixels for a tile keep the grid crisp at any zoom.
    const scale = Math.ceil(view.cell * devicePixelRatio) / view.cell;
    canvas.width = Math.round(view.columns * view.cell * scale);
    canvas.height = Math.round((view.rows * view.cell + view.named.length * NAME_HEIGHT) * scale);
    canvas.style.width = `${view.columns * view.cell}px`;
    this.pen = canvas.getContext("2d");
    this.pen.scale(scale, scale);
    this.pen.textBaseline = "middle";
    this.palette = GROUNDS.map(colour);
  }

  corner({ row, column }) {
    const { view } = this;
    const gaps = view.named.filter((named) => named <= row).length * NAME_HEIGHT;
    return [(column - view.column) * view.cell, (row - view.row) * view.cell + gaps];
  }

  // The tile at a point, or the nearest one above it.
  tileAt(x, y) {
    const { width, height } = this.board;
    let row = height - 1;
    while (row > 0 && this.corner({ row, column: 0 })[1] > y) row--;
    return row * width + Math.min(Math.floor(x / this.view.cell), width - 1);
  }

  paint() {
    if (this.view.cell >= LEGIBLE_CELL) this.tiles();
    else this.pixels();
    this.regions();
    this.pen.strokeStyle = colour("bad");
    for (const tile of this.board.scene.wrong_tiles) this.frame(this.board.place(tile), 1, 1, 2.5);
    return this;
  }

  tiles() {
    const { pen, board, view } = this;
    const inks = this.palette.map((hex) => {
      const [red, green, blue] = channels(hex);
      return 2 * red + 5 * green + blue > 8 * 140 ? "#101318" : "#ffffff";
    });
    pen.font = `bold ${Math.round(view.cell * 0.6)}px ${colour("mono")}`;
    pen.textAlign = "center";
    for (let row = view.row; row < view.row + view.rows; row++) {
      for (let column = view.column; column < view.column + view.columns; column++) {
        const tile = row * board.width + column;
        const ground = board.grounds[tile] ?? VOID;
        const [x, y] = this.corner({ row, column });
        pen.fillStyle = this.palette[ground];
        pen.fillRect(x + 1, y + 1, view.cell - 1, view.cell - 1);
        pen.fillStyle = inks[ground];
        pen.fillText(board.glyphs[tile] ?? " ", x + view.cell / 2 + 0.5, y + view.cell / 2 + 1.5);
      }
    }
  }

  // One pixel for each tile, scaled up: a rectangle for each would be too slow to play.
  pixels() {
    const { pen, board, view } = this;
    const image = new ImageData(board.width, board.height);
    const colours = new Uint8Array(this.palette.flatMap((hex) => [...channels(hex), 255]));
    const [words, pixels] = [new Uint32Array(colours.buffer), new Uint32Array(image.data.buffer)];
    board.grounds.forEach((ground, tile) => (pixels[tile] = words[ground]));
    const small = new OffscreenCanvas(board.width, board.height);
    small.getContext("2d").putImageData(image, 0, 0);
    pen.imageSmoothingEnabled = false;
    const starts = [...new Set([0, ...view.named])];
    starts.forEach((row, band) => {
      const rows = (starts[band + 1] ?? board.height) - row;
      const size = [board.width * view.cell, rows * view.cell];
      pen.drawImage(small, 0, row, board.width, rows, ...this.corner({ row, column: 0 }), ...size);
    });
  }

  regions() {
    const { pen, view } = this;
    [pen.strokeStyle, pen.fillStyle] = [colour("text"), colour("muted")];
    pen.font = "600 12px system-ui, sans-serif";
    pen.textAlign = "left";
    for (const [name, row, column, side] of this.board.scene.regions) {
      this.frame({ row, column }, side, side, view.cell >= LEGIBLE_CELL ? 1.5 : 1);
      const [x, y] = this.corner({ row, column });
      if (view.named.includes(row)) pen.fillText(name, x + 2, y - 7, side * view.cell - 4);
    }
  }

  // Outlines tiles from the inside, or around them if they are too small to see.
  frame(place, rows, columns, thickness) {
    const [x, y] = this.corner(place);
    const width = columns * this.view.cell;
    const height = this.corner({ row: place.row + rows - 1, column: 0 })[1] + this.view.cell - y;
    const inset = Math.min(thickness / 2, (width - 7) / 2);
    this.pen.lineWidth = thickness;
    this.pen.strokeRect(x + inset, y + inset, width - 2 * inset, height - 2 * inset);
  }
}

class Player {
  constructor(root) {
    this.root = root;
    this.scenes = JSON.parse(this.part("script").textContent);
    this.playing = null;
    const chooser = this.part(".scenes");
    for (const scene of this.scenes) chooser.add(new Option(scene.title));
    chooser.hidden = this.scenes.length === 1;
    this.part(".scene-title").hidden = !chooser.hidden;
    chooser.addEventListener("change", () => this.open(chooser.selectedIndex));
    this.part("input").addEventListener("input", (event) => this.stopAt(event.target.valueAsNumber));
    this.part(".overview").addEventListener("click", (event) => this.lookAt(event));
    for (const button of root.querySelectorAll("button")) {
      button.addEventListener("click", () => this.act(button.dataset.action));
    }
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.show());
    this.open(0);
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  open(index) {
    const scene = this.scenes[index];
    const board = (this.board = new Board(scene));
    // Small faces get larger tiles, so that their names fit.
    const largest = OVERVIEW.largestCell * (scene.regions.length > 0 ? 2 : 1);
    const fitting = Math.min(OVERVIEW.width / board.width, OVERVIEW.height / board.height, largest);
    this.cell = fitting >= 3 ? Math.floor(fitting) : fitting;
    this.root.classList.toggle("zoomable", this.cell < LEGIBLE_CELL);
    this.part(".detail").hidden = this.cell >= LEGIBLE_CELL;
    this.part(".legend").hidden = scene.wrong_tiles.length === 0;
    this.part(".scene-title").textContent = scene.title;
    this.part("input").max = scene.steps.length;
    this.part(".counter").style.minWidth = `${2 * `${scene.steps.length}`.length + 8}ch`;
    const speed = this.part(".speed");
    const withinAMinute = [...speed.options].find((option) => option.value * 60 >= scene.steps.length);
    speed.selectedIndex = withinAMinute?.index ?? speed.length - 1;
    Object.assign(this.root.dataset, { scene: index, steps: scene.steps.length });
    this.stopAt(scene.opening_step);
  }

  act(action) {
    const { step, scene } = this.board;
    if (action === "play" && this.playing === null) return this.play();
    this.stopAt({ first: 0, back: step - 1, play: step, forward: step + 1, last: scene.steps.length }[action]);
  }

  stopAt(step) {
    cancelAnimationFrame(this.playing);
    this.playing = null;
    this.board.seek(step);
    this.show();
  }

  play() {
    const { board } = this;
    const last = board.scene.steps.length;
    if (board.step === last) board.seek(0);
    let [position, before] = [board.step, null];
    const frame = (now) => {
      // A hidden tab gets no frames, and should not leap ahead when it comes back.
      position += (Math.min(now - (before ?? now), 250) / 1000) * this.part(".speed").value;
      before = now;
      if (position >= last) return this.stopAt(last);
      this.playing = requestAnimationFrame(frame);
      if (Math.floor(position) === board.step) return;
      board.seek(Math.floor(position));
      this.show();
    };
    this.playing = requestAnimationFrame(frame);
    this.show();
  }

  lookAt({ offsetX, offsetY, target }) {
    // A narrow window scales the canvas down.
    const scale = (this.board.width * this.cell) / target.clientWidth;
    this.show(this.overview.tileAt(offsetX * scale, offsetY * scale));
  }

  show(focus = this.board.focus()) {
    const { step, scene } = this.board;
    const playing = this.playing !== null;
    Object.assign(this.root.dataset, { step, playing, focus });
    this.part("input").value = step;
    this.part(".counter").textContent = `Step ${step} of ${scene.steps.length}`;
    this.part(".caption").ariaLive = playing ? "off" : "polite";
    this.part(".caption").textContent = scene.steps[step - 1]?.[0] ?? "The start";
    this.part("[data-action=play]").textContent = playing ? "Pause" : "Play";
    this.draw(focus);
  }

  draw(focus) {
    const { board, cell } = this;
    const named = [...new Set(board.scene.regions.map(([, row]) => row))].sort((a, b) => a - b);
    const whole = { row: 0, column: 0, rows: board.height, columns: board.width, cell, named };
    this.overview = new Painter(this.part(".overview"), board, whole).paint();
    if (cell >= LEGIBLE_CELL) return;
    const [rows, columns] = [board.height, board.width].map((side) => Math.min(side, DETAIL.tiles));
    const start = (middle, span, side) => Math.max(0, Math.min(middle - (span >> 1), side - span));
    const middle = board.place(focus);
    const [row, column] = [start(middle.row, rows, board.height), start(middle.column, columns, board.width)];
    const closeUp = { row, column, rows, columns, cell: DETAIL.cell, named: [] };
    new Painter(this.part(".detail canvas"), board, closeUp).paint();
    this.overview.pen.strokeStyle = colour("item");
    this.overview.frame({ row, column }, rows, columns, 2);
  }
}

const players = [...document.querySelectorAll(".player")].map((root) => new Player(root));

// Keys go to the player that has the focus. With nothing focused, the arrows go to the first in view.
document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (event.altKey || event.ctrlKey || event.metaKey || target.matches("select")) return;
  const arrow = { ArrowLeft: "back", ArrowRight: "forward" }[key];
  const action = arrow ?? { Home: "first", End: "last", " ": target.matches("button") ? null : "play" }[key];
  const inView = ({ root }) => {
    const { top, bottom } = root.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  };
  const focused = players.find(({ root }) => root.contains(target));
  const player = focused ?? (arrow && target === document.body ? players.find(inView) : null);
  if (!action || !player) return;
  event.preventDefault();
  player.act(action);
});
