#include "domains/tiles/pdb/batched_idastar.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <mutex>
#include <thread>
#include <utility>

namespace lockbench::detail::tiles {
namespace {

// Where one pattern's tiles lie, and their distance from home.
struct Placement {
  CellSet cells;
  std::uint16_t order;
  std::uint16_t distance;
};

// Updates the placements of one view's patterns from move to move, in a few small look-ups.
class PatternView {
  struct Tile;
  struct Slide;

 public:
  struct Lookup {
    const Layouts::Set* set;
    const Tile* tile;
    const Slide* slide;
    std::uint64_t entry;
    Placement placement;
  };

  PatternView(const AdditivePdbs& pdbs, int index);

  int patterns() const { return static_cast<int>(view_.databases.size()); }
  int pattern_of(int tile) const { return tiles_[tile].pattern; }

  // Computes a placement from scratch, which only the start needs.
  Placement place(const Board& board, int pattern) const;

  // A move is looked up in three steps: begin(), locate() and finish(). Each prefetches what the
  // next one reads.
  Lookup begin(Placement before, int tile, int from, int to) const {
    const Slide& slide = slides_[from][to];
    const CellSet cells = before.cells ^ slide.both;
    const Layouts::Set* const set = &tiles_[tile].layouts->set(cells);
    __builtin_prefetch(set);
    return {set, &tiles_[tile], &slide, 0, {cells, before.order, before.distance}};
  }
  static void locate(Lookup& lookup) {
    const Slide& slide = *lookup.slide;
    const Layouts::Set& set = *lookup.set;
    const PatternDatabase& database = *lookup.tile->database;
    const std::int8_t passed = slide.passed[lookup.placement.cells >> slide.first_between & 15];
    const int place = set.at[slide.to];
    const std::uint32_t layout = set.first_layout + set.at[slide.from];
    const int order =
        lookup.tile->after[Orders::shift(place - passed, place)][lookup.placement.order];
    const std::uint64_t entry = database.entry(layout, order);
    __builtin_prefetch(&database.bits()[entry / 8]);
    lookup.entry = entry;
    lookup.placement.order = order;
  }
  // Returns the change in the distance, which is 1 or -1.
  static int finish(Lookup& lookup) {
    const int before = lookup.placement.distance;
    const int after = lookup.tile->database->distance_next_to(before, lookup.entry);
    lookup.placement.distance = after;
    return after - before;
  }

 private:
  using Shifts = std::array<const std::uint16_t*, kMostPatternTiles * kMostPatternTiles>;
  struct Tile {
    const PatternDatabase* database;
    const Layouts* layouts;
    const std::uint16_t* const* after;
    int pattern;
  };
  // A move in the cells of this view.
  struct alignas(32) Slide {
    CellSet both;
    std::uint8_t from;
    std::uint8_t to;
    std::uint8_t first_between;
    // How many places later in the order the tile comes after the move. The index is the pattern's
    // bits for the four cells from `first_between` on.
    std::array<std::int8_t, 16> passed;
  };

