// The grid's solver `contraction`: a shortest path by the elimination tree query of customizable
// contraction hierarchies (Dibbelt, Strasser and Wagner, 2016).
//
// All that an upward search can reach are the ancestors of where it begins. So it needs no priority
// queue: it follows parent pointers and relaxes the arcs of each vertex. Near the root, where
// vertices have the most arcs, it stops and looks up the rest in hub labels.
#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "domains/grid/fast/arc_paths.h"
#include "domains/grid/fast/hub_labels.h"
#include "domains/grid/fast/solvers.h"
#include "domains/grid/fast/waypoint_searcher.h"

namespace lockbench::detail::grid {
namespace {

// The vertices that each cell reaches directly, for so many queries that most cells are the end of
// one. A look-up then takes the place of eight scans.
class StoredNeighbours {
 public:
  StoredNeighbours(const Grid& grid, const Subgoals& subgoals, const EliminationTree& tree,
                   std::uint64_t queries, Budget& budget) {
    constexpr std::uint64_t kSample = 256;
    constexpr std::uint64_t kMostPerCell = 16;
    const std::uint64_t cells = grid.index_count();
    if (queries < cells / 64) return;
    const std::uint64_t land = std::ranges::count(grid.terrain(), kLand);
    if (queries < land) return;
    std::vector<Node> found;
    const auto scan = [&](Cell cell) -> std::uint64_t {
      found.clear();
      return grid.terrain()[cell] == kLand ? subgoals.find_reachable(grid.point(cell), found) : 0;
    };
    std::uint64_t work = 0;
    std::uint64_t size = 0;
    for (std::uint64_t i = 0; i < kSample; ++i) {
      work += scan(spread_index(i, cells)) * cells / kSample;
      size += found.size() * cells / kSample;
    }
    const std::uint64_t room =
        std::min<std::uint64_t>({size * 3 / 2, kMostPerCell * cells, UINT32_MAX});
    const std::uint64_t bytes = sizeof(Vertex) * (cells + room);
    if (size > room || !budget.has_room_for(2 * bytes) ||
        !budget.affords(static_cast<double>(work)))
      return;
    budget.charge(bytes);
    vertices_.reserve(room);
    ends_.reserve(cells + 1);
    work = 0;
    for (Cell cell = 0; cell < cells; ++cell) {
      work += scan(cell);
      if (vertices_.size() + found.size() > room) break;
      for (const Node node : found) vertices_.push_back(tree.vertex_of(node));
      std::sort(vertices_.begin() + ends_.back(), vertices_.end());
      ends_.push_back(static_cast<std::uint32_t>(vertices_.size()));
      if (work > kWorkBetweenReports) budget.work(std::exchange(work, 0));
    }
  }

  bool has(Cell cell) const { return cell + 1 < ends_.size(); }
  std::span<const Vertex> of(Cell cell) const {
    return {vertices_.data() + ends_[cell], vertices_.data() + ends_[cell + 1]};
  }

 private:
  std::vector<std::uint32_t, PagedAllocator<std::uint32_t>> ends_ = {0};
  std::vector<Vertex, PagedAllocator<Vertex>> vertices_;
};

// What is prepared once for a map, and shared by its searchers. The elimination is moved into a
// temporary, so that it is freed before the labels are made.
struct TreeData {
  TreeData(const Grid& grid, Subgoals found, Elimination elimination, const PrepareOptions& options,
           Budget& budget)
      : subgoals(std::move(found)),
        tree(Elimination(std::move(elimination)), budget),
        labels(grid, tree, options.queries, budget),
        paths(grid, subgoals, tree, options.paths ? options.queries : 0, budget),
        neighbours(grid, subgoals, tree, options.queries, budget) {}

  Subgoals subgoals;
  EliminationTree tree;
  HubLabels labels;
  ArcPaths paths;
  StoredNeighbours neighbours;
};

// The search from one end.
struct UpwardSearch {
  void reset() {
    for (const Vertex vertex : touched) costs[vertex] = kUnreached;
    touched.clear();
  }

