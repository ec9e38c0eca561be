// Hub labels (Abraham, Delling, Goldberg and Werneck, 2011) for the top of an elimination tree.
//
// A vertex's hubs are its ancestors, and its label holds the cost of the shortest upward path to
// each, indexed by depth. The common ancestors of two vertices are a prefix of both labels. So
// their distance is the least sum over that prefix: one vector loop, with no hub numbers to
// compare.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "algorithms/observer.h"
#include "core/zeroed_array.h"
#include "domains/grid/fast/elimination_tree.h"

namespace lockbench::detail::grid {

// Labels are padded to a multiple of this many entries.
inline constexpr std::uint32_t kLabelLanes = 8;

// The two inner loops, compiled for the best vector instructions that this CPU has.
struct LabelKernels {
  // Sets to[i] = min(to[i], from[i] + added), for `count` rounded up to whole vectors.
  void (*lower)(std::uint32_t* to, const std::uint32_t* from, std::uint32_t added,
                std::uint32_t count);
  // Returns the least one[i] + other[i].
  std::uint32_t (*least_sum)(const std::uint32_t* one, const std::uint32_t* other,
                             std::uint32_t count);
};
LabelKernels label_kernels();

// A cost in 32 bits, with a coarser fraction for √2 than kOctile has. Costs below kMaxLabelCost
// order exactly, and convert back without loss.
using LabelCost = std::uint32_t;
inline constexpr LabelCost kMaxLabelCost = 1 << 30;

class HubLabels {
 public:
  // Labels each vertex that `queries` queries will visit often enough to repay the work.
  HubLabels(const Grid& grid, const EliminationTree& tree, std::uint64_t queries, Budget& budget);

  LabelCost to_label_cost(Cost cost) const;
  Cost to_cost(LabelCost length) const;

  // Whether the vertex has a label. If it has, so have all its ancestors.
  bool has(Vertex vertex) const { return info_[vertex].first != kNone; }
  // Improves `label` with the upward paths through the ancestor `through`, which is `length` away.
  // That is skipped if the label has as short a path there already, which is likeliest if the
  // nearest ancestors are taken first.
  void relax_through(LabelCost* label, Vertex through, LabelCost length) const {
    const std::uint32_t depth = tree_[through].depth;
    if (label[depth] <= length) return;
    kernels_.lower(label, &lengths_[info_[through].first], length, depth + 1);
  }
  // The length of the shortest upward path from a labelled vertex to its ancestor at this depth.
  LabelCost length_to(Vertex vertex, std::uint32_t depth) const {
    return lengths_[info_[vertex].first + depth];
  }
  // Appends the vertices of that path, after the first.
  void climb(Vertex vertex, Vertex hub, std::vector<Vertex>& path) const;
  Vertex ancestor_at(Vertex vertex, std::uint32_t depth) const {
    while (info_[vertex].fork != kNoNode && tree_[info_[vertex].fork].depth >= depth)
      vertex = info_[vertex].fork;
    return vertex + tree_[vertex].depth - depth;  // An only child comes just before its parent.
  }
  // The number of common ancestors, where a vertex counts as its own. `later` must have a label.
  std::uint32_t shared_depth(Vertex earlier, Vertex later) const {
    while (later != kNoNode && tree_[later].lowest > earlier) later = info_[later].fork;
    return later == kNoNode ? 0 : tree_[later].depth + 1;
  }
  LabelCost least_sum(const LabelCost* one, const LabelCost* other, std::uint32_t count) const {
    return kernels_.least_sum(one, other, count);
  }
  // The entries that hold any label, and a whole vector that begins at its last entry.
  std::uint32_t longest() const { return longest_ + kLabelLanes; }

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;
  struct LabelInfo {
    std::uint32_t first = kNone;  // where its label begins
    Vertex fork = kNoNode;        // the nearest ancestor with several children
  };

  std::uint32_t padded_size(Vertex vertex) const {
    return (tree_[vertex].depth / kLabelLanes + 1) * kLabelLanes;
  }

  std::uint64_t choose_vertices(double visits_per_node);