  Frame frame_;
  const AdditivePdbs::View& view_;
  std::vector<Shifts> shifts_;  // by pattern
  std::array<Tile, kMostCells> tiles_{};
  std::array<std::array<Slide, 32>, kMostCells> slides_{};
};

PatternView::PatternView(const AdditivePdbs& pdbs, int index)
    : frame_(pdbs.frame()), view_(pdbs.view(index)), shifts_(patterns()) {
  for (int pattern = 0; pattern < patterns(); ++pattern) {
    for (int shift = 0; shift < std::ssize(shifts_[pattern]); ++shift) {
      shifts_[pattern][shift] = view_.databases[pattern]->space().orders.after(shift);
    }
  }
  for (int tile = 1; tile < frame_.cells(); ++tile) {
    const int pattern = view_.pattern_of[tile];
    const PatternDatabase* const database = view_.databases[pattern];
    tiles_[tile] = {database, &database->space().layouts, shifts_[pattern].data(), pattern};
  }
  for (int from = 0; from < frame_.cells(); ++from) {
    for (const int to : frame_.neighbours(from)) {
      Slide& slide = slides_[from][to];
      slide.from = view_.cell_of[from];
      slide.to = view_.cell_of[to];
      slide.both = 1U << slide.from | 1U << slide.to;
      slide.first_between = std::min(slide.from, slide.to) + 1;
      const unsigned between = (1U << (std::abs(slide.from - slide.to) - 1)) - 1;
      for (unsigned cells = 0; cells < slide.passed.size(); ++cells) {
        slide.passed[cells] = std::popcount(cells & between) * (slide.to > slide.from ? 1 : -1);
      }
    }
  }
}

Placement PatternView::place(const Board& board, int pattern) const {
  Board cell_by_home{};
  for (int cell = 0; cell < frame_.cells(); ++cell) {
    cell_by_home[view_.cell_of[board[cell]]] = view_.cell_of[cell];
  }
  const PatternDatabase& database = *view_.databases[pattern];
  Board places{};
  std::size_t tiles = 0;
  Placement placement{};
  for (CellSet homes = database.homes(); homes != 0; homes &= homes - 1) {
    places[tiles] = cell_by_home[std::countr_zero(homes)];
    placement.cells |= 1U << places[tiles++];
  }
  placement.order = Orders::number({places.data(), tiles});
  const std::uint32_t layout = database.space().layouts.layout(placement.cells, cell_by_home[0]);
  placement.distance = database.distance(layout, placement.order);
  return placement;
}

// Chosen on `uniform` 4x4 boards. A smaller batch waits longer for memory, and a larger one wastes
// work in the last iteration.
constexpr int kBatch = 128;
constexpr int kMostChildren = 3 * kBatch;
// An iteration is split if the one before it expanded this many boards: into so many subtrees at
// least, of which a thread takes several at a time to fill its batches.
constexpr std::uint64_t kExpandedToSplit = 1 << 20;
constexpr std::size_t kLeastSubtrees = 4096;
constexpr std::size_t kSubtreesPerTask = 16;
constexpr std::uint64_t kExpandedBetweenChecks = 1 << 15;

template <int kPatterns>
class BatchedIdaStarOf final : public BatchedIdaStar {
 public:
  BatchedIdaStarOf(const AdditivePdbs& pdbs, int threads)
      : pdbs_(pdbs),
        threads_(threads),
        fsm_(pdbs.fsm().data()),
        views_{PatternView(pdbs, 0), PatternView(pdbs, 1)} {}

  Attempt solve(const Board& start, int least, std::uint64_t max_expanded,
                Budget* budget) override {
    const Node root = root_of(start);
    int charged = 0;
    Outcome last;
    // All solutions of a board have the same parity, so the bound grows by two.
    for (int bound = std::max<int>({least, root.sums[0], root.sums[1]});; bound += 2) {
      for (; budget != nullptr && charged <= bound; ++charged) budget->charge(sizeof(Layer));
      if (budget != nullptr) budget->generate();
      last = last.expanded < kExpandedToSplit ? search_whole(root, bound, max_expanded, budget)
                                              : search_split(root, bound, max_expanded, budget);
      if (last.solved || last.expanded > max_expanded) {
        if (budget != nullptr) budget->refund(charged * sizeof(Layer));
        blanks_ = std::move(last.blanks);
        return {last.solved, bound};
      }
      max_expanded -= last.expanded;
    }
  }

  std::vector<int> blanks() const override { return blanks_; }

 private:
  // A move that may become a node.
  struct Child {
    std::uint16_t parent;  // its index in the layer above
    std::uint16_t state;   // of the move pruning, after the move
  };
  struct Node {
    std::array<std::array<Placement, kPatterns>, kViews> placements;
    Child made_by;
    std::array<std::uint16_t, kViews> sums;
    Board board;  // the blank's cell holds anything
  };
  // The children of one batch of the layer above, which stays unchanged until they are done.
  struct Layer {
    int done;
    int count;
    std::array<Node, kMostChildren> nodes;
  };
  // A child that is within the bound by the first view, or by both.
  struct Survivor {
    std::uint16_t index;  // among those that the view looked up
    std::uint16_t sum;
  };

  struct Outcome {
    bool solved = false;
    std::uint64_t expanded = 0;
    std::uint64_t generated = 0;
    std::vector<int> blanks{};
  };

  // Searches depth first below `roots`, which have `left` moves to go, and no deeper than
  // `deepest`. It calls goes_on(outcome) before each batch, and reach(layer) for the nodes at that
  // depth. Either ends the search by returning false.
  Outcome descend(std::span<const Node> roots, int left, int deepest, auto goes_on, auto reach) {
    while (std::ssize(layers_) <= deepest) layers_.emplace_back(new Layer);  // left uninitialised
    std::ranges::copy(roots, layers_[0]->nodes.begin());
    layers_[0]->done = 0;
    layers_[0]->count = static_cast<int>(roots.size());
    Outcome outcome;
    for (int depth = 0; depth >= 0;) {
      Layer& layer = *layers_[depth];
      const int parents = std::min(kBatch, layer.count - layer.done);
      if (parents > 0 && depth == deepest && !reach(layer)) {
        outcome.solved = true;
        break;
      }
      if (parents == 0 || depth == deepest) {
        --depth;
        continue;
      }
      outcome.expanded += parents;
      if (!goes_on(outcome)) break;
      ++depth;
      expand(layer, parents, left - depth, *layers_[depth]);
      outcome.generated += layers_[depth]->count;
    }
    return outcome;
  }

