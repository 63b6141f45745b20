#include <cmath>
#include <numeric>

#include "command/analysis.hpp"
#include "rocsmith/core/text.hpp"
#include "rocsmith/io/new_data.hpp"

namespace rocsmith {
namespace {

class Prediction : public Analysis {
 public:
  CommandInfo declare(Options& options) override {
    options.add("id", id_, "COL", "Copy this column to the output");
    return {.summary = "Score new rows with a stored model",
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
    const Table table = read_table(inputs.job.data, read, wanted);
    const ScoredRows scored = score_rows(table, model);
    const Vector& scores = scored.scores;
    if (id_) add_ids(table.columns[table.find(*id_)]);
    columns_.push_back({"row", {table.row_numbers.begin(), table.row_numbers.end()}});
    const auto add = [&](const char* name, auto from_score) {
      columns_.push_back({name, std::vector<double>(scores.size())});
      std::ranges::transform(view(scores), columns_.back().numbers.begin(), from_score);
    };
    add("score", std::identity());
    add("call", [&](double score) {
      return std::isnan(score) ? score : static_cast<double>(model.calls_case(score));
    });
    if (const auto& risk = model.risk) add("risk", [&](double score) { return risk->at(score); });
    OutputColumn& flags =
        columns_.emplace_back(OutputColumn{"flag", std::vector<double>(scores.size()), {""}});
    for (const auto& [row, flag] : scored.flags) {
      flags.numbers[row] = static_cast<double>(flags.labels.size());
      flags.labels.push_back(flag);
    }

    notes_ = table.notes;
    if (const std::size_t skipped = table.row_numbers.back() - table.row_numbers.front() + 1 - table.rows();
        skipped > 0)
      notes_.push_back("No output for " + count_of(skipped, "empty row") + " among the others.");
    if (const Index unscored = scores.array().isNaN().count(); unscored > 0)
      notes_.push_back("No score for " + count_of(unscored, "row") + ". The column 'flag' says why.");
    std::ranges::copy(scored.notes, std::back_inserter(notes_));
  }

  [[nodiscard]] Report report() const override { return {.notes = notes_}; }

 private:
  void add_ids(const Column& ids) {
    OutputColumn& column =
        columns_.emplace_back(OutputColumn{ids.name, std::vector<double>(ids.numbers.size())});
    std::iota(column.numbers.begin(), column.numbers.end(), 0);
    for (std::size_t row = 0; row < ids.numbers.size(); ++row) column.labels.push_back(ids.label(row));
  }

  [[nodiscard]] Columns make_table(std::string_view /*name*/) const override { return columns_; }

  std::optional<std::string> id_;
  Columns columns_;
  std::vector<std::string> notes_;
};

}  // namespace

std::unique_ptr<Analysis> make_predict() { return std::make_unique<Prediction>(); }

}  // namespace rocsmith
