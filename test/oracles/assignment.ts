/** The most pairs and their least total cost, by trying every pairing. Infinity forbids a pair. */
export function bestPairing(costs, row = 0, taken = []) {
  if (row === costs.length) return { pairs: 0, total: 0 };
  let best = bestPairing(costs, row + 1, taken);
  costs[row].forEach((cost, column) => {
    if (cost === Infinity || taken.includes(column)) return;
    const rest = bestPairing(costs, row + 1, [...taken, column]);
    const [pairs, total] = [rest.pairs + 1, rest.total + cost];
    if (pairs > best.pairs || (pairs === best.pairs && total < best.total)) best = { pairs, total };
  });
  return best;
}
