#include "domains/graph/fast/transit_nodes.h"

#include <cmath>

#include "domains/graph/fast/hierarchy_search.h"

namespace lockbench::detail::graph {
namespace {

// All of these were chosen on the streets of a city and on `roads`.
//
// At most this many transit nodes for the square root of all, which is 288 bytes a node.
constexpr double kMostPerRoot = 6;
// What the table may cost for each query, in the steps of Budget::work().
constexpr double kWorkPerQuery = 5000;
// A row takes a search of the core, an upward search, and a sweep.
constexpr double kWorkPerCoreArc = 5;
constexpr double kWorkPerRow = 20'000;
constexpr double kWorkPerEntry = 10;

double work_per_row(const ContractionHierarchy& hierarchy, Node size) {
  return kWorkPerCoreArc * static_cast<double>(hierarchy.core_arcs().size()) + kWorkPerRow +
         kWorkPerEntry * size;
}

}  // namespace

Node TransitTable::likely_size(Node nodes, std::uint64_t queries) {
  return static_cast<Node>(std::min({kMostPerRoot * std::sqrt(nodes), static_cast<double>(nodes),
                                     kWorkPerQuery / kWorkPerRow * static_cast<double>(queries)}));
}

Node TransitTable::size_for(const ContractionHierarchy& hierarchy, std::uint64_t queries,
                            double core_work, const Budget& budget) {
  // append_path() might go round a cycle that costs nothing.
  if (std::ranges::count(hierarchy.core_arcs(), 0, &HierarchyArc::cost) > 0) return 0;
  const double worth = static_cast<double>(queries) * (kWorkPerQuery + core_work);
  Node size = likely_size(hierarchy.size(), UINT64_MAX);
  for (; size > 0 && size >= hierarchy.core_size(); size = size * 7 / 8) {
    const double work = size * work_per_row(hierarchy, size);
    if (work <= worth && budget.has_room_for(2 * sizeof(Cost) * size * size) &&
        budget.affords(work))
      return size;
  }
  return 0;
}

TransitTable::TransitTable(const ContractionHierarchy& hierarchy, Node size, Workers& workers,
                           Budget& budget)
    : hierarchy_(hierarchy), first_(hierarchy.size() - size), size_(size) {
  constexpr std::size_t kRows = OneToMany::kStartsAtOnce;
  constexpr std::size_t kRowsBetweenChecks = 16 * kRows;
  budget.charge(sizeof(Cost) * size * size);
  costs_ = ZeroedArray<Cost>(std::size_t{size} * size);
  const std::span<const Node> nodes = std::span(hierarchy.node_at).subspan(first_);
  std::vector<std::unique_ptr<OneToMany>> searches(std::min<std::size_t>(workers.threads(), 16));
  for (std::size_t done = 0; done < size; done += kRowsBetweenChecks) {
    const std::size_t end = std::min<std::size_t>(size, done + kRowsBetweenChecks);
    workers.share(searches.size(), 1, [&](std::uint64_t thread, std::uint64_t /*end*/) {
      if (!searches[thread]) {
        searches[thread] = make_phast(hierarchy);
        searches[thread]->set_targets(nodes);
      }
      Budget unlimited({});
      for (std::size_t row = done + thread * kRows; row < end; row += searches.size() * kRows) {
        const std::size_t count = std::min(kRows, end - row);
        const std::span<Cost> rows(&costs_[row * size], count * size);
        searches[thread]->to_targets(nodes.subspan(row, count), rows, unlimited);
        std::ranges::replace(rows, kNoPath, kInfinity);
      }
    });
    budget.work((end - done) * static_cast<std::uint64_t>(work_per_row(hierarchy, size)));
  }
}

TransitTable::Crossing TransitTable::cross(std::span<const CoreEntry> from,
                                           std::span<const CoreEntry> to) const {
  // The inner loop has no branch, so that its cache misses overlap.
  Crossing best;
  for (const CoreEntry& one : from) {
    Cost least = kInfinity;
    for (const CoreEntry& other : to)
      least = std::min(least, between(one.state, other.state) + other.cost);
    best.from = one.cost + least < best.cost ? static_cast<Node>(&one - from.data()) : best.from;
    best.cost = std::min(best.cost, one.cost + least);
  }
  if (best.from == kNoNode) return best;
  const CoreEntry one = from[best.from];
  const auto other = std::ranges::find(to, best.cost, [&](const CoreEntry& entry) {
    return one.cost + between(one.state, entry.state) + entry.cost;
  });
  return {best.cost, one.state, other->state};
}

void TransitTable::keep_access_nodes(Side side, std::vector<CoreEntry>& entries) const {
  std::ranges::sort(entries, {}, &CoreEntry::cost);
  auto kept = entries.begin();
  for (const CoreEntry entry : entries) {
    Cost least = kInfinity;
    for (auto nearer = entries.begin(); nearer != kept; ++nearer) {
      least = std::min(least,
                       nearer->cost + (side == from_start ? between(nearer->state, entry.state)
                                                          : between(entry.state, nearer->state)));
    }
    *kept = entry;
    kept += entry.cost < least;
  }
  entries.erase(kept, entries.end());
}

// A shortest path goes up, across the core, and down. So its lower end has an arc on it, and the
// table tells which.
void TransitTable::append_path(Node from, Node to, std::vector<Node>& vertices) const {
  std::vector<Node> descent;
  while (from != to) {
    const Cost cost = between(from, to);
    if (from < to || to >= hierarchy_.core) {
      const HierarchyArc* arc = hierarchy_.up[from_start][from].data();
      while (arc->cost + between(arc->head, to) != cost) ++arc;
      vertices.push_back(std::exchange(from, arc->head));
    } else {
      const HierarchyArc* arc = hierarchy_.up[from_target][to].data();
      while (between(from, arc->head) + arc->cost != cost) ++arc;
      descent.push_back(std::exchange(to, arc->head));
    }
  }
  vertices.push_back(from);
  vertices.insert(vertices.end(), descent.rbegin(), descent.rend());
}

// From the top down, a vertex's access nodes are among those of its higher neighbours.
AccessNodes::AccessNodes(const ContractionHierarchy& hierarchy, const TransitTable& table,
                         Budget& budget) {
  std::uint64_t charged = kBytes * hierarchy.size();
  budget.charge(charged);
  const auto bytes = [&] {
    return 2 * sizeof(List) * hierarchy.size() +
           sizeof(CoreEntry) * (entries_[0].size() + entries_[1].size());
  };
  for (const Side side : {from_start, from_target}) {
    lists_[side].resize(hierarchy.size());
    entries_[side].reserve(charged / 2 / sizeof(CoreEntry));
  }
  std::vector<Cost> least(hierarchy.size() - table.first(), kInfinity);
  std::vector<CoreEntry> found;
  std::uint64_t work = 0;
  for (Node vertex = hierarchy.size(); vertex-- > 0;) {
    const bool is_transit = vertex >= table.first();
    for (const Side side : {from_start, from_target}) {
      const auto arcs =
          hierarchy.up[side][vertex].first(is_transit ? 0 : hierarchy.up[side][vertex].size());
      Cost radius = 0;
      found.assign(is_transit, {vertex, 0});
      for (const HierarchyArc& arc : arcs) {
        if (arc.head < table.first())
          radius = std::max(radius, 2 * arc.cost + lists_[side][arc.head].radius);
        for (const CoreEntry& entry : of(side, arc.head)) {
          Cost& known = least[entry.state - table.first()];
          if (known == kInfinity && arc.cost + entry.cost < known) found.push_back(entry);
          known = std::min(known, arc.cost + entry.cost);
        }
      }
      if (!is_transit) {
        for (CoreEntry& entry : found)
          entry.cost = std::exchange(least[entry.state - table.first()], kInfinity);
      }
      work += kWork / 4 + 2 * found.size() * found.size();
      if (arcs.size() > 1) table.keep_access_nodes(side, found);
      lists_[side][vertex] = {static_cast<std::uint32_t>(entries_[side].size()),
                              static_cast<std::uint32_t>(found.size()), radius};
      entries_[side].insert(entries_[side].end(), found.begin(), found.end());
    }
    // Any round trip will do, so it leaves by the nearest access node.
    const std::span<const CoreEntry> out = of(from_start, vertex);
    const Cost round_trip = table.cross(out.first(!out.empty()), of(from_target, vertex)).cost;
    for (Paged<List>& lists : lists_)
      lists[vertex].radius = std::clamp(lists[vertex].radius, round_trip, kInfinity);
    if (bytes() > charged) budget.charge(bytes() - std::exchange(charged, bytes()));
    if (std::max(entries_[0].size(), entries_[1].size()) > INT32_MAX)
      throw OutOfMemory("the graph has more than 2^31 access nodes");
    if (work > kWorkBetweenReports) budget.work(std::exchange(work, 0));
  }
  budget.refund(charged - bytes());
}

}  // namespace lockbench::detail::graph
