// What the grid's fast solvers share. Each finds only the waypoints of a path, in one function
// template that serves both the counted and the timed search. This file fills in the cells between.
#pragma once

#include <algorithm>
#include <bit>
#include <limits>
#include <memory>
#include <unordered_set>
#include <utility>
#include <vector>

#include "algorithms/solver.h"
#include "domains/grid/fast/subgoal_graph.h"

namespace lockbench::detail::grid {

// More than any path costs. Two of these can be added without overflow.
inline constexpr Cost kUnreached = std::numeric_limits<Cost>::max() / 4;

// For a query's CoarseBucketQueue: a bucket spans a quarter of a move or less, but at least one
// unit of cost. Chosen on the game maps and on scattered walls.
inline int query_bucket_shift(const Metric& metric) {
  constexpr int kBucketsPerMoveBits = 2;
  return std::max<int>(0, std::bit_width<std::uint64_t>(metric.straight) - 1 - kBucketsPerMoveBits);
}

// A cell at which a path may leave its octant. The leg that leads to it moves diagonally wherever
// it can, as seen from the last waypoint, or `backwards` from this one.
struct Waypoint {
  Point at;
  bool backwards = false;
  std::span<const Cell> stored{};  // else all the cells of the leg, in that direction
};
using Waypoints = std::vector<Waypoint>;  // from the start to the target

// Writes the cells after `from`, up to `to`, going kWay from `out`. Without `squares`, no wall is
// in the way of the diagonal moves.
template <int kWay>
void write_leg(const Grid& grid, const BitMap* squares, Point from, Point to, Cell* out) {
  const Leg leg(from, to);
  const Cell diagonal = grid.cell(leg.diagonal);
  const Cell straight = grid.cell(leg.straight);
  const Cell* const end = out + kWay * leg.moves;
  Cell cell = grid.cell(from);
  if (squares == nullptr) {
    for (int i = 0; i < leg.diagonals; ++i, out += kWay) *out = cell += diagonal;
  } else {
    const BitMap::Bit diagonal_bits = squares->offset(leg.diagonal);
    const BitMap::Bit straight_bits = squares->offset(leg.straight);
    BitMap::Bit square = squares->bit_of(from) + squares->to_square(leg.diagonal);
    for (int left = leg.diagonals; left > 0; --left, square += diagonal_bits, out += kWay) {
      for (; (*squares)[square]; square += straight_bits, out += kWay) *out = cell += straight;
      *out = cell += diagonal;
    }
  }
  for (; out != end; out += kWay) *out = cell += straight;
}

inline std::uint32_t count_moves(const Waypoint& from, const Waypoint& to) {
  return to.stored.empty() ? Leg(from.at, to.at).moves : to.stored.size() - 1;
}
inline std::uint32_t count_cells(const Waypoints& waypoints) {
  std::uint32_t cells = 1;
  for (std::size_t i = 1; i < waypoints.size(); ++i)
    cells += count_moves(waypoints[i - 1], waypoints[i]);
  return cells;
}

// By eight moves.
inline void write_cells(const Grid& grid, const BitMap* squares, const Waypoints& waypoints,
                        Cell* last) {
  *last = grid.cell(waypoints[0].at);
  for (std::size_t i = 1; i < waypoints.size(); ++i) {
    const Waypoint& from = waypoints[i - 1];
    const Waypoint& to = waypoints[i];
    Cell* const next = last + count_moves(from, to);
    if (!to.stored.empty()) {
      to.backwards ? std::reverse_copy(to.stored.begin(), to.stored.end(), last)
                   : std::copy(to.stored.begin(), to.stored.end(), last);
    } else if (to.backwards && next != last) {
      write_leg<-1>(grid, squares, to.at, from.at, next - 1);
      *next = grid.cell(to.at);
    } else {
      write_leg<1>(grid, squares, from.at, to.at, last + 1);
    }
    last = next;
  }
}

inline void write_path(const Grid& grid, const BitMap* squares, const Waypoints& waypoints,
                       std::vector<Cell>& path) {
  path.resize(count_cells(waypoints));
  write_cells(grid, squares, waypoints, path.data());
  if (grid.moves() == Moves::eight) return;
  // With four moves, a diagonal stands for two straight ones.
  const std::vector<Cell> by_eight = std::exchange(path, {path[0]});
  for (const Cell cell : std::span(by_eight).subspan(1)) {
    const Point from = grid.point(path.back());
    const Point to = grid.point(cell);
    if (from.x != to.x && from.y != to.y) path.push_back(grid.cell({to.x, from.y}));
    path.push_back(cell);
  }
}

// Does for a search on a subgoal graph what the graph leaves out: ends that reach each other
// directly, and ends in a notch. search(start, target, waypoints) is like Method::find() below.
inline Cost find_by_subgoals(const Grid& grid, const Subgoals& subgoals, Point start, Point target,
                             Waypoints* waypoints, auto search) {
  const auto find = [&](Point from, Point to, Waypoints* its) {
    if (!subgoals.reaches_directly(from, to)) return search(from, to, its);
    if (its != nullptr) *its = {{from}, {to}};
    return grid.metric().between(from, to);
  };
  Cost best = find(start, target, waypoints);
  if (!subgoals.is_notch_at_corner(start) && !subgoals.is_notch_at_corner(target)) return best;
  const auto with_corners = [&](Point end) {
    std::vector<Point> cells;
    if (subgoals.is_notch_at_corner(end)) cells = subgoals.corners_beside(end);
    cells.push_back(end);
    return cells;
  };
  Waypoints other;
  for (const Point from : with_corners(start)) {
    for (const Point to : with_corners(target)) {
      if (from == start && to == target) continue;
      const Cost cost = grid.metric().between(start, from) + grid.metric().between(to, target) +
                        find(from, to, waypoints != nullptr ? &other : nullptr);
      if (cost >= best) continue;
      best = cost;
      if (waypoints == nullptr) continue;
      other.insert(other.begin(), {start});
      other.push_back({target});
      waypoints->swap(other);
    }
  }
  return best;
}

// Returns those of `cells` that the search did not expand, each once.
inline std::vector<Cell> unexpanded(std::vector<Cell> cells, const ExpansionLog<Cell>& log) {
  std::unordered_set<Cell> known;
  for (const auto& step : log.steps) known.insert(step.state);
  std::erase_if(cells, [&](Cell cell) { return !known.insert(cell).second; });
  return cells;
}

// The two below add report_bytes(), by which a search tells how far its memory has grown.
struct CountsMemory : CountingObserver<Cell> {
  void report_bytes(std::uint64_t bytes) {
    if (bytes > charged) budget.charge(bytes - std::exchange(charged, bytes));
  }
  std::uint64_t charged = 0;
};
struct IgnoresMemory : NoObserver {
  static constexpr void report_bytes(std::uint64_t /*bytes*/) {}
};

// Makes a Searcher of a Method, which has these members:
//
//   workspace_bytes()   the memory that allocate() takes
//   allocate()          makes the workspace, if it is not there yet
//   reset()             forgets the last search, as find() does first
//   find(start, target, observer, waypoints)
//                       returns the cost or kUnreached, and fills `waypoints` unless it is null
//   blocked_squares()   for write_leg()
//   generated()         the cells that the last search reached
template <class Method>
class WaypointSearcher final : public Searcher<Grid> {
 public:
  WaypointSearcher(const Grid& grid, Method method) : Searcher(grid), method_(std::move(method)) {}

