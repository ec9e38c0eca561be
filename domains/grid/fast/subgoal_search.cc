// The solvers `subgoal` and `landmarks`: a shortest path by A* on the subgoal graph.
//
// A query connects both ends to the subgoals that are directly reachable from them, and searches
// only the graph, which is far smaller than the map. Ends in different components need no search.
//
// `landmarks` adds the ALT heuristic (A*, landmarks and the triangle inequality; Goldberg and
// Harrelson, 2005). Unlike the octile distance it knows of the walls, so A* expands fewer nodes.
#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "domains/grid/fast/coarse_bucket_queue.h"
#include "domains/grid/fast/solvers.h"
#include "domains/grid/fast/subgoal_graph.h"
#include "domains/grid/fast/waypoint_searcher.h"

namespace lockbench::detail::grid {
namespace {

// ALT lower bounds: by the triangle inequality, two nodes are at least as far apart as their
// distances to a landmark differ. A node's distances are rounded down to 15 bits and lie side by
// side, so that two vectors compare them all.
class SubgoalLandmarks {
 public:
  struct alignas(2 * kMostLandmarks) Distances {
    std::array<std::int16_t, kMostLandmarks> to;
  };

  // The landmarks lie around the border of the largest component. Elsewhere no bound is above 0.
  SubgoalLandmarks(const Grid& grid, const Subgoals& subgoals, const SubgoalGraph& graph,
                   std::span<const Node> components, int count, Workers& workers, Budget& budget);

  // The distances of a cell from which the subgoals `neighbours` are directly reachable.
  Distances distances_of(Point cell, std::span<const Node> neighbours) const;

  // A lower bound on the cost from `node` to the cell whose distances are `target`.
  Cost bound(Node node, const Distances& target) const {
    std::int16_t most = 0;
#pragma GCC unroll 1  // or it is unrolled before it can become vector code
    for (int i = 0; i < kMostLandmarks; ++i) {
      const auto gap = static_cast<std::int16_t>(distances_[node].to[i] - target.to[i]);
      most = std::max(most, std::max(gap, static_cast<std::int16_t>(-gap)));
    }
    return (most - kRoundingError) * unit_;
  }

 private:
  static constexpr Cost kLargest = INT16_MAX;
  // The units that rounding can add to a bound: a target's distances are sums of two rounded ones.
  static constexpr int kRoundingError = 2;

