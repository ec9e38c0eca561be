// The pattern databases and IDA*, against plain searches. test_tiles.py has the commands.
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <deque>
#include <fstream>
#include <map>
#include <set>
#include <span>
#include <utility>

#include "algorithms/contracts/world_contract.h"
#include "algorithms/reference.h"
#include "algorithms/searches/idastar.h"
#include "core/files.h"
#include "domains/tiles/pdb/move_pruning.h"
#include "domains/tiles/pdb/pattern_database.h"
#include "domains/tiles/puzzle.h"

namespace lockbench::detail::tiles {
namespace {

// The moves of the pattern's tiles that each placement needs; other tiles are all kOther.
constexpr std::uint8_t kOther = 99;
std::map<Board, int> plain_distances(Frame frame, CellSet homes) {
  Board goal{};
  for (int cell = 1; cell < frame.cells(); ++cell)
    goal[cell] = (homes >> cell & 1) != 0 ? cell : kOther;
  std::map<Board, int> distances;
  for (std::deque<std::pair<Board, int>> open = {{goal, 0}}; !open.empty();) {
    const auto [board, distance] = open.front();
    open.pop_front();
    if (!distances.emplace(board, distance).second) continue;
    for (const int cell : frame.neighbours(blank_of(board))) {
      Board next = board;
      std::swap(next[cell], next[blank_of(board)]);
      board[cell] == kOther ? open.push_front({next, distance})
                            : open.push_back({next, distance + 1});
    }
  }
  return distances;
}

PatternDatabase built(Frame frame, CellSet homes, int threads) {
  PatternDatabase table(std::make_shared<PatternSpace>(frame, std::popcount(homes)), homes);
  Workers workers(threads);
  table.build(LayoutGraph(table.space().layouts), workers, [] {});
  return table;
}

bool same_bits(const PatternDatabase& one, const PatternDatabase& other) {
  return std::ranges::equal(std::span(one.bits().data(), one.bits().size()),
                            std::span(other.bits().data(), other.bits().size()));
}

TEST(PatternDatabase, HoldsEveryDistance) {
  for (const auto& pattern : {std::pair<Frame, CellSet>{{3, 3}, 0b011011010},
                              {{4, 2}, 0b01111110},
                              {{4, 4}, 0b10110},
                              {{5, 5}, 1 << 24 | 2}}) {
    const PatternDatabase table = built(pattern.first, pattern.second, 1);
    for (const auto& [board, distance] : plain_distances(pattern.first, pattern.second)) {
      std::vector<std::uint8_t> places;
      CellSet cells = 0;
      for (int tile = 1; tile < kMostCells; ++tile) {
        if ((pattern.second >> tile & 1) == 0) continue;
        places.push_back(std::ranges::find(board, tile) - board.begin());
        cells |= 1U << places.back();
      }
      const std::uint32_t layout = table.space().layouts.layout(cells, blank_of(board));
      ASSERT_EQ(table.distance(layout, Orders::number(places)), distance)
          << format_board(pattern.first, board);
    }
  }
}

TEST(PatternDatabase, IsTheSameOnAnyNumberOfThreads) {
  EXPECT_TRUE(same_bits(built({4, 4}, 0b100110110, 1), built({4, 4}, 0b100110110, 3)));
}

TEST(PatternDatabase, IsReadFromDiskOnlyIfSound) {
  std::string folder = fs::temp_directory_path() / "lockbench-tiles-XXXXXX";
  ASSERT_NE(mkdtemp(folder.data()), nullptr);
  setenv("XDG_CACHE_HOME", folder.c_str(), 1);
  const Frame frame = {4, 3};
  const PatternDatabase table = built(frame, 0b11110, 1);
  const PatternDatabase empty(std::make_shared<PatternSpace>(frame, 4), table.homes());
  const auto loads = [&] {
    PatternDatabase read(std::make_shared<PatternSpace>(frame, 4), table.homes());
    const bool loaded = load_database(frame, read);
    EXPECT_TRUE(same_bits(read, loaded ? table : empty));
    return loaded;
  };
  EXPECT_FALSE(loads());
  save_database(frame, table);
  EXPECT_TRUE(loads());
  const fs::path file = fs::directory_iterator(folder + "/lockbench/tiles")->path();
  std::fstream(file, std::ios::in | std::ios::out | std::ios::binary).seekp(100) << "damage";
  EXPECT_FALSE(loads());
  save_database(frame, table);
  fs::resize_file(file, fs::file_size(file) - 1);
  EXPECT_FALSE(loads());
  save_database(frame, built(frame, 0b111100, 1));
  fs::rename(file.parent_path() / "4x3-3c.v1", file);
  EXPECT_FALSE(loads()) << "it is another pattern's";
  fs::remove_all(folder);
}

TEST(MovePruning, KeepsAShortestWayToEveryBoardAndFewOthers) {
  const Frame frame = {3, 3};
  const std::vector<PruningState> filter = make_pruning_fsm(frame, 10);
  std::set<Board> near = {goal_board(frame, Goal::first)};
  std::set<Board> reached = near;
  std::vector<std::pair<Board, int>> runs = {{*near.begin(), 0}};
  for (int moves = 1; moves <= 16; ++moves) {
    for (Board board : std::set(near)) {
      for (const int cell : frame.neighbours(blank_of(board))) {
        Board next = board;
        std::swap(next[cell], next[blank_of(board)]);
        near.insert(next);
      }
    }
    for (const auto& [board, state] : std::exchange(runs, {})) {
      for (const int next : std::span(filter[state].next).first(filter[state].count)) {
        Board& moved = runs.emplace_back(board, next).first;
        std::swap(moved[filter[next].from], moved[filter[next].to]);
        reached.insert(moved);
      }
    }
    ASSERT_EQ(reached, near) << moves;
  }
  EXPECT_LT(runs.size(), near.size() / 2);
}

TEST(Puzzle, KeepsItsContractInAWideWord) {
  for (const Frame frame : {Frame{5, 5}, Frame{2, 9}}) {
    const LargePuzzle world(frame);
    EXPECT_NO_THROW(WorldContract<LargePuzzle>(world, {world.pack(goal_board(frame, Goal::first)),
                                                       world.pack(goal_board(frame, Goal::last))})
                        .run());
  }
}

// Arcs with any costs, free cycles among them, and no heuristic.
struct Arcs {
  using State = int;
  struct Arc {
    int from;
    int to;
    Cost cost;
  };
  void for_each_successor(int state, auto visit) const {
    for (const Arc& arc : arcs) {
      if (arc.from == state) visit(arc.to, arc.cost, arc);
    }
  }
  std::vector<Arc> arcs;
};

struct ArcsInPlace : Arcs {
  void for_each_move(int state, auto visit) const {
    for_each_successor(state, [&](int /*next*/, Cost cost, Arc arc) { visit(cost, arc); });
  }
  static void apply(int& state, Arc arc) { state = arc.to; }
  static void undo(int& state, Arc arc) { state = arc.from; }
};

template <class World>
void expect_plain_answer(const World& world, Query<int> query) {
  Budget budget({});
  SearchRecord<int> record;
  IdaStar<World> search(world, world);
  const Cost cost = search.count(query, budget, &record);
  EXPECT_EQ(cost, plain_search(world, query, {}));
  EXPECT_EQ(cost, search.distance(query));
  EXPECT_EQ(plain_path_fault<World>(world, query, record.path, cost), "");
}

TEST(IdaStar, AgreesWithDijkstraWithAndWithoutAPath) {
  Random random(752);
  for (int round = 0; round < 200; ++round) {
    ArcsInPlace world;
    const auto draw = [&](int bound) { return static_cast<int>(random.below(bound)); };
    for (int arc = draw(24); arc > 0; --arc)
      world.arcs.push_back({draw(8), draw(8), Cost{draw(4)} << draw(40)});
    expect_plain_answer<Arcs>(world, {0, 7});
    expect_plain_answer<ArcsInPlace>(world, {0, 7});
  }
}

struct Corridor {
  using State = int;
  static void for_each_successor(int state, auto visit) { visit(state + 1, 1, 0); }
  static auto heuristic(int target) {
    return [target](int state) { return std::max(target - state, 0); };
  }
};

TEST(IdaStar, StopsBeforeItsStackIsFull) {
  const Corridor world;
  EXPECT_EQ(IdaStar<Corridor>(world, world).distance({0, 1000}), 1000);
  EXPECT_THROW(IdaStar<Corridor>(world, world).distance({0, 10'000'000}), LimitReached);
}

TEST(IdaStar, AnUndoThatDoesNotUndoBreaksTheContract) {
  struct Stuck : ArcsInPlace {
    static void undo(int& /*state*/, Arc /*arc*/) {}
  };
  const Stuck world = {{{{{0, 1, 1}}}}};
  EXPECT_NO_THROW(WorldContract<ArcsInPlace>(world, {0, 1}).run());
  EXPECT_ANY_THROW(WorldContract<Stuck>(world, {0, 1}).run());
}

}  // namespace
}  // namespace lockbench::detail::tiles
