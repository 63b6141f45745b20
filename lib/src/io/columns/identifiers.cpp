#include "io/columns/identifiers.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_set>

#include "core/row_hash.hpp"
#include "io/cells/cell_text.hpp"
#include "io/columns/column_names.hpp"
#include "io/vocabulary.hpp"
#include "kernels/order.hpp"

namespace rocsmith {
namespace {

/// Fewer values may run 1, 2, 3 by chance, or separate the classes by chance.
constexpr std::size_t telling_rows = 16;
constexpr std::size_t fewest_subjects = 8;

/// The controls' values, then the cases'. Without outcomes, all are taken as controls.
using ByClass = std::array<std::vector<double>, 2>;

bool is_case(std::span<const Outcome> outcomes, std::size_t row) {
  return !outcomes.empty() && outcomes[row] == Outcome::case_;
}

bool is_analysed(std::span<const Outcome> outcomes, std::size_t row) {
  return outcomes.empty() || outcomes[row] <= Outcome::case_;
}

/// The share of the steps between sorted values that are 1, or are all of one other size.
double share_in_step(Values sorted) {
  std::size_t ones = 0;
  std::size_t alike = 0;
  for (std::size_t i = 1; i < sorted.size(); ++i) {
    ones += sorted[i] == sorted[i - 1] + 1 ? 1 : 0;
    alike += sorted[i] - sorted[i - 1] == sorted[1] - sorted[0] ? 1 : 0;
  }
  return alike + 1 == sorted.size() && sorted.size() >= telling_rows
             ? 1
             : static_cast<double>(ones) / static_cast<double>(sorted.size() - 1);
}

/// Ids fill their range evenly, where measurements thin out. This is Kolmogorov's test at about 5%.
bool is_even(Values sorted) {
  const auto size = static_cast<double>(sorted.size());
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    const double share = (sorted[i] - sorted.front()) / (sorted.back() - sorted.front());
    if (std::abs(share - static_cast<double>(i) / (size - 1)) > 1.36 / std::sqrt(size)) return false;
  }
  return true;
}

/// The rows that share each value of a column.
struct Groups {
  /// `keys` are twice each row's value, plus 1 for a case.
  explicit Groups(std::vector<double> keys) : rows(keys.size()) {
    kernels::sort_ascending(keys);
    std::map<std::size_t, std::size_t> of_size;
    std::size_t neighbours_alike = 0;
    const auto class_of = [](double key) { return key - 2 * std::floor(key / 2); };
    for (std::size_t first = 0, end = 1; first < keys.size(); first = end++) {
      const double base = keys[first] - class_of(keys[first]);
      while (end < keys.size() && keys[end] < base + 2) ++end;
      if (!values.empty() && class_of(keys[first - 1]) == class_of(keys[first])) ++neighbours_alike;
      values.push_back(base / 2);
      ++of_size[end - first];
      is_pure = is_pure && keys[first] == keys[end - 1];
    }
    std::size_t smaller = 0;
    for (const auto& [size, count] : of_size) {
      if (2 * smaller < values.size()) median_size = size;
      smaller += count;
      has_one_size = has_one_size || (size > 1 && 10 * count >= 9 * values.size());
    }
    // A strong marker's ties share their class too, but then so do its neighbouring values.
    const double agreement = (static_cast<double>(neighbours_alike) + 1) / static_cast<double>(values.size());
    is_pure_beyond_chance =
        is_pure && std::pow(std::max(agreement, 0.5), static_cast<double>(rows - values.size())) < 1e-6;
  }

