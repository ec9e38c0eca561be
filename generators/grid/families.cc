#include "generators/grid/families.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "core/text.h"
#include "domains/grid/read/words.h"
#include "domains/grid/set_up.h"
#include "generators/grid/terrain.h"

namespace lockbench::detail::grid {
namespace {

constexpr const char* kDefaultShape = "256x256";
constexpr const char* kDefaultDensity = "0.2";
// A cell in a list of the region's, which grows by doubling, and a mark.
constexpr std::uint64_t kDrawingBytesPerCell = 9;

Point parse_shape(const std::string& text) {
  const std::string_view shape = text;
  const std::size_t times = shape.find_first_of("xX");
  std::uint64_t width = 0;
  std::uint64_t height = 0;
  if (times == shape.npos || !read_number(shape.substr(0, times), width) ||
      !read_number(shape.substr(times + 1), height) || width == 0 || height == 0) {
    throw std::invalid_argument("a grid's --shape is WIDTHxHEIGHT, such as 512x256, not " +
                                quote(text));
  }
  if (width > kLongestSide || height > kLongestSide || width * height > kMostCells) {
    throw std::invalid_argument(
        fmt::format("--shape {} is too large: the limit is {} cells, and {} a side", text,
                    kMostCells, kLongestSide));
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

// The targets are those of the starts, unless it lists others.
using DrawTerrain =
    std::function<Terrain(Point size, double density, Random&, std::vector<Cell>& targets)>;

// The costs of the family `terrain`, from the lowest ground to the highest.
std::vector<double> costs_of_ground(const TerrainCosts& given) {
  TerrainCosts costs = given;
  costs.insert({{'.', 1}, {'G', 2}, {'S', 5}});
  if (costs.size() > 3) throw std::invalid_argument("the family terrain has only . G and S");
  return {costs['.'], costs['G'], costs['S']};
}

Scenario<Grid> draw_scenario(Point size, double density, const Rules& rules,
                             std::span<const double> ground, const DrawTerrain& draw,
                             Random& random) {
  std::vector<Cell> targets;
  Terrain terrain = draw(size, density, random, targets);
  const std::vector<double> costs =
      ground.empty() ? std::vector<double>() : draw_costs(size, ground, random);
  const auto grid = std::make_shared<const Grid>(size.x, std::move(terrain), rules.moves,
                                                 rules.cut_corners, costs);
  return with_drawn_queries(grid, std::move(targets));
}

Family family(const std::string& name, const std::string& help,
              const std::vector<std::string>& takes, const DrawTerrain& draw,
              bool has_costs = false) {
  return {name, help, takes,
          [draw, has_costs, has_density = !takes.empty()](const Arguments& arguments,
                                                          const Random& random) {
            const Point size = parse_shape(arguments.text("--shape").value_or(kDefaultShape));
            const Rules rules = rules_of(arguments);
            if (!has_costs && !rules.terrain.empty())
              throw std::invalid_argument("of the families, only terrain takes --terrain");
            const std::vector<double> ground =
                has_costs ? costs_of_ground(rules.terrain) : std::vector<double>();
            const double density = parse_number(
                "--density", arguments.text("--density").value_or(kDefaultDensity), 0, 1);
            if (arguments.has("--map"))
              throw std::invalid_argument("a family draws its own map, and takes no --map");
            Workload about = workload_for(size.x, size.y, rules);
            if (has_density) about.label.density = density;
            about.world_bytes +=
                about.states * (kDrawingBytesPerCell + (has_costs ? kBytesPerCost : 0));
            return drawn_map(about, random, [=](Random& its) {
              return draw_scenario(size, density, rules, ground, draw, its);
            });
          }};
}

Benchmark micro(const std::string& family, const std::string& shape, const std::string& solvers) {
  constexpr int kQueries = 100;
  return {family + '/' + shape,
          {.flags = {{"--family", family}, {"--shape", shape}}},
          kQueries,
          solvers,
          1,
          "^astar/rank/(array/(heap|heap-deep|radix|queues)|flat_hash_map/queues)$"};
}

}  // namespace

void add_families(DomainBuilder<Grid>& domain) {
  domain.flag({"--density", "SHARE", "The share of cells that are walls; 0.2 by default"});
  domain.settings().check_shape = parse_shape;
  for (const Family& one : std::initializer_list<Family>{
           family("uniform", "Scattered walls; both ends lie in the largest open region",
                  {"--density"},
                  [](Point size, double density, Random&random, auto& /*targets*/) {
                    return scatter_walls(size, density, random);
                  }),
           family("rooms", "Rooms of 15x15, with a door in four of five sides; there is a path", {},
                  [](Point size, double /*density*/, Random&random, auto& /*targets*/) {
                    return build_rooms(size, random);
                  }),
           family("maze", "Corridors one cell wide, with exactly one way between any two cells", {},
                  [](Point size, double /*density*/, Random&random, auto& /*targets*/) {
                    return dig_maze(size, random);
                  }),
           family("sealed-target", "As uniform, but the target is walled in: there is no path",
                  {"--density"},
                  [](Point size, double density, Random&random, auto&targets) {
                    Terrain terrain = scatter_walls(size, density, random);
                    targets = seal_cells(size, terrain, random);
                    return terrain;
                  }),
           family(
               "terrain", "As uniform, in patches of ground that cost 1, 2 and 5 to enter",
               {"--density"},
               [](Point size, double density, Random&random, auto& /*targets*/) {
                 return scatter_walls(size, density, random);
               },
               /*has_costs=*/true)})
    domain.family(one);
  const std::string fast = "^(auto|jps|subgoal|landmarks|contraction)$";
  for (const Benchmark& one : std::initializer_list<Benchmark>{
           micro("uniform", "64x64", "."), micro("rooms", "256x256", "^astar/"),
           micro("rooms", "512x512", fast), micro("maze", "256x256", fast)})
    domain.benchmark(one);
}

}  // namespace lockbench::detail::grid
