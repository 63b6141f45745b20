#include "command/analysis.hpp"
#include "report/inspection_report.hpp"

namespace rocsmith {
namespace {

class FileInspection : public Analysis {
 public:
  CommandInfo declare(Options& options) override {
    add_outcome_options(options, columns_.outcome, false);
    add_marker_options(options, columns_);
    options.add("subject", columns_.grouping.subject, "COL", "The column of subjects' ids");
    options.add("visit", columns_.grouping.visit, "COL", "The order of a subject's rows");
    add_independent_option(options, columns_.grouping.independent);
    return {.summary = "Show how a file is understood",
            .examples = R"(
  rocsmith inspect study.xlsx
  rocsmith inspect export.csv --outcome group --case cancer --below-limit ND)",
            .details = "With --outcome, it also shows who would be analysed.",
            .has_page = false};
  }

  void run(const Inputs& inputs) override {
    columns_.read = inputs.read;
    columns_.incomplete = IncompleteRows::drop;
    inspection_ = inspect(read_table(inputs.job.data, inputs.read, wanted_columns(columns_)), columns_);
  }

  [[nodiscard]] Report report() const override { return report_on(inspection_); }

 private:
  DataOptions columns_;
  Inspection inspection_;
};

}  // namespace

std::unique_ptr<Analysis> make_inspect() { return std::make_unique<FileInspection>(); }

}  // namespace rocsmith