  Point end{};
  std::vector<Vertex> neighbours;  // the vertices that are directly reachable from the end
  std::vector<Cost> costs;
  std::vector<Vertex> touched;
};

constexpr std::uint64_t kWorkPerWaypoint = 100;

class EliminationTreeSearch {
 public:
  EliminationTreeSearch(const Grid& grid, std::shared_ptr<const TreeData> data)
      : grid_(grid),
        data_(std::move(data)),
        subgoals_(data_->subgoals),
        tree_(data_->tree),
        labels_(data_->labels),
        join_(tree_, labels_) {}

  std::uint64_t workspace_bytes() const { return 2 * sizeof(Cost) * tree_.size(); }
  void allocate() {
    for (UpwardSearch& search : searches_) search.costs.resize(tree_.size(), kUnreached);
  }
  void reset() {
    for (UpwardSearch& search : searches_) search.reset();
    join_.clear();
  }
  static std::vector<Cell> generated() { return {}; }  // it expands all that it reaches

  template <class Observer>
  Cost find(Point start, Point target, Observer& observer, Waypoints* waypoints) {
    return find_by_subgoals(grid_, subgoals_, start, target, waypoints,
                            [&](Point from, Point to, Waypoints* its) {
                              return find_in_tree(from, to, observer, its);
                            });
  }
  const BitMap* blocked_squares() const { return &subgoals_.blocked_squares(); }

 private:
  template <class Observer>
  Cost find_in_tree(Point start, Point target, Observer& observer, Waypoints* waypoints) {
    observer.work(connect(searches_[from_start], start) + connect(searches_[from_target], target));
    Cost cost = search_both(true, observer);
    const LabelCost labelled = join_.shortest(waypoints != nullptr);
    const bool by_labels = labelled < kMaxLabelCost && labels_.to_cost(labelled) < cost;
    if (by_labels) {
      cost = labels_.to_cost(labelled);
    } else if (labelled >= kMaxLabelCost && labelled != UINT32_MAX) {
      // The path may be too long for 32-bit labels.
      cost = search_both(false, observer);
    }
    if (waypoints == nullptr || cost >= kUnreached) return cost;
    vertices_.clear();
    trace(from_target, by_labels);
    std::ranges::reverse(vertices_);
    vertices_.pop_back();
    trace(from_start, by_labels);
    *waypoints = {{start}, {point(vertices_.back())}};
    data_->paths.unpack(vertices_, *waypoints);
    waypoints->push_back({target, true});
    observer.work(kWorkPerWaypoint * waypoints->size());
    return cost;
  }

  Point point(Vertex vertex) const { return subgoals_.point(tree_.node(vertex)); }
  Cost cost_to_neighbour(const UpwardSearch& search, Vertex neighbour) const {
    return grid_.metric().between(search.end, point(neighbour));
  }

  std::uint64_t connect(UpwardSearch& search, Point end) {
    search.end = end;
    if (const Cell cell = grid_.cell(end); data_->neighbours.has(cell)) {
      const std::span<const Vertex> stored = data_->neighbours.of(cell);
      search.neighbours.assign(stored.begin(), stored.end());
      return 0;
    }
    const std::uint64_t work = subgoals_.find_reachable(end, search.neighbours);
    for (Vertex& neighbour : search.neighbours) neighbour = tree_.vertex_of(neighbour);
    return work;
  }

  // Searches upwards from both ends, and returns the cost of the best path on which they meet. With
  // labels, each search stops at labelled vertices and leaves those to `join_`.
  template <class Observer>
  Cost search_both(bool with_labels, Observer& observer) {
    reset();
    for (const Side side : {from_start, from_target}) search_upwards(side, with_labels, observer);
    observer.report_bytes(join_.bytes() + sizeof(Vertex) * (searches_[from_start].touched.size() +
                                                            searches_[from_target].touched.size()));
    Cost best = kUnreached;
    for (const Vertex vertex : searches_[from_start].touched) {
      const Cost cost = searches_[from_start].costs[vertex] + searches_[from_target].costs[vertex];
      if (cost >= best) continue;
      best = cost;
      meeting_ = vertex;
    }
    return best;
  }

