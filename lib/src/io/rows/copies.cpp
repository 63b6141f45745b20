#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "core/row_hash.hpp"
#include "io/rows/rows.hpp"
#include "kernels/order.hpp"

// Two subjects can have the same values by chance, if there are few markers or coarse ones. So equal rows are
// copies only where the chance of that, judged from the other rows, is very small.
namespace rocsmith {
namespace {

constexpr std::size_t most_columns_weighed = 24;
constexpr std::size_t most_rows_counted = 20'000;
constexpr double false_discovery_rate = 0.01;
/// A commoner value says little, and is often shared for one reason in many columns.
constexpr double rare = 0.1;

using MarkerValues = std::vector<const std::vector<double>*>;

/// As doubles, which sort fastest.
std::vector<double> hashes_of(std::span<const std::vector<double>* const> columns,
                              std::span<const Index> rows) {
  std::vector<std::uint64_t> hashes(columns.front()->size(), 1);
  for (const std::vector<double>* column : columns) {
    for (std::size_t row = 0; row < hashes.size(); ++row)
      hashes[row] = hash_with(hashes[row], std::bit_cast<std::uint64_t>((*column)[row] + 0.0));
  }
  std::vector<double> keys(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i)
    keys[i] = static_cast<double>(hash_with(hashes[rows[i]], 0) >> 11U);
  return keys;
}

/// How often each of a column's values occurs among the distinct rows.
class Frequencies {
 public:
  Frequencies(const std::vector<double>& column, std::span<const Index> distinct) : column_(&column) {
    for (const Index row : distinct) {
      if (!std::isfinite(column[row])) continue;
      ties_ += static_cast<double>(counts_[column[row]]++);
      least_ = std::min(least_, column[row]);
      ++size_;
    }
  }

  /// The chance that another subject has this row's value; 1 if that is no evidence. The least value is often
  /// a floor, which a sample with nothing in it has in every column.
  [[nodiscard]] double chance_at(Index row) const {
    const double x = (*column_)[row];
    if (!std::isfinite(x) || size_ < 2) return 1;
    const auto found = counts_.find(x);
    const double others = found != counts_.end() ? static_cast<double>(found->second - 1) : 0;
    const double chance =
        others > 0 ? others / size_ : std::min(1 / size_, 2 * (ties_ + 1) / (size_ * size_));
    return chance <= rare && x != 0 && !(x == least_ && others > 0) ? chance : 1;
  }

 private:
  const std::vector<double>* column_;
  std::unordered_map<double, std::size_t> counts_;
  double ties_ = 0;
  double size_ = 0;
  double least_ = HUGE_VAL;
};

/// A marker and its logarithm are one piece of evidence.
bool rank_alike(const std::vector<double>& a, const std::vector<double>& b, std::span<const Index> rows) {
  double agreement = 0;
  double pairs = 0;
  for (std::size_t i = 1; i < std::min<std::size_t>(rows.size(), 256); ++i) {
    const double product = (a[rows[i]] - a[rows[i - 1]]) * (b[rows[i]] - b[rows[i - 1]]);
    agreement += product > 0 ? 1 : product < 0 ? -1 : 0;
    pairs += product > 0 || product < 0 ? 1 : 0;
  }
  return pairs > 0 && std::abs(agreement) >= 0.95 * pairs;
}

class EqualRows {
 public:
  EqualRows(const MarkerValues& columns, std::span<const Index> rows) : rows_(rows) {
    const std::vector<double> keys = hashes_of(columns, rows);
    kernels::order_ascending(keys, order_);
    for (std::size_t first = 0, end = 1; first < order_.size(); first = end++) {
      while (end < order_.size() && keys[order_[end]] == keys[order_[first]]) ++end;
      if (++distinct_ <= most_rows_counted) counted_.push_back(rows[order_[first]]);
      if (end - first > 1) groups_.emplace_back(std::span(order_).subspan(first, end - first));
    }
    for (std::size_t j = 0; j < columns.size() && weighed_.size() < most_columns_weighed && !groups_.empty();
         ++j) {
      if (std::ranges::none_of(weighed_,
                               [&](const auto* other) { return rank_alike(*other, *columns[j], counted_); }))
        weighed_.push_back(columns[j]);
    }
  }

