// Contraction in parallel rounds. Each round contracts an independent set of nodes with few arcs,
// and then drops the arcs that a short witness path makes needless. Unlike the usual method, it
// simulates no contraction and keeps no priority queue of nodes: once the needless arcs are gone,
// the important nodes are those that still have many.
#include "domains/graph/fast/contraction_hierarchy.h"

#include <algorithm>
#include <atomic>
#include <functional>
#include <numeric>
#include <thread>
#include <utility>

#include "core/zeroed_array.h"

namespace lockbench::detail::graph {
namespace {

// The overlay graph: the nodes that are not yet contracted, with arcs that keep all their
// distances. Each round writes and numbers it anew. So it stays compact, each node's row of arcs is
// the work of one thread, and the result is the same on any number of threads.
class Overlay {
 public:
  // Copies the graph without its loops, and with only the lightest of parallel arcs.
  Overlay(const Graph& graph, Workers& workers, Budget& budget);
  // Roughly the memory that it takes during a round.
  static std::uint64_t bytes_for(std::uint64_t nodes, std::uint64_t arcs) {
    return 56 * nodes + 2 * sizeof(HierarchyArc) * arcs;
  }

  Node size() const { return static_cast<Node>(nodes_.size()); }
  std::uint64_t arc_count() const { return rows_.arc_count; }
  std::span<const HierarchyArc> operator[](Node node) const { return rows_[node]; }
  // The node's number in the graph.
  Node original(Node node) const { return nodes_[node]; }

  // Contracts the nodes that are flagged in `chosen`, no two of which may be neighbours. One of the
  // threads first calls `read_old`, which may read the overlay as it was. Returns the work done, in
  // arc scans.
  std::uint64_t contract(const Paged<std::uint8_t>& chosen, const std::function<void()>& read_old);

 private:
  // An adjacency array in blocks of consecutive nodes, which threads fill independently.
  struct BlockedRows {
    struct Row {
      const HierarchyArc* begin;
      std::size_t size;
    };
    std::span<const HierarchyArc> operator[](Node node) const {
      return {rows[node].begin, rows[node].size};
    }
    std::uint64_t arc_count = 0;
    Paged<Row> rows;
    std::vector<std::vector<HierarchyArc>> blocks;
  };
  using Scratch = ZeroedArray<Cost>;  // an entry for each node

  template <class WriteRow>
  std::uint64_t fill(
      BlockedRows& out, Node count, WriteRow write_row,
      const std::function<void()>& beside = [] {});

  Workers& workers_;
  Budget& budget_;
  Paged<Node> nodes_;
  BlockedRows rows_;
  BlockedRows merged_;              // with all shortcuts, before the needless ones are dropped
  std::vector<Scratch> scratches_;  // one for each thread
};

// No witness is sought through a node with more arcs than this, since that would take its degree
// squared.
constexpr std::size_t kMostWitnessDegree = 256;

// The work of RowWriter::offer(), in arc scans.
constexpr std::uint64_t kScansPerOffer = 8;

// Appends rows to a block, keeping only the cheapest arc to each head. `places` says where the arc
// to each head lies. It is never cleared: an entry counts only if it points into the current row,
// at an arc with that head.
class RowWriter {
 public:
  RowWriter(std::vector<HierarchyArc>& block, Cost* places) : block_(block), places_(places) {}

  void begin(Node tail) {
    tail_ = tail;
    first_ = used_;
  }
  std::size_t size() const { return used_ - first_; }
  // Must be called before that many arcs are added.
  void make_room(std::size_t arcs) {
    if (used_ + arcs >= block_.size()) block_.resize((used_ + arcs) * 5 / 4 + 16);
  }
  void offer(HierarchyArc arc) {
    const auto place = static_cast<std::size_t>(places_[arc.head]);
    if (place - first_ < size() && block_[place].head == arc.head) {
      if (arc.cost < block_[place].cost) block_[place] = arc;
    } else {
      places_[arc.head] = static_cast<Cost>(used_);
      append_if(arc.head != tail_ && arc.cost < kInfinity, arc);
    }
  }
  void append_if(bool wanted, HierarchyArc arc) {
    block_[used_] = arc;
    used_ += wanted;
  }
  Cost* scratch() const { return places_; }

