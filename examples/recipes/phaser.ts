import { Arena, aim, columns, findContacts, levelFromTiled, type Point } from "dodgekit";
import * as Phaser from "phaser";

type Sprite = Phaser.Types.Physics.Arcade.SpriteWithDynamicBody;

const SHOT_SPEED = 300;

// Read the body: during update() the sprite is still a frame behind it.
const DISC = {
  x: (sprite: Sprite) => sprite.body.center.x,
  y: (sprite: Sprite) => sprite.body.center.y,
  vx: (sprite: Sprite) => sprite.body.velocity.x,
  vy: (sprite: Sprite) => sprite.body.velocity.y,
  radius: (sprite: Sprite) => sprite.body.halfWidth,
};

export class Skirmish extends Phaser.Scene {
  arena!: Arena;
  guards: Sprite[] = [];
  bullets!: Phaser.Physics.Arcade.Group;
  fired = 0;
  hits = 0;

  preload(): void {
    this.load.tilemapTiledJSON("yard", "yard.tmj");
  }

  create(): void {
    this.make.graphics().fillStyle(0x445566).fillRect(0, 0, 48, 48).generateTexture("wall", 48, 48);
    this.make.graphics().fillStyle(0x66ccff).fillCircle(10, 10, 10).generateTexture("guard", 20, 20);
    this.make.graphics().fillStyle(0xffaa33).fillCircle(4, 4, 4).generateTexture("bullet", 8, 8);

    // Phaser draws the map, and dodgekit reads the same JSON from Phaser's cache.
    const map = this.make.tilemap({ key: "yard" });
    map.createLayer("Walls", map.addTilesetImage("wall") ?? []);
    const level = levelFromTiled(this.cache.tilemap.get("yard").data);
    this.arena = new Arena({ level });

    const placed = (type: string) => level.objects.filter((object) => object.type === type);
    const [turret] = placed("turret");
    this.guards = placed("guard").map(({ x, y }) =>
      this.physics.add.sprite(x, y, "guard").setCircle(10).setData("post", x),
    );
    this.bullets = this.physics.add.group();
    this.time.addEvent({ delay: 250, loop: true, callback: () => this.fire(turret) });
  }

  fire({ x, y }: Point): void {
    // A sprite has no vx or vy, so the shot would not lead it. Its body has the velocity.
    const { center, velocity } = this.guards[this.fired++ % this.guards.length].body;
    const shot = aim({ x, y, shotSpeed: SHOT_SPEED }, { x: center.x, y: center.y, vx: velocity.x, vy: velocity.y });
    if (shot) this.bullets.create(x, y, "bullet").setCircle(4).setVelocity(shot.vx, shot.vy);
  }

  override update(_time: number, delta: number): void {
    // Phaser's delta is in milliseconds. Its velocities are per second already.
    this.dodge(delta / 1000);
    this.strike(delta / 1000);
  }

  dodge(step: number): void {
    const agents = columns(this.guards, {
      ...DISC,
      maxSpeed: 140,
      preferredVx: (guard) => guard.getData("post") - guard.x,
    });
    const threats = columns(this.bullets.getChildren() as Sprite[], DISC);
    const moves = this.arena.dodge(agents, threats, { step, margin: 4 });
    for (const [k, guard] of this.guards.entries()) guard.setVelocity(moves.vx[k], moves.vy[k]);
  }

  /** Spends the bullets that meet a guard or a wall within the step, however fast they are. */
  strike(step: number): void {
    const bullets = [...this.bullets.getChildren()] as Sprite[];
    const options = { horizon: step, walls: true, first: "threat" } as const;
    const { count, threat, wall } = findContacts(
      this.arena,
      columns(this.guards, DISC),
      columns(bullets, DISC),
      options,
    );
    this.hits += count;
    for (let k = 0; k < count; k++) bullets[threat[k]].destroy();
    for (const [k, bullet] of bullets.entries()) if (wall?.[k] !== -1) bullet.destroy();
  }
}

export const game: Phaser.Game = new Phaser.Game({
  width: 768,
  height: 384,
  physics: { default: "arcade", arcade: { fixedStep: false } },
  scene: Skirmish,
});
