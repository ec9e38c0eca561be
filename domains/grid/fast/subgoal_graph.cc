#include "domains/grid/fast/subgoal_graph.h"

#include <algorithm>
#include <atomic>
#include <climits>
#include <numeric>

namespace lockbench::detail::grid {
namespace {

using Bit = BitMap::Bit;

// Work, in the steps of Budget::work(). Measured on the game maps and the mazes.
constexpr std::uint64_t kCellsPerStep = 2;  // to find the subgoals, and again to prepare the scans
constexpr std::uint64_t kWorkPerCorner = 15;
constexpr std::uint64_t kWorkPerEvent = 20;
constexpr std::uint64_t kWorkPerEdge = 15;
// What the graph and its hierarchy usually take for each subgoal, and in addition in the open.
constexpr std::uint64_t kLikelyWork = 280;
constexpr std::uint64_t kLikelyWorkInTheOpen = 400;

std::array<BitMap, 2> with_transpose(BitMap map) {
  BitMap transposed = map.transposed();
  return {std::move(map), std::move(transposed)};
}

// Charges for all the bitmaps before the first one is made.
BitMap charged_walls(const Grid& grid, Budget& budget) {
  budget.charge(10 * BitMap::bytes_of_pair(grid));
  budget.work(grid.index_count() / kCellsPerStep);
  return BitMap::of_walls(grid);
}

BitMap squares_with_walls(const BitMap& walls) {
  BitMap squares = walls;
  const std::vector<std::uint64_t>& words = walls.words();
  const std::size_t pitch = walls.pitch() / 64;
  const auto pairs = [&](std::size_t i) { return words[i] | words[i] >> 1 | words[i + 1] << 63; };
  for (std::size_t i = 0; i + pitch + 1 < words.size(); ++i)
    squares.words()[i] = pairs(i) | pairs(i + pitch);
  return squares;
}

// The steps from `bit` to the first bit that is set, or else clear; or any number from `most` up.
template <int kWay, bool kSet = true>
LOCKBENCH_INLINE inline int steps_to(const BitMap& map, Bit bit, int most = INT_MAX) {
  constexpr std::uint64_t kWindow = (std::uint64_t{1} << BitMap::kWindow) - 1;
  for (int steps = 0;; steps += BitMap::kWindow) {
    std::uint64_t bits = map.window<kWay>(bit + kWay * steps);
    if (!kSet) bits = ~bits & (kWay > 0 ? kWindow : kWindow << (64 - BitMap::kWindow));
    if (bits != 0) return steps + BitMap::first_of<kWay>(bits);
    if (steps + BitMap::kWindow >= most) return most;
  }
}

}  // namespace

Subgoals::Subgoals(const Grid& grid, SubgoalEdges edges, Budget& budget)
    : walls_{charged_walls(grid, budget)},
      squares_{squares_with_walls(walls_[rows])},
      notches_(walls_[rows].cleared()) {
  std::array<BitMap, 2> by_slope = {find_subgoals(rising, budget), find_subgoals(falling, budget)};
  std::vector<std::uint64_t> all(notches_.words().size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    all[i] = by_slope[rising].words()[i] | by_slope[falling].words()[i];
    for (BitMap& stops : by_slope)
      stops.words()[i] |= walls_[rows].words()[i] | (edges == SubgoalEdges::all ? all[i] : 0);
  }
  numbers_ = BitRanks(all);
  const std::uint64_t scans = grid.index_count() / kCellsPerStep;
  if (!budget.affords(static_cast<double>(scans + kLikelyWork * numbers_.count() +
                                          kLikelyWorkInTheOpen * in_the_open_)))
    throw LimitReached(kNotWorthPreparing);
  budget.work(scans);
  walls_.push_back(walls_[rows].transposed());
  squares_.push_back(squares_[rows].transposed());
  for (BitMap& stops : by_slope) stops_.push_back(with_transpose(std::move(stops)));
  for (const Slope slope : {rising, falling}) {
    events_.push_back({find_events<-1>(slope, rows), find_events<-1>(slope, columns)});
    events_.push_back({find_events<1>(slope, rows), find_events<1>(slope, columns)});
  }
  budget.charge(numbers_.count() * sizeof(Point));
  points_.reserve(numbers_.count());
  for (std::size_t i = 0; i < all.size(); ++i)
    notches_.for_each_cell(i, all[i], [&](Point at) { points_.push_back(at); });
}

// `away` is the diagonal step away from its two walls.
bool Subgoals::is_notch(Point cell, Point away) const {
  return !squares_[rows][bit_of<rows>(cell) + squares_[rows].to_square(away)] &&
         is_wall({cell.x - away.x, cell.y}) && is_wall({cell.x, cell.y - away.y});
}

std::vector<Point> Subgoals::corners_beside(Point notch) const {
  const Point across = {is_wall(notch + Point{1, 0}) ? -1 : 1, 0};
  const Point down = {0, is_wall(notch + Point{0, 1}) ? -1 : 1};
  std::vector<Point> corners;
  if (!is_wall(notch + across + -1 * down)) corners.push_back(notch + across);
  if (!is_wall(notch + down + -1 * across)) corners.push_back(notch + down);
  return corners;
}

// Whether the side of the wall that begins at this corner ends at another convex corner.
bool Subgoals::ends_flat_side(Point corner, Point to_wall, Point along) const {
  for (int steps = 0; !is_wall(corner + (steps + 1) * along); ++steps) {
    if (!is_wall(corner + to_wall + steps * along)) return true;
  }
  return false;
}

// Whether the wall sticks out here: along a row or a column, or along a diagonal. Of a diagonal
// flight of steps, the first corner stands for all.
bool Subgoals::is_extreme(Point corner, Point to_wall) const {
  const Point across = {to_wall.x, 0};
  const Point down = {0, to_wall.y};
  const Point away = -1 * to_wall;
  if (!is_notch(corner + across, away)) {
    for (Point at = corner;; at = at + down + -1 * across) {
      if (!is_notch(at + down, away)) return true;
      if (is_wall(at + 2 * down + -1 * across)) break;
    }
  }
  return ends_flat_side(corner, to_wall, across) || ends_flat_side(corner, to_wall, down);
}

BitMap Subgoals::find_subgoals(Slope slope, Budget& budget) {
  BitMap subgoals = walls_[rows].cleared();
  const std::vector<std::uint64_t>& words = walls_[rows].words();
  const std::vector<std::uint64_t>& squares = squares_[rows].words();
  const std::size_t pitch = subgoals.pitch() / 64;
  for (const int down : {-1, 1}) {
    const Point to_wall = {slope == rising ? down : -down, down};
    std::uint64_t tried = 0;
    for (std::size_t i = pitch + 1; i + pitch + 1 < words.size(); ++i) {
      const std::uint64_t corners = walls_[rows].corners(i, to_wall);
      if (corners == 0) continue;
      subgoals.words()[i] |= corners;
      // A notch needs an open square, which a corridor of width one does not have.
      const std::uint64_t blocked = squares[i] & squares[i - pitch];
      const std::uint64_t blocked_before = (squares[i - 1] & squares[i - pitch - 1]) >> 63;
      const std::uint64_t doubtful = corners & ~(blocked & (blocked << 1 | blocked_before));
      subgoals.for_each_cell(i, doubtful, [&](Point corner) {
        if (++tried % kKeysPerChunk == 0) budget.work(kKeysPerChunk * kWorkPerCorner);
        if (is_extreme(corner, to_wall)) {
          ++in_the_open_;
          return;
        }
        all_corners_count_ = false;
        // The same cell may be a corner of the opposite wall, whose turn may have passed.
        const Point opposite = corner + -1 * to_wall;
        if (!is_wall(opposite) || is_wall({opposite.x, corner.y}) ||
            is_wall({corner.x, opposite.y}) || !is_extreme(corner, -1 * to_wall)) {
          subgoals.set(corner, false);
        }
        for (const Point cell : {corner + Point{to_wall.x, 0}, corner + Point{0, to_wall.y}}) {
          if (is_notch(cell, -1 * to_wall)) notches_.set(cell, true);
        }
      });
    }
    budget.work(tried % kKeysPerChunk * kWorkPerCorner);
  }
  return subgoals;
}

// Marks the cells at which the scan of an octant cannot simply move on: those from which a subgoal
// is the next stop, and those whose diagonal move is blocked. Each subgoal's bit is spread
// backwards over open cells, 1, 2, 4 … at a time (a Kogge-Stone fill).
template <int kWay>
BitMap Subgoals::find_events(Slope slope, Axis axis) const {
  BitMap events = walls_[axis];
  const std::uint64_t* const walls = walls_[axis].words().data();
  const std::uint64_t* const stops = stops_[slope][axis].words().data();
  const int sideways = slope == falling ? kWay : -kWay;
  const std::ptrdiff_t pitch = events.pitch() / 64;
  const std::uint64_t* const squares = squares_[axis].words().data();
  const auto back = [](std::uint64_t bits, int by) { return kWay > 0 ? bits >> by : bits << by; };
  const std::ptrdiff_t words = std::ssize(events.words()) - 2 * (pitch + 1);
  std::uint64_t carry = 0;
  for (std::ptrdiff_t done = 0; done < words; ++done) {
    const std::ptrdiff_t i = pitch + 1 + (kWay > 0 ? words - 1 - done : done);
    std::uint64_t open = ~walls[i];
    std::uint64_t sees = (stops[i] | carry) & open;
    for (int by = 1; by < 64 && sees != 0; by *= 2) {
      sees |= back(sees, by) & open;
      open &= back(open, by);
    }
    carry = kWay > 0 ? sees << 63 : sees >> 63;
    const std::ptrdiff_t row = sideways > 0 ? i : i - pitch;
    events.words()[i] =
        sees | (kWay > 0 ? squares[row] : squares[row] << 1 | squares[row - 1] >> 63);
  }
  return events;
}

template <Subgoals::Axis kAxis>
Node Subgoals::node_at(Bit bit) const {
  if (kAxis == columns) bit = bit_of<rows>(swap_axes(walls_[columns].point(bit)));
  return numbers_.rank(bit);
}

// A path along a row or a column stops at the subgoals of both slopes.
template <Subgoals::Axis kAxis, int kWay>
void Subgoals::scan_line(Point from, std::vector<Node>& found) const {
  const Bit next = bit_of<kAxis>(from) + kWay;
  const Bit stop = next + kWay * std::min(steps_to<kWay>(stops_[rising][kAxis], next),
                                          steps_to<kWay>(stops_[falling][kAxis], next));
  if (!walls_[kAxis][stop]) found.push_back(node_at<kAxis>(stop));
}

// Scans an octant line by line. The cells of a line that are reached directly are one run. It
// begins where the first diagonal move from the last run arrives. It ends at a wall, at a subgoal,
// or at the shadow of an earlier subgoal, which is the diagonal from there:
//
//   # # # # r r s      r is reached directly,
//   # # r r r s .      S is a subgoal,
//   . r r r S . .      and s is its shadow.
//   p r r r r r #
//
// A wall that would split a run sticks out, and so has a subgoal, which ends the run before it.
template <Subgoals::Axis kAxis, int kWay>
std::uint64_t Subgoals::scan_octant(Slope slope, Point from, int sideways,
                                    std::vector<Node>& found) const {
  const BitMap& walls = walls_[kAxis];
  const BitMap& squares = squares_[kAxis];
  const BitMap& stops = stops_[slope][kAxis];
  const Bit diagonal = kWay + sideways * walls.pitch();
  const Bit to_square = walls.to_square({kWay, sideways});
  const BitMap& events = events_[2 * slope + (kWay > 0)][kAxis];
  const Bit start = bit_of<kAxis>(from);
  Bit first = start;
  Bit line = 0;
  Bit shadow = 0;  // none; else as far as `shadow_line`
  Bit shadow_line = 0;
  for (std::uint64_t work = kWorkPerEvent;; work += kWorkPerEvent) {
    const int own = line == 0 ? 1 : 0;
    Bit length = own + steps_to<kWay>(stops, first + kWay * own);
    for (; shadow != 0 && shadow_line < line; ++shadow_line)
      shadow = squares[shadow + to_square] ? 0 : shadow + diagonal;
    if (shadow != 0 && kWay * (shadow - first) <= length) {
      length = kWay * (shadow - first);
    } else if (!walls[first + kWay * length]) {
      shadow = first + kWay * length;
      shadow_line = line;
      // The first line is scan_line()'s, and the two octants of a quadrant share their diagonal.
      if (line > 0 && (kAxis == rows || shadow != start + line * diagonal))
        found.push_back(node_at<kAxis>(shadow));
    }
    const int skipped = steps_to<kWay, false>(squares, first + to_square, static_cast<int>(length));
    if (skipped >= length) return work + line;
    first += kWay * skipped;
    do {
      first += diagonal;
      ++line;
    } while (!events[first]);
  }
}

template <int kAcross, int kDown>
std::uint64_t Subgoals::scan_quadrant(Point from, std::vector<Node>& found) const {
  constexpr Slope kSlope = kAcross == kDown ? falling : rising;
  // A scan that begins along a wall then ends at its corner.
  if (all_corners_count_ &&
      squares_[rows][bit_of<rows>(from) + squares_[rows].to_square({kAcross, kDown})])
    return 0;
  return scan_octant<rows, kAcross>(kSlope, from, kDown, found) +
         scan_octant<columns, kDown>(kSlope, from, kAcross, found);
}

std::uint64_t Subgoals::append_later_neighbours(Node node, std::vector<Node>& found) const {
  const Point from = points_[node];
  scan_line<rows, 1>(from, found);
  scan_line<columns, 1>(from, found);
  std::uint64_t work = kWorkPerEvent;
  if (stops_[falling][rows][bit_of<rows>(from)]) work += scan_quadrant<1, 1>(from, found);
  if (stops_[rising][rows][bit_of<rows>(from)]) work += scan_quadrant<-1, 1>(from, found);
  return work;
}

std::uint64_t Subgoals::find_reachable(Point end, std::vector<Node>& found) const {
  found.clear();
  scan_line<rows, 1>(end, found);
  scan_line<rows, -1>(end, found);
  scan_line<columns, 1>(end, found);
  scan_line<columns, -1>(end, found);
  std::uint64_t work = scan_quadrant<1, 1>(end, found);
  work += scan_quadrant<-1, 1>(end, found);
  work += scan_quadrant<1, -1>(end, found);
  return work + scan_quadrant<-1, -1>(end, found);
}

bool Subgoals::reaches_directly(Point from, Point to) const {
  const BitMap& walls = walls_[rows];
  const Leg leg(from, to);
  const Bit to_square = walls.to_square(leg.diagonal);
  Bit bit = walls.bit_of(from);
  for (int diagonals = leg.diagonals, straights = leg.moves - diagonals;
       diagonals + straights > 0;) {
    if (diagonals > 0 && !squares_[rows][bit + to_square]) {
      bit += walls.offset(leg.diagonal);
      --diagonals;
    } else if (bit += walls.offset(leg.straight); straights-- == 0 || walls[bit]) {
      return false;
    }
  }
  return true;
}

namespace {

// A batch of pieces is about a millisecond's work. Less is not worth waking a thread for.
constexpr std::uint64_t kNodesPerPiece = 1024;
constexpr std::uint64_t kPiecesPerThreadBetweenChecks = 8;

}  // namespace

SubgoalGraph::SubgoalGraph(const Subgoals& subgoals, Workers& workers, Budget& budget) {
  const Node count = subgoals.count();
  budget.charge((count + std::uint64_t{1}) * sizeof(Node));
  first_.resize(count + 1);

  // Each edge is found once, from its earlier end. A piece lists the later neighbours of each of
  // its nodes, with kNoNode after each list.
  std::vector<std::vector<Node>> pieces((count + kNodesPerPiece - 1) / kNodesPerPiece);
  const std::uint64_t batch = kPiecesPerThreadBetweenChecks * workers.threads();
  std::uint64_t listed = 0;
  for (std::uint64_t done = 0; done < pieces.size(); done += batch) {
    const std::uint64_t end = std::min<std::uint64_t>(done + batch, pieces.size());
    std::atomic<std::uint64_t> work = 0;
    workers.share(end - done, 1, [&](std::uint64_t begin, std::uint64_t /*end*/) {
      const auto first = static_cast<Node>((done + begin) * kNodesPerPiece);
      std::vector<Node> found;
      std::uint64_t own_work = 0;
      for (Node node = first; node < count && node < first + kNodesPerPiece; ++node) {
        own_work += subgoals.append_later_neighbours(node, found);
        found.push_back(kNoNode);
      }
      work += own_work + kWorkPerEdge * found.size();
      pieces[done + begin] = std::move(found);
    });
    for (std::uint64_t piece = done; piece < end; ++piece) {
      budget.charge(pieces[piece].size() * sizeof(Node));
      listed += pieces[piece].size();
    }
    budget.work(work);
  }

  const std::uint64_t arcs = 2 * (listed - count);
  if (arcs > UINT32_MAX) throw LimitReached("the map's subgoal graph has more than 2^31 edges");
  budget.charge(arcs * sizeof(Node));
  const auto for_each_arc = [&](auto visit) {
    Node node = 0;
    for (const std::vector<Node>& piece : pieces) {
      for (const Node later : piece) {
        if (later == kNoNode) {
          ++node;
        } else {
          visit(node, later);
          visit(later, node);
        }
      }
    }
  };
  // A counting sort by the first end makes the adjacency array.
  for_each_arc([&](Node from, Node /*to*/) { ++first_[from]; });
  std::partial_sum(first_.begin(), first_.end(), first_.begin());
  neighbours_.resize(arcs);
  for_each_arc([&](Node from, Node to) { neighbours_[--first_[from]] = to; });
  budget.refund(listed * sizeof(Node));
}

std::vector<Node> SubgoalGraph::components() const {
  std::vector<Node> component(nodes(), kNoNode);
  std::vector<Node> waiting;
  for (Node first = 0; first < nodes(); ++first) {
    if (component[first] != kNoNode) continue;
    component[first] = first;
    for (waiting = {first}; !waiting.empty();) {
      const Node node = waiting.back();
      waiting.pop_back();
      for (const Node next : neighbours(node)) {
        if (component[next] != kNoNode) continue;
        component[next] = first;
        waiting.push_back(next);
      }
    }
  }
  return component;
}

}  // namespace lockbench::detail::grid