 private:
  Cost search_counted(const Query<Cell>& query, Budget& budget,
                      SearchRecord<Cell>* record) override {
    budget.charge(method_.workspace_bytes());
    method_.allocate();
    CountsMemory observer{
        {budget, record != nullptr && record->wants_log ? &record->log : nullptr}};
    const Cost cost = find(query, observer, record != nullptr ? &record->path : nullptr);
    if (observer.log != nullptr) record->frontier = unexpanded(method_.generated(), record->log);
    return cost;
  }

  void allocate() override { method_.allocate(); }
  Cost search(const Query<Cell>& query) override {
    IgnoresMemory observer;
    return find(query, observer, nullptr);
  }
  Cost search_path(const Query<Cell>& query, std::vector<Cell>& cells) override {
    IgnoresMemory observer;
    method_.allocate();
    return find(query, observer, &cells);
  }
  void load(const Query<Cell>& /*query*/) override { method_.reset(); }

  template <class Observer>
  Cost find(const Query<Cell>& query, Observer& observer, std::vector<Cell>* path) {
    const Cost cost = method_.find(world().point(query.start), world().point(query.target),
                                   observer, path != nullptr ? &waypoints_ : nullptr);
    if (cost >= kUnreached) return kNoPath;
    if (path != nullptr) write_path(world(), method_.blocked_squares(), waypoints_, *path);
    return cost;
  }

  Method method_;
  Waypoints waypoints_;
};

// Each searcher gets a Method of its own, made from the grid and the data that all of them share.
template <class Method, class Shared>
SearcherFactory<Grid> searcher_factory(const Grid& grid, std::shared_ptr<Shared> shared) {
  return [&grid, shared] {
    return std::make_unique<WaypointSearcher<Method>>(grid, Method(grid, shared));
  };
}

}  // namespace lockbench::detail::grid