  std::size_t rows;
  std::vector<double> values;
  std::size_t median_size = 0;
  bool has_one_size = false;
  /// No value is in both classes.
  bool is_pure = true;
  bool is_pure_beyond_chance = false;
};

/// `runs` is the number of stretches of neighbouring rows with one value.
bool are_subjects(const Groups& groups, std::size_t runs) {
  const std::size_t count = groups.values.size();
  if (count < fewest_subjects || count == groups.rows) return false;
  const bool is_many = count >= telling_rows;
  if (runs == count) {
    const bool counts_up =
        is_many && share_in_step(groups.values) == 1 && (groups.is_pure || groups.values[0] == 1);
    return groups.has_one_size || groups.is_pure_beyond_chance || counts_up;
  }
  return is_many && groups.median_size <= 6 &&
         (groups.is_pure_beyond_chance || (groups.is_pure && groups.has_one_size));
}

/// Such as B7 or H12.
bool is_well(std::string_view text) {
  const std::optional<double> number =
      text.size() > 1 && text.size() <= 3 ? plain_number(text.substr(1), DecimalMark::unknown) : std::nullopt;
  return number && *number >= 1 && *number <= 24 && text[0] >= 'A' && text[0] <= 'P';
}

}  // namespace

Numbering numbers_rows(const Column& column, std::span<const Outcome> outcomes) {
  const bool name_suggests_it = may_be_identifier_name(column.name);
  std::vector<double> known;
  std::ranges::copy_if(column.numbers, std::back_inserter(known), [](double x) { return !std::isnan(x); });
  if (known.size() < (name_suggests_it ? 3 : telling_rows)) return Numbering::no;
  constexpr std::size_t most_restarts = 3;
  std::size_t restarts = 0;
  for (std::size_t i = 1; i < known.size(); ++i) restarts += known[i] <= known[i - 1] ? 1 : 0;
  const bool rises = std::ranges::adjacent_find(known) == known.end() &&
                     restarts <= std::min(most_restarts, known.size() / telling_rows);
  if (rises && (name_suggests_it || share_in_step(known) >= 0.75)) return Numbering::yes;
  // Counts repeat early, which spares them the sort.
  const auto early = std::span(known).first(std::min<std::size_t>(known.size(), 64));
  if (!rises && std::unordered_set<double>(early.begin(), early.end()).size() < early.size())
    return Numbering::no;
  kernels::sort_ascending(known);
  const bool is_unique = std::ranges::adjacent_find(known) == known.end();
  if (!is_unique && !rises) return Numbering::no;
  if (is_unique && share_in_step(known) >= 0.75) return Numbering::yes;
  if (known.size() < telling_rows) return Numbering::no;
  const bool is_long_code = known.front() >= 10'000 &&
                            label_of_number(known.front()).size() == label_of_number(known.back()).size();
  if (name_suggests_it && is_long_code) return Numbering::yes;

  // This many measurements in so short a range would have had ties.
  const auto size = static_cast<double>(known.size());
  if (is_unique && size * size / 2 > 10 * (known.back() - known.front())) return Numbering::yes;
  ByClass classes;
  for (std::size_t row = 0; row < column.numbers.size(); ++row) {
    if (!std::isnan(column.numbers[row]) && is_analysed(outcomes, row))
      classes.at(is_case(outcomes, row) ? 1 : 0).push_back(column.numbers[row]);
  }
  for (std::vector<double>& values : classes) kernels::sort_ascending(values);
  const bool separates = classes[0].size() > 1 && classes[1].size() > 1 &&
                         (classes[0].back() < classes[1].front() || classes[1].back() < classes[0].front());
  const bool classes_are_even =
      std::ranges::all_of(classes, [](const auto& values) { return values.size() < 2 || is_even(values); });
  if (separates && classes_are_even && is_even(known) && (rises || known.size() >= 4 * telling_rows))
    return Numbering::yes;
  if (rises) return separates || classes_are_even ? Numbering::perhaps : Numbering::no;
  return separates && classes_are_even && known.front() >= 1000 && known.size() >= 4 * telling_rows
             ? Numbering::perhaps
             : Numbering::no;
}

