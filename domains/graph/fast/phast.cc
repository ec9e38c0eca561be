// PHAST (Delling, Goldberg, Nowatzyk and Werneck, 2011): the costs from one start to all vertices
// of a contraction hierarchy. It searches upwards and through the core, and then takes every other
// vertex from the top down. That sweep is fast because it needs no queue and reads arcs in order.
//
// For a table it is RPHAST (Delling, Goldberg and Werneck, 2011), which sweeps only the vertices
// above the targets. Eight starts share a sweep, as the lanes of a vector.
#include <algorithm>

#include "algorithms/open/radix.h"
#include "core/vector_target.h"
#include "domains/graph/fast/bitmap_queue.h"
#include "domains/graph/fast/hierarchy_search.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "domains/graph/fast/phast.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace lockbench::detail::graph::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// `lanes` has kStartsAtOnce costs for each place. An arc leads from the place `head` to `via`.
template <class Lane>
void relax_lanes(Lane* lanes, std::span<const HierarchyArc> arcs) {
  constexpr std::size_t kLanes = OneToMany::kStartsAtOnce;
  const hn::CappedTag<Lane, kLanes> d;
  for (const HierarchyArc& arc : arcs) {
    const Lane* const from = lanes + arc.head * kLanes;
    Lane* const to = lanes + arc.via * kLanes;
    const auto step = hn::Set(d, static_cast<Lane>(arc.cost));
    for (std::size_t i = 0; i < kLanes; i += hn::Lanes(d))
      hn::StoreU(hn::Min(hn::LoadU(d, to + i), hn::Add(hn::LoadU(d, from + i), step)), d, to + i);
  }
}

}  // namespace lockbench::detail::graph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lockbench::detail::graph {

namespace {

class Phast final : public OneToMany {
 public:
  explicit Phast(const ContractionHierarchy& hierarchy)
      : hierarchy_(hierarchy), costs_(hierarchy.size(), kInfinity), queue_(hierarchy.size()) {}

  std::uint64_t expansions_per_start() const override {
    constexpr std::uint64_t kUpwards = 100;
    return hierarchy_.core_size() + kUpwards;
  }

  void to_all(Node start, Budget& budget, const UseCosts& use) override {
    if (sweep_.size() == 0) plan_sweep();
    search_upwards(start, budget);
    seeds_.clear();
    for (const Node vertex : reached_)
      seeds_.emplace_back(hierarchy_.node_at[vertex], std::exchange(costs_[vertex], kInfinity));
    with_seeded_lanes(hierarchy_.size(), longest_descent_of_all_, [&](auto* costs, Cost infinity) {
      longest_descent_of_all_ > UINT32_MAX ? sweep<true>(costs) : sweep<false>(costs);
      std::array<Cost, 1024> piece;
      for (std::size_t first = 0; first < hierarchy_.size(); first += piece.size()) {
        const std::size_t size = std::min(piece.size(), hierarchy_.size() - first);
        std::transform(costs + first, costs + first + size, piece.begin(), [infinity](auto cost) {
          return cost < static_cast<decltype(cost)>(infinity) ? cost : kNoPath;
        });
        use({piece.data(), size});
      }
    });
  }

  // Gives a place to each vertex from which arcs lead down to a target.
  void set_targets(std::span<const Node> targets) override {
    place_of_.resize(hierarchy_.size(), kNoNode);
    for (const Node vertex : selected_) place_of_[vertex] = kNoNode;
    selected_.clear();
    arcs_.clear();
    for (const Node target : targets) queue_.add(hierarchy_.vertex_of[target]);
    queue_.drain([&](Node vertex) {
      const Node place = place_of_[vertex] = static_cast<Node>(selected_.size());
      selected_.push_back(vertex);
      if (vertex >= hierarchy_.core) return;
      for (const HierarchyArc& arc : hierarchy_.up[from_target][vertex]) {
        queue_.add(arc.head);
        arcs_.push_back({arc.cost, arc.head, place});
      }
    });
    std::ranges::reverse(arcs_);
    std::vector<Cost> descents(selected_.size());
    longest_descent_ = 0;
    for (HierarchyArc& arc : arcs_) {
      arc.head = place_of_[arc.head];
      descents[arc.via] = std::clamp(descents[arc.head] + arc.cost, descents[arc.via], kInfinity);
      longest_descent_ = std::max(longest_descent_, descents[arc.via]);
    }
    target_places_.clear();
    for (const Node target : targets)
      target_places_.push_back(place_of_[hierarchy_.vertex_of[target]]);
  }

