// The order of elimination is a multiple minimum degree ordering (Liu, 1985): each round removes
// many nodes of low degree that are not neighbours. As in multifrontal methods for sparse matrices,
// a node's neighbourhood is copied into a small dense matrix, where several nodes can be eliminated
// for far less than it costs to merge their lists of arcs each time.
#include "domains/grid/fast/elimination_tree.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace lockbench::detail::grid {
namespace {

// A node and its neighbours, with the costs between them as a dense matrix. Eliminating a member,
// the pivot, is then a loop over contiguous rows.
//
// Members are numbered by slots, from 1. Slot 0 absorbs the arcs to all other nodes, which saves a
// branch.
class FrontalMatrix {
 public:
  static constexpr std::size_t kMostPivots = 255;

  void reset(std::size_t members) {
    width_ = members + 1;
    keys_.assign(width_ * width_, kNoArc);
    vias_.resize(std::max(vias_.size(), keys_.size()));
    costs_.resize(width_);
    pivots_.assign(1, kNoNode);
  }
  void set(std::size_t from, std::size_t to, const Arc& arc) {
    keys_[from * width_ + to] = arc.cost << kPivotBits;
    vias_[from * width_ + to] = arc.via;
  }
  Arc arc(std::size_t from, std::size_t to, Node node) const {
    const std::size_t at = offset(from, to);
    const std::size_t pivot = keys_[at] & kMostPivots;
    const Node own = vias_[at];
    const Node later = pivots_[pivot];
    return {keys_[at] >> kPivotBits, node, pivot == 0 ? own : later};
  }

  // Adds the shortcuts between the `others` through the pivot, which must have an arc to each.
  void pivot(std::size_t slot, Node node, std::span<const std::uint32_t> others) {
    const auto number = static_cast<Cost>(pivots_.size());
    pivots_.push_back(node);
    Cost* const costs = costs_.data();
    for (std::size_t to = 1; to < width_; ++to)
      costs[to] = keys_[offset(slot, to)] & ~Cost{kMostPivots};
    for (const std::size_t from : others) {
      Cost* const row = &keys_[from * width_];
      const Cost first = costs[from] + number;
      for (std::size_t to = 1; to < from; ++to) row[to] = std::min(row[to], first + costs[to]);
    }
  }

 private:
  // A key holds the number of the pivot that gave its cost, or 0 for an arc that was there before,
  // so that one minimum updates both:
  //
  //   | cost: 56 bits | pivot: 8 bits |
  static constexpr int kPivotBits = 8;
  static constexpr Cost kNoArc = Cost{1} << 61;

  // The matrix is symmetric, so only its lower triangle is kept up to date.
  std::size_t offset(std::size_t one, std::size_t other) const {
    return std::max(one, other) * width_ + std::min(one, other);
  }

  std::size_t width_ = 0;
  std::vector<Cost, CountingAllocator<Cost>> keys_;
  std::vector<Node, CountingAllocator<Node>> vias_;
  std::vector<Cost> costs_;
  std::vector<Node> pivots_;
};

// A round eliminates the nodes whose degree is at most one above the least, or at most this share
// of the mean. Chosen on the game maps, the rooms and the scattered walls: a larger share makes
// more shortcuts.
constexpr double kShareOfMeanDegree = 0.6;
// Work is counted in entries of the frontal matrix. Copying an arc into it and back takes as long
// as this many.
constexpr std::uint64_t kWorkPerArc = 8;
constexpr std::uint64_t kWorkPerNode = 100;
constexpr double kLikelyWorkPerArc = 80;  // of the graph, beyond likely_work()
// Up to here a hierarchy is always better than a search of the graph. Game maps lie below it.
constexpr double kCheapWorkPerNode = 2500;
constexpr std::uint32_t kEliminated = UINT32_MAX;

// Estimates the work that is left. On a planar graph it grows as the number of independent cycles
// to the power of 1.5; on a tree there is next to none.
double likely_work(std::uint64_t nodes, std::uint64_t arcs) {
  const auto cycles = static_cast<double>(arcs - std::min(arcs, 2 * nodes));
  return cycles * std::sqrt(cycles);
}

class Eliminator {
 public:
  Eliminator(const Metric& metric, const Subgoals& subgoals, const SubgoalGraph& graph,
             Budget& budget)
      : budget_(budget), capacities_(graph.nodes()), slots_(graph.nodes()), rounds_(graph.nodes()) {
    result_.order.reserve(graph.nodes());
    result_.lists.resize(graph.nodes());
    result_.pool.reserve(3 * graph.arcs());
    for (Node node = 0; node < graph.nodes(); ++node) {
      capacities_[node] = static_cast<std::uint32_t>(graph.neighbours(node).size());
      result_.lists[node] = {static_cast<std::uint32_t>(result_.pool.size()), capacities_[node]};
      for (const Node next : graph.neighbours(node)) {
        result_.pool.push_back(
            {metric.between(subgoals.point(node), subgoals.point(next)), next, kNoNode});
      }
    }
  }

