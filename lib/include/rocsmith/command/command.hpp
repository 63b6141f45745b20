#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "rocsmith/core/execution.hpp"
#include "rocsmith/io/table.hpp"
#include "rocsmith/methods/registry.hpp"
#include "rocsmith/model/model.hpp"
#include "rocsmith/report/page.hpp"
#include "rocsmith/report/report.hpp"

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

// Each analysis by its name, with its options by theirs. The command line, R and Python all go through here.

struct OptionInfo {
  enum class Kind { flag, whole_number, number, numbers, text, texts };

  /// As on the command line, without the dashes before it: "fpf-from".
  std::string name;
  Kind kind;
  /// What help shows for the value, such as "COL".
  std::string value_name;
  std::string help;
  std::string group;
  bool required = false;
  /// Another name for it, or empty.
  std::string alias = {};
  /// Its items may hold commas, so a command line gives each one by repeating the option.
  bool is_repeated = false;
};

/// A long table that a result can give besides its report.
struct TableInfo {
  std::string name;
  std::string help;
};

struct CommandInfo {
  enum class Models { none, one, optional };

  std::string name = {};
  std::string summary = {};
  /// Command lines for its help, each after a line break.
  std::string examples = {};
  /// What else to know, such as the methods that it takes.
  std::string details = {};
  std::vector<OptionInfo> options = {};
  std::vector<TableInfo> tables = {};
  bool reads_data = true;
  Models takes_models = Models::none;
  bool makes_model = false;
  bool has_page = true;
  /// It has the option "shard", and merges the results.
  bool has_shards = false;
};

std::vector<std::string> command_names();
CommandInfo command_info(std::string_view name);

/// A value of another kind is converted if nothing is lost: "0.1" to a number, 1 to the label "1", one item
/// to a list of one and back.
using Setting = std::variant<bool, double, std::string, std::vector<double>, std::vector<std::string>>;

struct Job {
  std::string command;
  /// In a name, _ and . may stand for -.
  std::vector<std::pair<std::string, Setting>> settings = {};
  /// A frame need only outlive the call of `run`.
  DataSource data = {};
  /// Each with the name that messages call it by. For `evaluate`, a second is the test to compare with.
  std::vector<std::pair<std::string, Model>> models = {};
  /// To merge: each shard's name for messages, and the JSON of its report.
  std::vector<std::pair<std::string, std::string>> shards = {};
  /// What the user typed, for the page.
  std::string call = {};
  /// Let the page give the SHA-256 of each file that is read.
  bool checksum_files = false;
  /// The page will be asked for. A fit is then cross-validated, so that every format has the page's figures.
  bool for_page = false;
  /// Its tables must outlive the result.
  Registry registry = {};
};

/// Throws InputError for bad data or options, and Cancelled after a stop.
std::shared_ptr<const Result> run(const Job& job, const Execution& execution);

}  // namespace rocsmith