  // Writes the blank's cell after each move that led to a node, and returns which root it came
  // from.
  int trace(int depth, int at, int* blanks) const {
    for (; depth > 0; --depth) {
      const Node& node = layers_[depth]->nodes[at];
      blanks[depth - 1] = fsm_[node.made_by.state].from;
      at = node.made_by.parent;
    }
    return at;
  }

  // With no moves left, only the goal is within the bound.
  static bool stop_at_goal(const Layer& /*layer*/) { return false; }

  Outcome search_whole(const Node& root, int bound, std::uint64_t max_expanded, Budget* budget) {
    Outcome told;
    const auto goes_on = [&](const Outcome& so_far) {
      if (budget != nullptr) {
        budget->generate(so_far.generated - std::exchange(told.generated, so_far.generated));
        budget->expand(so_far.expanded - std::exchange(told.expanded, so_far.expanded));
      }
      return so_far.expanded <= max_expanded;
    };
    Outcome outcome = descend({&root, 1}, bound, bound, goes_on, stop_at_goal);
    if (budget != nullptr) budget->generate(outcome.generated - told.generated);
    outcome.blanks.resize(outcome.solved ? bound : 0);
    if (outcome.solved) trace(bound, 0, outcome.blanks.data());
    return outcome;
  }

  Outcome search_split(const Node& root, int bound, std::uint64_t max_expanded, Budget* budget) {
    std::vector<Node> roots;
    std::vector<int> prefixes;  // the moves to each
    int depth = 0;
    Outcome total;
    while (roots.size() < kLeastSubtrees && depth < bound) {
      roots.clear();
      ++depth;
      const auto keep = [&](const Layer& layer) {
        prefixes.resize((roots.size() + layer.count) * depth);
        for (int at = 0; at < layer.count; ++at) {
          trace(depth, at, &prefixes[roots.size() * depth]);
          roots.push_back(layer.nodes[at]);
        }
        return true;
      };
      total = descend(
          {&root, 1}, bound, depth, [](const Outcome& /*so_far*/) { return true; }, keep);
    }

    const std::uint64_t most =
        budget == nullptr
            ? max_expanded
            : std::min(max_expanded, budget->limits().max_expanded - budget->counters().expanded);
    std::vector<Outcome> outcomes((roots.size() + kSubtreesPerTask - 1) / kSubtreesPerTask);
    std::mutex mutex;
    bool failed = false;
    // A task is needed until one before it has found the goal, or together they pass the limit.
    const auto is_needed = [&, caller = std::this_thread::get_id()](std::size_t task,
                                                                    std::uint64_t expanded) {
      const std::lock_guard lock(mutex);
      const bool had_failed = std::exchange(failed, true);
      Interruptible::check();
      if (budget != nullptr && std::this_thread::get_id() == caller) budget->check_clock();
      failed = had_failed;
      for (const Outcome& earlier : std::span(outcomes).first(task)) {
        if (earlier.solved) return false;
        expanded += earlier.expanded;
      }
      return !failed && expanded <= most;
    };
    share_tasks(threads_, outcomes.size(), [&](const NextTask& take) {
      const auto search = std::make_unique<BatchedIdaStarOf>(pdbs_, 1);
      for (auto task = take(); task && is_needed(*task, 0); task = take()) {
        const std::size_t first = *task * kSubtreesPerTask;
        const auto goes_on = [&, checked = std::uint64_t{0}](const Outcome& so_far) mutable {
          if (so_far.expanded < checked + kExpandedBetweenChecks) return true;
          return is_needed(*task, checked = so_far.expanded);
        };
        Outcome outcome = search->descend(
            std::span(roots).subspan(first, std::min(kSubtreesPerTask, roots.size() - first)),
            bound - depth, bound - depth, goes_on, stop_at_goal);
        if (outcome.solved) {
          outcome.blanks.resize(bound);
          const std::size_t its_root =
              first + search->trace(bound - depth, 0, outcome.blanks.data() + depth);
          std::copy_n(&prefixes[its_root * depth], depth, outcome.blanks.begin());
        }
        const std::lock_guard lock(mutex);
        outcomes[*task] = std::move(outcome);
      }
    });

    for (auto one = outcomes.begin();
         one != outcomes.end() && !total.solved && total.expanded <= most; ++one)
      total = {one->solved, total.expanded + one->expanded, total.generated + one->generated,
               one->blanks};
    // How far the threads went beyond the limit is chance, so it counts as just passed. This search
    // expands all that it generates, but for the batches that were waiting.
    if (total.expanded > most) total = {.expanded = most + 1, .generated = most + 1};
    if (budget != nullptr) {
      budget->generate(total.generated);
      budget->expand(std::min(total.expanded, most));
      if (total.expanded > most) budget->expand();  // This one may throw.
    }
    return total;
  }

