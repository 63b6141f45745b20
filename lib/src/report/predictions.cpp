#include <cmath>

#include "report/csv.hpp"
#include "report/parts.hpp"
#include "rocsmith/report/model_reports.hpp"

// There may be millions of rows, so CSV and JSON are written straight out, without a Report.
namespace rocsmith {
namespace {

class Rows {
 public:
  Rows(const Predictions& predictions, const Model& model) : predictions_(predictions), model_(model) {
    if (model.risk) headings.emplace_back("risk");
  }

  /// One number for each of `headings`.
  [[nodiscard]] std::array<double, 4> numbers(Index i) const {
    const double score = predictions_.scores[i];
    const double call = std::isnan(score) ? score : static_cast<double>(model_.calls_case(score));
    return {static_cast<double>(predictions_.row_numbers[i]), score, call,
            model_.risk ? model_.risk->at(score) : 0};
  }

  std::vector<std::string> headings{"row", "score", "call"};

 private:
  const Predictions& predictions_;
  const Model& model_;
};

std::string as_csv(const Predictions& predictions, const Rows& rows) {
  DataTable header{rows.headings};
  if (!predictions.ids.empty()) header.headings.insert(header.headings.begin(), predictions.id_heading);
  std::string out = render_csv(header);
  for (Index i = 0; i < predictions.scores.size(); ++i) {
    if (!predictions.ids.empty()) {
      add_csv_cell(out, predictions.ids[i]);
      out += ',';
    }
    const auto numbers = rows.numbers(i);
    for (std::size_t k = 0; k < rows.headings.size(); ++k) {
      add_csv_cell(out, numbers.at(k));
      out += k + 1 < rows.headings.size() ? ',' : '\n';
    }
  }
  return out;
}

std::string as_json(const Predictions& predictions, const Rows& rows) {
  std::string out = "{\n  \"command\": \"predict\",\n  \"predictions\": [";
  for (Index i = 0; i < predictions.scores.size(); ++i) {
    out += i > 0 ? ",\n    {" : "\n    {";
    if (!predictions.ids.empty())
      out +=
          "\"id\": " + Json(predictions.ids[i]).dump(-1, ' ', false, Json::error_handler_t::replace) + ", ";
    const auto numbers = rows.numbers(i);
    for (std::size_t k = 0; k < rows.headings.size(); ++k) {
      out += fmt::format("\"{}\": {}{}", rows.headings[k],
                         std::isfinite(numbers.at(k)) ? shortest(numbers.at(k)) : "null",
                         k + 1 < rows.headings.size() ? ", " : "}");
    }
  }
  return out + "\n  ]\n}\n";
}

std::string as_table(const Predictions& predictions, const Rows& rows) {
  TextTable table{.headings = rows.headings, .word_columns = predictions.ids.empty() ? 0U : 1U};
  if (!predictions.ids.empty()) table.headings.insert(table.headings.begin(), predictions.id_heading);
  for (Index i = 0; i < predictions.scores.size(); ++i) {
    auto& cells = table.rows.emplace_back();
    if (!predictions.ids.empty()) cells.push_back(predictions.ids[i]);
    const auto numbers = rows.numbers(i);
    for (std::size_t k = 0; k < rows.headings.size(); ++k) {
      cells.push_back(std::isnan(numbers.at(k)) ? "-"
                                                : fmt::format("{:.{}g}", numbers.at(k), k == 0 ? 12 : 6));
    }
  }
  return render(Report{{std::move(table)}}, Format::table);
}

}  // namespace

std::string render(const Predictions& predictions, const Model& model, Format format) {
  const Rows rows(predictions, model);
  if (format == Format::csv) return as_csv(predictions, rows);
  return format == Format::json ? as_json(predictions, rows) : as_table(predictions, rows);
}

}  // namespace rocsmith
