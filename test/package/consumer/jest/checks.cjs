// A user's tests, given the package however it was loaded.
module.exports = ({ Arena, aim, findPath }, { Pool }) => {
  const arena = new Arena({ walls: [5, -1, 5, 1] });

  test("calls answer", () => {
    expect(arena.backend).toBe("wasm");
    expect(aim({ x: 0, y: 0, shotSpeed: 5 }, { x: 6, y: 8 }).time).toBe(2);
    expect(findPath(arena, { x: 0, y: 0 }, { x: 10, y: 0 }).points).toHaveLength(6);
  });

  test("the pool shares work", async () => {
    const pool = new Pool(arena, { threads: 2, minRows: 1 });
    const { distance } = await pool.raycastAll({ x: Float64Array.of(0, 1, 2, 3), y: 0, dx: 1, dy: 0 });
    expect([pool.threads, distance]).toEqual([2, Float64Array.of(5, 4, 3, 2)]);
    await pool.close();
  });
};
