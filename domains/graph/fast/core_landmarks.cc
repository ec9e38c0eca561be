// Chooses the landmarks, and computes their distances to and from every vertex of the core.
#include "domains/graph/fast/core_landmarks.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "algorithms/open/radix.h"

namespace lockbench::detail::graph {
namespace {

// A view of a hierarchy's core as a graph of its own, with its nodes numbered from zero.
class CoreGraph {
 public:
  explicit CoreGraph(const ContractionHierarchy& hierarchy) : hierarchy_(hierarchy) {}

  Node size() const { return hierarchy_.core_size(); }
  std::uint64_t arc_count() const { return hierarchy_.core_arcs().size(); }
  // Calls visit(next, cost) for each arc out of the node, or from_target for each arc into it.
  template <class Visit>
  [[gnu::always_inline]] void for_each(Side side, Node node, Visit visit) const {
    const Node core = hierarchy_.core;
    for (const HierarchyArc& arc : hierarchy_.up[side][core + node])
      visit(arc.head - core, arc.cost);
  }

  // Whether each arc has a reverse arc of the same cost.
  bool is_symmetric() const;
  // For each node, the first node of its weakly connected component.
  Paged<Node> components() const;

 private:
  const ContractionHierarchy& hierarchy_;
};

bool CoreGraph::is_symmetric() const {
  // No node has two arcs to one head, so it is enough that each arc out matches an arc in.
  Paged<std::pair<Node, Cost>> in(size(), {kNoNode, 0});
  bool matched = true;
  for (Node node = 0; node < size() && matched; ++node) {
    for_each(from_target, node, [&](Node tail, Cost cost) { in[tail] = {node, cost}; });
    for_each(from_start, node,
             [&](Node head, Cost cost) { matched &= in[head] == std::pair(node, cost); });
  }
  return matched;
}

// Union-find with path halving.
Paged<Node> CoreGraph::components() const {
  Paged<Node> roots(size());
  std::iota(roots.begin(), roots.end(), 0);
  const auto find_root = [&](Node node) {
    while (roots[node] != node) node = roots[node] = roots[roots[node]];
    return node;
  };
  for (Node node = 0; node < size(); ++node) {
    for_each(from_start, node, [&](Node head, Cost /*cost*/) {
      const Node one = find_root(node);
      const Node other = find_root(head);
      roots[std::max(one, other)] = std::min(one, other);
    });
  }
  for (Node& node : roots) node = roots[node];
  return roots;
}

constexpr int kPeripheralNodes = 4;
constexpr int kRootTries = 4;

// Breadth-first search: the fewest arcs from `root` to each node, or from_target to `root`. It is
// kNoNode where there is no path.
Paged<Node> hops_from(const CoreGraph& core, Side side, Node root) {
  Paged<Node> hops(core.size(), kNoNode);
  Paged<Node> queue(core.size() + std::size_t{1}, root);
  hops[root] = 0;
  for (std::size_t next = 0, end = 1; next < end; ++next) {
    const Node farther = hops[queue[next]] + 1;
    core.for_each(side, queue[next], [&](Node head, Cost /*cost*/) {
      queue[end] = head;
      end += hops[head] == kNoNode;
      hops[head] = std::min(hops[head], farther);
    });
  }
  return hops;
}

// Returns a strongly connected component: the largest that a few forward-backward searches find in
// the largest weak component.
std::vector<Node> find_strong_component(const CoreGraph& core, const Paged<Node>& components,
                                        bool symmetric) {
  Paged<Node> sizes(core.size());
  for (const Node component : components) ++sizes[component];
  const auto largest =
      static_cast<Node>(std::max_element(sizes.begin(), sizes.end()) - sizes.begin());
  std::vector<Node> members;
  for (Node node = 0; node < core.size(); ++node) {
    if (components[node] == largest) members.push_back(node);
  }
  if (symmetric) return members;
  std::vector<Node> best;
  for (int attempt = 0; attempt < kRootTries && 2 * best.size() < members.size(); ++attempt) {
    const Node root = members[members.size() * (2 * attempt + 1) / (2 * kRootTries)];
    const Paged<Node> out = hops_from(core, from_start, root);
    const Paged<Node> back = hops_from(core, from_target, root);
    std::vector<Node> found = members;
    std::erase_if(found, [&](Node node) { return out[node] == kNoNode || back[node] == kNoNode; });
    if (found.size() > best.size()) best = std::move(found);
  }
  return best;
}

// Approximates the centre. It picks a few peripheral nodes by farthest-first traversal, and returns
// the node with the fewest hops from the farthest of them.
Node find_centre(const CoreGraph& core, const std::vector<Node>& component) {
  Paged<Node> nearest = hops_from(core, from_start, component.front());
  Paged<Node> farthest(core.size());
  const auto by = [](const Paged<Node>& hops) {
    return [&hops](Node one, Node other) { return hops[one] < hops[other]; };
  };
  for (int picked = 0; picked < kPeripheralNodes; ++picked) {
    const Node peripheral = *std::max_element(component.begin(), component.end(), by(nearest));
    const Paged<Node> hops = hops_from(core, from_start, peripheral);
    for (const Node node : component) {
      nearest[node] = picked == 0 ? hops[node] : std::min(nearest[node], hops[node]);
      farthest[node] = std::max(farthest[node], hops[node]);
    }
  }
  return *std::min_element(component.begin(), component.end(), by(farthest));
}

struct ShortestPathTree {
  Paged<Cost> costs;
  Paged<Node> parents;
  Paged<Node> order;  // the nodes, nearest first
};

// Dijkstra's algorithm within `component`. Other nodes begin at cost 0, so it never enters them.
ShortestPathTree shortest_paths(const CoreGraph& core, Node root,
                                const std::vector<Node>& component) {
  ShortestPathTree tree{Paged<Cost>(core.size(), 0), Paged<Node>(core.size(), root), {}};
  for (const Node node : component) tree.costs[node] = node == root ? 0 : kInfinity;
  tree.order.reserve(component.size());
  RadixHeap<Node, std::allocator<Node>> open;
  open.reset(0);
  open.push(root, {});
  while (!open.empty()) {
    const CostEntry<Node> top = open.pop();
    if (top.cost != tree.costs[top.state]) continue;
    tree.order.push_back(top.state);
    core.for_each(from_start, top.state, [&](Node head, Cost cost) {
      if (top.cost + cost >= tree.costs[head]) return;
      tree.parents[head] = top.state;
      open.push(head, {tree.costs[head] = top.cost + cost});
    });
  }
  return tree;
}

struct LandmarkChoice {
  std::vector<Node> landmarks;  // the most useful first; fewer than asked for in a small core
  Cost radius = 0;              // 95% of the nodes are within this cost of the centre
};

// Chooses landmarks on the periphery, behind as many shortest paths from the centre as possible.
//
// In the centre's shortest-path tree, an arc's score is its cost times the number of nodes below
// it. The tree is cut into chains, each of which follows the highest total score down to a leaf.
// The leaves of the best chains are the landmarks.
LandmarkChoice choose_landmarks(const CoreGraph& core, const Paged<Node>& components,
                                bool symmetric, int count) {
  const std::vector<Node> component = find_strong_component(core, components, symmetric);
  const ShortestPathTree tree = shortest_paths(core, find_centre(core, component), component);
  struct Chain {
    double score = -1;
    Node leaf = kNoNode;
    bool operator<(const Chain& other) const {
      return score != other.score ? score > other.score : leaf < other.leaf;
    }
  };
  Paged<Chain> best_below(core.size());
  Paged<Node> subtree_size(core.size(), 1);
  std::vector<Chain> chains;
  for (std::size_t i = tree.order.size(); i-- > 0;) {
    const Node node = tree.order[i];
    const Node parent = tree.parents[node];
    Chain chain = best_below[node].leaf == kNoNode ? Chain{0, node} : best_below[node];
    if (node != parent) {
      chain.score +=
          static_cast<double>(tree.costs[node] - tree.costs[parent]) * subtree_size[node];
      subtree_size[parent] += subtree_size[node];
      if (chain < best_below[parent]) std::swap(chain, best_below[parent]);
    }
    if (chain.leaf != kNoNode) chains.push_back(chain);
  }
  const auto last = chains.begin() + std::min<std::ptrdiff_t>(count, std::ssize(chains));
  std::partial_sort(chains.begin(), last, chains.end());
  LandmarkChoice choice{{}, tree.costs[tree.order[tree.order.size() * 19 / 20]]};
  for (auto chain = chains.begin(); chain != last; ++chain) choice.landmarks.push_back(chain->leaf);
  return choice;
}

// Distances from one node to all, by a near-far search, which is a simple form of delta-stepping.
// It has no priority queue and no branch on a distance: each pass expands the nearer part of the
// open nodes, in any order, and a node that was expanded too early is opened again.
//
// It works on its own copy of one side's arcs, at 8 bytes each, with costs rounded down to units of
// 2^shift.
class NearFarSearch {
 public:
  NearFarSearch(const CoreGraph& core, Side side, int shift, std::uint32_t cap);