bool numbers_subjects(const Table& table, std::size_t column, std::span<const Outcome> outcomes) {
  const std::vector<double>& numbers = table.columns[column].numbers;
  const auto [least, greatest] = kernels::finite_extent(numbers);
  constexpr double most_rows_each = 100;
  if (least < 0 || greatest > 1e15 ||
      (greatest - least + 1) * most_rows_each < static_cast<double>(numbers.size()))
    return false;
  const auto judge = [&](auto counts) {
    std::vector<double> keys;
    std::size_t runs = 0;
    for (std::size_t row = 0; row < numbers.size(); ++row) {
      if (std::isnan(numbers[row]) || !is_analysed(outcomes, row) || !counts(row)) continue;
      runs += keys.empty() || std::floor(keys.back() / 2) != numbers[row] ? 1 : 0;
      keys.push_back(2 * numbers[row] + (is_case(outcomes, row) ? 1 : 0));
    }
    Groups groups(std::move(keys));
    if (outcomes.empty()) groups.is_pure = groups.is_pure_beyond_chance = false;
    return are_subjects(groups, runs);
  };
  if (!judge([](std::size_t) { return true; })) return false;
  // In a table that was pasted twice every column repeats, so it must hold without the copies too.
  std::unordered_set<std::uint64_t> seen;
  return judge([&](std::size_t row) {
    std::uint64_t hash = hash_with_value(1, numbers[row]);
    for (std::size_t j = 0; j < std::min<std::size_t>(table.columns.size(), 32); ++j)
      hash = hash_with_value(hash, table.columns[j].numbers[row]);
    return seen.insert(hash).second;
  });
}

bool names_subjects(const Column& column, std::span<const Outcome> outcomes) {
  if (column.texts.size() < fewest_subjects || has_word(column.name, vocabulary::remark_words) ||
      is_made_of(column.name, vocabulary::assay_words))
    return false;
  // Thousands of different texts are not looked up as they are read, so equal ones may have several places.
  std::vector<double> key_of_text;
  std::size_t codes = 0;
  std::set<char> well_rows;
  bool are_wells = true;
  for (const std::string& text : column.texts) {
    key_of_text.push_back(2 * static_cast<double>(std::hash<std::string>()(text) >> 14U));
    const bool is_code =
        std::ranges::any_of(text, is_digit) && std::ranges::count(text, ' ') < 2 &&
        (std::ranges::any_of(text, [](char letter) { return letter >= 'A'; }) || text.starts_with('0')) &&
        text.find(':') == std::string::npos;
    codes += is_code ? 1 : 0;
    are_wells = are_wells && is_well(text);
    if (are_wells) well_rows.insert(text[0]);
  }
  if (are_wells && well_rows.size() > 2) return false;
  std::vector<double> keys;
  std::size_t analysed = 0;
  std::size_t runs = 0;
  for (std::size_t row = 0; row < column.numbers.size(); ++row) {
    if (!is_analysed(outcomes, row)) continue;
    ++analysed;
    if (column.text_of_row[row] < 0) continue;
    const double key = key_of_text[column.text_of_row[row]];
    runs += keys.empty() || 2 * std::floor(keys.back() / 2) != key ? 1 : 0;
    keys.push_back(key + (is_case(outcomes, row) ? 1 : 0));
  }
  if (5 * keys.size() < 4 * analysed) return false;
  const Groups groups(std::move(keys));
  const std::size_t count = groups.values.size();
  if (count < fewest_subjects || groups.median_size > 12) return false;
  // A postcode or a drug repeats too, but at random. A subject's rows are neighbours, or equally many, or of
  // one class.
  const bool is_pure = groups.is_pure && !outcomes.empty();
  if (5 * codes >= 4 * column.texts.size()) return runs == count || groups.has_one_size || is_pure;
  return count >= telling_rows && groups.median_size <= 6 &&
         (groups.has_one_size || (is_pure && groups.is_pure_beyond_chance));
}

}  // namespace rocsmith
