// <lockbench/grid.h>
#include "algorithms/library.h"

#include <fmt/format.h>

#include "domains/grid/public_types.h"
#include "domains/grid/read/map_file.h"
#include "domains/grid/set_up.h"

namespace lockbench::detail {

grid::Cell PublicTypes<grid::Grid>::encode(const grid::Grid& grid, lockbench::Point at) {
  if (grid.contains({at.x, at.y})) return grid.cell({at.x, at.y});
  throw std::invalid_argument(fmt::format("the cell {},{} is off the map, whose last cell is {},{}",
                                          at.x, at.y, grid.width() - 1, grid.height() - 1));
}

// Cells are below 2^30, so 32 bits of the width's reciprocal give the row. Such products have
// vector instructions, which the wider ones of Grid::point() lack.
void PublicTypes<grid::Grid>::decode_all(const grid::Grid& grid, std::span<const grid::Cell> cells,
                                         lockbench::Point* points) {
  const std::uint32_t width = grid.width();
  const int shift = std::bit_width(grid::kMostCells - 1) + std::bit_width(width - 1);
  const auto reciprocal = static_cast<std::uint32_t>(((std::uint64_t{1} << shift) - 1) / width + 1);
  for (const grid::Cell cell : cells) {
    const auto y = static_cast<std::uint32_t>(std::uint64_t{cell} * reciprocal >> shift);
    *points++ = {static_cast<int>(cell - y * width), static_cast<int>(y)};
  }
}

}  // namespace lockbench::detail

namespace lockbench::detail::grid {
namespace {

Moves moves_of_count(int moves) {
  if (moves != 4 && moves != 8)
    throw std::invalid_argument(fmt::format("a grid has 4 or 8 moves, not {}", moves));
  return moves == 4 ? Moves::four : Moves::eight;
}

}  // namespace
}  // namespace lockbench::detail::grid

namespace lockbench {

void Grid::build(int width, int height, std::vector<std::uint8_t> open, GridRules rules,
                 std::span<const double> costs) {
  using detail::grid::kLongestSide, detail::grid::kMostCells;
  const std::uint64_t cells = static_cast<std::uint64_t>(width) * height;
  if (std::min(width, height) < 1 || std::cmp_greater(std::max(width, height), kLongestSide) ||
      cells > kMostCells) {
    throw std::invalid_argument(
        fmt::format("a grid has 1 to {} cells a side and at most {} in all, not {}x{}",
                    kLongestSide, kMostCells, width, height));
  }
  if (open.size() != cells) {
    throw std::invalid_argument(
        fmt::format("a grid of {}x{} has {} cells, not {}", width, height, cells, open.size()));
  }
  if (!costs.empty() && costs.size() != cells)
    throw std::invalid_argument(
        fmt::format("{} cells need as many costs, not {}", cells, costs.size()));
  world_ = std::make_shared<detail::grid::Grid>(
      width, std::move(open), detail::grid::moves_of_count(rules.moves), rules.cut_corners, costs);
}

Grid Grid::read(const std::string& path, GridRules rules, const std::map<char, double>& terrain) {
  detail::LineReader lines(path);
  Grid grid;
  grid.world_ = std::make_shared<detail::grid::Grid>(detail::grid::read_map(
      lines, {detail::grid::moves_of_count(rules.moves), rules.cut_corners, terrain},
      detail::default_max_bytes()));
  return grid;
}

int Grid::width() const { return world_->width(); }
int Grid::height() const { return world_->height(); }
bool Grid::is_open(Point cell) const {
  return world_->terrain({cell.x, cell.y}) != detail::grid::kWall;
}
bool Grid::is_water(Point cell) const {
  return world_->terrain({cell.x, cell.y}) == detail::grid::kWater;
}
double Grid::cost(Point cell) const {
  return is_open(cell) ? world_->cost_of(world_->cell({cell.x, cell.y})) : INFINITY;
}
GridRules Grid::rules() const {
  return {world_->moves() == detail::grid::Moves::four ? 4 : 8, world_->cuts_corners()};
}

Solver<Grid> prepare(const Grid& grid, const PrepareOptions& options) {
  static const detail::Domain domain = detail::solvers_of("grid", detail::grid::add_solvers);
  return detail::prepare_public<Grid>(domain, grid.world_, options);
}

}  // namespace lockbench
