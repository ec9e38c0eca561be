lockbench_test(algorithms "lockbench::lockbench;lockbench::generators"
  agreement_test.cc bitboard_test.cc contracts_test.cc counts_test.cc limits_test.cc
  open_lock_test.cc searches_test.cc traps_test.cc verifier_test.cc)

# Our parts' contracts, and programs with a user's parts, sound and faulty, for the command tests.
lockbench_add_programs(own_parts SOURCES own_parts.cc
                       ${PROJECT_SOURCE_DIR}/examples/pancakes/pancakes.cc
                       ${PROJECT_SOURCE_DIR}/examples/knight/knight.cc)
target_compile_options(own_parts PRIVATE -O0)
