#include "domains/grid/fast/hub_labels.h"

#include <algorithm>

#include "core/vector_target.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "domains/grid/fast/hub_labels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace lockbench::detail::grid::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Lanes32 = hn::CappedTag<std::uint32_t, kLabelLanes>;

void lower(std::uint32_t* to, const std::uint32_t* from, std::uint32_t added, std::uint32_t count) {
  const Lanes32 d;
  const auto step = hn::Set(d, added);
  for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
    hn::StoreU(hn::Min(hn::LoadU(d, to + i), hn::Add(hn::LoadU(d, from + i), step)), d, to + i);
  }
}

std::uint32_t least_sum(const std::uint32_t* one, const std::uint32_t* other, std::uint32_t count) {
  const Lanes32 d;
  auto least = hn::Set(d, UINT32_MAX);
  std::size_t i = 0;
  for (; i + hn::Lanes(d) < count; i += hn::Lanes(d)) {
    least = hn::Min(least, hn::Add(hn::LoadU(d, one + i), hn::LoadU(d, other + i)));
  }
  const auto last = hn::Min(least, hn::Add(hn::LoadU(d, one + i), hn::LoadU(d, other + i)));
  return hn::GetLane(hn::MinOfLanes(d, hn::IfThenElse(hn::FirstN(d, count - i), last, least)));
}

}  // namespace

LabelKernels choose_kernels() { return {lower, least_sum}; }

}  // namespace lockbench::detail::grid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lockbench::detail::grid {
namespace {

constexpr Metric kLabelMetric = {33'461, 47'321};
static_assert(kLabelMetric.straight * kLabelMetric.diagonal > kMaxLabelCost);

// How many entries of a label can be computed in the time that a query spends on one vertex. Chosen
// on the game maps and the rooms.
constexpr double kEntriesPerVisit = 200;
// Of one entry, in the steps of Budget::work().
constexpr std::uint64_t kWorkPerEntry = 1;
constexpr std::uint64_t kMostLabelBytesPerCell = 96;

}  // namespace

LabelKernels label_kernels() { return LOCKBENCH_DISPATCH(choose_kernels)(); }

HubLabels::HubLabels(const Grid& grid, const EliminationTree& tree, std::uint64_t queries,
                     Budget& budget)
    : tree_(tree), unit_costs_(grid.moves() == Moves::four) {
  budget.charge(tree.size() * sizeof(LabelInfo));
  double visits_per_node = 2.0 * static_cast<double>(queries) / std::max<Vertex>(tree.size(), 1);
  std::uint64_t total = choose_vertices(visits_per_node);
  // Labels take at most half of the free memory, to leave room for the searches.
  while (total > 0 && (total >= kNone || !budget.has_room_for(2 * total * sizeof(LabelCost)) ||
                       total * sizeof(LabelCost) > kMostLabelBytesPerCell * grid.index_count() ||
                       !budget.affords(static_cast<double>(kWorkPerEntry * total)))) {
    total = choose_vertices(visits_per_node /= 4);
  }

  // From the roots down, a label is the minimum over the labels at the heads of the vertex's arcs.
  budget.charge(total * sizeof(LabelCost));
  lengths_ = ZeroedArray<LabelCost>(total);
  std::uint64_t work = 0;
  for (Vertex vertex = tree.size(); vertex-- > 0;) {
    if (!has(vertex)) continue;
    LabelCost* const label = &lengths_[info_[vertex].first];
    std::fill_n(label, padded_size(vertex), kMaxLabelCost);
    label[tree[vertex].depth] = 0;
    for (const Arc& arc : tree.arcs(vertex)) relax_through(label, arc.to, to_label_cost(arc.cost));
    work += kWorkPerEntry * padded_size(vertex);
    if (work > kWorkBetweenReports) budget.work(std::exchange(work, 0));
  }
}

// Returns the entries that their labels take.
std::uint64_t HubLabels::choose_vertices(double visits_per_node) {
  info_.assign(tree_.size(), {});
  longest_ = 0;
  std::uint64_t total = 0;
  for (Vertex vertex = tree_.size(); vertex-- > 0;) {
    const EliminationTree::VertexInfo& info = tree_[vertex];
    if (info.parent != kNoNode) {
      if (!has(info.parent)) continue;
      const bool only_child = vertex + 1 == info.parent && tree_[info.parent].lowest == info.lowest;
      info_[vertex].fork = only_child ? info_[info.parent].fork : info.parent;
    }
    // A vertex is visited by the queries that have an end in its subtree.
    if ((vertex - info.lowest + 1) * visits_per_node * kEntriesPerVisit < padded_size(vertex))
      continue;
    info_[vertex].first = static_cast<std::uint32_t>(total);
    total += padded_size(vertex);
    longest_ = std::max(longest_, padded_size(vertex));
  }
  return total;
}

// No parents are stored: the next vertex is one whose label has the rest of the length.
void HubLabels::climb(Vertex vertex, Vertex hub, std::vector<Vertex>& path) const {
  const std::uint32_t depth = tree_[hub].depth;
  while (vertex != hub) {
    const LabelCost length = length_to(vertex, depth);
    const Arc* arc = tree_.arcs(vertex).data();
    while (to_label_cost(arc->cost) + length_to(arc->to, depth) != length) ++arc;
    path.push_back(vertex = arc->to);
  }
}

// Scaling makes each diagonal 0.00001 units too long. A path below kMaxLabelCost has too few
// diagonals for that to reach a whole unit, so rounding down is exact.
LabelCost HubLabels::to_label_cost(Cost cost) const {
  constexpr Cost kTooFar = (kMaxLabelCost / kLabelMetric.straight + 1) * kOctile.straight;
  const Cost scaled =
      unit_costs_ ? cost : std::min(cost, kTooFar) * kLabelMetric.straight / kOctile.straight;
  return static_cast<LabelCost>(std::min<Cost>(scaled, kMaxLabelCost));
}

// Recovers the numbers of straight and diagonal moves from length = s * straight + d * diagonal.
// Modulo `straight`, the square of `diagonal` is -1, so d = -length * diagonal.
Cost HubLabels::to_cost(LabelCost length) const {
  if (unit_costs_) return length;
  static_assert((kLabelMetric.diagonal * kLabelMetric.diagonal + 1) % kLabelMetric.straight == 0);
  const Cost diagonals =
      length * (2 * kLabelMetric.straight - kLabelMetric.diagonal) % kLabelMetric.straight;
  const Cost straights = (length - diagonals * kLabelMetric.diagonal) / kLabelMetric.straight;
  return straights * kOctile.straight + diagonals * kOctile.diagonal;
}

}  // namespace lockbench::detail::grid
#endif
