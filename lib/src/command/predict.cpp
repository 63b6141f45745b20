

#include "command/analysis.hpp"
#include "io/columns/study_columns.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/report/analysis_reports.hpp"

namespace rocsmith {
namespace {

class Prediction : public Analysis {
 public:
  CommandInfo declare(Options& options) override {
    options.add("id", id_, "COL", "Copy this column to the output");
    options.add("carry", carried_names_, "A,B", "And these");
    options.add("subject", subject_, "COL", "For --take: the column of subjects' ids");
    options.add("visit", visit_, "COL", "For --take: the order of a subject's rows");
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
    ReadOptions read = inputs.read;
    if (read.count) throw InputError("--count has no effect on predict, which scores each row once");
    if ((subject_ || visit_) && !read.take)
      throw InputError("--subject and --visit have no effect on predict without --take");
    read.ignore_weights = true;
    // A row's number says little once it is made of several.
    if (!id_) id_ = subject_ ? subject_ : read.sample;
    WantedColumns wanted{.names = model.column_names(),
                         .as_text = carried_names_,
                         .subject = subject_,
                         .merges_subjects = true,
                         .visit = visit_};
    if (id_) wanted.as_text.push_back(*id_);
    adopt_codes(model, read);
    Table table = read_table(inputs.job.data, read, wanted);
    scored_ = score_rows(table, model);

    risk_ = model.risk;
    low_threshold_ = model.low_threshold;
    const std::vector<Index> rows = every_row(id_ || !carried_names_.empty() ? table.rows() : 0);
    if (id_) ids_ = cells_in(table, *id_, rows);
    for (const std::string& name : carried_names_) carried_.push_back(cells_in(table, name, rows));

    notes_ = table.notes;
    if (table.not_selected > 0)
      notes_.push_back("No output for " + count_of(table.not_selected, "row") + " outside --where.");
    if (const std::size_t skipped = table.row_numbers.back() - table.row_numbers.front() + 1 - table.rows();
        skipped > 0 && table.conditions.empty() && !read.take && !read.sample)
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
    if (id_) columns.push_back({ids_.name, ids_.values, ids_.levels});
    columns.push_back({"row", {row_numbers_.begin(), row_numbers_.end()}});
    const auto add = [&](const char* name, auto from_score) {
      columns.push_back({name, std::vector<double>(rows)});
      std::ranges::transform(view(scored_.scores), columns.back().numbers.begin(), from_score);
    };
    add("score", std::identity());
    columns.push_back({"call", {scored_.calls.begin(), scored_.calls.end()}});
    if (low_threshold_) {
      add("zone", [&](double score) {
        return std::isnan(score) ? score : static_cast<double>(score > *low_threshold_);
      });
      std::ranges::transform(columns.back().numbers, view(scored_.calls), columns.back().numbers.begin(),
                             std::plus<>());
      columns.back().labels = {zone_names.begin(), zone_names.end()};
    }
    if (risk_) add("risk", [&](double score) { return risk_->at(score); });
    OutputColumn& flags = columns.emplace_back(OutputColumn{"flag", std::vector<double>(rows), {""}});
    for (const auto& [row, flag] : scored_.flags) {
      flags.numbers[row] = static_cast<double>(flags.labels.size());
      flags.labels.push_back(flag);
    }
    for (const RowColumn& column : carried_)
      add_carried(columns, {column.name, column.values, column.levels}, columns.size() - 1);
    return columns;
  }

  std::optional<std::string> id_;
  std::optional<std::string> subject_;
  std::optional<std::string> visit_;
  RowColumn ids_;
  std::vector<std::string> carried_names_;
  std::vector<RowColumn> carried_;
  std::vector<std::uint32_t> row_numbers_;
  ScoredRows scored_;

  std::optional<double> low_threshold_;
  std::optional<RiskCalibration> risk_;
  std::vector<std::string> notes_;
};

}  // namespace

std::unique_ptr<Analysis> make_predict() { return std::make_unique<Prediction>(); }

}  // namespace rocsmith
