#include "domains/lock/bitboard/bitboard.h"

#include <algorithm>

#include "core/machine.h"
#include "domains/lock/reference.h"
#include "generators/lock/generator.h"
#include "tests/algorithms/support.h"

namespace lockbench::detail {
namespace {

std::vector<std::uint64_t> layers(const Instance& instance, int threads) {
  std::vector<std::uint64_t> sizes;
  Budget budget({});
  Bitboard(instance.shape)
      .explore(instance, {.threads = threads}, budget,
               [&](std::uint64_t codes) { sizes.push_back(codes); });
  return sizes;
}

void expect_as_reference(const Instance& instance, std::initializer_list<int> thread_counts) {
  const auto expected_layers = reference_layers(instance);
  const Turns expected_turns = reference_turns(instance);
  for_each_vector_target([&] {
    for (const int threads : thread_counts) {
      KeptSolver solver("bitboard", instance.shape, threads);
      EXPECT_EQ(layers(instance, threads), expected_layers) << instance.shape.name();
      EXPECT_EQ(solver_fault(solver, instance, expected_turns), "");
    }
  });
}

TEST(Bitboard, IsTestedOnEachTargetOfTheCpu) {
  std::vector<std::string> names;
  for_each_vector_target([&] { names.push_back(vector_target()); });
  EXPECT_EQ(names.front(), vector_target());
  EXPECT_EQ(std::ssize(names), static_cast<int>(vector_level) + 1);
}

// Wheels that end just before, at and after a word's end, with one plane and with two.
TEST(Bitboard, EqualsTheReferenceLayerByLayer) {
  const std::vector<Shape> shapes = {
      {1, 2},  {1, 3},  {1, 63}, {1, 65}, {1, 128}, {1, 130}, {1, 4097}, {7, 2},  {14, 2},
      {8, 3},  {7, 4},  {5, 6},  {5, 7},  {4, 9},   {3, 10},  {4, 10},   {5, 10}, {4, 11},
      {3, 12}, {3, 33}, {2, 63}, {2, 65}, {2, 128}, {2, 130}, {2, 257}};
  std::uint64_t seed = 0;
  for (const Shape& shape : shapes) {
    for (const double share : {0.0, 0.35, 0.65, 0.8})
      expect_as_reference(random_instance(shape, share, ++seed), {1});
  }
}

TEST(Bitboard, FollowsMazes) {
  for (const Shape& shape : {Shape(), Shape(5, 10), Shape(3, 21), Shape(2, 200)}) {
    expect_as_reference(Generator({.family = "maze", .shape = shape}).draw(0), {1});
  }
}

// Large enough that layers are shared out.
TEST(Bitboard, GivesTheSameOnAnyThreads) {
  expect_as_reference(Generator({.shape = {7, 10}, .density = 0.75}).draw(0), {1, 2, 3});
  expect_as_reference(Generator({.shape = {5, 19}, .density = 0.7}).draw(0), {1, 2, 3});
}

// Each wheel has 1, 2, 2, 2, 2, 1 symbols at 0 to 5 turns, and wheels multiply.
TEST(Bitboard, GivesThePolynomialOfAnEmptyLock) {
  std::vector<std::uint64_t> coefficients = {1};
  for (int wheels = 1; wheels <= 7; ++wheels) {
    std::vector<std::uint64_t> product(coefficients.size() + 5);
    for (std::size_t i = 0; i < coefficients.size(); ++i) {
      for (std::size_t j = 0; j <= 5; ++j) product[i + j] += coefficients[i] * (j % 5 == 0 ? 1 : 2);
    }
    coefficients = product;
    EXPECT_EQ(layers({.shape = {wheels, 10}}, 2), coefficients);
  }
}

}  // namespace
}  // namespace lockbench::detail
