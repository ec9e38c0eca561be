#include "domains/tiles/pdb/pdb_solver.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

namespace lockbench::detail::tiles {
namespace {

// These were chosen from the times of building and searching on `uniform` 4x4 boards.
constexpr int kStandardTiles = 6;
constexpr std::uint64_t kEntriesBuiltPerExpansion = 25;
// Lower levels are skipped if a level costs no more to build than this many expansions, both for
// each board and in all.
constexpr std::uint64_t kCheapPerBoard = 100'000;
constexpr std::uint64_t kCheapInAll = 2'000'000;
// From this many boards on, larger patterns than the standard ones repay their cost on frames of up
// to 16 cells.
constexpr std::uint64_t kManyBoards = 400;
// The hardest 15-puzzles take minutes without patterns of this size, which take seconds to build.
constexpr int kTilesForHardest = 8;
// Up to kFewBoards boards first share this many expansions with the Manhattan distance alone. Those
// take about as long as building the smallest databases of the 15-puzzle.
constexpr std::uint64_t kFewBoards = 4;
constexpr std::uint64_t kExpansionsWithoutPdbs = 600'000;
constexpr std::uint64_t kWorkspaceBytes = 8 << 20;

// The frame with no more columns than rows, which is how the databases see it.
Frame upright(Frame frame) {
  return {std::max(frame.rows, frame.columns), std::min(frame.rows, frame.columns)};
}

int standard_tiles(Frame frame) { return std::min(kStandardTiles, frame.cells() / 2); }

// The symmetry of the board that makes the frame upright and takes the corner `blank` to cell 0.
// Returns where it takes each cell.
Board symmetry_for(Frame frame, int blank) {
  Board symmetry{};
  for (int cell = 0; cell < frame.cells(); ++cell) {
    const int row = std::abs(cell / frame.columns - blank / frame.columns);
    const int column = std::abs(cell % frame.columns - blank % frame.columns);
    symmetry[cell] =
        frame == upright(frame) ? row * frame.columns + column : column * frame.rows + row;
  }
  return symmetry;
}

}  // namespace

PdbLevels::Level::Level(Frame frame, int most_tiles)
    : partitions(partition_tiles(frame, most_tiles)), footprint(partitions), tiles(most_tiles) {}

// A timed run builds its databases, so that its time does not depend on what is on the disk.
PdbLevels::PdbLevels(Frame frame, LevelChoice choice, const PrepareOptions& options, Budget& budget)
    : frame_(frame),
      threads_(options.threads),
      uses_disk_(options.cache),
      counts_boards_(options.queries == 0),
      boards_(options.queries) {
  if (choice == LevelChoice::standard) {
    levels_.emplace_back(upright(frame), standard_tiles(frame));
  } else {
    choose_levels(upright(frame), options);
  }
  const int needed = tries_without_pdbs_ ? 0 : 1;
  const bool lazy = options.lazy || counts_boards_;
  for (int level = 0; level < (lazy ? needed : size()); ++level) {
    databases(level, &budget);
    levels_[level].prepared = true;
  }
}

void PdbLevels::choose_levels(Frame upright, const PrepareOptions& options) {
  const int cells = upright.cells();
  const std::uint64_t boards = std::clamp<std::uint64_t>(options.queries, 1, UINT32_MAX);
  const int standard = standard_tiles(upright);
  tries_without_pdbs_ = boards <= kFewBoards && cells > 10;
  std::vector<int> sizes;
  for (int tiles = std::min(standard, cells > 16 ? 4 : 5); tiles <= standard; ++tiles) {
    sizes.push_back(tiles);
  }
  if ((boards >= kManyBoards || counts_boards_) && cells <= 16)
    sizes.push_back(cells <= 9 ? cells - 1 : 7);
  if (upright == Frame{4, 4} && (options.lazy || counts_boards_)) sizes.push_back(kTilesForHardest);

  std::uint64_t bytes = kWorkspaceBytes;
  for (const int tiles : sizes) {
    const Footprint footprint = levels_.emplace_back(upright, tiles).footprint;
    if (size() > 1 &&
        bytes + footprint.bytes + footprint.building_bytes > options.limits.max_bytes) {
      levels_.pop_back();
      break;
    }
    bytes += footprint.bytes;
    const std::uint64_t cost = footprint.entries / kEntriesBuiltPerExpansion;
    while (size() > 1 && (boards >= kManyBoards || tiles <= standard) &&
           cost <= std::min(kCheapPerBoard * boards, kCheapInAll)) {
      levels_.pop_front();
    }
  }
}

// One hard board says little about the others, so the cost of building is spread over only the
// square root of their number. Larger databases than the standard are worth building only if most
// boards use them, and are spread over all. A board that is harder still pays half of its own.
PdbLevels::Step PdbLevels::step_from(int level) const {
  const std::uint64_t boards = std::max<std::uint64_t>(boards_, 1);
  for (int next = level + 1; next < size(); ++next) {
    const std::uint64_t cost = levels_[next].footprint.entries / kEntriesBuiltPerExpansion;
    if (levels_[next].tiles <= standard_tiles(frame_))
      return {cost / static_cast<std::uint64_t>(std::sqrt(boards)), next};
    if (levels_[next].tiles == kTilesForHardest && frame_ == Frame{4, 4}) return {cost / 2, next};
    if (boards >= kManyBoards) return {cost / boards, next};
  }
  return {UINT64_MAX, level};
}

std::uint64_t PdbLevels::max_expanded_without_pdbs() const {
  const std::uint64_t boards = std::max<std::uint64_t>(boards_, 1);
  return tries_without_pdbs_ && boards <= kFewBoards ? kExpansionsWithoutPdbs / boards : 0;
}

const AdditivePdbs& PdbLevels::databases(int level, Budget* budget) {
  Level& entry = levels_[level];
  if (entry.prepared) return *entry.databases;
  BuildOptions options = {.threads = threads_, .uses_disk = uses_disk_};
  if (budget != nullptr) {
    budget->charge(entry.footprint.bytes + entry.footprint.building_bytes);
    budget->refund(entry.footprint.building_bytes);
    options.check = [budget] { budget->check_clock(); };
  }
  const std::lock_guard lock(entry.mutex);
  if (!entry.databases) entry.databases = std::make_unique<AdditivePdbs>(entry.partitions, options);
  return *entry.databases;
}

PdbSearcher::PdbSearcher(std::shared_ptr<PdbLevels> levels)
    : levels_(std::move(levels)), searches_(levels_->size()) {}

std::uint64_t PdbSearcher::begin_board(const Board& target) {
  levels_->count_board();
  const Frame frame = levels_->frame();
  const int blank = blank_of(target);
  const bool in_corner = blank / frame.columns % (frame.rows - 1) == 0 &&
                         blank % frame.columns % (frame.columns - 1) == 0;
  return in_corner ? levels_->max_expanded_without_pdbs() : UINT64_MAX;
}

Cost PdbSearcher::solve(const Board& start, const Board& target, Budget* budget,
                        std::vector<Board>* path) {
  // Apply the symmetry, and rename each tile after its cell in the target. The target is then the
  // databases' own goal.
  const Frame frame = levels_->frame();
  const Board symmetry = symmetry_for(frame, blank_of(target));
  Board name{};
  Board mapped{};
  for (int cell = 0; cell < frame.cells(); ++cell) name[target[cell]] = symmetry[cell];
  for (int cell = 0; cell < frame.cells(); ++cell) mapped[symmetry[cell]] = name[start[cell]];

  Attempt attempt = {false, 0};
  int level = 0;
  for (int next = 0; !attempt.solved;) {
    const AdditivePdbs& databases = levels_->databases(level = next, budget);
    if (!searches_[level]) searches_[level] = make_batched_idastar(databases, levels_->threads());
    const PdbLevels::Step step = levels_->step_from(level);
    attempt = searches_[level]->solve(mapped, attempt.moves, step.max_expanded, budget);
    next = step.next_level;
  }
  if (path == nullptr) return attempt.moves;
  *path = {start};
  for (const int blank : searches_[level]->blanks()) {
    Board next = path->back();
    std::swap(next[blank_of(next)],
              next[std::find(symmetry.begin(), symmetry.end(), blank) - symmetry.begin()]);
    path->push_back(next);
  }
  return attempt.moves;
}

}  // namespace lockbench::detail::tiles
