import type { Scene } from "../scene.ts";
import { byId } from "../ui/dom.ts";
import { Camera } from "./camera.ts";
import { Pen } from "./pen.ts";
import { Sprites } from "./sprites.ts";

/** Three canvases, one above another: what stands still, what moves, and the lines that explain it. */
export class Stage {
  readonly element: HTMLElement = byId("stage");
  readonly camera: Camera = new Camera();
  private readonly backdrop = new Pen(byId("backdrop"), this.camera);
  private readonly sprites = new Sprites(byId("sprites"), this.camera);
  private readonly overlay = new Pen(byId("overlay"), this.camera);
  private painted: unknown[] = [];

  paint(scene: Scene): void {
    const { camera } = this;
    if (this.resize()) this.painted = [];
    if (camera.world !== scene.world) {
      camera.world = scene.world;
      camera.fit(scene.opening ?? scene.world);
      this.painted = [];
    }
    const view = [camera.x, camera.y, camera.scale, scene.revision];
    if (view.some((value, k) => value !== this.painted[k])) {
      this.backdrop.clear();
      scene.paintBackdrop(this.backdrop);
      this.painted = view;
    }
    this.overlay.clear();
    scene.paint(this.overlay, this.sprites);
    this.sprites.flush();
  }

  private resize(): boolean {
    const { camera, element } = this;
    camera.resize(Math.max(element.clientWidth, 1), Math.max(element.clientHeight, 1));
    const [width, height] = [camera.width, camera.height].map((side) => Math.round(side * camera.density));
    const { canvas } = this.overlay.context;
    if (canvas.width === width && canvas.height === height) return false;
    for (const layer of element.querySelectorAll("canvas")) Object.assign(layer, { width, height });
    return true;
  }
}
