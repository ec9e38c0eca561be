// From files and flags to the lock's workloads.
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <map>
#include <tuple>

#include "algorithms/workload.h"
#include "core/text.h"
#include "domains/lock/code_bitmap.h"
#include "domains/lock/read/read.h"
#include "domains/lock/reference.h"
#include "domains/lock/set_up.h"
#include "domains/lock/write.h"

namespace lockbench::detail {
namespace {

// Instances in a temporary file, so that their number costs little memory. Each is: start, target
// and the number of deadends, or kBitmap; then the deadends, or the bitmap's words.
class InstanceStore {
 public:
  InstanceStore() {
    std::string path = fs::temp_directory_path() / "lockbench-XXXXXX";
    descriptor_ = mkstemp(path.data());
    if (descriptor_ < 0) throw_file_error("write", path);
    unlink(path.c_str());
  }
  InstanceStore(const InstanceStore&) = delete;
  ~InstanceStore() { close(descriptor_); }

  // Gives its offset.
  std::uint64_t add(const Instance& instance) {
    const std::uint64_t offset = end_;
    const Head head = {instance.start, instance.target,
                       instance.open_codes ? kBitmap : instance.deadends.size()};
    move(pwrite, std::span(head), end_);
    if (instance.open_codes) {
      move(pwrite, std::span(instance.open_codes->words(), words_of(instance.shape)), end_);
    } else {
      move(pwrite, std::span(instance.deadends), end_);
    }
    return offset;
  }

  // Thread-safe.
  Instance at(std::uint64_t offset, const Shape& shape) const {
    Head head{};
    move(pread, std::span(head), offset);
    Instance instance{shape, head[0], head[1], std::vector<Code>(head[2] == kBitmap ? 0 : head[2])};
    move(pread, std::span(instance.deadends), offset);
    if (head[2] != kBitmap) return instance;
    const auto open = std::make_shared<CodeBitmap>(std::make_shared<BitLayout>(shape));
    move(pread, std::span(open->words(), words_of(shape)), offset);
    instance.open_codes = open;
    return instance;
  }

 private:
  using Head = std::array<std::uint64_t, 3>;
  static constexpr std::uint64_t kBitmap = UINT64_MAX;

  static std::size_t words_of(const Shape& shape) {
    const LayoutSizes sizes(shape);
    return sizes.planes * sizes.plane_words();
  }

  template <class Transfer, class Word, std::size_t kSize>
  void move(Transfer transfer, std::span<Word, kSize> words, std::uint64_t& offset) const {
    using Byte = std::conditional_t<std::is_const_v<Word>, const char, char>;
    for (std::span bytes(reinterpret_cast<Byte*>(words.data()), words.size_bytes());
         !bytes.empty();) {
      const ssize_t moved = transfer(descriptor_, bytes.data(), bytes.size(), offset);
      if (moved <= 0) throw_file_error("keep instances in", fs::temp_directory_path());
      bytes = bytes.subspan(moved);
      offset += moved;
    }
  }

