// Between inches, with north up, and pixels.

const MARGIN = 22;

export class Projection {
  constructor(table, frame, zoom) {
    const fit = Math.min((frame.width - 2 * MARGIN) / table.width, (frame.height - 2 * MARGIN) / table.depth);
    this.table = table;
    this.scale = Math.max(fit, 1e-9) * zoom;
    this.width = table.width * this.scale + 2 * MARGIN;
    this.height = table.depth * this.scale + 2 * MARGIN;
  }

  pixels([x, y]) {
    return [MARGIN + x * this.scale, MARGIN + (this.table.depth - y) * this.scale];
  }

  inches([left, top]) {
    const point = [(left - MARGIN) / this.scale, this.table.depth - (top - MARGIN) / this.scale];
    return point.map((part) => Math.round(part * 100) / 100);
  }

  points(points) {
    return points.map((point) => this.pixels(point)).join(" ");
  }

  circle(at, radius) {
    const [cx, cy] = this.pixels(at);
    return { cx, cy, r: radius * this.scale };
  }

  text(at, down = 0) {
    const [x, y] = this.pixels(at);
    return { x, y: y + down };
  }
}
