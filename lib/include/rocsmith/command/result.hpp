#pragma once

#include <optional>
#include <string_view>

#include "rocsmith/core/execution.hpp"
#include "rocsmith/model/model.hpp"
#include "rocsmith/report/columns.hpp"
#include "rocsmith/report/page/page.hpp"

namespace rocsmith {

/// What a command found. It keeps the rows that were analysed, and each form is made only when asked for.
class Result {
 public:
  virtual ~Result() = default;

  /// For `predict` it has only the notes: the rows are in the table "predictions".
  [[nodiscard]] virtual Report report() const = 0;
  /// The same, perhaps without what the other formats need: for thousands of markers that is most of the
  /// work.
  [[nodiscard]] virtual Report report_for(Format /*format*/) const { return report(); }
  /// The report's, which a quick fit gives without making the rest.
  [[nodiscard]] virtual std::vector<std::string> notes() const { return report().notes; }
  /// One of its command's `tables`.
  [[nodiscard]] virtual Columns table(std::string_view name) const = 0;
  /// Empty unless its command makes one.
  [[nodiscard]] virtual std::optional<Model> model() const = 0;
  /// The figures, and the report to send. Some figures take further fits.
  [[nodiscard]] virtual Page page(const Execution& execution) const = 0;
};

}  // namespace rocsmith