  void to_targets(std::span<const Node> starts, std::span<Cost> rows, Budget& budget) override {
    seeds_.clear();
    for (std::size_t lane = 0; lane < starts.size(); ++lane) {
      search_upwards(starts[lane], budget);
      for (const Node vertex : reached_) {
        const Cost cost = std::exchange(costs_[vertex], kInfinity);
        if (place_of_[vertex] == kNoNode) continue;
        seeds_.emplace_back(place_of_[vertex] * kStartsAtOnce + lane, cost);
      }
    }
    with_seeded_lanes(selected_.size() * kStartsAtOnce, longest_descent_,
                      [&]<class Lane>(Lane* lanes, Cost infinity) {
                        LOCKBENCH_DISPATCH(relax_lanes<Lane>)(lanes, arcs_);
                        const std::size_t width = target_places_.size();
                        for (std::size_t column = 0; column < width; ++column) {
                          const Lane* cost = &lanes[target_places_[column] * kStartsAtOnce];
                          for (std::size_t entry = column; entry < rows.size();
                               entry += width, ++cost)
                            rows[entry] = *cost < infinity ? *cost : kNoPath;
                        }
                      });
  }

 private:
  // Calls sweep(costs, infinity) on an array that is infinite but for the seeds. Its costs have 32
  // bits if that is enough, which makes a sweep about twice as fast.
  void with_seeded_lanes(std::size_t size, Cost longest_descent, auto sweep) {
    const auto run = [&]<class Lane>(Paged<Lane>& lanes, Lane infinity) {
      lanes.assign(size, infinity);
      for (const auto& [index, cost] : seeds_) lanes[index] = static_cast<Lane>(cost);
      sweep(lanes.data(), infinity);
    };
    constexpr std::int32_t kNarrowInfinity = 1 << 30;
    const bool narrow = std::ranges::all_of(
        seeds_, [&](const auto& seed) { return seed.second + longest_descent < kNarrowInfinity; });
    narrow&& longest_descent < kNarrowInfinity ? run(narrow_lanes_, kNarrowInfinity)
                                               : run(wide_lanes_, kInfinity);
  }

  // Copies the arcs that lead down, in the order in which sweep() reads them. Among a few hundred
  // vertices with no arc between them, those with as many arcs form a group, which keeps its inner
  // loop predictable. A vertex is its node, and for each arc the tail and the cost:
  //
  //   | node | tail | cost, or its low half | its high half, if any has one | tail | …
  void plan_sweep() {
    constexpr Node kMostInBatch = 1024;
    const UpwardGraph& into = hierarchy_.up[from_target];
    Paged<Cost>& descents = wide_lanes_;
    descents.assign(hierarchy_.size(), 0);
    for (Node vertex = hierarchy_.core; vertex-- > 0;) {
      for (const HierarchyArc& arc : into[vertex])
        descents[vertex] = std::clamp(descents[arc.head] + arc.cost, descents[vertex], kInfinity);
    }
    longest_descent_of_all_ = std::ranges::max(descents);
    sweep_ = ZeroedArray<std::uint32_t>(hierarchy_.core + 3 * into.arcs.size() + 1);
    std::uint32_t* word = sweep_.data();
    std::vector<std::vector<Node>> by_degree;
    for (Node next = hierarchy_.core; next > 0;) {
      const Node end = next;
      const auto is_in_batch = [&](const HierarchyArc& arc) { return arc.head < end; };
      for (; next > 0 && end - next < kMostInBatch &&
             std::ranges::none_of(into[next - 1], is_in_batch);
           --next) {
        by_degree.resize(std::max(by_degree.size(), into[next - 1].size() + 1));
        by_degree[into[next - 1].size()].push_back(next - 1);
      }
      for (std::size_t degree = 0, left = end - next; left > 0; ++degree) {
        if (!by_degree[degree].empty()) groups_.emplace_back(by_degree[degree].size(), degree);
        left -= by_degree[degree].size();
        for (const Node vertex : by_degree[degree]) word = write_vertex(vertex, word);
        by_degree[degree].clear();
      }
    }
  }

