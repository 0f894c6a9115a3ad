import { Arena, aim, columns, wallsFromGrid } from "dodgekit";
import * as Phaser from "phaser";

type Sprite = Phaser.Types.Physics.Arcade.SpriteWithDynamicBody;

const TILE = 48;
const LEVEL = [
  "################",
  "#..............#",
  "#.......#......#",
  "#..............#",
  "#..............#",
  "#......##......#",
  "#..............#",
  "################",
];
const TURRET = { x: 72, y: 192, shotSpeed: 300 };

// Read the body: during update() the sprite is still a frame behind it.
const DISC = {
  x: (sprite: Sprite) => sprite.body.center.x,
  y: (sprite: Sprite) => sprite.body.center.y,
  vx: (sprite: Sprite) => sprite.body.velocity.x,
  vy: (sprite: Sprite) => sprite.body.velocity.y,
  radius: (sprite: Sprite) => sprite.body.halfWidth,
};

export class Skirmish extends Phaser.Scene {
  arena = new Arena();
  guards: Sprite[] = [];
  bullets!: Phaser.Physics.Arcade.Group;
  fired = 0;
  hits = 0;

  create(): void {
    this.make.graphics().fillStyle(0x445566).fillRect(0, 0, TILE, TILE).generateTexture("wall", TILE, TILE);
    this.make.graphics().fillStyle(0x66ccff).fillCircle(10, 10, 10).generateTexture("guard", 20, 20);
    this.make.graphics().fillStyle(0xffaa33).fillCircle(4, 4, 4).generateTexture("bullet", 8, 8);

    const data = LEVEL.map((row) => [...row].map((tile) => (tile === "#" ? 0 : -1)));
    const map = this.make.tilemap({ data, tileWidth: TILE, tileHeight: TILE });
    const layer = map.createLayer(0, map.addTilesetImage("wall") ?? []).setCollision(0);
    const solid = layer.layer.data.flat().map((tile) => tile.collides);
    this.arena.setWalls(wallsFromGrid(solid, { columns: map.width, tileSize: map.tileWidth }));

    this.guards = [90, 160, 230, 300].map((y) => this.physics.add.sprite(600, y, "guard").setCircle(10));
    this.bullets = this.physics.add.group();
    this.physics.add.collider(this.bullets, layer, (bullet) => (bullet as Sprite).destroy());
    this.physics.add.overlap(this.guards, this.bullets, (_guard, bullet) => {
      this.hits++;
      (bullet as Sprite).destroy();
    });
    this.time.addEvent({ delay: 250, loop: true, callback: () => this.fire() });
  }

  fire(): void {
    const shot = aim(TURRET, this.guards[this.fired++ % this.guards.length]);
    if (shot) this.bullets.create(TURRET.x, TURRET.y, "bullet").setCircle(4).setVelocity(shot.vx, shot.vy);
  }

  override update(_time: number, delta: number): void {
    const agents = columns(this.guards, { ...DISC, maxSpeed: 140, preferredVx: (guard) => 600 - guard.x });
    const threats = columns(this.bullets.getChildren() as Sprite[], DISC);
    // Phaser's delta is in milliseconds, and can be 0. Its velocities are per second already.
    const moves = this.arena.dodge(agents, threats, { step: Math.max(delta, 1) / 1000, margin: 4 });
    for (const [k, guard] of this.guards.entries()) guard.setVelocity(moves.vx[k], moves.vy[k]);
  }
}

export const game: Phaser.Game = new Phaser.Game({
  width: TILE * LEVEL[0].length,
  height: TILE * LEVEL.length,
  physics: { default: "arcade", arcade: { fixedStep: false } },
  scene: Skirmish,
});
