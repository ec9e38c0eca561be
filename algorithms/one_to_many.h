// Distances from one start to many targets, by Dijkstra's search with no target of its own. A
// solver that has prepared a hierarchy brings a faster way; see Searcher::one_to_many().
//
// As in Δ-stepping (Meyer and Sanders, 2003), the queue may order costs only to within Δ, here
// about a quarter of a typical move. It then does far less work, and a few states are expanded
// twice. If many are, the search starts again with exact keys.
#pragma once

#include <bit>

#include "algorithms/open/queues.h"
#include "algorithms/open/radix.h"
#include "algorithms/solver.h"

namespace lockbench::detail {

template <class World, template <class, class> class Open>
class DijkstraToMany final : public OneToMany {
 public:
  // Δ is 2^coarse_bits.
  DijkstraToMany(const World& world, int coarse_bits) : world_(world), coarse_bits_(coarse_bits) {}

  std::uint64_t expansions_per_start() const override { return world_.index_count(); }

  void to_all(State start, Budget& budget, const UseCosts& use) override {
    costs_.resize(world_.index_count());
    search(start, costs_, budget, [](Cost /*settled*/) { return false; });
    use(costs_);
  }

  void set_targets(std::span<const State> targets) override {
    targets_ = targets;
    costs_.resize(world_.index_count());
  }

  void to_targets(std::span<const State> starts, std::span<Cost> rows, Budget& budget) override {
    auto entry = rows.begin();
    for (const State start : starts) {
      search(start, costs_, budget, [this, waiting = targets_.begin()](Cost settled) mutable {
        while (waiting != targets_.end() && !is_less(settled, costs_[*waiting])) ++waiting;
        return waiting == targets_.end();
      });
      for (const State target : targets_) *entry++ = costs_[target];
    }
  }

 private:
  // As an unsigned number, kNoPath is the highest cost.
  static bool is_less(Cost one, Cost other) {
    return static_cast<std::uint64_t>(one) < static_cast<std::uint64_t>(other);
  }

  // Ends early if is_done(cost) holds, once all costs up to that one are final.
  void search(State start, std::span<Cost> costs, Budget& budget, auto is_done) {
    while (!try_search(start, costs, budget, is_done)) coarse_bits_ = 0;
  }

  bool try_search(State start, std::span<Cost> costs, Budget& budget, auto is_done) {
    std::ranges::fill(costs, kNoPath);
    if (trivial_answer(world_, Query<State>{start, start}) == kNoPath) return true;
    costs[start] = 0;
    open_.reset(0);
    open_.push(start, {0, 0});
    const int bits = coarse_bits_;
    for (std::uint64_t left = 2 * costs.size(); !open_.empty();) {
      const CostEntry<State> best = open_.pop();
      const Cost cost = costs[best.state];
      if (best.cost != cost >> bits) continue;
      if (is_done(best.cost << bits)) return true;
      if (left-- == 0) return false;
      budget.expand();
      world_.for_each_successor(best.state,
                                [&](State next, Cost step, const auto& /*move*/) LOCKBENCH_INLINE {
                                  if (!is_less(cost + step, costs[next])) return;
                                  costs[next] = cost + step;
                                  open_.push(next, {(cost + step) >> bits, 0});
                                });
    }
    return true;
  }

  const World& world_;
  int coarse_bits_;
  Open<State, std::allocator<State>> open_;
  std::span<const State> targets_;
  std::vector<Cost, PagedAllocator<Cost>> costs_;
};

// For a domain's dijkstra_to_many(world), which is compiled beside its solvers.
template <class World>
std::unique_ptr<OneToMany> make_dijkstra_to_many(const World& world) {
  if (facts_of(world).few_rises)
    return std::make_unique<DijkstraToMany<World, IncrementQueues>>(world, 0);
  constexpr std::uint64_t kSample = 64;
  std::vector<std::uint64_t> steps = {0};
  for (std::uint64_t i = 0; i < kSample; ++i) {
    world.for_each_successor(
        i * world.index_count() / kSample,
        [&](auto /*next*/, Cost step, auto /*move*/) { steps.push_back(step); });
  }
  std::ranges::nth_element(steps, steps.begin() + steps.size() / 2);
  return std::make_unique<DijkstraToMany<World, RadixHeap>>(
      world, std::bit_width(steps[steps.size() / 2] / 4));
}

}  // namespace lockbench::detail