 private:
  std::vector<HierarchyArc>& block_;
  Cost* places_;
  Node tail_ = 0;
  std::size_t first_ = 0;
  std::size_t used_ = 0;
};

// Calls write_row(node, writer) for each node, on all threads, and returns the sum of the work that
// those calls report, of which it tells the budget as it goes. The first thread calls `beside`
// before it joins in.
template <class WriteRow>
std::uint64_t Overlay::fill(BlockedRows& out, Node count, WriteRow write_row,
                            const std::function<void()>& beside) {
  const Node piece = std::clamp<Node>(count / 16, 64, 2048);
  out.rows.resize(count);
  out.blocks.resize((count + piece - 1) / piece);
  std::atomic<std::size_t> next = 0;
  std::atomic<std::uint64_t> work = 0;
  std::atomic<std::uint64_t> arcs = 0;
  std::uint64_t told = 0;
  // Only the caller's thread may. If that throws, the others find no block left.
  const auto tell_budget = [&, caller = std::this_thread::get_id()] {
    if (std::this_thread::get_id() != caller) return;
    try {
      const std::uint64_t now = work;
      budget_.work(now - std::exchange(told, now));
    } catch (...) {
      next = out.blocks.size();
      throw;
    }
  };
  workers_.share(std::clamp<std::size_t>(out.blocks.size(), 1, scratches_.size()), 1,
                 [&](std::uint64_t thread, std::uint64_t /*end*/) {
                   if (thread == 0) beside();
                   for (std::size_t block = 0; (block = next++) < out.blocks.size();) {
                     const auto begin = static_cast<Node>(block * piece);
                     const Node end = std::min(count, begin + piece);
                     RowWriter writer(out.blocks[block], scratches_[thread].data());
                     std::uint64_t own_work = 0;
                     for (Node node = begin; node < end; ++node) {
                       writer.begin(node);
                       own_work += write_row(node, writer);
                       out.rows[node].size = writer.size();
                     }
                     const HierarchyArc* arc = out.blocks[block].data();
                     for (Node node = begin; node < end; arc += out.rows[node++].size) {
                       out.rows[node].begin = arc;
                     }
                     work += own_work;
                     arcs += arc - out.blocks[block].data();
                     tell_budget();
                   }
                 });
  tell_budget();
  out.arc_count = arcs;
  return work;
}

Overlay::Overlay(const Graph& graph, Workers& workers, Budget& budget)
    : workers_(workers), budget_(budget), nodes_(graph.node_count()) {
  std::iota(nodes_.begin(), nodes_.end(), 0);
  for (int thread = 0; thread < workers.threads(); ++thread) scratches_.emplace_back(size());
  fill(rows_, size(), [&](Node node, RowWriter& row) {
    row.make_room(graph.arcs().degree(node));
    graph.arcs().for_each(node, [&](Node head, Cost weight) {
      row.offer({weight, head, kNoNode});
    });
    return kScansPerOffer * (graph.arcs().degree(node) + 2);
  });
}

std::uint64_t Overlay::contract(const Paged<std::uint8_t>& chosen,
                                const std::function<void()>& read_old) {
  Paged<Node> new_number(size());
  Paged<Node> old_number(size());
  Node staying = 0;
  for (Node node = 0; node < size(); ++node) {
    new_number[node] = chosen[node] != 0 ? kNoNode : staying;
    old_number[staying] = node;
    staying += chosen[node] == 0;
  }

  // An arc into a contracted node is replaced by a shortcut for each arc out of that node.
  const auto merge = [&](Node node, RowWriter& row) {
    std::size_t offers = 0;
    for (const HierarchyArc& arc : rows_[old_number[node]]) {
      if (new_number[arc.head] != kNoNode) {
        row.make_room(1);
        row.offer({arc.cost, new_number[arc.head], arc.via});
        ++offers;
        continue;
      }
      const std::span<const HierarchyArc> onward = rows_[arc.head];
      row.make_room(onward.size());
      for (const HierarchyArc& next : onward) {
        row.offer({arc.cost + next.cost, new_number[next.head], nodes_[arc.head]});
      }
      offers += onward.size();
    }
    return kScansPerOffer * offers;
  };
  const std::uint64_t merging = fill(merged_, staying, merge, read_old);
  for (Node node = 0; node < staying; ++node) nodes_[node] = nodes_[old_number[node]];
  nodes_.resize(staying);

  // A witness search of two hops: an arc is dropped if two others together cost no more. Each of
  // the two must cost less than it, or arcs could be witnesses for one another. Two arcs here stand
  // for up to four of the last round, and a needless arc that is missed is caught in a later round.
  const std::uint64_t pruning = fill(rows_, staying, [&](Node node, RowWriter& row) {
    const std::span<const HierarchyArc> arcs = merged_[node];
    Cost* const witness = row.scratch();
    for (const HierarchyArc& arc : arcs) {
      witness[arc.head] = kInfinity;
      __builtin_prefetch(merged_[arc.head].data());
    }
    std::size_t scans = 0;
    for (const HierarchyArc& arc : arcs) {
      const std::span<const HierarchyArc> onward = merged_[arc.head];
      if (onward.size() > kMostWitnessDegree || arcs.size() == 1) continue;
      const Cost first = arc.cost + (arc.cost == 0);
      for (const HierarchyArc& next : onward) {
        witness[next.head] = std::min(witness[next.head], first + next.cost + (next.cost == 0));
      }
      scans += onward.size();
    }
    row.make_room(arcs.size());
    for (const HierarchyArc& arc : arcs) row.append_if(arc.cost < witness[arc.head], arc);
    return scans;
  });
  return merging + pruning;
}

// Contracting a node may add a shortcut for each pair of an arc in and an arc out. A node with this
// many pairs is not contracted.
constexpr std::uint32_t kMostPairs = 1 << 13;
// This share of the nodes, those with the fewest pairs, are a round's candidates. A larger share
// made queries on city streets slower, and preparation no faster.
constexpr double kCandidateShare = 0.4;
// What a thread takes at a time when it renumbers the heads of arcs.
constexpr std::uint64_t kArcsPerPiece = 1 << 16;

// Work is counted in arc scans: the time that the witness search spends on one arc, which is about
// a nanosecond. These are the rest of a round.
constexpr std::uint64_t kRoundWorkPerNode = 50;
constexpr std::uint64_t kRoundWorkPerArc = 10;
constexpr double kSearchesLeft = 2;

Paged<std::uint32_t> in_degrees(const Overlay& overlay) {
  Paged<std::uint32_t> counts(overlay.size());
  for (Node node = 0; node < overlay.size(); ++node) {
    for (const HierarchyArc& arc : overlay[node]) ++counts[arc.head];
  }
  return counts;
}

struct IndependentSet {
  Paged<std::uint8_t> flags;
  Node count = 0;
  std::uint64_t more_arcs = 0;  // the most by which contracting them can grow the overlay
};

// Chooses nodes of which no two are neighbours, greedily from the fewest pairs up. A counting sort
// puts them in that order.
IndependentSet choose_independent_set(const Overlay& overlay,
                                      const Paged<std::uint32_t>& incoming) {
  const auto pairs_of = [&](Node node) {
    return std::min<std::uint64_t>(kMostPairs, incoming[node] * overlay[node].size());
  };
  std::vector<Node> places(kMostPairs + 2);
  for (Node node = 0; node < overlay.size(); ++node) ++places[pairs_of(node) + 1];
  std::partial_sum(places.begin(), places.end(), places.begin());
  const auto enough = static_cast<Node>(kCandidateShare * overlay.size());
  const Node candidates =
      std::min(places[kMostPairs], *std::upper_bound(places.begin(), places.end(), enough));
  Paged<Node> order(overlay.size());
  for (Node node = 0; node < overlay.size(); ++node) order[places[pairs_of(node)]++] = node;

  IndependentSet chosen{Paged<std::uint8_t>(overlay.size())};
  Paged<std::uint8_t> beside_chosen(overlay.size());
  for (const Node node : std::span(order).first(candidates)) {
    if (beside_chosen[node] != 0) continue;
    const std::span<const HierarchyArc> row = overlay[node];
    if (std::any_of(row.begin(), row.end(),
                    [&](const HierarchyArc& arc) { return chosen.flags[arc.head]; }))
      continue;
    for (const HierarchyArc& arc : row) beside_chosen[arc.head] = 1;
    chosen.flags[node] = 1;
    ++chosen.count;
    chosen.more_arcs +=
        pairs_of(node) - std::min(pairs_of(node), incoming[node] + std::uint64_t{row.size()});
  }
  return chosen;
}

// Makes the chosen nodes the hierarchy's next vertices, and copies their arcs into it. The heads
// are still nodes of the graph, since their vertices are not yet known.
void append_vertices(const Overlay& overlay, const Paged<std::uint8_t>& chosen,
                     const Paged<std::uint32_t>& incoming, ContractionHierarchy& hierarchy) {
  UpwardGraph& out = hierarchy.up[from_start];
  UpwardGraph& in = hierarchy.up[from_target];
  Paged<std::uint64_t> next_in(overlay.size());
  for (Node node = 0; node < overlay.size(); ++node) {
    if (chosen[node] == 0) continue;
    hierarchy.vertex_of[overlay.original(node)] = hierarchy.size();
    hierarchy.node_at.push_back(overlay.original(node));
    for (const HierarchyArc& arc : overlay[node])
      out.arcs.push_back({arc.cost, overlay.original(arc.head), arc.via});
    out.first.push_back(out.arcs.size());
    next_in[node] = in.first.back();
    in.first.push_back(in.first.back() + incoming[node]);
  }
  in.arcs.resize(in.first.back());
  for (Node node = 0; node < overlay.size(); ++node) {
    for (const HierarchyArc& arc : overlay[node]) {
      if (chosen[arc.head] != 0)
        in.arcs[next_in[arc.head]++] = {arc.cost, overlay.original(node), arc.via};
    }
  }
}

}  // namespace

ContractionHierarchy contract(const Graph& graph, double full_searches, Workers& workers,
                              Budget& budget) {
  const Node nodes = graph.node_count();
  std::uint64_t charged = 0;
  const auto charge = [&](std::uint64_t bytes) {
    budget.refund(std::exchange(charged, 0));
    budget.charge(bytes);
    charged = bytes;
  };
  // The memory that is needed if an overlay with so many arcs becomes the core.
  const auto needed = [&](const ContractionHierarchy& hierarchy, std::uint64_t arcs) {
    return hierarchy.bytes() + 24 * std::uint64_t{nodes} + 2 * sizeof(HierarchyArc) * arcs +
           Overlay::bytes_for(nodes, std::max<std::uint64_t>(arcs, graph.arcs().arc_count()));
  };

  ContractionHierarchy hierarchy;
  charge(needed(hierarchy, graph.arcs().arc_count()));
  hierarchy.vertex_of.resize(nodes);
  hierarchy.node_at.reserve(nodes);
  for (UpwardGraph& rows : hierarchy.up) {
    rows.first.reserve(nodes + std::size_t{1});
    rows.arcs.reserve(2 * graph.arcs().arc_count());
  }
  Overlay overlay(graph, workers, budget);
  Paged<std::uint32_t> incoming = in_degrees(overlay);
  for (bool worthwhile = full_searches > 0; worthwhile && overlay.size() > 0;) {
    const double before = full_search_work(overlay.size(), overlay.arc_count());
    const std::uint64_t round =
        kRoundWorkPerNode * overlay.size() + kRoundWorkPerArc * overlay.arc_count();
    // There must be enough left for the landmarks of the core.
    if (!budget.affords(static_cast<double>(round) + kSearchesLeft * before)) break;
    budget.work(round);
    const IndependentSet chosen = choose_independent_set(overlay, incoming);
    if (chosen.count == 0) break;
    const std::uint64_t bytes = needed(hierarchy, overlay.arc_count() + chosen.more_arcs);
    if (bytes > charged && !budget.has_room_for(bytes - charged)) break;
    charge(bytes);
    const auto work = static_cast<double>(round + overlay.contract(chosen.flags, [&] {
      append_vertices(overlay, chosen.flags, incoming, hierarchy);
    }));
    incoming = in_degrees(overlay);
    worthwhile =
        full_searches * (before - full_search_work(overlay.size(), overlay.arc_count())) > work;
  }
  hierarchy.core = hierarchy.size();
  append_vertices(overlay, Paged<std::uint8_t>(overlay.size(), 1), incoming, hierarchy);
  for (UpwardGraph& rows : hierarchy.up) {
    workers.share(rows.arcs.size(), kArcsPerPiece, [&](std::uint64_t begin, std::uint64_t end) {
      for (std::uint64_t i = begin; i < end; ++i)
        rows.arcs[i].head = hierarchy.vertex_of[rows.arcs[i].head];
    });
  }
  charge(hierarchy.bytes());
  return hierarchy;
}

}  // namespace lockbench::detail::graph
