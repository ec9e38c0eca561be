# The world, its rules and its parsers.
lockbench_library(grid grid.cc reference.cc read/map_file.cc read/scenario_file.cc)
target_link_libraries(lockbench_grid PUBLIC lockbench::core PRIVATE fmt::fmt)

lockbench_solver_library(grid_solvers
  library.cc fast/arc_paths.cc fast/as_graph.cc fast/bit_map.cc fast/elimination_tree.cc
  fast/elimination_tree_search.cc fast/solvers.cc fast/subgoal_graph.cc fast/subgoal_search.cc fast/water.cc
  APART solvers.cc fast/hub_labels.cc fast/jps.cc)
target_link_libraries(lockbench_grid_solvers PUBLIC lockbench::grid lockbench::graph_solvers)

lockbench_plain_library(grid_domain files.cc)
target_link_libraries(lockbench_grid_domain PUBLIC lockbench::grid_solvers)
