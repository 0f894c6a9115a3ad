// Discs and glowing streaks, any number of them in one instanced WebGL draw.
import type { Camera } from "./camera.ts";

/** Per sprite: x, y and the tail's offset in pixels, then radius, glow, and the colour as 0xrrggbb. */
const FLOATS = 7;
/** Pixels: nothing is drawn smaller, so that a distant crowd stays visible. */
const LEAST_RADIUS = 0.7;

const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec4 place;
layout(location = 1) in vec3 look;
uniform vec2 screen;
out vec2 at;
flat out vec3 shape, colour;
void main() {
  float tail = length(place.zw), reach = look.x * (1.0 + 2.5 * look.y) + 1.0;
  vec2 along = tail > 0.0 ? place.zw / tail : vec2(1, 0);
  at = vec2(gl_VertexID < 2 ? -reach : tail + reach, gl_VertexID % 2 == 0 ? -reach : reach);
  shape = vec3(tail, look.xy);
  colour = vec3(ivec3(look.z) >> ivec3(16, 8, 0) & 255) / 255.0;
  vec2 pixel = place.xy + at.x * along + at.y * vec2(-along.y, along.x);
  gl_Position = vec4(pixel / screen * vec2(2, -2), 0, 1);
}`;

const FRAGMENT_SHADER = `#version 300 es
precision highp float;
in vec2 at;
flat in vec3 shape, colour;
out vec4 paint;
void main() {
  float tail = shape.x, radius = shape.y, back = clamp(at.x, 0.0, tail);
  float away = length(at - vec2(back, 0)), fresh = 1.0 - back / max(tail, 1e-3);
  float head = clamp(radius + 0.5 - length(at), 0.0, 1.0);
  float trail = clamp(radius * (0.4 + 0.6 * fresh) + 0.5 - away, 0.0, 1.0) * fresh * mix(0.3, 0.75, shape.z);
  float halo = max(1.0 - away / (3.5 * radius) - back / (tail + 3.5 * radius), 0.0);
  float inside = clamp(radius * mix(0.55, 0.6, shape.z) - length(at), 0.0, 1.0);
  vec3 tone = mix(colour, mix(0.45 * colour, vec3(1), shape.z), 0.85 * inside);
  paint = vec4(tone, 1) * max(max(head, trail), 0.55 * shape.z * halo * halo);
}`;

function prepare(gl: WebGL2RenderingContext): WebGLUniformLocation | null {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, VERTEX_SHADER],
    [gl.FRAGMENT_SHADER, FRAGMENT_SHADER],
  ] as const) {
    const shader = gl.createShader(type) as WebGLShader;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`shaders: ${gl.getProgramInfoLog(program)}`);
  gl.useProgram(program);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  for (const [location, size] of [4, 3].entries()) {
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, size, gl.FLOAT, false, 4 * FLOATS, 16 * location);
    gl.vertexAttribDivisor(location, 1);
  }
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  return gl.getUniformLocation(program, "screen");
}

export class Sprites {
  private readonly canvas: HTMLCanvasElement;
  private readonly camera: Camera;
  private readonly gl: WebGL2RenderingContext | null;
  private readonly colours = new Map<string, number>();
  private screen: WebGLUniformLocation | null;
  private data = new Float32Array(1024 * FLOATS);
  private length = 0;

  constructor(canvas: HTMLCanvasElement, camera: Camera) {
    this.canvas = canvas;
    this.camera = camera;
    this.gl = canvas.getContext("webgl2", { antialias: false, depth: false });
    this.screen = this.gl && prepare(this.gl);
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => {
      this.screen = this.gl && prepare(this.gl);
    });
  }

  /** A solid body, with a faint trail that ends (tailX, tailY) away. */
  disc(x: number, y: number, radius: number, colour: string, tailX: number = 0, tailY: number = 0): void {
    this.add(x, y, tailX, tailY, radius, 0, colour);
  }

  /** As {@link disc}, white-hot and with a halo. */
  glow(x: number, y: number, radius: number, colour: string, tailX: number = 0, tailY: number = 0): void {
    this.add(x, y, tailX, tailY, radius, 1, colour);
  }

  /** Replaces the picture with the sprites given since the last call. */
  flush(): void {
    const { gl, canvas, camera } = this;
    if (gl) {
      gl.viewport(0, 0, canvas.width, canvas.height);
      gl.clear(gl.COLOR_BUFFER_BIT);
      gl.uniform2f(this.screen, camera.width, camera.height);
      gl.bufferData(gl.ARRAY_BUFFER, this.data.subarray(0, this.length), gl.STREAM_DRAW);
      gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, this.length / FLOATS);
    } else this.flushWithoutWebGL();
    this.length = 0;
  }

  private add(x: number, y: number, tailX: number, tailY: number, radius: number, glow: number, colour: string): void {
    const { camera, length } = this;
    const { scale } = camera;
    const left = (x - camera.x) * scale;
    const top = (y - camera.y) * scale;
    const pad = (4 * radius + Math.abs(tailX) + Math.abs(tailY)) * scale;
    if (Math.abs(left) > camera.width / 2 + pad || Math.abs(top) > camera.height / 2 + pad) return;
    if (length === this.data.length) {
      const longer = new Float32Array(2 * length);
      longer.set(this.data);
      this.data = longer;
    }
    const { data } = this;
    data[length] = left;
    data[length + 1] = top;
    data[length + 2] = tailX * scale;
    data[length + 3] = tailY * scale;
    data[length + 4] = Math.max(radius * scale, LEAST_RADIUS * (1 - glow / 2));
    data[length + 5] = glow;
    data[length + 6] = this.colours.get(colour) ?? this.learn(colour);
    this.length += FLOATS;
  }

  private learn(colour: string): number {
    const value = Number.parseInt(colour.slice(1), 16);
    this.colours.set(colour, value);
    return value;
  }

  private flushWithoutWebGL(): void {
    const { data } = this;
    const { width, height, density } = this.camera;
    const context = this.canvas.getContext("2d") as CanvasRenderingContext2D;
    context.setTransform(density, 0, 0, density, (density * width) / 2, (density * height) / 2);
    context.clearRect(-width, -height, 2 * width, 2 * height);
    for (let at = 0; at < this.length; at += FLOATS) {
      context.fillStyle = `#${data[at + 6].toString(16).padStart(6, "0")}`;
      context.beginPath();
      context.arc(data[at], data[at + 1], data[at + 4], 0, 2 * Math.PI);
      context.fill();
    }
  }
}
