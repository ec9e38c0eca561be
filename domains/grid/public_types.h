// A grid as a user's code knows it.
#pragma once

#include "algorithms/own_code.h"
#include "domains/grid/grid.h"
#include "lockbench/grid.h"

namespace lockbench::detail {

template <>
struct PublicTypes<grid::Grid> {
  static constexpr bool kHasLengths = true;

  static lockbench::Grid expose(const grid::Grid& world) {
    lockbench::Grid exposed;
    exposed.world_ = {std::shared_ptr<void>(), &world};  // It owns nothing.
    return exposed;
  }
  static lockbench::Point decode(const grid::Grid& grid, grid::Cell cell) {
    const grid::Point at = grid.point(cell);
    return {at.x, at.y};
  }
  static void decode_all(const grid::Grid& grid, std::span<const grid::Cell> cells,
                         lockbench::Point* points);
  static grid::Cell encode(const grid::Grid& grid, lockbench::Point at);
  static double length(const grid::Grid& grid, Cost cost) { return grid.length(cost); }
};

}  // namespace lockbench::detail
