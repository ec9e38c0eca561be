#include <fmt/format.h>

#include <csignal>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <set>

#include "cli/commands.h"
#include "cli/flags.h"
#include "core/files.h"
#include "core/text.h"

namespace lockbench::detail {
namespace {

// The files of --out. They are written in a scratch folder beside their place, and moved there only
// once all are whole.
class OutputFiles {
 public:
  // `endings` are those of the files that belong together under one name.
  OutputFiles(const fs::path& stem, const std::vector<std::string>& endings, bool force)
      : folder_(stem.parent_path()), stem_(stem.filename()), force_(force) {
    if (stem_.empty()) {
      throw std::invalid_argument("--out must end in a name for the files, not " +
                                  quote(stem.string()));
    }
    for (const std::string& ending : endings) claim(stem_ + ending);
    files_in_the_way();  // before the instances are drawn, which may take long
    std::string scratch = folder_ / "lockbench-unfinished-XXXXXX";
    if (mkdtemp(scratch.data()) == nullptr) throw_file_error("write", stem);
    scratch_ = scratch;
  }
  OutputFiles(const OutputFiles&) = delete;
  OutputFiles& operator=(const OutputFiles&) = delete;
  ~OutputFiles() {
    std::error_code ignored;
    fs::remove_all(scratch_, ignored);
  }

  // `all` is the number of instances in all batches.
  void add(const Instances& batch, std::uint64_t all) {
    if (batch.size() == all) return save(batch, all);
    const fs::path path = scratch_ / "printed";
    std::ofstream file(path, std::ios::app);
    try {
      batch.print(file);
    } catch (const std::invalid_argument&) {
      throw std::invalid_argument(
          fmt::format("--out takes at most {} of these instances; ask for fewer", batch.size()));
    }
    if (!file.flush()) throw_file_error("write", folder_ / stem_);
    if (written_.empty()) save(batch, 0);  // An empty file, which tells the name.
  }

  void commit() {
    if (written_.empty()) throw std::invalid_argument("--count 0 leaves nothing to write");
    if (fs::exists(scratch_ / "printed"))
      fs::rename(scratch_ / "printed", scratch_ / "new" / written_.front());
    make_folder(scratch_ / "old");
    std::vector<std::pair<fs::path, fs::path>> moves;
    for (const std::string& name : files_in_the_way())
      moves.emplace_back(folder_ / name, scratch_ / "old" / name);
    for (const std::string& name : written_)
      moves.emplace_back(scratch_ / "new" / name, folder_ / name);
    for (std::size_t i = 0; i < moves.size(); ++i) {
      std::error_code error;
      fs::rename(moves[i].first, moves[i].second, error);
      if (!error) continue;
      const fs::path failed = folder_ / moves[i].first.filename();
      while (i-- > 0) std::rename(moves[i].second.c_str(), moves[i].first.c_str());
      errno = error.value();
      throw_file_error("write", failed);
    }
  }

 private:
  // Readers take a compressed file for the plain one.
  void claim(const std::string& name) { claimed_.insert({name, name + ".gz"}); }

  void save(const Instances& batch, std::size_t count) {
    make_folder(scratch_ / "new");
    batch.save(0, count, scratch_ / "new" / stem_);
    for (const auto& entry : fs::directory_iterator(scratch_ / "new"))
      claim(written_.emplace_back(entry.path().filename()));
    files_in_the_way();
  }

  // Throws unless they may go.
  std::vector<std::string> files_in_the_way() const {
    std::vector<std::string> names;
    std::string listed;
    for (const std::string& name : claimed_) {
      const fs::path path = folder_ / name;
      std::error_code missing;
      const fs::file_status status = fs::symlink_status(path, missing);
      if (!fs::exists(status)) continue;
      if (fs::is_directory(status))
        throw std::invalid_argument(path.string() + " is a folder; choose another --out");
      names.push_back(name);
      listed += (listed.empty() ? "" : ", ") + path.string();
    }
    if (force_ || names.empty()) return names;
    throw std::invalid_argument(fmt::format(
        "{} would be overwritten or left stale; choose another --out, or give --force to remove {}",
        listed, names.size() == 1 ? "it" : "them"));
  }

  fs::path folder_;
  std::string stem_;
  bool force_;
  fs::path scratch_;
  std::set<std::string> claimed_;
  std::vector<std::string> written_;
};

ExitStatus run_generate(const Arguments& given) {
  Arguments arguments = given;
  if (!arguments.has("--count")) arguments.set("--count", "1");
  const auto out = arguments.text("--out");
  if (out == "") throw std::invalid_argument("--out is empty");
  const Domain& domain = read_domain(arguments);
  std::optional<OutputFiles> files;
  if (out) {
    std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size is then reported as a full disk is.
    files.emplace(*out, domain.saved_endings, arguments.has("--force"));
  }
  domain.for_each_batch(arguments, {}, [&](const InputWorld& world, const Instances& batch) {
    files ? files->add(batch, world.queries) : batch.print(std::cout);
  });
  if (files) files->commit();
  return done;
}

}  // namespace

Command generate_command() {
  auto flags =
      join_flags({{{"--out", "NAME", "Write files whose names begin so, as maps and graphs need"},
                   {"--force", "", "Replace the files of that name, and remove those left stale"}},
                  input_flags()});
  std::erase_if(flags,
                [](const Flag& flag) { return flag.of_typed_query || flag.value == "FILE"; });
  return {"generate",
          "Generate instances from a seed, and print or write them",
          {},
          flags,
          run_generate};
}

}  // namespace lockbench::detail
