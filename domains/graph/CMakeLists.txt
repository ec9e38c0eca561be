# Graphs and their files.
lockbench_library(graph adjacency_array.cc graph.cc reference.cc write.cc
  read/columns.cc read/dimacs.cc read/edge_list.cc read/formats.cc read/queries.cc read/weights.cc)
target_link_libraries(lockbench_graph PUBLIC lockbench::core
                      PRIVATE absl::flat_hash_map absl::strings fmt::fmt)

lockbench_solver_library(graph_solvers
  fast/contraction_hierarchy.cc fast/core_landmarks.cc fast/hierarchy_search.cc fast/shortcut_paths.cc
  fast/solvers.cc fast/transit_nodes.cc library.cc APART solvers.cc fast/phast.cc)
target_link_libraries(lockbench_graph_solvers PUBLIC lockbench::algorithms lockbench::graph)

lockbench_plain_library(graph_domain files.cc)
target_link_libraries(lockbench_graph_domain PUBLIC lockbench::graph_solvers)
