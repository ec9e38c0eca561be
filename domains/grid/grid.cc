#include "domains/grid/grid.h"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <cstring>
#include <limits>
#include <numbers>
#include <utility>

namespace lockbench::detail::grid {
namespace {

// Dividing a cost by the unit would spoil the last decimal of a long path. Its diagonals can be
// counted, since the square of their cost is 1 modulo the straight cost.
struct MoveCounts {
  static_assert(kOctile.diagonal * kOctile.diagonal % kOctile.straight == 1);
  explicit MoveCounts(Cost cost)
      : diagonal(cost % kOctile.straight * kOctile.diagonal % kOctile.straight),
        straight((cost - diagonal * kOctile.diagonal) / kOctile.straight) {}
  // No path has such a cost, but a length that a user's code has rounded may.
  bool is_impossible() const { return straight < 0; }
  Cost diagonal;
  Cost straight;
};

}  // namespace

Grid::Grid(int width, std::vector<std::uint8_t> terrain, Moves moves, bool cuts_corners,
           std::span<const double> costs)
    : width_(width),
      height_(static_cast<int>(terrain.size() / width)),
      moves_(moves),
      cuts_corners_(cuts_corners && moves == Moves::eight),
      metric_(moves == Moves::eight ? kOctile : kManhattan),
      rows_(width),
      terrain_(std::move(terrain)),
      exits_(terrain_.size()),
      dearest_move_(moves == Moves::eight ? metric_.diagonal : metric_.straight) {
  if (!costs.empty()) set_costs(costs);
  has_water_ = std::memchr(terrain_.data(), kWater, terrain_.size()) != nullptr;
  for (std::size_t move = 0; move < kSteps.size(); ++move) {
    offsets_[move] = cell(kSteps[move]);
    costs_[move] = metric_.between({0, 0}, kSteps[move]);
  }
  find_exits();
}

void Grid::set_costs(std::span<const double> costs) {
  std::vector<double> of_open;
  for (Cell cell = 0; cell < terrain_.size(); ++cell) {
    if (costs[cell] == std::numeric_limits<double>::infinity()) terrain_[cell] = kWall;
    if (terrain_[cell] == kWall) continue;
    if (!(costs[cell] >= 0)) {
      throw std::invalid_argument(
          fmt::format("an open cell's cost is a number from 0 up, not {}", costs[cell]));
    }
    of_open.push_back(costs[cell]);
  }
  if (std::ranges::all_of(of_open, [](double cost) { return cost == 1; })) return;
  // So no path costs 2^60, even by diagonals. Those need all the digits that there is room for.
  const Cost most = (Cost{1} << (59 - std::bit_width(terrain_.size()))) - 1;
  const bool eight = moves_ == Moves::eight;
  unit_ = eight ? FixedPoint::finest(of_open, most) : FixedPoint::for_weights(of_open, most);
  unit_.checked_precision(of_open);
  entry_costs_.resize(terrain_.size());
  for (Cell cell = 0; cell < terrain_.size(); ++cell) {
    if (terrain_[cell] != kWall) entry_costs_[cell] = unit_.cost(costs[cell]);
  }
  const auto [cheapest, dearest] = std::ranges::minmax(of_open);
  const Cost least = unit_.cost(cheapest);
  metric_ = {least, eight ? times_root_two(least) : 2 * least};
  dearest_move_ = eight ? times_root_two(unit_.cost(dearest)) : unit_.cost(dearest);
}

// Of the moves to the cell's neighbours, or else from them.
void Grid::weigh_moves(Cell cell, bool entering, std::array<Cost, 8>& costs) const {
  const unsigned exits = exits_[cell];
  for (int move = 0; move < 8; ++move) {
    const bool is_other = entering && (exits >> move & 1) != 0;
    const Cost cost = entry_costs_[is_other ? cell + offsets_[move] : cell];
    costs[move] = move < 4 ? cost : times_root_two(cost);
  }
}

Grid Grid::water_as_land() const {
  std::vector<std::uint8_t> water = terrain_;
  for (std::uint8_t& cell : water) cell = cell == kWater ? kLand : kWall;
  return {width_, std::move(water), moves_};
}

// Three rows at a time, with a wall at each end and without branches, so that the compiler makes
// vector code of it.
void Grid::find_exits() {
  const std::size_t width = width_;
  const std::uint8_t allowed = moves_ == Moves::eight ? 0xFF : 0x0F;
  const std::uint8_t past_corners = cuts_corners_ ? 0xFF : 0;
  std::array<std::vector<std::uint8_t>, 3> rows;
  rows.fill(std::vector<std::uint8_t>(width + 2));
  for (int y = -1; y < height_; ++y) {
    std::rotate(rows.begin(), rows.begin() + 1, rows.end());
    if (y + 1 < height_) {
      std::copy_n(&terrain_[(y + 1) * width], width, rows[2].begin() + 1);
    } else {
      std::fill(rows[2].begin(), rows[2].end(), kWall);
    }
    if (y < 0) continue;
    const std::uint8_t* const up = rows[0].data();
    const std::uint8_t* const here = rows[1].data();
    const std::uint8_t* const down = rows[2].data();
    std::uint8_t* const exits = &exits_[y * width];
    for (std::size_t x = 0; x < width; ++x) {
      const std::uint8_t kind = here[x + 1];
      // All ones for a cell of this one's kind.
      const auto like = [kind](std::uint8_t other) -> std::uint8_t { return -(other == kind); };
      const std::uint8_t right = like(here[x + 2]);
      const std::uint8_t left = like(here[x]);
      const std::uint8_t below = like(down[x + 1]);
      const std::uint8_t above = like(up[x + 1]);
      const std::uint8_t diagonals = (like(down[x + 2]) & 16) | (like(down[x]) & 32) |
                                     (like(up[x + 2]) & 64) | (like(up[x]) & 128);
      const std::uint8_t unhindered =
          ((right & 0x50) | (left & 0xA0)) & ((below & 0x30) | (above & 0xC0));
      exits[x] = ~like(kWall) & allowed &
                 ((right & 1) | (left & 2) | (below & 4) | (above & 8) |
                  (diagonals & (unhindered | past_corners)));
    }
  }
}

Facts Grid::facts() const {
  return {
      .unit_costs = moves_ == Moves::four && !has_costs(),
      .most_cost = dearest_move_,
      .most_rise = dearest_move_ + (moves_ == Moves::eight ? metric_.diagonal : metric_.straight),
      .few_rises = !has_costs()};
}

std::string Grid::format(Cell cell) const {
  const Point at = point(cell);
  std::array<char, 24> text{};
  char* const comma = std::to_chars(text.data(), text.data() + 11, at.x).ptr;
  *comma = ',';
  return {text.data(), std::to_chars(comma + 1, comma + 12, at.y).ptr};
}

double Grid::length(Cost cost) const {
  if (has_costs()) return unit_.weight(cost);
  if (moves_ == Moves::four) return static_cast<double>(cost);
  const MoveCounts moves(cost);
  if (moves.is_impossible()) return static_cast<double>(cost) / kOctile.straight;
  return static_cast<double>(moves.straight) +
         std::numbers::sqrt2 * static_cast<double>(moves.diagonal);
}

std::string Grid::format_cost(Cost cost) const {
  if (has_costs())
    return moves_ == Moves::four ? fmt::to_string(length(cost))
                                 : fmt::format("{:.8f}", length(cost));
  if (moves_ == Moves::four) return std::to_string(cost);
  constexpr Cost kScale = 100'000'000;
  const MoveCounts moves(cost);
  if (moves.is_impossible()) return fmt::format("{:.6f}", length(cost));
  const Cost scaled = moves.straight * kScale +
                      std::llrint(std::numbers::sqrt2_v<long double> * kScale * moves.diagonal);
  return fmt::format(FMT_COMPILE("{}.{:08}"), scaled / kScale, scaled % kScale);
}

Place Grid::place(Cell cell) const {
  const Point at = point(cell);
  return {static_cast<float>(at.x), static_cast<float>(at.y)};
}

Backdrop Grid::backdrop() const {
  Backdrop backdrop{Backdrop::Kind::cells, static_cast<std::uint32_t>(width_),
                    static_cast<std::uint32_t>(height_), terrain_};
  for (std::uint8_t& cell : backdrop.walls) cell = cell == kWater ? 2 : cell == kWall;
  for (Cell cell = 0; cell < entry_costs_.size(); ++cell)
    backdrop.costs.push_back(static_cast<float>(cost_of(cell)));
  return backdrop;
}

}  // namespace lockbench::detail::grid
