#include "domains/grid/fast/arc_paths.h"

#include <bit>

namespace lockbench::detail::grid {
namespace {

// In the steps of Budget::work(). Measured on the game maps and the cities.
constexpr std::uint64_t kWorkSavedPerQuery = 3000;
constexpr std::uint64_t kWorkPerStoredArc = 200;
constexpr std::uint64_t kWorkPerStoredCell = 2;
constexpr std::uint64_t kMostStoredPerCell = 16;

}  // namespace

ArcPaths::ArcPaths(const Grid& grid, const Subgoals& subgoals, const EliminationTree& tree,
                   std::uint64_t path_queries, Budget& budget)
    : subgoals_(subgoals), tree_(tree) {
  if (path_queries == 0) return;
  // Arcs are classed by the bits of their cost, which bounds their cells.
  const auto class_of = [](const Arc& arc) { return std::bit_width<std::uint64_t>(arc.cost); };
  std::array<std::uint64_t, 64> arcs{};
  std::array<std::uint64_t, 64> cells{};
  const Divider moves(grid.metric().straight);
  for (const Arc& arc : tree.arcs()) {
    ++arcs[class_of(arc)];
    cells[class_of(arc)] += moves.quotient(arc.cost) + 1;
  }
  std::uint64_t total = 0;
  std::size_t classes = 0;
  for (double work = 0; classes < arcs.size(); total += cells[classes++]) {
    const std::uint64_t with_it = total + cells[classes];
    work += static_cast<double>(kWorkPerStoredArc * arcs[classes] +
                                kWorkPerStoredCell * cells[classes]);
    if (work > kWorkSavedPerQuery * static_cast<double>(path_queries) ||
        with_it > std::min<std::uint64_t>(kMostStoredPerCell * grid.index_count(), UINT32_MAX) ||
        !budget.has_room_for(2 * sizeof(Cell) * (with_it + tree.arcs().size())) ||
        !budget.affords(work)) {
      break;
    }
  }
  if (total == 0) return;

  // The halves of a shortcut begin at a lower vertex, so they come first.
  budget.charge(sizeof(Cell) * (total + tree.arcs().size()));
  cells_ = ZeroedArray<Cell>(total);
  ends_.reserve(tree.arcs().size() + 1);
  std::vector<Vertex> ahead;
  Waypoints waypoints;
  std::uint64_t work = 0;
  for (Vertex vertex = 0; vertex < tree.size(); ++vertex) {
    for (const Arc& arc : tree.arcs(vertex)) {
      std::uint32_t size = 0;
      if (std::cmp_less(class_of(arc), classes)) {
        ahead = {arc.to, vertex};
        waypoints = {{subgoals.point(tree.node(vertex))}};
        unpack(ahead, waypoints);
        size = count_cells(waypoints);
        write_cells(grid, &subgoals.blocked_squares(), waypoints, &cells_[ends_.back()]);
        work += kWorkPerStoredArc + kWorkPerStoredCell * size;
      }
      ends_.push_back(ends_.back() + size);
    }
    if (work > kWorkBetweenReports) budget.work(std::exchange(work, 0));
  }
}

void ArcPaths::unpack(std::vector<Vertex>& ahead, Waypoints& waypoints) const {
  Vertex from = ahead.back();
  for (ahead.pop_back(); !ahead.empty();) {
    const Vertex to = ahead.back();
    const Arc* const arc = tree_.find_arc(std::min(from, to), std::max(from, to));
    const std::size_t index = arc - tree_.arcs().data();
    const Point at = subgoals_.point(tree_.node(to));
    if (index + 1 < ends_.size() && ends_[index] < ends_[index + 1]) {
      __builtin_prefetch(&cells_[ends_[index]]);
      waypoints.push_back(
          {at, to < from, {&cells_[ends_[index]], ends_[index + 1] - ends_[index]}});
    } else if (arc->via == kNoNode) {
      waypoints.push_back({at, tree_.node(to) < tree_.node(from)});
    } else {
      ahead.push_back(tree_.vertex_of(arc->via));
      continue;
    }
    from = to;
    ahead.pop_back();
  }
}

}  // namespace lockbench::detail::grid
