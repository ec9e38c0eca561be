// From the command line to maps and scenarios, and back to files.
#include "core/files.h"

#include <absl/strings/str_join.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "algorithms/workload.h"
#include "core/text.h"
#include "domains/grid/fast/bit_map.h"
#include "domains/grid/read/map_file.h"
#include "domains/grid/read/scenario_file.h"
#include "domains/grid/read/words.h"
#include "domains/grid/reference.h"
#include "domains/grid/set_up.h"

namespace lockbench::detail::grid {
namespace {

std::shared_ptr<Grid> load_map(const std::string& path, const Arguments& arguments,
                               const Options& options) {
  const Rules rules = rules_of(arguments);
  LineReader lines(path);
  return std::make_shared<Grid>(read_map(lines, rules, options.limits.max_bytes));
}

// A scenario names its map by a path that is rarely there.
std::string find_map(const std::string& scenario, const fs::path& name, const LineReader& lines) {
  const fs::path folder = fs::path(scenario).parent_path();
  std::vector<fs::path> places = {folder / name, name, folder / name.filename()};
  if (has_ending(scenario, ".scen"))
    places.push_back(folder / fs::path(without_gz(scenario)).stem());
  for (const fs::path& place : places) {
    for (const char* const ending : {"", ".gz"}) {
      std::error_code ignored;
      if (fs::is_regular_file(place.string() + ending, ignored))
        return place.lexically_normal().string() + ending;
    }
  }
  lines.fail(fmt::format("the map {} is not there, nor beside the scenario; give --map FILE",
                         quote(name.string())));
}

// As maps/a.map and a.map do, but not dao/a.map and da2/a.map.
bool name_one_map(const fs::path& one, const fs::path& other) {
  const std::string first = '/' + one.lexically_normal().string();
  const std::string second = '/' + other.lexically_normal().string();
  return first.ends_with(second) || second.ends_with(first);
}

// Finds and reads the maps that a scenario names. It holds as many as fit in a quarter of the
// memory, and reads the others again whenever they are needed.
class MapFiles {
 public:
  MapFiles(std::string scenario, const Arguments& arguments, const Options& options)
      : scenario_(std::move(scenario)), arguments_(arguments), options_(options) {}

  void read_queries(LineReader& lines, const UseQuery& use) {
    read_scenario(
        lines, [&](const std::string& name) { return grid(number_of(name, lines)); }, use);
  }
  // In the order in which they were first named.
  const std::vector<std::string>& files() const { return files_; }
  std::size_t current() const { return current_; }

  bool holds(std::size_t number) const { return held_.contains(number); }
  std::shared_ptr<Grid> grid(std::size_t number) {
    if (holds(number)) return held_[number];
    auto map = load_map(files_[number], arguments_, options_);
    const std::uint64_t bytes =
        map->index_count() * (kBytesPerCell + map->has_costs() * sizeof(Cost));
    if (held_.empty() || bytes_ + bytes <= options_.limits.max_bytes / 4) {
      bytes_ += bytes;
      held_[number] = map;
    }
    return map;
  }

 private:
  std::size_t number_of(std::string name, const LineReader& lines) {
    std::ranges::replace(name, '\\', '/');
    const std::optional<std::string> given = arguments_.text("--map");
    const std::string file = given ? *given : find_map(scenario_, name, lines);
    const auto [known, is_new] = numbers_.try_emplace(file, files_.size(), name);
    const auto& [number, first_name] = known->second;
    if (is_new) files_.push_back(file);
    if (name_one_map(name, first_name)) return current_ = number;
    lines.fail(
        fmt::format("this query is for {} and an earlier one for {}, but {} cannot be both; {}",
                    quote(name), quote(first_name), quote(file),
                    given ? "leave out --map" : "put each map where the scenario names it"));
  }

