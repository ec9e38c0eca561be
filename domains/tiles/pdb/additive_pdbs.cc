#include "domains/tiles/pdb/additive_pdbs.h"

#include <algorithm>
#include <bit>
#include <memory>
#include <numeric>
#include <optional>

namespace lockbench::detail::tiles {
namespace {

struct FixedPartition {
  int side;
  int tiles;
  const char* patterns;
};

// Fixed partitions for square boards, row by row. Those of 4x4 expanded the fewest boards of about
// thirty that were tried on `uniform`. It helps to have compact patterns, and both neighbours of
// the blank's home in one of them.
// clang-format off
constexpr std::array<FixedPartition, 8> kFixedPartitions = {{
    {3, 4, ".ab" "aab" "abb"},
    {4, 5, ".abb" "aabb" "accb" "accc"},
    {4, 6, ".abb" "aabb" "aabb" "accc"},
    {4, 7, ".abb" "aabb" "aabb" "aacb"},
    {4, 8, ".aaa" "aaaa" "bbbb" "bbbb"},
    {5, 4, ".aabb" "aacbb" "ddccc" "ddeff" "eeeff"},
    {5, 5, ".aabb" "aaabb" "cccbd" "ccddd" "eeeed"},
    {5, 6, ".aabb" "aaabb" "ccabb" "ccddd" "ccddd"}}};
// clang-format on

// Cuts `order` into patterns. The first gets `first` tiles, and each other one up to `tiles`.
std::string split_into_patterns(const std::vector<int>& order, int first, int tiles) {
  std::string patterns(order.size() + 1, '.');
  for (int at = 0; at < std::ssize(order); ++at) {
    patterns[order[at]] = static_cast<char>('a' + (at + tiles - first) / tiles);
  }
  return patterns;
}

// Chosen so that building the move pruning takes at most about a fifth as long as the databases.
int pruning_depth(Frame frame, int tiles) {
  if (frame.cells() <= 10) return 6;
  return 2 * std::min(tiles, 7) - (frame.cells() <= 16 || tiles < 6 ? 2 : 0);
}

// A smaller database is built in a fraction of a second, and is not worth a file.
constexpr std::uint64_t kLeastBytesOnDisk = 16 << 20;

std::vector<CellSet> homes_of(const std::string& patterns) {
  std::vector<CellSet> homes;
  for (std::size_t tile = 1; tile < patterns.size(); ++tile) {
    const std::size_t pattern = patterns[tile] - 'a';
    homes.resize(std::max(homes.size(), pattern + 1));
    homes[pattern] |= 1U << tile;
  }
  return homes;
}

}  // namespace

Partitions partition_tiles(Frame frame, int tiles) {
  Partitions partitions = {frame, {}, pruning_depth(frame, tiles)};
  for (const FixedPartition& fixed : kFixedPartitions) {
    if (frame == Frame{fixed.side, fixed.side} && tiles == fixed.tiles) {
      partitions.patterns[0] = fixed.patterns;
      return partitions;
    }
  }
  std::vector<int> order(frame.cells() - 1);
  std::iota(order.begin(), order.end(), 1);
  partitions.patterns[0] = split_into_patterns(order, tiles, tiles);
  if (frame.rows == frame.columns) return partitions;
  // The second view must cut elsewhere: lengthwise if the board is wide enough, and otherwise with
  // a first pattern of another size.
  std::stable_partition(order.begin(), order.end(),
                        [&](int tile) { return tile % frame.columns < 2; });
  const int remainder = (frame.cells() - 2) % tiles + 1;
  partitions.patterns[1] = split_into_patterns(order, frame.columns > 2 ? tiles : remainder, tiles);
  return partitions;
}

std::vector<CellSet> Partitions::distinct_patterns() const {
  std::vector<CellSet> all;
  for (const std::string& view : patterns) {
    for (const CellSet homes : homes_of(view)) {
      if (std::find(all.begin(), all.end(), homes) == all.end()) all.push_back(homes);
    }
  }
  return all;
}

Footprint::Footprint(const Partitions& partitions) {
  std::array<int, kMostPatternTiles + 1> databases_of_size{};
  for (const CellSet homes : partitions.distinct_patterns())
    ++databases_of_size[std::popcount(homes)];
  for (int tiles = 1; tiles <= kMostPatternTiles; ++tiles) {
    if (databases_of_size[tiles] == 0) continue;
    const std::uint64_t layouts = Layouts::count_for(partitions.frame, tiles);
    const std::uint64_t words = layouts * Orders::words_for(tiles);
    entries += databases_of_size[tiles] * words * Orders::kPerWord;
    bytes += databases_of_size[tiles] * words * PatternDatabase::kBytesPerWord +
             Layouts::bytes_for(partitions.frame, tiles, layouts) + Orders::bytes_for(tiles);
    const std::uint64_t graph = layouts * (4 * tiles + 3) * sizeof(Layouts::Edge);
    building_bytes = std::max(building_bytes, words * sizeof(std::uint32_t) + graph);
  }
}

AdditivePdbs::AdditivePdbs(const Partitions& partitions, const BuildOptions& options)
    : frame_(partitions.frame), fsm_(make_pruning_fsm(frame_, partitions.pruning_depth)) {
  make_databases(partitions, options);
  for (int index = 0; index < kViews; ++index) {
    View& view = views_[index];
    const bool mirrored = partitions.patterns[index].empty();
    const std::string& patterns = partitions.patterns[mirrored ? 0 : index];
    for (int cell = 1; cell < frame_.cells(); ++cell) {
      view.cell_of[cell] = mirrored ? cell % frame_.rows * frame_.rows + cell / frame_.rows : cell;
      view.pattern_of[cell] = patterns[view.cell_of[cell]] - 'a';
    }
    for (const CellSet homes : homes_of(patterns)) {
      const auto is_it = [&](const PatternDatabase& database) { return database.homes() == homes; };
      view.databases.push_back(&*std::find_if(databases_.begin(), databases_.end(), is_it));
    }
  }
}

void AdditivePdbs::make_databases(const Partitions& partitions, const BuildOptions& options) {
  Workers workers(options.threads);
  for (int tiles = kMostPatternTiles; tiles > 0; --tiles) {
    std::shared_ptr<const PatternSpace> space;
    std::optional<LayoutGraph> graph;
    for (const CellSet homes : partitions.distinct_patterns()) {
      if (std::popcount(homes) != tiles) continue;
      if (!space) space = std::make_shared<PatternSpace>(frame_, tiles);
      PatternDatabase& database = databases_.emplace_back(space, homes);
      const bool on_disk = options.uses_disk && database.bits().size() >= kLeastBytesOnDisk;
      if (on_disk && load_database(frame_, database)) continue;
      if (!graph) graph.emplace(space->layouts);
      database.build(*graph, workers, options.check);
      if (on_disk) save_database(frame_, database);
    }
  }
}

}  // namespace lockbench::detail::tiles
