lockbench_test(grid lockbench::grid_generators solvers_test.cc)
