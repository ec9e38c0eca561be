// The solver `jps`: a shortest path, with no preparation but packing the map into bits.
//
// The method is jump point search (Harabor and Grastien, 2011). Of the many equally short paths
// across open ground, A* follows only the one that takes its diagonal moves first. Such a path
// turns only just past the end of a wall, so only those cells, the jump points, enter the open
// list.
//
// It has two of the same authors' improvements of 2014. Block-based jumping scans 56 cells of a row
// or column with a few word operations, and the jump points on a diagonal are never queued. A
// diagonal that leads away from the target waits in the open list, so that a short query on open
// ground does not scan the whole map.
#include <array>
#include <bit>
#include <memory>
#include <utility>
#include <vector>

#include "core/zeroed_array.h"
#include "domains/grid/fast/bit_map.h"
#include "domains/grid/fast/coarse_bucket_queue.h"
#include "domains/grid/fast/solvers.h"
#include "domains/grid/fast/waypoint_searcher.h"

namespace lockbench::detail::grid {
namespace {

// A diagonal may wait after 8, 16, 32 … moves.
constexpr int kFirstWaitBits = 3;
// Of one move along a diagonal with its two jumps, in the steps of Budget::work().
constexpr std::uint64_t kWorkPerMove = 20;

std::vector<std::uint64_t> corners_of(const BitMap& walls) {
  std::vector<std::uint64_t> corners(walls.words().size());
  const std::size_t frame = walls.pitch() / 64 + 1;
  for (std::size_t i = frame; i + frame < corners.size(); ++i) {
    corners[i] = walls.corners(i, {1, 1}) | walls.corners(i, {-1, 1}) | walls.corners(i, {1, -1}) |
                 walls.corners(i, {-1, -1});
  }
  return corners;
}

struct Walls {
  explicit Walls(const Grid& grid)
      : rows(BitMap::of_walls(grid)), columns(rows.transposed()), corners(corners_of(rows)) {}
  BitMap rows;
  BitMap columns;
  // Every jump point is a convex corner, so only those need room in a search.
  BitRanks corners;
};

// Jumps along a row. Returns the number of steps to `goal` or to the next jump point, or 0 if a
// wall comes first. A jump point is a cell with a forced neighbour:
//
//   . # # F .      F is open, and the cell before it is a wall,
//   > . . J .      so J is a jump point.
template <int kWay>
int jump(const BitMap& walls, BitMap::Bit from, BitMap::Bit goal) {
  constexpr std::uint64_t kOnes = (std::uint64_t{1} << BitMap::kWindow) - 1;
  constexpr std::uint64_t kAfterFirst = kWay > 0 ? kOnes << 1 : kOnes << (63 - BitMap::kWindow);
  const auto forced = [](std::uint64_t side) { return (kWay > 0 ? side << 1 : side >> 1) & ~side; };
  for (BitMap::Bit at = from;; at += kWay * BitMap::kWindow) {
    const std::uint64_t stops =
        (walls.window<kWay>(at) | forced(walls.window<kWay>(at - walls.pitch())) |
         forced(walls.window<kWay>(at + walls.pitch()))) &
        kAfterFirst;
    if (stops == 0) continue;
    const BitMap::Bit stop = at + kWay * BitMap::first_of<kWay>(stops);
    const BitMap::Bit to_stop = kWay * (stop - from);
    const BitMap::Bit to_goal = kWay * (goal - from);
    if (to_goal > 0 && to_goal < to_stop) return static_cast<int>(to_goal);
    return walls[stop] ? 0 : static_cast<int>(to_stop);
  }
}

class JumpPointSearch {
 public:
  JumpPointSearch(const Grid& grid, std::shared_ptr<const Walls> walls)
      : grid_(grid),
        walls_(std::move(walls)),
        ends_(walls_->corners.count()),
        metric_(grid.metric()) {}

  std::uint64_t workspace_bytes() const { return (ends_ + 2) * sizeof(CellInfo); }
  void allocate() {
    if (cells_.size() == 0) cells_ = ZeroedArray<CellInfo>(ends_ + 2);
  }
  void reset() {
    if (++stamp_ != 0) return;
    std::fill_n(cells_.data(), cells_.size(), CellInfo{});
    stamp_ = 1;
  }

  static const BitMap* blocked_squares() { return nullptr; }
  std::vector<Cell> generated() const {
    std::vector<Cell> cells;
    open_.for_each_pushed([&](const Entry& entry) { cells.push_back(entry.cell); });
    return cells;
  }

  template <class Observer>
  Cost find(Point start, Point target, Observer& observer, Waypoints* waypoints) {
    reset();
    target_ = target;
    start_ = start;
    best_ = kUnreached;
    pushed_ = moves_ = 0;
    open_.reset(metric_.between(start, target), query_bucket_shift(metric_));
    for (Entry entry = {0, grid_.cell(start), {}};;) {
      if (entry.moves_bits == 0) observer.expand(entry.cell, entry.cost);
      expand(entry);
      observer.work(kWorkPerMove * std::exchange(moves_, 0));
      observer.generate(std::exchange(pushed_, 0));
      observer.report_bytes(open_.bytes());
      if (!pop(entry)) break;
    }
    if (best_ == kUnreached) return kUnreached;
    if (waypoints != nullptr) {
      for (*waypoints = {{target}}; waypoints->back().at != start;)
        waypoints->push_back({grid_.point(info_of(waypoints->back().at).parent)});
      std::ranges::reverse(*waypoints);
    }
    return best_;
  }