  // A round skips the nodes that have lost a neighbour in it. That keeps the tree low: a corridor
  // halves in each round.
  std::optional<Elimination> run(double max_work) && {
    std::vector<Node> remaining(result_.lists.size());
    std::iota(remaining.begin(), remaining.end(), 0);
    for (std::uint32_t round = 1; !remaining.empty(); ++round) {
      std::uint32_t least = UINT32_MAX;
      std::uint64_t arcs = 0;
      for (const Node node : remaining) {
        least = std::min(least, degree(node));
        arcs += degree(node);
      }
      if (std::max(static_cast<double>(work_), likely_work(remaining.size(), arcs)) > max_work)
        return std::nullopt;
      work_ += remaining.size();
      const auto most = std::max(
          least + 1, static_cast<std::uint32_t>(kShareOfMeanDegree * arcs / remaining.size()));
      for (const Node node : remaining) {
        if (degree(node) <= most && rounds_[node] < round) eliminate_node(node, round);
      }
      std::erase_if(remaining, [&](Node node) { return rounds_[node] == kEliminated; });
    }
    return std::move(result_);
  }

 private:
  std::uint32_t degree(Node node) const { return result_.lists[node].size; }

  // Eliminates the node, and with it each neighbour that has no arc out of the frontal matrix (mass
  // elimination).
  void eliminate_node(Node node, std::uint32_t round) {
    members_.assign({kNoNode, node});
    for (const Arc& arc : result_.arcs_of(node)) members_.push_back(arc.to);
    matrix_.reset(members_.size() - 1);
    staying_.resize(members_.size() - 1);
    std::iota(staying_.begin(), staying_.end(), 1);
    for (const std::uint32_t slot : staying_) slots_[members_[slot]] = slot;
    for (const std::uint32_t slot : staying_) gather(slot);
    for (const std::uint32_t slot : staying_) slots_[members_[slot]] = 0;

    std::size_t pivots = 0;
    for (std::uint32_t slot = 1; slot < members_.size() && pivots < FrontalMatrix::kMostPivots;
         ++slot) {
      if (degree(members_[slot]) > 0) continue;
      staying_.erase(staying_.begin() + static_cast<std::ptrdiff_t>(slot - ++pivots));
      scatter(slot, kEliminated);
      result_.order.push_back(members_[slot]);
      matrix_.pivot(slot, members_[slot], staying_);
      work_ += staying_.size() * staying_.size() / 2;
    }
    for (const std::uint32_t slot : staying_) scatter(slot, round);
    work_ += kWorkPerNode;
    if (work_ - reported_ > kWorkBetweenReports)
      budget_.work(work_ - std::exchange(reported_, work_));
  }

  // Moves a member's arcs to other members from its list into the matrix. Every arc is written to
  // both places, since a branch here would be unpredictable.
  void gather(std::uint32_t from) {
    Elimination::List& list = result_.lists[members_[from]];
    Arc* const first = result_.pool.data() + list.first;
    Arc* kept = first;
    for (const Arc arc : std::span(first, list.size)) {
      const std::uint32_t to = slots_[arc.to];
      matrix_.set(from, to, arc);
      *kept = arc;
      kept += to == 0 ? 1 : 0;
    }
    work_ += kWorkPerArc * list.size;
    list.size = static_cast<std::uint32_t>(kept - first);
  }

  // Appends to a member's list an arc from the matrix to each other member that stays.
  void scatter(std::uint32_t from, std::uint32_t round) {
    const Node node = members_[from];
    rounds_[node] = round;
    Elimination::List& list = result_.lists[node];
    const std::size_t size = list.size + staying_.size() - (round == kEliminated ? 0 : 1);
    if (size > capacities_[node]) move_list(node, round == kEliminated ? size : size + size / 2);
    Arc* next = result_.pool.data() + list.first + list.size;
    for (const std::uint32_t to : staying_) {
      if (to != from) *next++ = matrix_.arc(from, to, members_[to]);
    }
    list.size = static_cast<std::uint32_t>(size);
  }

  void move_list(Node node, std::size_t capacity) {
    Elimination::List& list = result_.lists[node];
    const std::size_t first = result_.pool.size();
    if (first + capacity > UINT32_MAX) throw LimitReached("the map needs more than 2^32 shortcuts");
    result_.pool.resize(first + capacity);
    std::copy_n(&result_.pool[list.first], list.size, &result_.pool[first]);
    list.first = static_cast<std::uint32_t>(first);
    capacities_[node] = static_cast<std::uint32_t>(capacity);
  }