  const Subgoals& subgoals_;
  Metric metric_;
  int count_;
  Cost unit_ = 1;  // the cost that a stored distance of 1 stands for
  std::vector<Distances, PagedAllocator<Distances>> distances_;
};

// Points on the border of a square of side 4, ordered so that any first few are well spread.
constexpr std::array<Point, kMostLandmarks> kBorderPoints = {{{0, 0},
                                                              {4, 4},
                                                              {4, 0},
                                                              {0, 4},
                                                              {2, 0},
                                                              {2, 4},
                                                              {0, 2},
                                                              {4, 2},
                                                              {1, 0},
                                                              {3, 4},
                                                              {4, 1},
                                                              {0, 3},
                                                              {3, 0},
                                                              {1, 4},
                                                              {0, 1},
                                                              {4, 3}}};

std::vector<Node> largest_component(std::span<const Node> components) {
  std::vector<Node> sizes(components.size());
  for (const Node first : components) ++sizes[first];
  const auto largest =
      static_cast<Node>(std::max_element(sizes.begin(), sizes.end()) - sizes.begin());
  std::vector<Node> members;
  for (Node node = 0; node < components.size(); ++node) {
    if (components[node] == largest) members.push_back(node);
  }
  return members;
}

// The member that is nearest to a point of kBorderPoints, scaled to the bounding box of all.
Node nearest_to_border(const Subgoals& subgoals, std::span<const Node> members, Point border) {
  Point low = subgoals.point(members.front());
  Point high = subgoals.point(members.back());
  for (const Node node : members) {
    low.x = std::min(low.x, subgoals.point(node).x);
    high.x = std::max(high.x, subgoals.point(node).x);
  }
  const Point ideal = {low.x + (high.x - low.x) * border.x / 4,
                       low.y + (high.y - low.y) * border.y / 4};
  return *std::min_element(members.begin(), members.end(), [&](Node one, Node other) {
    return kManhattan.between(subgoals.point(one), ideal) <
           kManhattan.between(subgoals.point(other), ideal);
  });
}

// Dijkstra's algorithm to all nodes. No edge is shorter than a bucket is wide, so a node's cost is
// final when it is first popped.
std::vector<Cost> costs_from(Node source, const Subgoals& subgoals, const SubgoalGraph& graph,
                             const Metric metric) {
  std::vector<Cost> costs(graph.nodes(), kUnreached);
  std::vector<std::uint8_t> done(graph.nodes());
  CoarseBucketQueue<Node> open;
  open.reset(0, std::bit_width<std::uint64_t>(metric.straight) - 1);
  costs[source] = 0;
  open.push(0, source);
  for (Node node = 0; open.pop(kUnreached, node);) {
    if (std::exchange(done[node], 1) != 0) continue;
    const Point at = subgoals.point(node);
    const Cost so_far = costs[node];
    for (const Node next : graph.neighbours(node)) {
      const Cost cost = so_far + metric.between(at, subgoals.point(next));
      if (cost >= costs[next]) continue;
      costs[next] = cost;
      open.push(cost, next);
    }
  }
  return costs;
}

// In the steps of Budget::work(). Measured on scattered walls.
double landmark_work(const SubgoalGraph& graph) {
  return 40.0 * graph.nodes() + 8.0 * static_cast<double>(graph.arcs());
}

SubgoalLandmarks::SubgoalLandmarks(const Grid& grid, const Subgoals& subgoals,
                                   const SubgoalGraph& graph, std::span<const Node> components,
                                   int count, Workers& workers, Budget& budget)
    : subgoals_(subgoals), metric_(grid.metric()), count_(count) {
  constexpr std::uint64_t kSearchBytesPerNode = 32;
  const int batch = std::min(workers.threads(), count);
  const std::uint64_t scratch = batch * kSearchBytesPerNode * graph.nodes();
  budget.charge(graph.nodes() * sizeof(Distances) + scratch);
  distances_.resize(graph.nodes());
  const std::vector<Node> members = largest_component(components);
  std::vector<std::vector<Cost>> costs(batch);
  for (int done = 0; done < count && !members.empty(); done += batch) {
    const int now = std::min(batch, count - done);
    workers.share(now, 1, [&](std::uint64_t i, std::uint64_t /*end*/) {
      costs[i] = costs_from(nearest_to_border(subgoals, members, kBorderPoints[done + i]), subgoals,
                            graph, metric_);
    });
    if (done == 0) {
      // The unit leaves room for 1.5 times the first landmark's greatest distance. The rare
      // distances beyond that are capped, which keeps the bounds valid.
      Cost farthest = 0;
      for (const Node node : members) farthest = std::max(farthest, costs[0][node]);
      unit_ = (farthest + farthest / 2) / kLargest + 1;
    }
    const Divider units(unit_);
    for (const Node node : members) {
      for (int i = 0; i < now; ++i) {
        distances_[node].to[done + i] = static_cast<std::int16_t>(
            std::min<std::uint64_t>(units.quotient(costs[i][node]), kLargest));
      }
    }
    budget.work(static_cast<std::uint64_t>(now * landmark_work(graph)));
  }
  budget.refund(scratch);
}

SubgoalLandmarks::Distances SubgoalLandmarks::distances_of(Point cell,
                                                           std::span<const Node> neighbours) const {
  Distances result{};
  std::fill_n(result.to.begin(), count_, kLargest);
  for (const Node neighbour : neighbours) {
    const Cost step = metric_.between(cell, subgoals_.point(neighbour)) / unit_;
    for (int i = 0; i < count_; ++i) {
      result.to[i] = static_cast<std::int16_t>(
          std::min<Cost>(result.to[i], distances_[neighbour].to[i] + step));
    }
  }
  return result;
}

// What is prepared once for a map, and shared by its searchers.
struct SubgoalData {
  Subgoals subgoals;
  SubgoalGraph graph;
  std::vector<Node> components;
  std::optional<SubgoalLandmarks> landmarks{};
};

class SubgoalSearch {
 public:
  SubgoalSearch(const Grid& grid, std::shared_ptr<const SubgoalData> data)
      : grid_(grid), data_(std::move(data)), subgoals_(data_->subgoals) {}

  std::uint64_t workspace_bytes() const {
    return subgoals_.count() * (sizeof(Cost) + sizeof(Node) + 1);
  }
  void allocate() {
    costs_.resize(subgoals_.count(), kUnreached);
    parents_.resize(subgoals_.count());
    is_exit_.resize(subgoals_.count());
  }
  void reset() {
    for (const Node node : touched_) costs_[node] = kUnreached;
    for (const Node node : exits_) is_exit_[node] = 0;
    touched_.clear();
    exits_.clear();
  }

  std::vector<Cell> generated() const {
    std::vector<Cell> cells(touched_.size());
    std::transform(touched_.begin(), touched_.end(), cells.begin(),
                   [&](Node node) { return grid_.cell(subgoals_.point(node)); });
    return cells;
  }