  // Returns the distance of every node, capped at `cap`. On a graph where too many nodes are opened
  // again it gives up and returns zeros, which are useless but valid as potentials.
  Paged<std::uint32_t> distances_from(Node root) const;

 private:
  struct NodeCost {
    Node node;
    std::uint32_t cost;
  };
  static std::uint32_t threshold(const Paged<NodeCost>& open, std::size_t size);

  std::uint32_t cap_;
  Paged<std::size_t> first_;
  Paged<NodeCost> arcs_;
};

// A pass samples kSample open nodes, and expands all up to the cost of the one at kQuantile in
// sorted order. On lattices and on `roads`, a higher one repeated more expansions and a lower one
// took more passes.
constexpr std::size_t kSample = 12;
constexpr std::size_t kQuantile = 4;
// The search gives up after this many steps for each node and arc. It usually takes 2 or 3.
constexpr std::size_t kMostWork = 64;

NearFarSearch::NearFarSearch(const CoreGraph& core, Side side, int shift, std::uint32_t cap)
    : cap_(cap) {
  first_.reserve(core.size() + std::size_t{1});
  arcs_.reserve(core.arc_count());
  first_.push_back(0);
  for (Node node = 0; node < core.size(); ++node) {
    core.for_each(side, node, [&](Node next, Cost cost) {
      arcs_.push_back({next, static_cast<std::uint32_t>(std::min<Cost>(cost >> shift, cap))});
    });
    first_.push_back(arcs_.size());
  }
}

std::uint32_t NearFarSearch::threshold(const Paged<NodeCost>& open, std::size_t size) {
  std::array<std::uint32_t, kSample> sample{};
  for (std::size_t i = 0; i < kSample; ++i) sample[i] = open[i * size / kSample].cost;
  std::nth_element(sample.begin(), sample.begin() + kQuantile, sample.end());
  return sample[kQuantile];
}

Paged<std::uint32_t> NearFarSearch::distances_from(Node root) const {
  Paged<std::uint32_t> distances(first_.size() - 1, cap_);
  Paged<NodeCost> open = {{root, 0}};
  Paged<Node> near;
  distances[root] = 0;
  std::size_t work = 0;
  for (std::size_t size = 1; size > 0;) {
    if (work > kMostWork * (first_.size() + arcs_.size()))
      return Paged<std::uint32_t>(distances.size());
    const std::uint32_t limit = threshold(open, size);
    if (near.size() < size) near.resize(2 * size);
    // Splits the open nodes into near and far, and drops outdated entries.
    std::size_t near_count = 0;
    std::size_t far_count = 0;
    for (std::size_t i = 0; i < size; ++i) {
      const NodeCost entry = open[i];
      const bool current = entry.cost == distances[entry.node];
      near[near_count] = entry.node;
      near_count += current & (entry.cost <= limit);
      open[far_count] = entry;
      far_count += current & (entry.cost > limit);
    }
    std::size_t arcs = 0;
    for (std::size_t i = 0; i < near_count; ++i) {
      arcs += first_[near[i] + 1] - first_[near[i]];
      __builtin_prefetch(arcs_.data() + first_[near[i]]);
    }
    work += size + arcs;
    size = far_count;
    if (open.size() < size + arcs) open.resize(2 * (size + arcs));
    for (std::size_t i = 0; i < near_count; ++i) {
      const std::uint32_t distance = distances[near[i]];
      const NodeCost* const end = arcs_.data() + first_[near[i] + 1];
      for (const NodeCost* arc = arcs_.data() + first_[near[i]]; arc != end; ++arc) {
        const NodeCost entry = {arc->node, distance + arc->cost};
        const std::uint32_t known = distances[entry.node];
        distances[entry.node] = std::min(known, entry.cost);
        open[size] = entry;
        size += entry.cost < known;
      }
    }
  }
  return distances;
}

// The temporary arrays with which landmarks are chosen.
constexpr std::uint64_t kChoosingBytesPerNode = 64;
// What a thread takes at a time when it copies distances.
constexpr std::uint64_t kNodesPerPiece = 1 << 14;

}  // namespace

CoreLandmarks::CoreLandmarks(const ContractionHierarchy& hierarchy, int count, Workers& workers,
                             Budget& budget)
    : core_(hierarchy.core) {
  const CoreGraph core(hierarchy);
  if (core.size() == 0 || count == 0) return;
  const std::uint64_t temporary = kChoosingBytesPerNode * core.size() + 16 * core.arc_count();
  budget.charge(temporary + std::uint64_t{core.size()} * (count * sizeof(float) + sizeof(Node)));
  vectors_ = count / kLanes;
  symmetric_ = core.is_symmetric();
  components_ = core.components();
  budget.check_clock();
  const LandmarkChoice choice = choose_landmarks(core, components_, symmetric_, count);
  while (choice.radius >> shift_ > kMaxPotential / 4) ++shift_;

  // Indexed by Side. A search on the target's side gives the distances to a landmark. Unless the
  // core is symmetric, each landmark takes two lanes: to it, and from it.
  std::array<std::optional<NearFarSearch>, 2> searches;
  workers.share(symmetric_ ? 1 : 2, 1, [&](std::uint64_t which, std::uint64_t /*end*/) {
    const Side side = which == 0 ? from_target : from_start;
    searches[side].emplace(core, side, shift_, kMaxPotential);
  });
  potentials_ = ZeroedArray<Potentials>(std::size_t{core.size()} * vectors_);
  for (int vector = 0; vector < vectors_; ++vector) {
    budget.check_clock();
    const auto side_of = [&](std::size_t lane) {
      return symmetric_ || lane % 2 == 0 ? from_target : from_start;
    };
    std::array<Paged<std::uint32_t>, kLanes> distances;
    workers.share(kLanes, 1, [&](std::uint64_t lane, std::uint64_t /*end*/) {
      const std::size_t number =
          (vector * kLanes + lane) / (symmetric_ ? 1 : 2) % choice.landmarks.size();
      distances[lane] = searches[side_of(lane)]->distances_from(choice.landmarks[number]);
    });
    workers.share(core.size(), kNodesPerPiece, [&](std::uint64_t begin, std::uint64_t end) {
      for (std::uint64_t node = begin; node < end; ++node) {
        for (int lane = 0; lane < kLanes; ++lane) {
          const std::uint32_t distance = distances[lane][node];
          potentials_[node * vectors_ + vector][lane] = static_cast<float>(
              side_of(lane) == from_target ? distance : kMaxPotential - distance);
        }
      }
    });
  }
  budget.refund(temporary);
}

bool CoreLandmarks::may_connect(const std::array<std::vector<CoreEntry>, 2>& entries) const {
  if (entries[from_start].empty() || entries[from_target].empty()) return false;
  const auto component = [&](const CoreEntry& entry) { return components_[entry.state - core_]; };
  if (vectors_ == 0 || component(entries[from_start][0]) == component(entries[from_target][0]))
    return true;
  std::vector<Node> left(entries[from_start].size());
  std::ranges::transform(entries[from_start], left.begin(), component);
  std::ranges::sort(left);
  return std::ranges::any_of(entries[from_target], [&](const CoreEntry& entry) {
    return std::ranges::binary_search(left, component(entry));
  });
}

CoreLandmarks::EndRanges CoreLandmarks::end_ranges(
    const std::array<std::vector<CoreEntry>, 2>& entries) const {
  constexpr float kBeyond = kMaxPotential;
  EndRanges end_ranges{};
  for (const Side side : {from_start, from_target}) {
    for (int i = 0; i < vectors_; ++i) {
      Potentials high = Potentials{} - kBeyond;
      Potentials negated_low = Potentials{} - 2 * kBeyond;
      for (const CoreEntry& entry : entries[side]) {
        const auto cost = static_cast<float>(std::min<Cost>(entry.cost >> shift_, kMaxPotential));
        high = larger(high, potentials_of(entry.state)[i] - cost);
        negated_low = larger(negated_low, -potentials_of(entry.state)[i] - cost);
      }
      // Unless the core is symmetric, a potential may increase by any amount along an arc, so only
      // its fall gives a bound.
      end_ranges[side][i] = {symmetric_ || side == from_target ? high : Potentials{} + kBeyond,
                             symmetric_ || side == from_start ? -negated_low : Potentials{}};
    }
  }
  return end_ranges;
}

}  // namespace lockbench::detail::graph
