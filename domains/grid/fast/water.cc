// Water for the fast solvers, which know only land and walls. No move joins land to water, so the
// water is a map of its own, for which the same solver prepares a second time.
#include <mutex>
#include <optional>

#include "domains/grid/fast/solvers.h"

namespace lockbench::detail::grid {
namespace {

// Thread-safe.
class WaterLayer {
 public:
  WaterLayer(PrepareOnLand prepare, const Grid& grid, PrepareOptions options)
      : prepare_(std::move(prepare)), grid_(grid), options_(std::move(options)) {}

  // Only before it is shared.
  void prepare(const PrepareOnLand& prepare, Budget& budget) {
    budget.charge(grid_.index_count() * kBytesPerCell);
    factory_ = prepare(as_land_.emplace(grid_.water_as_land()), options_, budget);
  }

  std::unique_ptr<Searcher<Grid>> searcher() {
    const std::lock_guard lock(mutex_);
    if (!factory_) {
      Budget budget(
          {.max_bytes = options_.limits.max_bytes, .max_seconds = options_.limits.max_seconds});
      prepare(prepare_, budget);
    }
    return factory_();
  }

 private:
  PrepareOnLand prepare_;
  const Grid& grid_;
  PrepareOptions options_;
  std::mutex mutex_;
  std::optional<Grid> as_land_;
  SearcherFactory<Grid> factory_;
};

// Hands each query to the searcher of its layer.
class LayeredSearcher final : public Searcher<Grid> {
 public:
  LayeredSearcher(std::unique_ptr<Searcher<Grid>> land, std::shared_ptr<WaterLayer> water)
      : Searcher(land->world()), layer_(std::move(water)), land_(std::move(land)) {}

  std::uint64_t stage(std::span<const Query<Cell>> queries) override {
    std::vector<Query<Cell>> on_land;
    std::vector<Query<Cell>> on_water;
    for (const Query<Cell>& query : queries)
      (world().is_on_water(query) ? on_water : on_land).push_back(query);
    land_->stage(on_land);
    if (water_ || !on_water.empty()) water().stage(on_water);
    return Searcher::stage(queries);
  }
  void load_staged() override {
    land_->load_staged();
    if (water_) water_->load_staged();
  }

 private:
  Cost search(const Query<Cell>& query) override { return searcher_for(query).distance(query); }
  Cost search_path(const Query<Cell>& query, std::vector<Cell>& cells) override {
    return searcher_for(query).path(query, cells);
  }
  Cost search_counted(const Query<Cell>& query, Budget& budget,
                      SearchRecord<Cell>* record) override {
    return searcher_for(query).count(query, budget, record);
  }

  Searcher<Grid>& searcher_for(const Query<Cell>& query) {
    return world().is_on_water(query) ? water() : *land_;
  }
  Searcher<Grid>& water() {
    if (!water_) water_ = layer_->searcher();
    return *water_;
  }

  std::shared_ptr<WaterLayer> layer_;
  std::unique_ptr<Searcher<Grid>> land_;
  std::unique_ptr<Searcher<Grid>> water_;
};

}  // namespace

SearcherFactory<Grid> prepare_land_and_water(const PrepareOnLand& prepare,
                                             const PrepareOnLand& later, const Grid& grid,
                                             const PrepareOptions& options, Budget& budget) {
  SearcherFactory<Grid> land = prepare(grid, options, budget);
  if (!land || !grid.has_water()) return land;
  const auto water = std::make_shared<WaterLayer>(later, grid, options);
  // Now, so that it counts as preparation and not as a query.
  if (grid.expects_water_queries()) water->prepare(prepare, budget);
  return
      [land = std::move(land), water] { return std::make_unique<LayeredSearcher>(land(), water); };
}

}  // namespace lockbench::detail::grid
