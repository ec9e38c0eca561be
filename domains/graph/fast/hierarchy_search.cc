#include "domains/graph/fast/hierarchy_search.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "algorithms/open/wide_heap.h"
#include "domains/graph/fast/bitmap_queue.h"

namespace lockbench::detail::graph {
namespace {

class HierarchySearcher final : public Searcher<Graph> {
 public:
  HierarchySearcher(const Graph& graph, std::shared_ptr<const HierarchyData> data)
      : Searcher(graph),
        data_(std::move(data)),
        hierarchy_(data_->hierarchy),
        landmarks_(data_->landmarks),
        top_(data_->table ? data_->table->first() : hierarchy_.core) {}

  Cost search_counted(const Query<Node>& query, Budget& budget,
                      SearchRecord<Node>* record) override {
    const std::uint64_t bytes = sizeof(Costs) + (record != nullptr ? 3 * sizeof(Node) : 0);
    budget.charge(bytes * hierarchy_.size() + hierarchy_.size() / 8);
    allocate();
    CountingObserver<Node> observer{
        budget, record != nullptr && record->wants_log ? &record->log : nullptr};
    const Cost cost =
        record != nullptr ? find_path(query, observer, record->path) : run<false>(query, observer);
    budget.charge(reached_.size() * (sizeof(Node) + sizeof(CoreEntry)));
    budget.work(kWorkPerReached * reached_.size());
    if (observer.log != nullptr) finish_log(*record);
    return cost;
  }
  Cost search_path(const Query<Node>& query, std::vector<Node>& nodes) override {
    allocate();
    NoObserver observer;
    return find_path(query, observer, nodes);
  }
  OneToMany* one_to_many() override {
    if (!phast_) phast_ = make_phast(hierarchy_);
    return phast_.get();
  }
  void allocate() override {
    if (!costs_.empty()) return;
    upward_queue_ = BitmapQueue(hierarchy_.size());
    costs_.assign(hierarchy_.size(), {kInfinity, kInfinity});
  }
  Cost search(const Query<Node>& query) override {
    NoObserver observer;
    return run<false>(query, observer);
  }
  void load(const Query<Node>& /*query*/) override {
    for (const Node vertex : reached_) costs_[vertex] = {kInfinity, kInfinity};
    reached_.clear();
  }

 private:
  using Costs = std::array<Cost, 2>;  // by Side

  // In the steps of Budget::work(), beyond those of a plain search.
  static constexpr std::uint64_t kWorkPerReached = 40;

  template <bool kParents, class Observer>
  Cost run(const Query<Node>& query, Observer& observer) {
    load(query);
    const Node start = hierarchy_.vertex_of[query.start];
    const Node target = hierarchy_.vertex_of[query.target];
    best_ = kInfinity;
    const bool by_access_nodes = !kParents && data_->access;
    if (by_access_nodes) {
      const auto out = data_->access->of(from_start, start);
      const auto in = data_->access->of(from_target, target);
      observer.generate(out.size() * in.size());
      best_ = data_->table->cross(out, in).cost;
      if (data_->access->is_distance(start, target, best_))
        return best_ < kInfinity ? best_ : kNoPath;
    }
    search_upwards<from_start, kParents>(start, observer);
    search_upwards<from_target, kParents>(target, observer);
    if (!data_->table) {
      if (landmarks_.may_connect(entries_)) search_core<kParents>(observer);
    } else if (!by_access_nodes) {
      observer.generate(entries_[from_start].size() * entries_[from_target].size());
      const TransitTable::Crossing crossing =
          data_->table->cross(entries_[from_start], entries_[from_target]);
      if (crossing.cost < best_) {
        best_ = crossing.cost;
        meeting_ = {crossing.from, crossing.to};
      }
    }
    return best_ < kInfinity ? best_ : kNoPath;
  }