  [[nodiscard]] std::vector<Index> copies(std::span<const Outcome> outcomes) const {
    const std::vector<Group> copied = weighed_.size() > 1                 ? unlikely_groups()
                                      : is_whole_table_repeated(outcomes) ? groups_
                                                                          : std::vector<Group>();
    if (copied.empty()) return {};
    std::vector<Index> original(rows_.size());
    std::iota(original.begin(), original.end(), 0);
    for (const Group& group : copied) {
      for (const std::uint32_t i : group) original[i] = group.front();
    }
    return original;
  }

 private:
  using Group = std::span<const std::uint32_t>;

  /// By Benjamini and Hochberg's rule, with a test for each distinct row.
  [[nodiscard]] std::vector<Group> unlikely_groups() const {
    const auto distinct = static_cast<double>(distinct_);
    std::vector<double> p(groups_.size(), distinct);
    std::vector<int> rare_values(groups_.size());
    for (const std::vector<double>* column : weighed_) {
      const Frequencies frequencies(*column, counted_);
      for (std::size_t k = 0; k < groups_.size(); ++k) {
        const double chance = frequencies.chance_at(rows_[groups_[k].front()]);
        p[k] *= chance;
        rare_values[k] += chance < 1 ? 1 : 0;
      }
    }
    for (std::size_t k = 0; k < groups_.size(); ++k) p[k] = rare_values[k] > 1 ? p[k] : 1;
    std::vector<std::uint32_t> order;
    kernels::order_ascending(p, order);
    while (!order.empty() &&
           p[order.back()] * distinct > false_discovery_rate * static_cast<double>(order.size()))
      order.pop_back();
    // If most rows are plainly copies, the whole table was repeated, and the other equal rows are copies too.
    if (2 * order.size() > distinct_) return groups_;
    std::vector<Group> unlikely;
    unlikely.reserve(order.size());
    for (const std::uint32_t k : order) unlikely.push_back(groups_[k]);
    return unlikely;
  }

  /// One marker's ties prove nothing, unless every value comes up equally often and in one class.
  [[nodiscard]] bool is_whole_table_repeated(std::span<const Outcome> outcomes) const {
    constexpr std::size_t fewest = 20;
    if (groups_.size() < fewest || groups_.size() < distinct_) return false;
    std::size_t copies = 0;
    std::size_t mixed = 0;
    bool has_fractions = false;
    for (const Group& group : groups_) {
      copies = std::gcd(copies, group.size());
      mixed += outcomes[rows_[group.front()]] != outcomes[rows_[group.back()]] ? 1 : 0;
      const double x = (*weighed_.front())[rows_[group.front()]];
      has_fractions = has_fractions || x != std::floor(x);
    }
    return copies > 1 && has_fractions && 5 * mixed < groups_.size();
  }

  std::span<const Index> rows_;
  std::vector<std::uint32_t> order_;
  std::vector<Group> groups_;
  std::size_t distinct_ = 0;
  /// The table's row of each distinct one, in no particular order, up to a limit.
  std::vector<Index> counted_;
  MarkerValues weighed_;
};

}  // namespace

std::vector<Index> find_copies(const Table& table, const Roles& roles, std::span<const Outcome> outcomes,
                               std::span<const Index> rows) {
  MarkerValues columns;
  for (const std::size_t j : roles.markers) columns.push_back(&table.columns[j].numbers);
  // Most tables are cleared by their first few markers.
  std::vector<double> keys =
      hashes_of(std::span(columns).first(std::min<std::size_t>(columns.size(), 6)), rows);
  kernels::sort_ascending(keys);
  if (std::ranges::adjacent_find(keys) == keys.end()) return {};

  // The measurements that were not asked for are evidence too.
  MarkerValues with_others = columns;
  for (std::size_t j = 0; j < table.columns.size() && with_others.size() < most_columns_weighed; ++j) {
    const bool is_free = roles.of_column[j] == Role::unused || roles.of_column[j] == Role::excluded;
    if (is_free && role_unasked(table, j, outcomes, true) == Role::marker)
      with_others.push_back(&table.columns[j].numbers);
  }
  std::vector<Index> copies = EqualRows(with_others, rows).copies(outcomes);
  // But one of them may be an index that was not known for one, and that hides the copies.
  if (copies.empty() && with_others.size() > columns.size() && columns.size() > 2)
    copies = EqualRows(columns, rows).copies(outcomes);
  return copies;
}

}  // namespace rocsmith