  std::uint32_t* write_vertex(Node vertex, std::uint32_t* word) const {
    *word++ = hierarchy_.node_at[vertex];
    for (const HierarchyArc& arc : hierarchy_.up[from_target][vertex]) {
      *word++ = hierarchy_.node_at[arc.head];
      *word++ = static_cast<std::uint32_t>(arc.cost);
      if (longest_descent_of_all_ > UINT32_MAX)
        *word++ = static_cast<std::uint32_t>(arc.cost >> 32);
    }
    return word;
  }

  template <bool kHighHalves, class Lane>
  void sweep(Lane* costs) const {
    const std::uint32_t* word = sweep_.data();
    const auto sweep_group = [&](Node vertices, auto degree) LOCKBENCH_INLINE {
      for (; vertices > 0; --vertices) {
        Lane& cost = costs[*word++];
        Lane least = cost;
        for (Node i = 0; i < degree; ++i, word += kHighHalves ? 3 : 2)
          least = std::min(least,
                           static_cast<Lane>(costs[word[0]] +
                                             (word[1] + (kHighHalves ? Cost{word[2]} << 32 : 0))));
        cost = least;
      }
    };
    for (const auto& [vertices, degree] : groups_) {
      // Most vertices lie along a street.
      degree == 2 ? sweep_group(vertices, std::integral_constant<Node, 2>())
                  : sweep_group(vertices, degree);
    }
  }

  // Up to the core, and then by Dijkstra's search through all of it.
  void search_upwards(Node start, Budget& budget) {
    const UpwardGraph& out_of = hierarchy_.up[from_start];
    reached_.clear();
    core_.reset(0);
    costs_[hierarchy_.vertex_of[start]] = 0;
    queue_.add(hierarchy_.vertex_of[start]);
    queue_.drain([&](Node vertex) LOCKBENCH_INLINE {
      const Cost cost = costs_[vertex];
      if (vertex >= hierarchy_.core) return core_.push(vertex, {cost, 0});
      reached_.push_back(vertex);
      for (const HierarchyArc& arc : out_of[vertex]) {
        costs_[arc.head] = std::min(costs_[arc.head], cost + arc.cost);
        queue_.add(arc.head);
      }
    });
    while (!core_.empty()) {
      const CostEntry<Node> best = core_.pop();
      if (best.cost != costs_[best.state]) continue;
      budget.expand();
      reached_.push_back(best.state);
      for (const HierarchyArc& arc : out_of[best.state]) {
        if (best.cost + arc.cost >= costs_[arc.head]) continue;
        costs_[arc.head] = best.cost + arc.cost;
        core_.push(arc.head, {best.cost + arc.cost, 0});
      }
    }
  }

  const ContractionHierarchy& hierarchy_;
  Paged<Cost> costs_;  // by vertex; infinite between calls
  BitmapQueue queue_;
  RadixHeap<Node, std::allocator<Node>> core_;
  std::vector<Node> reached_;

  std::vector<std::pair<Node, Node>> groups_;  // the vertices, and the arcs of each
  ZeroedArray<std::uint32_t> sweep_;
  Cost longest_descent_of_all_ = 0;

  std::vector<Node> selected_;  // by place
  Paged<Node> place_of_;
  std::vector<HierarchyArc> arcs_;  // from the top down; see relax_lanes()
  std::vector<Node> target_places_;
  Cost longest_descent_ = 0;
  std::vector<std::pair<std::size_t, Cost>> seeds_;  // the upward searches' costs, by lane
  Paged<std::int32_t> narrow_lanes_;
  Paged<Cost> wide_lanes_;
};

}  // namespace

std::unique_ptr<OneToMany> make_phast(const ContractionHierarchy& hierarchy) {
  return std::make_unique<Phast>(hierarchy);
}

}  // namespace lockbench::detail::graph
#endif
