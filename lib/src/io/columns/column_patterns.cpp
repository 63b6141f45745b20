#include "io/columns/column_names.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>

#include "io/cells/cell_text.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

/// Only * and ? are special. Brackets are common in names, around units.
std::string as_glob(const std::string& item) {
  std::string glob;
  for (const char letter : folded(item))
    glob += letter == '[' || letter == '\\' ? std::string{'\\', letter} : std::string{letter};
  return glob;
}

/// R's names may hold runs of dots themselves, so each place to cut is tried.
std::vector<MatchedColumn> match_range(const Table& table, const std::string& item) {
  for (std::size_t dots = item.find(".."); dots != std::string::npos; dots = item.find("..", dots + 1)) {
    const std::string from = item.substr(0, dots);
    const std::string to = item.substr(dots + 2);
    if (!table.has(from) || !table.has(to)) continue;
    const auto [first, last] = std::minmax({table.find(from), table.find(to)});
    std::vector<MatchedColumn> columns;
    for (std::size_t j = first; j <= last; ++j) columns.push_back({j, j == first || j == last});
    return columns;
  }
  return {};
}

}  // namespace

bool may_be_pattern(const std::string& item) {
  return item.find_first_of("*?") != std::string::npos || item.find("..") != std::string::npos;
}

std::vector<MatchedColumn> match_columns(const Table& table, const std::string& item) {
  if (!may_be_pattern(item) || table.has(item)) return {};
  std::vector<MatchedColumn> columns = match_range(table, item);
  if (!columns.empty()) return columns;
  if (item.find_first_of("*?") == std::string::npos) {
    const std::string from = item.substr(0, item.find(".."));
    // This names the end that is not there.
    if (table.has(from)) static_cast<void>(table.find(item.substr(from.size() + 2)));
    return {};
  }
  const std::string glob = as_glob(item);
  for (std::size_t j = 0; j < table.columns.size(); ++j) {
    if (::fnmatch(glob.c_str(), folded(table.columns[j].name).c_str(), 0) == 0) columns.push_back({j, false});
  }
  if (columns.empty())
    throw InputError(fmt::format("{} has no column that matches {}", table.source, in_quotes(item)));
  return columns;
}

std::vector<std::string> expand_patterns(const Table& table, const std::vector<std::string>& items,
                                         const std::vector<std::string>& taken) {
  const std::vector<std::size_t> skipped = table.find_all(taken);
  std::vector<std::string> names;
  for (const std::string& item : items) {
    const std::vector<MatchedColumn> matches = match_columns(table, item);
    if (matches.empty()) names.push_back(item);
    for (const MatchedColumn& match : matches) {
      if (std::ranges::count(skipped, match.column) == 0) names.push_back(table.columns[match.column].name);
    }
  }
  return names;
}

}  // namespace rocsmith