  std::string scenario_;
  const Arguments& arguments_;
  const Options& options_;
  std::vector<std::string> files_;
  std::map<std::string, std::pair<std::size_t, std::string>> numbers_;  // with the first name
  std::map<std::size_t, std::shared_ptr<Grid>> held_;
  std::uint64_t bytes_ = 0;
  std::size_t current_ = 0;
};

bool read_pipe(const Domain& domain, const std::string& path, const Arguments& arguments,
               const Options& options, const UseBatch& use) {
  if (arguments.has("--start") || arguments.has("--target") || !is_pipe(path)) return false;
  LineReader lines(path);
  QueryStream<Grid> stream(domain, use);
  lines.before_waiting([&] { stream.flush(); });
  MapFiles(path, arguments, options)
      .read_queries(lines,
                    [&](const std::shared_ptr<Grid>& grid, Query<Cell> query, StatedLength length) {
                      if (stream.world() != grid.get()) stream.begin(grid, lines.name(), 0);
                      stream.add(query, length);
                    });
  stream.flush();
  return true;
}

Cell typed_cell(const Grid& grid, const Arguments& arguments, const std::string& flag) {
  const std::string text = arguments.text(flag).value_or("");
  const std::string_view pair = text;
  const std::size_t comma = pair.find(',');
  Point at{};
  if (comma == pair.npos || !read_number(trimmed(pair.substr(0, comma)), at.x) ||
      !read_number(trimmed(pair.substr(comma + 1)), at.y)) {
    throw std::invalid_argument(
        fmt::format("{} must be X,Y, such as 3,4, not {}", flag, quote(text)));
  }
  if (grid.contains(at)) return grid.cell(at);
  throw std::invalid_argument(fmt::format("{} {},{} is off the map, whose last cell is {},{}", flag,
                                          at.x, at.y, grid.width() - 1, grid.height() - 1));
}

Scenario<Grid> read_typed(const std::string& path, const Arguments& arguments,
                          const Options& options) {
  if (has_ending(path, ".scen")) {
    throw std::invalid_argument(path + ": --start and --target go with a map, not a scenario");
  }
  const std::optional<std::string> given = arguments.text("--map");
  if (given && path != "-")
    throw std::invalid_argument("give the map as a file or by --map, not both");
  const auto grid = load_map(given.value_or(path), arguments, options);
  if (!arguments.has("--start")) {
    throw std::invalid_argument(given.value_or(path) +
                                ": a map needs --start X,Y and --target X,Y; or give its scenario");
  }
  const Query<Cell> query = {
      typed_cell(*grid, arguments, "--start"),
      typed_cell(*grid, arguments, arguments.has("--target") ? "--target" : "--start")};
  if (grid->is_on_water(query)) grid->expect_water_queries();
  return {grid, {query}};
}

// Of land, by straight moves; of equal ones, the first.
std::vector<Cell> largest_region(const Grid& grid) {
  std::vector<std::uint8_t> unvisited(grid.terrain().begin(), grid.terrain().end());
  std::vector<Cell> largest;
  std::vector<Cell> region;
  for (Cell first = 0; first < unvisited.size(); ++first) {
    if (unvisited[first] != kLand) continue;
    unvisited[first] = 0;
    region = {first};
    for (std::size_t i = 0; i < region.size(); ++i) {
      grid.for_each_successor(region[i], [&](Cell next, Cost /*cost*/, int move) {
        if (move >= 4 || unvisited[next] == 0) return;
        unvisited[next] = 0;
        region.push_back(next);
      });
    }
    if (region.size() > largest.size()) largest.swap(region);
  }
  return largest;
}

Digest digest_of(const Grid& grid) {
  Digest digest;
  digest.add(grid.width());
  const auto add = [&](const BitMap& walls) {
    for (const std::uint64_t word : walls.words()) digest.add(word);
  };
  add(BitMap::of_walls(grid));
  // To any other query the water is a wall, as it is in the digests of stored results.
  if (grid.expects_water_queries()) add(BitMap::of_walls(grid.water_as_land()));
  for (Cell cell = 0; grid.has_costs() && cell < grid.index_count(); ++cell)
    digest.add(grid.entry_cost(cell, false));
  return digest;
}

// For a sweep.
Workload map_with_drawn_queries(const std::string& path, const Arguments& arguments,
                                const Options& options) {
  const std::shared_ptr<const Grid> grid = load_map(path, arguments, options);
  if (largest_region(*grid).size() < 2)
    throw std::invalid_argument(path + ": no two cells of land are joined, so there is no query");
  Workload about = workload_for(grid->width(), grid->height(), rules_of(arguments));
  about.content = digest_of(*grid).text();
  return drawn_map(about, Random(parse_count("--seed", *arguments.text("--seed"))),
                   [grid](Random& /*random*/) { return with_drawn_queries(grid); });
}

// One for each map.
std::vector<Workload> read_listed(const std::string& path, const Arguments& arguments,
                                  const Options& options) {
  LineReader lines(path);
  MapFiles maps(path, arguments, options);
  std::vector<Scenario<Grid>> scenarios;
  std::vector<std::vector<std::uint64_t>> positions;
  std::uint64_t count = 0;
  maps.read_queries(lines, [&](const auto& /*grid*/, Query<Cell> query, StatedLength length) {
    scenarios.resize(maps.files().size());
    positions.resize(maps.files().size());
    scenarios[maps.current()].queries.push_back(query);
    scenarios[maps.current()].stated.emplace_back(length);
    positions[maps.current()].push_back(count++);
  });
  std::vector<Workload> workloads;
  for (std::size_t number = 0; number < scenarios.size(); ++number) {
    const std::shared_ptr<Grid> grid = maps.grid(number);
    const bool on_water = std::ranges::any_of(
        scenarios[number].queries, [&](const Query<Cell>& one) { return grid->is_on_water(one); });
    if (on_water) grid->expect_water_queries();
    Workload about = workload_for(grid->width(), grid->height(), rules_of(arguments));
    about.companions = maps.files();
    if (std::string& settings = about.label.settings; scenarios.size() > 1) {
      settings += fmt::format("{}part={}", settings.empty() ? "" : " ", number + 1);
      about.positions = std::move(positions[number]);
    }
    std::function<std::shared_ptr<const Grid>()> reload;
    if (!maps.holds(number)) {
      reload = [=, file = maps.files()[number], digest = digest_of(*grid).text()] {
        std::shared_ptr<Grid> again = load_map(file, arguments, options);
        if (on_water) again->expect_water_queries();
        if (digest_of(*again).text() == digest) return again;
        throw std::invalid_argument(file + " has changed since it was first read");
      };
    }
    scenarios[number].world = grid;
    workloads.push_back(
        listed_workload(std::move(about), std::move(scenarios[number]), digest_of(*grid), reload));
  }
  return workloads;
}

std::vector<Workload> read_workloads(const std::string& path, const Arguments& arguments,
                                     const Options& options) {
  if (has_ending(path, ".map") && arguments.has("--seed"))
    return {map_with_drawn_queries(path, arguments, options)};
  if (!arguments.has("--start") && !arguments.has("--target") && !has_ending(path, ".map"))
    return read_listed(path, arguments, options);
  const Scenario<Grid> typed = read_typed(path, arguments, options);
  Workload about = workload_for(typed.world->width(), typed.world->height(), rules_of(arguments));
  about.to_all = !arguments.has("--target");
  return {listed_workload(std::move(about), typed, digest_of(*typed.world))};
}

void write_file(const std::string& path, const std::ostringstream& text) {
  AtomicFile file(path);
  file.write(text.view());
  file.commit();
}

SavedWorld save_map(const Grid& grid, const std::string& stem) {
  std::ostringstream map;
  const TerrainCosts costs = write_map(map, grid);
  SavedWorld saved{stem + ".map"};
  write_file(saved.file, map);
  if (!costs.empty()) saved.settings["terrain"] = format_terrain(costs);
  return saved;
}

void save(const Grid& grid, std::span<const Query<Cell>> queries, const std::string& stem) {
  static const Domain domain = solvers_of("grid", add_solvers);
  Budget budget({});
  const auto make =
      built_in_solver<Grid>(domain, "auto").prepare(grid, {.queries = queries.size()}, budget);
  const auto searcher = make();
  std::vector<Cost> costs;
  costs.reserve(queries.size());
  for (const Query<Cell>& query : queries) costs.push_back(searcher->distance(query));
  std::ostringstream scenario;
  write_scenario(scenario, grid, fs::path(save_map(grid, stem).file).filename().string(), queries,
                 costs);
  write_file(stem + ".map.scen", scenario);
}

}  // namespace

Rules rules_of(const Arguments& arguments) {
  const std::string moves = arguments.text("--moves").value_or("8");
  if (moves != "4" && moves != "8")
    throw std::invalid_argument("--moves must be 4 or 8, not " + quote(moves));
  const auto terrain = arguments.text("--terrain");
  return {moves == "4" ? Moves::four : Moves::eight, moves == "8" && arguments.has("--cut-corners"),
          terrain ? parse_terrain(*terrain) : TerrainCosts()};
}

Workload workload_for(int width, int height, const Rules& rules) {
  const std::uint64_t cells = static_cast<std::uint64_t>(width) * height;
  std::vector<std::string> settings;
  if (rules.moves == Moves::four) settings.emplace_back("moves=4");
  if (rules.cut_corners) settings.emplace_back("cut-corners");
  if (!rules.terrain.empty()) settings.push_back("terrain=" + format_terrain(rules.terrain));
  return {.label = {.shape = fmt::format("{}x{}", width, height),
                    .settings = absl::StrJoin(settings, " ")},
          .states = cells,
          .world_bytes = cells * (kBytesPerCell + (rules.terrain.empty() ? 0 : kBytesPerCost))};
}

Scenario<Grid> with_drawn_queries(const std::shared_ptr<const Grid>& grid,
                                  std::vector<Cell> targets) {
  std::vector<Cell> starts = largest_region(*grid);
  if (starts.size() < 2) {
    throw CannotDraw(
        "no two open cells of the map are joined: give a larger --shape or a lower --density");
  }
  return {.world = grid,
          .draw = [starts = std::move(starts), targets = std::move(targets)](Random& random) {
            const std::size_t start = random.below(starts.size());
            if (!targets.empty())
              return Query<Cell>{starts[start], targets[random.below(targets.size())]};
            const std::size_t ahead = random.between(1, starts.size() - 1);
            return Query<Cell>{starts[start], starts[(start + ahead) % starts.size()]};
          }};
}

Workload drawn_map(const Workload& about, const Random& random,
                   const std::function<Scenario<Grid>(Random&)>& draw) {
  return drawn_workload<Grid>(about, random, draw);
}

void add_files(DomainBuilder<Grid>& domain) {
  domain.flag({"--map", "FILE", "The map, in place of the one that a scenario names"});
  domain.flag({"--moves", "4|8", "With 8, the default, a diagonal costs √2"});
  domain.flag({"--cut-corners", "", "A diagonal needs only the cell that it enters to be open"});
  domain.flag({"--terrain", "LETTER=COST,...", "What it costs to enter such cells, as S=3,G=1.5"});
  domain.settings().stream_reader = read_pipe;
  domain.reader({".scen", ".map"}, read_workloads);
  domain.settings().saved_endings = {".map", ".map.scen", ".scen"};
  domain.writer({.save = save, .save_world = save_map});
  domain.reference({reference_cost, path_fault, [](const Grid& /*grid*/) {
                      return std::vector<std::string>{"astar/rank/array/queues", "jps",
                                                      "astar/rank/array/radix",
                                                      "dijkstra/rank/array/heap"};
                    }});
}

}  // namespace lockbench::detail::grid
