#include "rocsmith/command/command.hpp"

#include <fmt/format.h>

#include <array>

#include "command/analysis.hpp"
#include "core/registry.hpp"
#include "rocsmith/core/version.hpp"

namespace rocsmith {

// Each is defined in the file of its name, or beside its nearest relative.
using MakeAnalysis = std::unique_ptr<Analysis>();
MakeAnalysis make_roc, make_fit, make_compare, make_screen, make_predict, make_evaluate, make_repeated,
    make_plan, make_prognosis, make_inspect, make_define, make_recalibrate, make_size, make_pilot;

namespace {

struct CommandEntry {
  std::string_view name;
  MakeAnalysis* make;
};

constexpr std::array<CommandEntry, 14> commands{{{"roc", make_roc},
                                                 {"fit", make_fit},
                                                 {"compare", make_compare},
                                                 {"screen", make_screen},
                                                 {"define", make_define},
                                                 {"predict", make_predict},
                                                 {"evaluate", make_evaluate},
                                                 {"recalibrate", make_recalibrate},
                                                 {"size", make_size},
                                                 {"pilot", make_pilot},
                                                 {"repeated", make_repeated},
                                                 {"plan", make_plan},
                                                 {"prognosis", make_prognosis},
                                                 {"inspect", make_inspect}}};

}  // namespace

/// An analysis with all its options tied to their fields.
struct Declared {
  explicit Declared(std::string_view name) {
    const CommandEntry& entry = find_entry(commands, name, "command");
    analysis = entry.make();
    options.add("seed", seed, "N", "For folds, resamples and random starts. Default: 1");
    info = analysis->declare(options);
    info.name = entry.name;
    if (info.reads_data) add_reading_options(options, read);
    if (info.has_page) add_wording_options(options, analysis->wording_);
  }

  std::unique_ptr<Analysis> analysis;
  Options options;
  CommandInfo info;
  ReadOptions read;
  std::uint64_t seed = default_seed;
};

namespace {

void check(const Job& job, const CommandInfo& info) {
  using Models = CommandInfo::Models;
  const bool has_rival = info.name == "evaluate" && job.models.size() == 2;
  if (info.takes_models != Models::optional && !has_rival &&
      job.models.size() != (info.takes_models == Models::one ? 1 : 0))
    throw InputError(
        fmt::format("`{}` takes {} model", info.name, info.takes_models == Models::one ? "one" : "no"));
  if (job.shards.empty()) return;
  if (!info.has_shards) throw InputError(fmt::format("`{}` has no shards to merge", info.name));
  if (std::ranges::count(job.settings, "shard", &std::pair<std::string, Setting>::first) > 0)
    throw InputError("--shard and --merge cannot be used together");
}

}  // namespace

std::vector<std::string> command_names() { return names_in(commands); }

CommandInfo command_info(std::string_view name) {
  Declared declared(name);
  declared.info.options = declared.options.infos();
  return std::move(declared.info);
}

std::shared_ptr<const Result> run(const Job& job, const Execution& execution) {
  Declared declared(job.command);
  declared.options.apply(job.settings);
  check(job, declared.info);
  declared.read.threads = execution.threads();
  declared.read.stop = execution.stop_token();
  declared.read.take_checksums = job.checksum_files;
  Analysis& analysis = *declared.analysis;
  analysis.info_ = std::move(declared.info);
  analysis.call_ = job.call;
  analysis.seed_ = declared.seed;
  analysis.run({job, declared.read, declared.seed, execution});
  execution.check_stop();
  return std::move(declared.analysis);
}

Columns Analysis::table(std::string_view name) const {
  if (info_.tables.empty()) throw InputError(fmt::format("`{}` has no table besides its report", info_.name));
  return make_table(find_entry(info_.tables, name, "table").name);
}

Page Analysis::page(const Execution& execution) const {
  if (!info_.has_page) throw InputError(fmt::format("`{}` has no figures or report", info_.name));
  Page page = make_page(execution);
  wording_.apply_to(page.charts);
  page.provenance.insert(page.provenance.begin(),
                         {{"Version", "rocsmith " + version()}, {"Seed", std::to_string(seed_)}});
  if (!call_.empty()) page.provenance.insert(page.provenance.begin() + 2, {"Command", call_});
  return page;
}

}  // namespace rocsmith
