#pragma once

#include "rocsmith/io/dataset.hpp"
#include "support.hpp"

namespace rocsmith::testing {

using Strings = std::vector<std::string>;

inline Table table_of(const std::string& text, const ReadOptions& options = {},
                      const WantedColumns& wanted = {}) {
  return parse_table(text, "t.csv", options, wanted);
}

/// A table as "a,b|1,2|3,4", so that two can be compared at a glance.
inline std::string shown(const Table& table) {
  std::string text;
  for (const Column& column : table.columns) text += (text.empty() ? "" : ",") + column.name;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    for (std::size_t j = 0; j < table.columns.size(); ++j)
      text += (j == 0 ? "|" : ",") + table.columns[j].label(row);
  }
  return text;
}

inline std::string read_as(const std::string& text, const ReadOptions& options = {},
                           const WantedColumns& wanted = {}) {
  return shown(table_of(text, options, wanted));
}

/// The message that stops a file being read, or its last column being used as numbers.
inline std::string fault_in(const std::string& text, const ReadOptions& options = {}) {
  return refusal([&] {
    const Table table = table_of(text, options);
    static_cast<void>(table.numbers(table.columns.size() - 1));
  });
}

/// The outcome is `status`, unless `options` name another.
inline Dataset dataset_of(const std::string& text, DataOptions options = {}) {
  if (options.outcome.column.empty()) options.outcome.column = "status";
  return make_dataset(table_of(text, options.read, wanted_columns(options)), options);
}

inline bool notes_mention(const Strings& notes, const std::string& part) {
  return std::ranges::any_of(notes, [&](const std::string& note) { return mentions(note, part); });
}

/// Options with one member set.
template <class Options, class Member, class Value = Member>
Options with(Member Options::*member, Value value) {
  Options options;
  options.*member = std::move(value);
  return options;
}

}  // namespace rocsmith::testing