  template <class Observer>
  Cost find(Point start, Point target, Observer& observer, Waypoints* waypoints) {
    reset();
    return find_by_subgoals(grid_, subgoals_, start, target, waypoints,
                            [&](Point from, Point to, Waypoints* its) {
                              return find_in_graph(from, to, observer, its);
                            });
  }
  const BitMap* blocked_squares() const { return &subgoals_.blocked_squares(); }

 private:
  struct Entry {
    Cost cost;
    Node node;
  };

  template <class Observer>
  Cost find_in_graph(Point start, Point target, Observer& observer, Waypoints* waypoints) {
    reset();
    observer.work(subgoals_.find_reachable(start, entries_) +
                  subgoals_.find_reachable(target, exits_));
    if (entries_.empty() || exits_.empty()) return kUnreached;
    if (data_->components[entries_[0]] != data_->components[exits_[0]]) return kUnreached;
    for (const Node node : exits_) is_exit_[node] = 1;
    const auto [cost, last] = search(start, target, observer);
    if (waypoints == nullptr) return cost;
    // An edge was found from its end with the lower number.
    *waypoints = {{target, true}};
    for (Node node = last; node != kNoNode; node = parents_[node])
      waypoints->push_back(
          {subgoals_.point(node), parents_[node] != kNoNode && node < parents_[node]});
    waypoints->push_back({start});
    std::ranges::reverse(*waypoints);
    return cost;
  }

  // A* from the start's subgoals. Returns the cost to the target, and the last subgoal on the path.
  template <class Observer>
  Entry search(Point start, Point target, Observer& observer) {
    const Metric metric = grid_.metric();
    const SubgoalLandmarks* const landmarks = data_->landmarks ? &*data_->landmarks : nullptr;
    const auto goal =
        landmarks ? landmarks->distances_of(target, exits_) : SubgoalLandmarks::Distances{};
    Entry best = {kUnreached, kNoNode};
    const auto relax = [&](Node parent, Point from, Cost so_far, std::span<const Node> nodes) {
      for (const Node node : nodes) {
        const Point at = subgoals_.point(node);
        const Cost cost = so_far + metric.between(from, at);
        if (cost >= costs_[node]) continue;
        costs_[node] = cost;
        parents_[node] = parent;
        touched_.push_back(node);
        observer.generate();
        Cost left = metric.between(at, target);
        if (is_exit_[node] != 0) {
          if (cost + left < best.cost) best = {cost + left, node};
          continue;
        }
        if (landmarks != nullptr) left = std::max(left, landmarks->bound(node, goal));
        open_.push(cost + left, {cost, node});
      }
    };
    open_.reset(metric.between(start, target), query_bucket_shift(metric));
    relax(kNoNode, start, 0, entries_);
    for (Entry entry{}; open_.pop(best.cost, entry);) {
      if (entry.cost != costs_[entry.node]) continue;
      const Point at = subgoals_.point(entry.node);
      if (entry.cost + metric.between(at, target) >= best.cost) continue;
      observer.expand(grid_.cell(at), entry.cost);
      relax(entry.node, at, entry.cost, data_->graph.neighbours(entry.node));
      observer.report_bytes(open_.bytes() + touched_.size() * sizeof(Node));
    }
    return best;
  }

  const Grid& grid_;
  std::shared_ptr<const SubgoalData> data_;
  const Subgoals& subgoals_;
  std::vector<Cost, PagedAllocator<Cost>> costs_;
  std::vector<Node> parents_;
  std::vector<std::uint8_t> is_exit_;
  std::vector<Node> entries_;  // the subgoals that are directly reachable from the start
  std::vector<Node> exits_;    // and those from the target
  std::vector<Node> touched_;
  CoarseBucketQueue<Entry> open_;
};

}  // namespace

SearcherFactory<Grid> prepare_subgoal_search(int landmarks, const Grid& grid,
                                             const PrepareOptions& options, Budget& budget) {
  Workers workers(options.threads);
  Subgoals subgoals(grid, SubgoalEdges::all, budget);
  SubgoalGraph graph(subgoals, workers, budget);
  budget.charge(graph.nodes() * sizeof(Node));
  std::vector<Node> components = graph.components();
  const auto data = std::make_shared<SubgoalData>(
      SubgoalData{std::move(subgoals), std::move(graph), std::move(components)});
  if (landmarks > 0 && budget.affords(landmarks * landmark_work(data->graph))) {
    data->landmarks.emplace(grid, data->subgoals, data->graph, data->components, landmarks, workers,
                            budget);
  }
  return searcher_factory<SubgoalSearch>(grid, data);
}

}  // namespace lockbench::detail::grid