  const EliminationTree& tree_;
  bool unit_costs_;
  LabelKernels kernels_ = label_kernels();
  std::vector<LabelInfo> info_;
  ZeroedArray<LabelCost> lengths_;
  std::uint32_t longest_ = 0;
};

// Finds the least cost from any of the start's labelled vertices to any of the target's, without
// trying every pair.
//
// It takes the vertices in postorder, and keeps one merged label for each side, indexed by the
// ancestors of the current vertex. Ancestors that the next vertex does not share are summed over
// both sides and dropped, since no later vertex shares them either.
class LabelJoin {
 public:
  LabelJoin(const EliminationTree& tree, const HubLabels& labels) : tree_(tree), labels_(labels) {
    lengths_.fill(std::vector<LabelCost>(labels.longest(), kMaxLabelCost));
  }

  void clear() { entries_.clear(); }
  // Adds a labelled vertex that is `length` away from one end. An entry sorts by its vertex:
  //
  //   | vertex: 32 bits | side: 1 bit | length: 31 bits |
  void add(Side side, Vertex vertex, LabelCost length) {
    entries_.push_back(std::uint64_t{vertex} << 32 | static_cast<std::uint64_t>(side) << 31 |
                       length);
  }
  std::uint64_t bytes() const {
    return (entries_.size() + labels_.longest()) * sizeof(std::uint64_t);
  }

  // Returns UINT32_MAX if the sides have no common ancestor, and at least kMaxLabelCost if the path
  // is too long for labels to measure.
  LabelCost shortest(bool finds_hub) {
    std::sort(entries_.begin(), entries_.end());
    best_ = UINT32_MAX;
    if (entries_.empty()) return best_;
    Vertex deepest = vertex_of(entries_[0]);
    Vertex last = deepest;
    for (const std::uint64_t entry : entries_) {
      const Vertex vertex = vertex_of(entry);
      const Side side = side_of(entry);
      if (tree_[vertex].lowest > last)
        keep_only(labels_.shared_depth(last, vertex), std::exchange(deepest, vertex), finds_hub);
      last = vertex;
      labels_.relax_through(lengths_[side].data(), vertex, length_of(entry));
      used_[side] = std::max(used_[side], tree_[vertex].depth + 1);
    }
    keep_only(0, deepest, finds_hub);
    return best_;
  }

  // After shortest(true): the top of the path, and where it begins on a side.
  Vertex hub() const { return hub_; }
  std::pair<Vertex, LabelCost> entry_to_hub(Side side) const {
    const auto entry = std::ranges::find_if(entries_, [&](std::uint64_t one) {
      const Vertex vertex = vertex_of(one);
      return side_of(one) == side && vertex >= tree_[hub_].lowest &&
             length_of(one) + labels_.length_to(vertex, tree_[hub_].depth) == to_hub_[side];
    });
    return {vertex_of(*entry), length_of(*entry)};
  }

 private:
  static Vertex vertex_of(std::uint64_t entry) { return static_cast<Vertex>(entry >> 32); }
  static Side side_of(std::uint64_t entry) { return static_cast<Side>(entry >> 31 & 1); }
  static LabelCost length_of(std::uint64_t entry) { return entry & INT32_MAX; }

  // The merged labels are indexed by the ancestors of `vertex`.
  void keep_only(std::uint32_t kept, Vertex vertex, bool finds_hub) {
    const std::uint32_t both = std::min(used_[0], used_[1]);
    const LabelCost least =
        both > kept ? labels_.least_sum(&lengths_[0][kept], &lengths_[1][kept], both - kept)
                    : UINT32_MAX;
    if (finds_hub && least < best_) {
      std::uint32_t depth = both - 1;
      while (lengths_[0][depth] + lengths_[1][depth] != least) --depth;
      hub_ = labels_.ancestor_at(vertex, depth);
      to_hub_ = {lengths_[0][depth], lengths_[1][depth]};
    }
    best_ = std::min(best_, least);
    for (const Side side : {from_start, from_target}) {
      if (used_[side] <= kept) continue;
      std::fill(&lengths_[side][kept], &lengths_[side][used_[side]], kMaxLabelCost);
      used_[side] = kept;
    }
  }

  const EliminationTree& tree_;
  const HubLabels& labels_;
  std::vector<std::uint64_t> entries_;
  std::array<std::vector<LabelCost>, 2> lengths_;  // kMaxLabelCost from used_ on
  std::array<std::uint32_t, 2> used_{};
  LabelCost best_ = UINT32_MAX;
  Vertex hub_ = kNoNode;
  std::array<LabelCost, 2> to_hub_{};
};

}  // namespace lockbench::detail::grid
