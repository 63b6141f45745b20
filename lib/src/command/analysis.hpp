#pragma once

#include "command/options.hpp"
#include "report/chart/wording.hpp"

namespace rocsmith {

/// What a run is given besides its own options.
struct Inputs {
  const Job& job;
  const ReadOptions& read;
  std::uint64_t seed;
  const Execution& execution;

  void share_with(MethodOptions& options) const {
    static_cast<Registry&>(options) = job.registry;
    options.seed = seed;
  }
};

/// For the commands whose CSV is not that long table already.
inline const TableInfo estimates_table{"estimates", "every estimate, one to a row"};

/// One command: it declares its options, runs once, and is then its own result.
class Analysis : public Result {
 public:
  /// Fills in all of the info but its name and options. The seed and the reading of files are added after.
  virtual CommandInfo declare(Options& options) = 0;
  virtual void run(const Inputs& inputs) = 0;

  [[nodiscard]] Columns table(std::string_view name) const final;
  [[nodiscard]] std::optional<Model> model() const override { return std::nullopt; }
  [[nodiscard]] Page page(const Execution& execution) const final;

 protected:
  /// `name` is one of those declared.
  [[nodiscard]] virtual Columns make_table(std::string_view /*name*/) const { return {}; }
  /// Its provenance need only say what it knows of the data.
  [[nodiscard]] virtual Page make_page(const Execution& /*execution*/) const { return {}; }

 private:
  friend std::shared_ptr<const Result> run(const Job& job, const Execution& execution);

  friend struct Declared;

  CommandInfo info_;
  Wording wording_;
  std::string call_;
  std::uint64_t seed_ = default_seed;
};

}  // namespace rocsmith
