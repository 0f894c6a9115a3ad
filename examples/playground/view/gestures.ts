import type { Point } from "dodgekit";
import type { Grip, Scene } from "../scene.ts";
import type { Camera } from "./camera.ts";
import { apart, between } from "./points.ts";

/** Pixels. A press that moves less is a tap, and a tap this near a thing is on it. */
const [TAP_TRAVEL, FINGERTIP] = [8, 22];

/** Mouse, pen and touch alike: one pointer taps, and drags the scene or the camera; two, or the wheel, zoom. The mouse's other buttons always pan. */
export function watchGestures(stage: HTMLElement, camera: Camera, scene: () => Scene): void {
  const pointers = new Map<number, Point>();
  /** Where a lone pointer went down; cleared when a second one joins it. */
  let pressed: Point | undefined;
  let grip: Grip | undefined;
  let travelled = false;
  const pixelOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = stage.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };

  stage.addEventListener("pointerdown", (event) => {
    stage.setPointerCapture(event.pointerId);
    const pixel = pixelOf(event);
    pointers.set(event.pointerId, pixel);
    grip?.(camera.toWorld(pixel), "cancel");
    pressed = pointers.size === 1 && event.button === 0 ? pixel : undefined;
    travelled = false;
    grip = pressed && scene().grip?.(camera.toWorld(pixel), FINGERTIP / camera.scale);
  });

  stage.addEventListener("pointermove", (event) => {
    const [from, to] = [pointers.get(event.pointerId), pixelOf(event)];
    if (!from) return;
    pointers.set(event.pointerId, to);
    const other = [...pointers.values()].find((pixel) => pixel !== to);
    if (pressed && apart(pressed, to) > TAP_TRAVEL) travelled = true;
    if (other) camera.move(between(from, other), between(to, other), (apart(to, other) + 1) / (apart(from, other) + 1));
    else if (grip) grip(camera.toWorld(to), "move");
    else camera.move(from, to, 1);
  });

  const release = (event: PointerEvent): void => {
    if (!pointers.delete(event.pointerId) || !pressed) return;
    const at = camera.toWorld(pixelOf(event));
    const lifted = event.type === "pointerup";
    grip?.(at, lifted ? "end" : "cancel");
    if (lifted && !travelled) scene().tap?.(at, FINGERTIP / camera.scale);
    pressed = grip = undefined;
  };
  stage.addEventListener("pointerup", release);
  stage.addEventListener("pointercancel", release);
  stage.addEventListener("contextmenu", (event) => event.preventDefault());

  const spin = (event: WheelEvent): void => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    camera.move(pixelOf(event), pixelOf(event), Math.exp(-pixels / 500));
  };
  stage.addEventListener("wheel", spin, { passive: false });
}
