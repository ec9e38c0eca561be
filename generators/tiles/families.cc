#include "generators/tiles/families.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "core/text.h"

namespace lockbench::detail::tiles {
namespace {

constexpr Frame kDefaultFrame = {4, 4};
constexpr std::uint64_t kDefaultSteps = 40;
constexpr std::uint64_t kMostSteps = 1'000'000;

Board uniform_board(Frame frame, const Board& goal, Random& random) {
  std::vector<std::uint8_t> tiles(goal.begin(), goal.begin() + frame.cells());
  Board board{};
  do {
    if (frame.is_line()) {
      std::erase(tiles, 0);
      tiles.insert(tiles.begin() + random.below(frame.cells()), 0);
    } else {
      random.shuffle(tiles);
    }
    std::copy(tiles.begin(), tiles.end(), board.begin());
  } while (!can_reach(frame, board, goal));
  return board;
}

Board walked_board(Frame frame, Board board, std::uint64_t steps, Random& random) {
  for (int blank = blank_of(board), previous = -1; steps > 0; --steps) {
    std::vector<int> cells = frame.neighbours(blank);
    if (cells.size() > 1) std::erase(cells, previous);
    previous = std::exchange(blank, cells[random.below(cells.size())]);
    std::swap(board[previous], board[blank]);
  }
  return board;
}

Workload plan_uniform(const Arguments& arguments, const Random& random) {
  const Frame frame = shape_of(arguments).value_or(kDefaultFrame);
  const Goal goal = goal_of(arguments);
  return drawn_boards(frame, goal, random, [=](Random& its) {
    return uniform_board(frame, goal_board(frame, goal), its);
  });
}

Workload plan_walk(const Arguments& arguments, const Random& random) {
  const Frame frame = shape_of(arguments).value_or(kDefaultFrame);
  const Goal goal = goal_of(arguments);
  const auto text = arguments.text("--steps");
  const std::uint64_t steps = text ? parse_count("--steps", *text, 0, kMostSteps) : kDefaultSteps;
  Workload workload = drawn_boards(frame, goal, random, [=](Random& its) {
    return walked_board(frame, goal_board(frame, goal), steps, its);
  });
  // With a heuristic, the boards that a search meets about double with every third step.
  workload.states =
      std::min(workload.states, std::uint64_t{4} << std::min<std::uint64_t>(steps / 3, 60));
  std::string& settings = workload.label.settings;
  if (steps != kDefaultSteps)
    settings += (settings.empty() ? "steps=" : " steps=") + std::to_string(steps);
  return workload;
}

}  // namespace

void add_families(DomainBuilder<SmallPuzzle>& domain) {
  domain.flag({"--steps", "N", "The length of the walk that scrambles a board (default 40)"});
  for (const Family& one :
       std::initializer_list<Family>{{"uniform",
                                      "Every board that can reach the goal is as likely; "
                                      "ROWSxCOLUMNS, up to 25 cells (default "
                                      "4x4)",
                                      {},
                                      plan_uniform},
                                     {"walk",
                                      "--steps random moves from the goal, none of which takes "
                                      "back the last; the same shapes",
                                      {"--steps"},
                                      plan_walk}})
    domain.family(one);
  domain.settings().swept_family = "walk";
  for (const Benchmark& one :
       std::initializer_list<Benchmark>{{"uniform/3x3",
                                         {.flags = {{"--shape", "3x3"}}},
                                         50,
                                         "^(auto|astar/rank/.*|astar/packed/probing_set/bucket)$",
                                         1,
                                         "^astar"},
                                        {"walk/4x4",
                                         {.flags = {{"--family", "walk"}, {"--steps", "30"}}},
                                         50,
                                         "^(pdb|idastar|astar/packed/.*/bucket-deep|bae/.*)$",
                                         1,
                                         ""}})
    domain.benchmark(one);
}

}  // namespace lockbench::detail::tiles
