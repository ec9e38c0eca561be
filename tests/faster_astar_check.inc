// Follows the listings of docs/faster-astar.md, and holds each against the first on random maps.
constexpr int kSide = 60;

template <class Open, class Costs>
Cost astar(const std::vector<bool>& open_cells, int start, int target, Costs& costs, Cost diagonal) {
  const Cost straight = diagonal * 408 / 577;
  const auto estimate = [&](int cell) {
    const Cost across = std::abs(cell % kSide - target % kSide);
    const Cost down = std::abs(cell / kSide - target / kSide);
    return std::max(across, down) * straight + std::min(across, down) * (diagonal - straight);
  };
  Open open;
  costs.reset();
  costs.improve(start, 0);
  open.push({estimate(start), estimate(start), start});
  Cost last_f = 0;
  for (int waiting = 1; waiting > 0; --waiting) {
    const Entry top = open.pop();
    if (std::exchange(last_f, top.f) > top.f) return -2;
    if (top.state == target) return top.f;
    for (int move = 0; move < 9; ++move) {
      const int x = top.state % kSide + move % 3 - 1;
      const int y = top.state / kSide + move / 3 - 1;
      const int next = y * kSide + x;
      if (std::min(x, y) < 0 || std::max(x, y) >= kSide || !open_cells[next]) continue;
      const Cost g = top.f - top.h + (move % 2 == 0 ? diagonal : straight);
      if (!costs.improve(next, g)) continue;
      open.push({g + estimate(next), estimate(next), next});
      ++waiting;
    }
  }
  return -1;
}

int main() {
  std::mt19937 random(1);
  HashCosts hashed;
  StampedCosts stamped{std::vector<StampedCosts::Slot>(kSide * kSide)};
  int paths = 0;
  for (int map = 0; map < 200; ++map) {
    std::vector<bool> cells;
    while (cells.size() < kSide * kSide) cells.push_back(static_cast<int>(random() % 100) > map / 4);
    const int start = random() % cells.size();
    const int target = random() % cells.size();
    const Cost diagonal = map % 2 == 0 ? 3 : 577;
    const Cost truth = astar<Heap<>>(cells, start, target, hashed, diagonal);
    paths += truth > 0;
    if (astar<Heap<ByFThenH>>(cells, start, target, stamped, diagonal) != truth ||
        astar<Buckets>(cells, start, target, stamped, diagonal) != truth ||
        astar<Queues>(cells, start, target, stamped, diagonal) != truth ||
        astar<RadixHeap>(cells, start, target, stamped, diagonal) != truth) {
      return 1;
    }
  }
  return paths > 100 ? 0 : 2;
}
