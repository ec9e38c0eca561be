#include "domains/graph/fast/shortcut_paths.h"

#include <algorithm>
#include <cstring>

namespace lockbench::detail::graph {
namespace {

// On a city's streets, longer ones took much more memory and saved little.
constexpr std::size_t kMostStoredNodes = 64;
constexpr std::uint64_t kMostStoredBytesPerNode = 256;

// Copies whole blocks, so that most calls take no branch. It may read and write past the end.
constexpr std::size_t kBlock = 8;
Node* copy_in_blocks(std::span<const Node> nodes, Node* out) {
  for (std::size_t i = 0; i < nodes.size(); i += kBlock)
    std::memmove(out + i, nodes.data() + i, kBlock * sizeof(Node));
  return out + nodes.size();
}

}  // namespace

ShortcutPaths::Place ShortcutPaths::find_arc(Node tail, Node head) const {
  const Side side = tail < head || head >= hierarchy_.core ? from_start : from_target;
  const UpwardGraph& graph = hierarchy_.up[side];
  const Node upper = side == from_start ? head : tail;
  std::uint64_t index = graph.first[side == from_start ? tail : head];
  while (graph.arcs[index].head != upper) ++index;
  return {side, index};
}

std::span<const Node> ShortcutPaths::stored(Place arc) const {
  const Paged<std::uint32_t>& ends = ends_[arc.side];
  if (arc.index + 1 >= ends.size()) return {};
  return {nodes_[arc.side].data() + ends[arc.index], ends[arc.index + 1] - ends[arc.index]};
}

// The halves of a shortcut are kept at a lower vertex, so they come first.
void ShortcutPaths::store(Budget& budget) {
  std::uint64_t bytes =
      std::min(kMostStoredBytesPerNode * hierarchy_.size(), std::uint64_t{UINT32_MAX});
  const std::uint64_t ends_bytes = 4 * (hierarchy_.arc_count() + 2);
  while (bytes > 0 && !budget.has_room_for(2 * (ends_bytes + bytes))) bytes /= 2;
  if (bytes == 0) return;
  budget.charge(ends_bytes + bytes);
  for (const Side side : {from_start, from_target}) {
    ends_[side].reserve(hierarchy_.up[side].arcs.size() + 1);
    ends_[side].push_back(0);
    nodes_[side] = ZeroedArray<Node>(bytes / 2 / sizeof(Node) + kBlock);
  }
  // Returns the number of nodes.
  const auto store_one = [&](Node tail, Node via, Node head, Side side) -> std::uint32_t {
    const std::array<Place, 2> halves = {find_arc(tail, hierarchy_.vertex_of[via]),
                                         find_arc(hierarchy_.vertex_of[via], head)};
    const std::array<std::span<const Node>, 2> parts = {stored(halves[0]), stored(halves[1])};
    const auto is_missing = [&](int i) -> int {
      return parts[i].empty() &
             (hierarchy_.up[halves[i].side].arcs[halves[i].index].via != kNoNode);
    };
    const std::size_t size = parts[0].size() + 1 + parts[1].size();
    if ((is_missing(0) | is_missing(1)) != 0 || size > kMostStoredNodes ||
        ends_[side].back() + size + kBlock > nodes_[side].size()) {
      return 0;
    }
    Node* const middle = copy_in_blocks(parts[0], &nodes_[side][ends_[side].back()]);
    *middle = via;
    copy_in_blocks(parts[1], middle + 1);
    return size;
  };
  std::uint64_t arcs = 0;
  for (Node vertex = 0; vertex < hierarchy_.size(); ++vertex) {
    for (const Side side : {from_start, from_target}) {
      for (const HierarchyArc& arc : hierarchy_.up[side][vertex]) {
        const auto [tail, head] =
            side == from_start ? std::pair(vertex, arc.head) : std::pair(arc.head, vertex);
        const std::uint32_t size = arc.via == kNoNode ? 0 : store_one(tail, arc.via, head, side);
        ends_[side].push_back(ends_[side].back() + size);
        if (++arcs % kKeysPerChunk == 0) budget.work(kWorkPerArc * kKeysPerChunk);
      }
    }
  }
  // The pages that were not touched take no memory.
  budget.refund(bytes - sizeof(Node) * (std::uint64_t{ends_[0].back()} + ends_[1].back()));
}

void ShortcutPaths::unpack(std::vector<Node>& ahead, std::vector<Node>& nodes) const {
  Node tail = ahead.back();
  ahead.pop_back();
  nodes.assign(1, hierarchy_.node_at[tail]);
  while (!ahead.empty()) {
    const Place arc = find_arc(tail, ahead.back());
    if (const Node via = hierarchy_.up[arc.side].arcs[arc.index].via; via != kNoNode) {
      const std::span<const Node> between = stored(arc);
      if (between.empty()) {
        ahead.push_back(hierarchy_.vertex_of[via]);
        continue;
      }
      nodes.insert(nodes.end(), between.begin(), between.end());
    }
    tail = ahead.back();
    ahead.pop_back();
    nodes.push_back(hierarchy_.node_at[tail]);
  }
}

// An entry of `places` counts only if the path has that node there.
void remove_cycles(std::vector<Node>& path, std::span<Node> places) {
  Node size = 0;
  for (const Node node : path) {
    if (places[node] < size && path[places[node]] == node) size = places[node];
    places[node] = size;
    path[size++] = node;
  }
  path.resize(size);
}

}  // namespace lockbench::detail::graph