  Node root_of(const Board& start) const {
    Node root{};
    root.board = start;
    root.made_by.state = blank_of(start);
    for (int view = 0; view < kViews; ++view) {
      for (int pattern = 0; pattern < views_[view].patterns(); ++pattern) {
        root.placements[view][pattern] = views_[view].place(start, pattern);
        root.sums[view] += root.placements[view][pattern].distance;
      }
    }
    return root;
  }

  // Fills `below` with the children whose estimate is at most `left`.
  void expand(Layer& layer, int parents, int left, Layer& below) {
    const Node* const nodes = layer.nodes.data();
    const int tried = list_children(nodes, layer.done, layer.done + parents);
    const int alive = keep_within<1>(nodes, keep_within<0>(nodes, tried, left), left);
    for (int at = 0; at < alive; ++at) {
      const Survivor second = survivors_[1][at];
      const Survivor first = survivors_[0][second.index];
      const Child child = children_[first.index];
      const PruningState move = fsm_[child.state];
      const int tile = nodes[child.parent].board[move.from];
      Node& node = below.nodes[at];
      node = nodes[child.parent];
      node.placements[0][views_[0].pattern_of(tile)] = lookups_[0][first.index].placement;
      node.placements[1][views_[1].pattern_of(tile)] = lookups_[1][second.index].placement;
      node.made_by = child;
      node.sums = {first.sum, second.sum};
      node.board[move.to] = tile;
    }
    layer.done += parents;
    below.done = 0;
    below.count = alive;
  }

  // Lists the moves that the pruning allows. It writes four for each parent, and keeps those that
  // count.
  int list_children(const Node* nodes, int begin, int end) {
    int count = 0;
    for (int parent = begin; parent < end; ++parent) {
      const PruningState state = fsm_[nodes[parent].made_by.state];
      for (int move = 0; move < 4; ++move) {
        children_[count + move] = {static_cast<std::uint16_t>(parent), state.next[move]};
      }
      count += state.count;
    }
    return count;
  }

  // Looks up in one view the children that have survived so far, and returns how many are still
  // within the bound. Short loops let the processor overlap many children.
  template <int kView>
  [[gnu::noinline]] int keep_within(const Node* nodes, int count, int left) {
    const PatternView& view = views_[kView];
    const PruningState* const fsm = fsm_;
    auto& lookups = lookups_[kView];
    for (int at = 0; at < count; ++at) {
      const Child child = children_[kView == 0 ? at : survivors_[0][at].index];
      const Node& parent = nodes[child.parent];
      const PruningState& move = fsm[child.state];
      const int tile = parent.board[move.from];
      lookups[at] =
          view.begin(parent.placements[kView][view.pattern_of(tile)], tile, move.from, move.to);
      sums_[at] = parent.sums[kView];
    }
    for (int at = 0; at < count; ++at) PatternView::locate(lookups[at]);
    for (int at = 0; at < count; ++at) sums_[at] += PatternView::finish(lookups[at]);
    int kept = 0;
    for (int at = 0; at < count; ++at) {
      const std::uint16_t sum = sums_[at];
      survivors_[kView][kept] = {static_cast<std::uint16_t>(at), sum};
      kept += sum <= left;
    }
    return kept;
  }

  const AdditivePdbs& pdbs_;
  int threads_;
  const PruningState* fsm_;
  std::array<PatternView, kViews> views_;
  std::vector<std::unique_ptr<Layer>> layers_;
  std::array<Child, kMostChildren + 4> children_{};
  std::array<std::array<PatternView::Lookup, kMostChildren>, kViews> lookups_{};
  std::array<std::uint16_t, kMostChildren> sums_{};
  std::array<std::array<Survivor, kMostChildren>, kViews> survivors_{};
  std::vector<int> blanks_;
};

}  // namespace

std::unique_ptr<BatchedIdaStar> make_batched_idastar(const AdditivePdbs& pdbs, int threads) {
  const auto patterns = std::max(pdbs.view(0).databases.size(), pdbs.view(1).databases.size());
  if (patterns <= 3) return std::make_unique<BatchedIdaStarOf<3>>(pdbs, threads);
  if (patterns <= 4) return std::make_unique<BatchedIdaStarOf<4>>(pdbs, threads);
  return std::make_unique<BatchedIdaStarOf<kMostPatterns>>(pdbs, threads);
}

}  // namespace lockbench::detail::tiles