  int descriptor_;
  std::uint64_t end_ = 0;
};

// What tells one version of a file from the next.
auto version_of(const std::string& path) {
  struct stat facts {};
  stat(path.c_str(), &facts);
  return std::tuple(facts.st_ino, facts.st_size, facts.st_mtim.tv_sec, facts.st_mtim.tv_nsec);
}

void add_instance(Digest& digest, const Instance& instance) {
  digest.add(instance.start);
  digest.add(instance.target);
  digest.add(instance.deadends.size());
  for (const Code code : instance.deadends) digest.add(code);
  if (instance.open_codes) instance.open_codes->for_each_absent([&](Code c) { digest.add(c); });
}

struct OfShape {
  std::shared_ptr<std::vector<std::uint64_t>> offsets =
      std::make_shared<std::vector<std::uint64_t>>();
  std::uint64_t bytes = 0;
  Digest digest;
};

// For the sweep: a workload for each shape in the file, which is read once, and so checked.
std::vector<Workload> read_workloads(const std::string& path, const Arguments& /*arguments*/,
                                     const Options& /*options*/) {
  const auto version = version_of(path);
  LineReader lines(path);
  const auto store = std::make_shared<InstanceStore>();
  std::map<std::pair<int, int>, OfShape> by_shape;
  read_instances(lines, [&](const Instance& instance) {
    OfShape& its = by_shape[{instance.shape.wheels(), instance.shape.symbols()}];
    its.offsets->push_back(store->add(instance));
    its.bytes = std::max(its.bytes, Lock::blocked_bytes(instance));
    add_instance(its.digest, instance);
  });

  std::vector<Workload> workloads;
  for (const auto& entry : by_shape) {
    const Shape shape(entry.first.first, entry.first.second);
    const auto offsets = entry.second.offsets;
    const auto instance = [=](std::uint64_t number) {
      if (version_of(path) != version) throw std::runtime_error(path + " changed during the sweep");
      return store->at(offsets->at(number), shape);
    };
    workloads.push_back(make_workload<Lock>(
        {.label = {shape.name()},
         .available = offsets->size(),
         .content = entry.second.digest.text(),
         .states = shape.codes(),
         .instance_bytes = entry.second.bytes},
        [=](const Options& /*options*/) {
          return QuerySource<Lock>{std::make_shared<const Lock>(shape), instance, offsets->size()};
        }));
  }
  return workloads;
}

Instance typed_instance(const Arguments& arguments) {
  const std::string target = *arguments.text("--target");
  Instance instance;
  if (const auto shape = arguments.text("--shape")) {
    instance.shape = Shape::parse(*shape);
  } else if (target.find('.') != std::string::npos) {
    throw std::invalid_argument("the dotted code " + quote(target) + " needs --shape WxS");
  } else if (!target.empty() && target.size() <= 18) {
    instance.shape = Shape(std::ssize(target), 10);
  }
  instance.target = instance.shape.parse_code(target);
  if (const auto start = arguments.text("--start"))
    instance.start = instance.shape.parse_code(*start);
  for (const std::string& code : split_commas(arguments.text("--deadends").value_or(""))) {
    instance.deadends.push_back(instance.shape.parse_code(code));
  }
  return instance;
}

// One instance at a time, so that a program can ask and read in turns, and a file may be larger
// than memory.
bool read_stream(const Domain& domain, const std::string& path, const Arguments& arguments,
                 const Options& /*options*/, const UseBatch& use) {
  const bool typed = arguments.has("--target");
  if (!typed && (arguments.has("--start") || arguments.has("--deadends")))
    throw std::invalid_argument("--start and --deadends need --target");
  if (typed && !path.empty()) {
    throw std::invalid_argument(
        "give only one of: files, --target, or a recipe (--family, --shape, --seed and so on); for "
        "another domain than lock, give --domain");
  }
  QueryStream<Lock> stream(domain, use);
  const auto hand_over = [&](Instance instance) {
    if (stream.world() == nullptr || instance.shape != stream.world()->shape())
      stream.begin(std::make_shared<const Lock>(instance.shape), "", 1);
    stream.add(std::move(instance));
    stream.flush();
  };
  if (typed) {
    hand_over(typed_instance(arguments));
  } else {
    LineReader lines(path);
    read_instances(lines, hand_over);
  }
  return true;
}

Reference<Lock> reference() {
  static constexpr std::uint64_t kMostReferenceCodes = 1 << 18;
  static constexpr std::uint64_t kMostBitsetCodes = 1 << 30;
  return {
      .search =
          [](const Lock& lock, const Instance& instance, const Limits& /*limits*/) {
            if (lock.shape().codes() > kMostReferenceCodes) return std::optional<Cost>();
            return std::optional(reference_turns(instance));
          },
      .path_fault = [](const Lock& /*lock*/, const Instance& instance, std::span<const Code> path,
                       Cost turns) { return path_fault(instance, path, turns); },
      .witnesses = [](const Lock& lock) -> std::vector<std::string> {
        if (lock.shape().codes() <= kMostBitsetCodes)
          return {"astar/rank/bitset/bucket", "bibfs/rank/bitset/ring", "auto", "bitboard"};
        // Here a blind search may well fill the memory, so it comes last.
        return {"astar/rank/flat_hash_set/bucket", "auto", "bitboard",
                "bibfs/rank/flat_hash_set/ring"};
      },
      .bounded_search =
          [](const Lock& /*lock*/, const Instance& instance, std::uint64_t most_codes) {
            const auto turns = reference_turns_within(instance, From::target, most_codes);
            return turns ? turns : reference_turns_within(instance, From::start, most_codes);
          }};
}

}  // namespace

Workload drawn_locks(Workload about, const Shape& shape,
                     const std::function<DrawLock(const Options&)>& begin_drawing) {
  // An instance may be large, and its solver may use all the threads.
  about.largest_draw = 1;
  return make_workload<Lock>(std::move(about), [=](const Options& options) {
    return QuerySource<Lock>{std::make_shared<const Lock>(shape), begin_drawing(options)};
  });
}

void add_lock_files(DomainBuilder<Lock>& domain) {
  domain.settings().cost_name = "turns";
  domain.settings().shape_of = ShapeOf::typed_query;
  domain.settings().check_shape = Shape::parse;
  domain.flag({.name = "--deadends",
               .value = "A,B",
               .help = "The forbidden codes, for a query that --target gives",
               .of_typed_query = true});
  domain.reader({}, read_workloads);
  domain.settings().stream_reader = read_stream;
  domain.writer({.print =
                     [](const Lock& /*lock*/, std::span<const Instance> all, std::ostream& out) {
                       for (const Instance& instance : all) write_json_line(out, instance);
                     },
                 .ending = ".jsonl",
                 .blocked_key = "deadends"});
  domain.reference(reference());
}

}  // namespace lockbench::detail