  template <class Observer>
  Cost find_path(const Query<Node>& query, Observer& observer, std::vector<Node>& nodes) {
    parents_.resize(hierarchy_.size());
    const Cost cost = run<true>(query, observer);
    if (cost == kNoPath) return cost;
    const auto append_descent = [&](Side side, Node end) {
      for (Node at = meeting_[side]; at != hierarchy_.vertex_of[end];)
        vertices_.push_back(at = parents_[at][side]);
    };
    vertices_.clear();
    append_descent(from_start, query.start);
    std::ranges::reverse(vertices_);
    if (meeting_[from_start] == meeting_[from_target]) {
      vertices_.push_back(meeting_[from_start]);
    } else {
      data_->table->append_path(meeting_[from_start], meeting_[from_target], vertices_);
    }
    append_descent(from_target, query.target);
    std::ranges::reverse(vertices_);
    data_->paths.unpack(vertices_, nodes);
    if (world().arcs().lightest() == 0) {
      places_.resize(hierarchy_.size());
      remove_cycles(nodes, places_);
    }
    return cost;
  }

  void try_meeting(Node vertex) {
    const Costs& costs = costs_[vertex];
    if (costs[0] + costs[1] >= best_) return;
    best_ = costs[0] + costs[1];
    meeting_ = {vertex, vertex};
  }

  // Arcs below the core lead only upwards, so a vertex's cost is final when the queue reaches it.
  template <Side kSide, bool kParents, class Observer>
  void search_upwards(Node end, Observer& observer) {
    entries_[kSide].clear();
    costs_[end][kSide] = 0;
    upward_queue_.add(end);
    upward_queue_.drain([&](Node vertex) LOCKBENCH_INLINE {
      reached_.push_back(vertex);
      const Cost cost = costs_[vertex][kSide];
      if (kSide == from_target) try_meeting(vertex);
      if (cost >= best_) return;
      if (vertex >= top_) return entries_[kSide].push_back({vertex, cost});
      // Stall-on-demand (Geisberger et al.): skip a vertex that a higher neighbour reaches more
      // cheaply, since no shortest path goes up through it.
      Cost from_above = kInfinity;
      for (const HierarchyArc& arc : hierarchy_.up[1 - kSide][vertex]) {
        from_above = std::min(from_above, costs_[arc.head][kSide] + arc.cost);
      }
      if (from_above < cost) return;
      observer.expand(vertex, cost, kSide);
      const std::span<const HierarchyArc> arcs = hierarchy_.up[kSide][vertex];
      observer.generate(arcs.size());
      for (const HierarchyArc& arc : arcs) {
        Cost& known = costs_[arc.head][kSide];
        if constexpr (kParents) {
          Node& parent = parents_[arc.head][kSide];
          parent = cost + arc.cost < known ? vertex : parent;
        }
        known = std::min(known, cost + arc.cost);
        upward_queue_.add(arc.head);
        for (const UpwardGraph& graph : hierarchy_.up) __builtin_prefetch(graph[arc.head].data());
      }
    });
  }

  // Bidirectional A* with average potentials: a vertex's key is its cost, plus half its bound to
  // the far end, less half its bound to the near end. Keys are doubled to stay whole, so the two
  // keys of a vertex add up to twice the cost of the path through it.
  template <bool kParents, class Observer>
  void search_core(Observer& observer) {
    end_ranges_ = landmarks_.end_ranges(entries_);
    for (const Side side : {from_start, from_target}) {
      open_[side].reset(0);
      for (const CoreEntry& entry : entries_[side]) push_open(side, entry.state, entry.cost);
    }
    keys_ = {0, 0};
    while (step<from_start, kParents>(observer) && step<from_target, kParents>(observer)) {
    }
  }

  // In a symmetric core both sides read the same arcs, which halves what the cache must hold.
  const UpwardGraph& core_arcs(Side side) const {
    return hierarchy_.up[landmarks_.symmetric() ? from_start : side];
  }

