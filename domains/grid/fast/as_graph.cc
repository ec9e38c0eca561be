// A map with costs, or with corners that may be cut, has no subgoals. It is still a graph, with a
// node for each cell, and so the graph's contraction hierarchy and landmarks serve it.
#include "domains/graph/set_up.h"
#include "domains/grid/fast/solvers.h"

namespace lockbench::detail::grid {
namespace {

struct MapAsGraph {
  graph::Graph graph;
  SearcherFactory<graph::Graph> make{};
};

// In the graph a wall is a node, which is 0 away from itself. On the map it has no path at all.
class GraphSearcher final : public Searcher<Grid>, private OneToMany {
 public:
  GraphSearcher(const Grid& grid, std::shared_ptr<const MapAsGraph> data)
      : Searcher(grid), data_(std::move(data)), inner_(data_->make()) {}

  OneToMany* one_to_many() override { return this; }

 private:
  Cost search(const Query<Cell>& query) override { return inner_->distance(query); }
  Cost search_counted(const Query<Cell>& query, Budget& budget,
                      SearchRecord<Cell>* record) override {
    return inner_->count(query, budget, record);
  }
  Cost search_path(const Query<Cell>& query, std::vector<Cell>& cells) override {
    return inner_->path(query, cells);
  }
  void allocate() override { inner_->stage({}); }

  std::uint64_t expansions_per_start() const override {
    return inner_->one_to_many()->expansions_per_start();
  }
  void to_all(Cell start, Budget& budget, const UseCosts& use) override {
    const bool is_wall = world().terrain()[start] == kWall;
    (is_wall ? Searcher::one_to_many() : inner_->one_to_many())->to_all(start, budget, use);
  }
  void set_targets(std::span<const Cell> targets) override {
    inner_->one_to_many()->set_targets(targets);
  }
  void to_targets(std::span<const Cell> starts, std::span<Cost> rows, Budget& budget) override {
    inner_->one_to_many()->to_targets(starts, rows, budget);
    const std::size_t width = rows.size() / starts.size();
    for (std::size_t row = 0; row < starts.size(); ++row) {
      if (world().terrain()[starts[row]] == kWall)
        std::ranges::fill(rows.subspan(row * width, width), kNoPath);
    }
  }

  std::shared_ptr<const MapAsGraph> data_;
  std::unique_ptr<Searcher<graph::Graph>> inner_;
};

}  // namespace

SearcherFactory<Grid> prepare_as_graph(const Grid& grid, const PrepareOptions& options,
                                       Budget& budget) {
  if (grid.index_count() > graph::kMostNodes) return {};
  const auto cells = static_cast<Cell>(grid.index_count());
  const std::uint64_t most_arcs = std::uint64_t{cells} * (grid.moves() == Moves::four ? 4 : 8);
  const std::uint64_t building = graph::ArcList::peak_bytes(cells, most_arcs);
  // Most cells have most of their moves.
  if (!budget.affords(graph::least_work_to_prepare(cells, most_arcs / 2))) return {};
  budget.charge(building);
  graph::ArcList arcs(cells, most_arcs);
  for (Cell cell = 0; cell < cells; ++cell) {
    constexpr std::uint64_t kWorkPerCell = 50;
    if ((cell + 1) % kKeysPerChunk == 0) budget.work(kWorkPerCell * kKeysPerChunk);
    grid.for_each_successor(
        cell, [&](Cell next, Cost cost, int /*move*/) { arcs.add(cell, next, cost); });
  }
  const auto data = std::make_shared<MapAsGraph>(
      MapAsGraph{graph::Graph(graph::AdjacencyArray(std::move(arcs)))});
  budget.refund(building - data->graph.bytes());
  data->make = graph::prepare_for_queries(data->graph, options, budget);
  if (!data->make) return {};
  return [&grid, data] { return std::make_unique<GraphSearcher>(grid, data); };
}

}  // namespace lockbench::detail::grid
