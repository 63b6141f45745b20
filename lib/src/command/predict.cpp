#include <cmath>
#include <numeric>

#include "command/analysis.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/io/dataset.hpp"

namespace rocsmith {
namespace {

class Prediction : public Analysis {
 public:
  CommandInfo declare(Options& options) override {
    options.add("id", id_, "COL", "Copy this column to the output");
    return {.summary = "Score new rows with a stored model",
            .examples = R"(
  rocsmith predict model.json new.csv --id sample --format csv > calls.csv)",
            .details =
                "A call of 1 means case. Markers are found by name. The flag is empty for an ordinary row.",
            .tables = {{"predictions", "each row's score, call and flag"}},
            .takes_models = CommandInfo::Models::one,
            .has_page = false};
  }

  void run(const Inputs& inputs) override {
    const Model& model = inputs.job.models.front().second;
    WantedColumns wanted{model.markers(), {}};
    if (id_) wanted.as_text = {*id_};
    ReadOptions read = inputs.read;
    adopt_codes(model, read);
    Table table = read_table(inputs.job.data, read, wanted);
    scored_ = score_rows(table, model);
    threshold_ = model.threshold;
    risk_ = model.risk;
    if (id_) ids_ = std::move(table.columns[table.find(*id_)]);

    notes_ = table.notes;
    if (const std::size_t skipped = table.row_numbers.back() - table.row_numbers.front() + 1 - table.rows();
        skipped > 0)
      notes_.push_back("No output for " + count_of(skipped, "empty row") + " among the others.");
    if (const Index unscored = scored_.scores.array().isNaN().count(); unscored > 0)
      notes_.push_back("No score for " + count_of(unscored, "row") + ". The column 'flag' says why.");
    std::ranges::copy(scored_.notes, std::back_inserter(notes_));
    row_numbers_ = std::move(table.row_numbers);
  }

  [[nodiscard]] Report report() const override { return {.notes = notes_}; }

 private:
  [[nodiscard]] Columns make_table(std::string_view /*name*/) const override {
    const std::size_t rows = row_numbers_.size();
    Columns columns;
    if (id_) {
      OutputColumn& ids = columns.emplace_back(OutputColumn{ids_.name, std::vector<double>(rows)});
      std::iota(ids.numbers.begin(), ids.numbers.end(), 0);
      for (std::size_t row = 0; row < rows; ++row) ids.labels.push_back(ids_.label(row));
    }
    columns.push_back({"row", {row_numbers_.begin(), row_numbers_.end()}});
    const auto add = [&](const char* name, auto from_score) {
      columns.push_back({name, std::vector<double>(rows)});
      std::ranges::transform(view(scored_.scores), columns.back().numbers.begin(), from_score);
    };
    add("score", std::identity());
    add("call",
        [&](double score) { return std::isnan(score) ? score : static_cast<double>(score > threshold_); });
    if (risk_) add("risk", [&](double score) { return risk_->at(score); });
    OutputColumn& flags = columns.emplace_back(OutputColumn{"flag", std::vector<double>(rows), {""}});
    for (const auto& [row, flag] : scored_.flags) {
      flags.numbers[row] = static_cast<double>(flags.labels.size());
      flags.labels.push_back(flag);
    }
    return columns;
  }

  std::optional<std::string> id_;
  Column ids_;
  std::vector<std::uint32_t> row_numbers_;
  ScoredRows scored_;
  double threshold_ = 0;
  std::optional<RiskCalibration> risk_;
  std::vector<std::string> notes_;
};

}  // namespace

std::unique_ptr<Analysis> make_predict() { return std::make_unique<Prediction>(); }

}  // namespace rocsmith