  [[gnu::always_inline]] void push_open(Side side, Node vertex, Cost cost) {
    __builtin_prefetch(core_arcs(side)[vertex].data());
    const Costs bounds = landmarks_.bounds(end_ranges_, vertex);
    if (cost + bounds[1 - side] >= best_) return;
    open_[side].push({vertex, static_cast<std::uint32_t>(cost)},
                     {2 * cost + bounds[1 - side] - bounds[side]});
  }

  // Pops and expands one vertex. Returns false when no better path can be left.
  template <Side kSide, bool kParents, class Observer>
  bool step(Observer& observer) {
    if (open_[kSide].empty()) return false;
    const CostEntry<OpenEntry> top = open_[kSide].pop();
    keys_[kSide] = top.cost;
    if (keys_[0] + keys_[1] >= 2 * best_) return false;
    const Node vertex = top.state.vertex;
    const Cost cost = costs_[vertex][kSide];
    if (top.state.cost_bits != static_cast<std::uint32_t>(cost)) return true;
    observer.expand(vertex, cost, kSide);
    const std::span<const HierarchyArc> arcs = core_arcs(kSide)[vertex];
    observer.generate(arcs.size());
    if (improved_.size() < arcs.size()) improved_.resize(arcs.size());
    // Whether an arc improves a cost is unpredictable, so the heads of those that do are collected
    // without a branch, by the sign bit of the difference.
    Node* end = improved_.data();
    for (const HierarchyArc& arc : arcs) {
      const Cost known = costs_[arc.head][kSide];
      const Cost offered = cost + arc.cost;
      costs_[arc.head][kSide] = std::min(known, offered);
      *end = arc.head;
      end += static_cast<std::uint64_t>(offered - known) >> 63;
      landmarks_.prefetch(arc.head);
    }
    for (const Node next : std::span(improved_.data(), end)) {
      reached_.push_back(next);
      try_meeting(next);
      if (kParents) parents_[next][kSide] = vertex;
      push_open(kSide, next, costs_[next][kSide]);
    }
    return true;
  }

  // Turns its vertices into nodes.
  void finish_log(SearchRecord<Node>& record) const {
    std::vector<bool> expanded(hierarchy_.size());
    for (auto& step : record.log.steps) {
      expanded[step.state] = true;
      step.state = hierarchy_.node_at[step.state];
    }
    record.frontier.emplace();
    for (const Node vertex : reached_) {
      if (!expanded[vertex]) record.frontier->push_back(hierarchy_.node_at[vertex]);
      expanded[vertex] = true;
    }
  }

  // The low bits of the cost show whether an entry is outdated. If one passes for current by
  // chance, its vertex is only expanded again.
  struct OpenEntry {
    Node vertex;
    std::uint32_t cost_bits;
  };

  std::shared_ptr<const HierarchyData> data_;
  const ContractionHierarchy& hierarchy_;
  const CoreLandmarks& landmarks_;
  Node top_;  // where the upward searches stop
  std::unique_ptr<OneToMany> phast_;
  Paged<Costs> costs_;
  std::vector<Node> reached_;
  std::vector<Node> improved_;
  BitmapQueue upward_queue_{0};
  std::array<std::vector<CoreEntry>, 2> entries_;
  std::array<Heap4<OpenEntry, std::allocator<OpenEntry>>, 2> open_;
  CoreLandmarks::EndRanges end_ranges_{};
  Costs keys_{};  // of each side's last pop
  Cost best_ = kInfinity;
  std::array<Node, 2> meeting_{};  // where each side's part of the best path ends

  // Only for paths.
  Paged<std::array<Node, 2>> parents_;
  std::vector<Node> vertices_;
  Paged<Node> places_;
};

}  // namespace

std::unique_ptr<Searcher<Graph>> make_hierarchy_searcher(
    const Graph& graph, std::shared_ptr<const HierarchyData> data) {
  return std::make_unique<HierarchySearcher>(graph, std::move(data));
}

}  // namespace lockbench::detail::graph