  Budget& budget_;
  Elimination result_;
  std::vector<std::uint32_t> capacities_;  // of each list in the pool
  std::vector<std::uint32_t> slots_;       // each node's slot in the matrix, or 0
  std::vector<std::uint32_t> rounds_;      // the last in which a node lost a neighbour
  FrontalMatrix matrix_;
  std::vector<Node> members_;           // by slot
  std::vector<std::uint32_t> staying_;  // slots
  std::uint64_t work_ = 0;
  std::uint64_t reported_ = 0;
};

}  // namespace

std::optional<Elimination> eliminate(const Metric& metric, const Subgoals& subgoals,
                                     const SubgoalGraph& graph, double max_work, Budget& budget) {
  const double likely = likely_work(graph.nodes(), graph.arcs());
  const double cheap = kCheapWorkPerNode * graph.nodes();
  max_work = std::max(max_work, cheap);
  if (likely > max_work) return std::nullopt;
  if (!budget.affords(likely + kLikelyWorkPerArc * static_cast<double>(graph.arcs()))) {
    if (likely > cheap / 2) return std::nullopt;
    throw LimitReached(kNotWorthPreparing);
  }
  const std::uint64_t scratch = graph.nodes() * (5 * sizeof(Node) + sizeof(Elimination::List));
  budget.charge(scratch);
  std::optional<Elimination> done = Eliminator(metric, subgoals, graph, budget).run(max_work);
  budget.refund(scratch);
  return done;
}

EliminationTree::EliminationTree(const Elimination& elimination, Budget& budget) {
  std::uint64_t arcs = 0;
  for (const Elimination::List& list : elimination.lists) arcs += list.size;
  budget.charge(elimination.order.size() * (sizeof(VertexInfo) + 2 * sizeof(Node)) +
                arcs * sizeof(Arc));
  number_in_postorder(elimination);
  arcs_.reserve(arcs);
  for (Vertex vertex = 0; vertex < size(); ++vertex) {
    for (const Arc& arc : elimination.arcs_of(nodes_[vertex])) {
      arcs_.push_back({arc.cost, vertex_of_[arc.to], arc.via});
    }
    if (vertex % kKeysPerChunk == 0) budget.check_clock();
    std::sort(arcs_.begin() + vertices_[vertex].first_arc, arcs_.end(),
              [](const Arc& one, const Arc& other) { return one.to < other.to; });
    vertices_[vertex + 1].first_arc = static_cast<std::uint32_t>(arcs_.size());
  }
}

void EliminationTree::number_in_postorder(const Elimination& elimination) {
  // Until the last loop a node goes by its step in the order of elimination. Its parent is the
  // neighbour with the lowest step.
  const std::vector<Node>& order = elimination.order;
  const auto count = static_cast<Node>(order.size());
  std::vector<Node> steps(count);
  for (Node step = 0; step < count; ++step) steps[order[step]] = step;
  std::vector<Node> parents(count, count);  // `count` is a virtual parent of all roots
  std::vector<Node> sizes(count + 1, 1);
  for (Node step = 0; step < count; ++step) {
    for (const Arc& arc : elimination.arcs_of(order[step])) {
      parents[step] = std::min(parents[step], steps[arc.to]);
    }
    sizes[parents[step]] += sizes[step];
  }

  vertex_of_.resize(count);
  nodes_.resize(count);
  vertices_.resize(count + 1);
  std::vector<Vertex> next_free(count + 1);  // within each subtree
  for (Node step = count; step-- > 0;) {
    next_free[step] = next_free[parents[step]];
    next_free[parents[step]] += sizes[step];
    const Vertex vertex = next_free[step] + sizes[step] - 1;
    const Vertex parent = parents[step] == count ? kNoNode : vertex_of_[order[parents[step]]];
    vertex_of_[order[step]] = vertex;
    nodes_[vertex] = order[step];
    vertices_[vertex] = {parent, next_free[step],
                         parent == kNoNode ? 0 : vertices_[parent].depth + 1, 0};
  }
}

const Arc* EliminationTree::find_arc(Vertex lower, Vertex upper) const {
  // A binary search without a branch. Every vertex but a root has an arc.
  std::span<const Arc> left = arcs(lower);
  while (left.size() > 1) {
    const std::size_t half = left.size() / 2;
    left = left.subspan(left[half].to <= upper ? half : 0, left.size() - half);
  }
  return left[0].to == upper ? left.data() : nullptr;
}

}  // namespace lockbench::detail::grid