 private:
  // What is known of a cell. It counts only if its stamp is that of the current search.
  struct CellInfo {
    Cost cost;
    Cell parent;
    std::uint16_t stamp;
    // The headings that were pushed at this cost. With eight moves, one sets all the bits.
    //
    //   | bit 4: down | 3: right | 2: none | 1: left | 0: up |
    std::uint8_t headings;
  };
  struct Entry {
    Cost cost;
    Cell cell;
    std::array<std::int8_t, 2> heading;  // the straight step that led here; zero at the start
    // If not 0, the entry is a diagonal from that cell, which has waited after 2^moves_bits moves.
    std::uint8_t moves_bits = 0;
  };

  CellInfo& info_of(Point at) {
    const std::uint32_t corner = walls_->corners.rank(walls_->rows.bit_of(at));
    return cells_[at == start_ ? ends_ : at == target_ ? ends_ + 1 : corner];
  }

  // Skips entries that are outdated, or that cannot improve on the best path.
  bool pop(Entry& entry) {
    while (open_.pop(best_, entry)) {
      const Point at = grid_.point(entry.cell);
      if (entry.cost + metric_.between(at, target_) < best_ && entry.cost == info_of(at).cost)
        return true;
    }
    return false;
  }

  // The start jumps in all eight directions. Any other jump point goes on straight, and turns
  // towards its forced neighbours.
  void expand(const Entry& entry) {
    const Point at = grid_.point(entry.cell);
    const Point heading = {entry.heading[0], entry.heading[1]};
    parent_ = entry.cell;
    if (entry.moves_bits != 0)
      return jump_diagonally(at, heading, entry.cost, 1 << entry.moves_bits);
    if (entry.cost == 0) {
      cells_[ends_] = {0, entry.cell, stamp_, UINT8_MAX};
      for (int move = 0; move < 4; ++move) {
        jump_straight(at, kSteps[move], 0);
        jump_diagonally(at, kSteps[4 + move], 0);
      }
      return;
    }
    jump_straight(at, heading, entry.cost);
    const BitMap& rows = walls_->rows;
    for (const Point side : {swap_axes(heading), -1 * swap_axes(heading)}) {
      if (rows[rows.bit_of(at + side)] || !rows[rows.bit_of(at + side + -1 * heading)]) continue;
      jump_straight(at, side, entry.cost);
      jump_diagonally(at, heading + side, entry.cost);
    }
  }

  void jump_straight(Point from, Point step, Cost cost) {
    const bool across = step.y == 0;
    const BitMap& walls = across ? walls_->rows : walls_->columns;
    const BitMap::Bit bit = walls.bit_of(across ? from : swap_axes(from));
    const BitMap::Bit goal = walls.bit_of(across ? target_ : swap_axes(target_));
    const int steps = step.x + step.y > 0 ? jump<1>(walls, bit, goal) : jump<-1>(walls, bit, goal);
    if (steps > 0) relax(from + steps * step, step, cost + steps * metric_.straight);
  }

  // Jumps straight from each cell of the diagonal, without putting that cell on the open list.
  void jump_diagonally(Point from, Point step, Cost from_cost, int moves = 0) {
    Point at = from + moves * step;
    Cost cost = from_cost + moves * metric_.diagonal;
    const int moves_before = moves;
    for (int next_wait = std::max(2 * moves, 1 << kFirstWaitBits);
         walls_->rows.allows_diagonal(walls_->rows.bit_of(at), step);) {
      at = at + step;
      cost += metric_.diagonal;
      if (at == target_) return relax(at, {}, cost);
      jump_straight(at, {step.x, 0}, cost);
      jump_straight(at, {0, step.y}, cost);
      if (++moves < next_wait) continue;
      next_wait *= 2;
      const Cost key = cost + metric_.between(at, target_);
      if (key <= open_.least_key() + moves * metric_.straight / 2) continue;
      open_.push(key, {from_cost, parent_, as_heading(step),
                       static_cast<std::uint8_t>(std::countr_zero<unsigned>(moves))});
      break;
    }
    moves_ += moves - moves_before;
  }

  static std::array<std::int8_t, 2> as_heading(Point step) {
    return {static_cast<std::int8_t>(step.x), static_cast<std::int8_t>(step.y)};
  }

  // With four moves a diagonal is as long as two straight moves, so the path that takes diagonals
  // first is only one of the shortest. A tie then counts if it arrives from another side.
  void relax(Point at, Point heading, Cost cost) {
    const Cell cell = grid_.cell(at);
    CellInfo& info = info_of(at);
    if (info.stamp == stamp_ && info.cost < cost) return;
    const int known = info.stamp == stamp_ && info.cost == cost ? info.headings : 0;
    const int own = grid_.moves() == Moves::four ? 1 << (heading.x + 2 * heading.y + 2) : UINT8_MAX;
    if ((known & own) != 0) return;
    info = {cost, parent_, stamp_, static_cast<std::uint8_t>(known | own)};
    ++pushed_;
    if (at == target_) best_ = cost;
    open_.push(cost + metric_.between(at, target_), {cost, cell, as_heading(heading)});
  }

  const Grid& grid_;
  std::shared_ptr<const Walls> walls_;
  std::uint32_t ends_;  // the slots of the start and the target follow those of the corners
  Metric metric_;
  ZeroedArray<CellInfo> cells_;
  std::uint16_t stamp_ = 0;
  CoarseBucketQueue<Entry> open_;
  Point start_{};
  Point target_{};
  Cost best_ = kUnreached;
  Cell parent_ = 0;
  std::uint64_t pushed_ = 0;
  std::uint64_t moves_ = 0;
};

}  // namespace

SearcherFactory<Grid> prepare_jps(const Grid& grid, const PrepareOptions& /*options*/,
                                  Budget& budget) {
  budget.charge(2 * BitMap::bytes_of_pair(grid));
  return searcher_factory<JumpPointSearch>(grid, std::make_shared<const Walls>(grid));
}

}  // namespace lockbench::detail::grid