  // Visits all ancestors of the end's neighbours in postorder. The walk up from one neighbour stops
  // where it passes the next, since from there on its ancestors are the next one's too.
  template <class Observer>
  void search_upwards(Side side, bool with_labels, Observer& observer) {
    UpwardSearch& search = searches_[side];
    Cost* const costs = search.costs.data();
    const auto is_labelled = [&](Vertex vertex) {
      return with_labels && vertex != kNoNode && labels_.has(vertex);
    };
    observer.generate(search.neighbours.size());
    unlabelled_.clear();
    for (const Vertex neighbour : search.neighbours) {
      if (is_labelled(neighbour)) {
        add_to_join(side, neighbour, cost_to_neighbour(search, neighbour), observer);
      } else {
        unlabelled_.push_back(neighbour);
      }
    }
    std::sort(unlabelled_.begin(), unlabelled_.end());
    for (std::size_t i = 0; i < unlabelled_.size(); ++i) {
      Vertex vertex = unlabelled_[i];
      costs[vertex] = std::min(costs[vertex], cost_to_neighbour(search, vertex));
      const Vertex next_neighbour = i + 1 < unlabelled_.size() ? unlabelled_[i + 1] : kNoNode;
      for (; vertex < next_neighbour; vertex = tree_[vertex].parent) {
        const Cost so_far = costs[vertex];
        const std::span<const Arc> arcs = tree_.arcs(vertex);
        search.touched.push_back(vertex);
        observer.expand(grid_.cell(point(vertex)), so_far, side);
        observer.generate(arcs.size());
        for (const Arc& arc : arcs) costs[arc.to] = std::min(costs[arc.to], so_far + arc.cost);
        if (!is_labelled(tree_[vertex].parent)) continue;
        // Every arc that leaves this subtree ends where one of its root's arcs does.
        for (const Arc& arc : arcs)
          add_to_join(side, arc.to, std::exchange(costs[arc.to], kUnreached), observer);
        break;
      }
    }
  }

  template <class Observer>
  void add_to_join(Side side, Vertex vertex, Cost cost, Observer& observer) {
    observer.expand(grid_.cell(point(vertex)), cost, side);
    join_.add(side, vertex, labels_.to_label_cost(cost));
  }

  // Appends the vertices from the top of the path down to a neighbour of the side's end. No parents
  // are stored: a vertex got its cost by an arc from one that was visited before it, or else from
  // the end itself.
  void trace(Side side, bool by_labels) {
    const UpwardSearch& search = searches_[side];
    Vertex at = meeting_;
    Cost cost = 0;
    if (by_labels) {
      const auto [entry, length] = join_.entry_to_hub(side);
      const auto first = std::ssize(vertices_);
      vertices_.push_back(at = entry);
      labels_.climb(entry, join_.hub(), vertices_);
      std::reverse(vertices_.begin() + first, vertices_.end());
      cost = labels_.to_cost(length);
    } else {
      vertices_.push_back(at);
      cost = search.costs[at];
    }
    for (auto below = search.touched.rbegin(); below != search.touched.rend(); ++below) {
      if (*below >= at || *below < tree_[at].lowest || search.costs[*below] >= cost) continue;
      const Arc* const arc = tree_.find_arc(*below, at);
      if (arc == nullptr || search.costs[*below] + arc->cost != cost) continue;
      vertices_.push_back(at = *below);
      cost = search.costs[at];
    }
  }

  const Grid& grid_;
  std::shared_ptr<const TreeData> data_;
  const Subgoals& subgoals_;
  const EliminationTree& tree_;
  const HubLabels& labels_;
  LabelJoin join_;
  std::array<UpwardSearch, 2> searches_;
  std::vector<Vertex> unlabelled_;  // the neighbours without labels
  Vertex meeting_ = kNoNode;
  std::vector<Vertex> vertices_;  // of the path
};

}  // namespace

SearcherFactory<Grid> prepare_elimination_tree_search(double work_per_node, const Grid& grid,
                                                      const PrepareOptions& options,
                                                      Budget& budget) {
  Workers workers(options.threads);
  Subgoals subgoals(grid, SubgoalEdges::taut, budget);
  std::optional<SubgoalGraph> graph(std::in_place, subgoals, workers, budget);
  std::optional<Elimination> elimination =
      eliminate(grid.metric(), subgoals, *graph, work_per_node * (graph->nodes() + 1), budget);
  budget.refund(graph->bytes());
  graph.reset();
  if (!elimination) return {};
  return searcher_factory<EliminationTreeSearch>(
      grid, std::make_shared<const TreeData>(grid, std::move(subgoals), std::move(*elimination),
                                             options, budget));
}

}  // namespace lockbench::detail::grid
